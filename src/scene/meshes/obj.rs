//! OBJ. Only its positions and faces can fail a file. Normals, UVs, colors and materials are taken where they are sound.

use glam::{DVec3, Vec2, Vec3};
use rayon::prelude::*;

use super::{
    Purpose, Shelf,
    mtl::{self, Material},
};
use crate::{
    color::Rgba,
    model::{Corner, Triangle},
};

/// A `v`, a `vt`, a `vn` or an `f`.
struct Statement<'a> {
    line: usize,
    /// What follows the keyword.
    words: &'a str,
    /// How many positions, UVs and normals come before it. Negative indices count back from these.
    defined: [usize; 3],
}

/// All of the file's objects.
pub(super) fn triangles(text: &str, purpose: Purpose, shelf: &mut Shelf) -> Result<Vec<Triangle>, String> {
    let (lines, mut vertices) = (joined_lines(text), [(); 3].map(|()| Vec::new()));
    let (mut faces, mut libraries, mut used) = (Vec::new(), Vec::new(), vec![""]);
    for (line, text) in &lines {
        let (keyword, words) = text.trim_start().split_once(char::is_whitespace).unwrap_or((text, ""));
        let statement = Statement { line: *line, words, defined: vertices.each_ref().map(Vec::len) };
        match keyword {
            "v" => vertices[0].push(statement),
            "vt" => vertices[1].push(statement),
            "vn" => vertices[2].push(statement),
            "f" if words.split_whitespace().nth(2).is_some() => faces.push((statement, used[used.len() - 1])),
            "mtllib" if purpose.wants_paint => libraries.push(words.trim()),
            "usemtl" => used.push(words.trim()),
            _ => {}
        }
    }
    if vertices[0].is_empty() && faces.is_empty() && text.contains('\0') {
        return Err("it is not OBJ text; if it is text, save it as UTF-8".into());
    }
    purpose.allow(faces.iter().map(|(face, _)| face.words.split_whitespace().count() - 2).sum())?;

    used.sort_unstable();
    let materials = mtl::materials(&libraries, &used, shelf);
    let polygon = |(face, material): &(Statement<'_>, &str)| {
        let material = materials.get(*material).unwrap_or(&Material::PLAIN);
        let corners = face.words.split_whitespace().map(|word| face.corner(word, &vertices, material));
        let triangles = triangulated(&corners.collect::<Result<Vec<_>, _>>()?).into_iter();
        Ok(triangles.map(|corners| Triangle { corners, texture: material.texture }))
    };
    let mut triangles = Vec::with_capacity(faces.len());
    for batch in faces.chunks(1 << 16) {
        // Gathered in order, so that the first fault is the one that is told.
        for polygon in batch.par_iter().map(polygon).collect::<Vec<Result<_, String>>>() {
            triangles.extend(polygon?);
        }
    }
    Ok(triangles)
}

/// Each statement without its comment, and the line that it starts on. A backslash carries one over to the next line.
fn joined_lines(text: &str) -> Vec<(usize, String)> {
    let (mut lines, mut is_continued) = (Vec::<(usize, String)>::new(), false);
    for (number, line) in (1..).zip(text.lines()) {
        // A name may have a `#` or end in a backslash, as a Windows folder does.
        if !is_continued && line.trim_start().starts_with(['m', 'u']) {
            lines.push((number, line.into()));
            continue;
        }
        let code = line.split('#').next().unwrap_or_default().trim();
        let joined = match lines.last_mut().filter(|_| is_continued) {
            Some((_, joined)) => joined,
            None if code.starts_with(['v', 'f']) => &mut lines.push_mut((number, String::new())).1,
            None => continue,
        };
        is_continued = code.ends_with('\\');
        joined.extend([code.trim_end_matches('\\'), " "]);
    }
    lines
}

impl Statement<'_> {
    fn fault(&self, why: &str) -> String {
        format!("it is not a valid OBJ mesh: line {}: {why}", self.line)
    }

    /// Its first three numbers. A weight or a color may follow them.
    fn vector(&self) -> Result<Vec3, String> {
        let mut words = self.words.split_whitespace();
        let mut number = || match words.next().map(|word| (word, word.parse::<f32>())) {
            Some((_, Ok(number))) if number.is_finite() => Ok(number),
            Some((word, Err(_))) if word.replace(',', ".").parse::<f32>().is_ok() => Err(self.fault(&format!(
                "`{word}` has a decimal comma; export it again with points, as an English locale does"
            ))),
            Some((word, _)) => Err(self.fault(&format!("`{word:.40}` is not a finite number"))),
            None => Err(self.fault("a vertex needs three numbers")),
        };
        Ok(Vec3::new(number()?, number()?, number()?))
    }

    /// The color after a position, in sRGB: from 0 to 1, or to 255.
    fn color(&self) -> Option<[u8; 4]> {
        let mut numbers = self.words.split_whitespace().skip(3).map(mtl::number);
        let levels = Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??);
        Some(Rgba::from_srgb(if levels.max_element() > 1.0 { levels / 255.0 } else { levels }).0)
    }

    /// With v running up.
    fn uv(&self) -> Option<Vec2> {
        let mut numbers = self.words.split_whitespace().map(mtl::number);
        Some(Vec2::new(numbers.next()??, numbers.next().unwrap_or(Some(0.0))?))
    }

    /// From a face's `position`, `position/uv`, `position//normal` or all three. A bad UV or normal is none.
    fn corner(&self, word: &str, vertices: &[Vec<Self>; 3], material: &Material) -> Result<Corner, String> {
        let [position, uv, normal] = [0, 1, 2].map(|field| {
            vertices[field].get(match word.split('/').nth(field)?.parse::<isize>().ok()? {
                backward @ ..0 => self.defined[field].checked_add_signed(backward),
                forward => forward.unsigned_abs().checked_sub(1),
            }?)
        });
        let missing = || self.fault(&format!("`{word:.40}` is not one of its {} vertices", vertices[0].len()));
        let (position, uv) = (position.ok_or_else(missing)?, uv.and_then(Self::uv));
        let uv = uv.map(|uv| uv * material.scale + material.offset).filter(|uv| uv.is_finite());
        Ok(Corner {
            position: position.vector()?,
            normal: normal.and_then(|normal| normal.vector().ok()).unwrap_or_default(),
            uv: uv.map_or(Vec2::ZERO, |uv| uv.with_y(1.0 - uv.y)),
            color: position.color().filter(|_| material.texture.is_none()).unwrap_or(material.color),
        })
    }
}

/// A fan from its first corner, unless that would fold over, as it may where the polygon is concave.
fn triangulated(polygon: &[Corner]) -> Vec<[Corner; 3]> {
    let facing = |&corners: &[Corner; 3]| Triangle { corners, texture: None }.facing();
    let fan: Vec<[Corner; 3]> = polygon[1..].windows(2).map(|edge| [polygon[0], edge[0], edge[1]]).collect();
    let normal = fan.iter().map(facing).sum::<DVec3>().normalize_or_zero();
    if fan.iter().all(|triangle| facing(triangle).dot(normal) >= 0.0) {
        return fan;
    }
    let ((across, up), mut indices) = (normal.any_orthonormal_pair(), Vec::<usize>::new());
    let offsets = polygon.iter().map(|corner| corner.position.as_dvec3() - polygon[0].position.as_dvec3());
    earcut::Earcut::new().earcut(offsets.map(|at| [at.dot(across), at.dot(up)]), &[], &mut indices);
    let triangles = indices.as_chunks().0.iter().map(|indices: &[usize; 3]| indices.map(|index| polygon[index]));
    triangles.map(|[a, b, c]| if facing(&[a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::{
        fractal::MeshAnchor,
        model::{Model, Triangle},
        scene::meshes::{PART, Shelf, as_part},
    };

    const CORNERS: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n";

    fn triangles(text: &str) -> Result<Vec<Triangle>, String> {
        super::triangles(text, PART, &mut Shelf::new("".as_ref()))
    }

    #[test]
    fn what_is_not_used_neither_fails_a_file_nor_adds_a_face() {
        let clean = triangles(&format!("{CORNERS}f 1 2 3 4")).unwrap();
        assert_eq!(clean.len(), 2);
        for rest in [
            "usemtl\nmtllib\no\ng\ns off\nf 1 2 3 4",
            "mtllib C:\\art\\\n# in D:\\\nf 1 2 3 4 # 1 2",
            "v 1 1 1 0.5 0.5 0.5\nv nan oops\nvt 0,5\nvp 1\nl 1 99\np 3\nf 1 2\nf 1/9 2/9 3/ 4",
            "vn -1.#IND00 -1.#IND00 -1.#IND00\nvn 0 0\nf 1//1 2//2 3//7 4//",
            "  f\t1 2 \\\n 3\\\n4",
            "f -4 -3 -2 -1\nv 9 9 9",
        ] {
            assert_eq!(triangles(&format!("{CORNERS}{rest}")).as_ref(), Ok(&clean), "{rest}");
        }
        assert_eq!(triangles(&format!("f 1 2 3 4\n{CORNERS}")), Ok(clean));
    }

    #[test]
    fn a_fault_names_its_line_and_its_cause() {
        for (rest, expected) in [
            ("v 1,5 0 0\nf 1 2 5", "line 5: `1,5` has a decimal comma"),
            ("v 1 2\nf 1 2 5", "line 5: a vertex needs three numbers"),
            ("v 1 2 1e99\nf 1 2 5", "line 5: `1e99` is not a finite number"),
            ("\nf 1 \\\n2 0", "line 6: `0` is not one of its 4 vertices"),
            ("f 1 2 -5", "line 5: `-5` is not one"),
        ] {
            let message = triangles(&format!("{CORNERS}{rest}")).unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn a_concave_face_keeps_its_area_and_its_side() {
        // An upright U of area 5, from each corner and both ways round.
        let corners = "v 0 0 0\nv 0 3 0\nv 0 3 2\nv 0 2 2\nv 0 2 1\nv 0 1 1\nv 0 1 2\nv 0 0 2\n";
        for (start, step, side) in (0..8).flat_map(|start| [(start, 1, 1.0), (start, 7, -1.0)]) {
            let face: String = (0..8).map(|corner| format!(" {}", (start + step * corner) % 8 + 1)).collect();
            let triangles = triangles(&format!("{corners}f{face}")).unwrap();
            let areas = triangles.iter().map(|triangle| side * triangle.facing().x / 2.0);
            assert!(areas.clone().all(|area| area >= 0.0) && areas.sum::<f64>() == 5.0, "{face}");
        }
    }

    proptest! {
        #[test]
        fn any_text_gives_a_finite_mesh_or_an_error(rest in "((v|vn|f)( (-?[0-6]|[0-6]//-?[0-3]|1e38|,|#|\\\\|é)){0,9}\n){0,8}") {
            for anchor in [MeshAnchor::Center, MeshAnchor::Origin] {
                let mesh = triangles(&format!("{CORNERS}{rest}")).and_then(|triangles| as_part(&Model { triangles, ..Model::default() }, anchor));
                prop_assert!(mesh.iter().flat_map(|mesh| &mesh.vertices).all(|vertex| vertex.position.abs().max_element() < 1.001));
            }
        }
    }
}
