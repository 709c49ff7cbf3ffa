//! Loads the user's OBJ meshes. Only `v`, `vn` and `f` are read, so nothing else in a file can fail it.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::source;
use crate::fractal::{Mesh, MeshAnchor};

const MAX_BYTES: u64 = 16 << 20;
/// Every part is a copy, so even this many makes billions of triangles.
const MAX_TRIANGLES: usize = 20_000;

/// A position, and a normal or zero.
type Corner = (DVec3, DVec3);

/// A `v`, a `vn` or an `f`.
struct Statement<'a> {
    line: usize,
    /// What follows the keyword.
    words: &'a str,
    /// How many positions and normals come before it. Negative indices count back from these.
    defined: [usize; 2],
}

/// All of the file's objects as one mesh. The error says what is wrong.
pub(super) fn load(path: &Path, anchor: MeshAnchor) -> Result<Mesh, String> {
    let bytes = source::read_start(path, MAX_BYTES)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err("a mesh file may be 16 MiB at most".into());
    }
    Mesh::fitted(&triangles(&source::clean(&encoding_rs::UTF_8.decode(&bytes).0))?, anchor)
}

fn triangles(text: &str) -> Result<Vec<[Corner; 3]>, String> {
    let (lines, [mut positions, mut normals, mut faces]) = (joined_lines(text), [(); 3].map(|()| Vec::new()));
    for (line, text) in &lines {
        let (keyword, words) = text.trim_start().split_once(char::is_whitespace).unwrap_or((text, ""));
        let statement = Statement { line: *line, words, defined: [positions.len(), normals.len()] };
        match keyword {
            "v" => positions.push(statement),
            "vn" => normals.push(statement),
            "f" => faces.push(statement),
            _ => {}
        }
    }
    if positions.is_empty() && faces.is_empty() && text.contains('\0') {
        return Err("it is not OBJ text; if it is text, save it as UTF-8".into());
    }
    let count: usize = faces.iter().map(|face| face.words.split_whitespace().count().saturating_sub(2)).sum();
    if count > MAX_TRIANGLES {
        return Err(format!("it has {count} triangles, and {MAX_TRIANGLES} is the most; decimate it"));
    }

    let mut triangles = Vec::with_capacity(count);
    for face in faces.iter().filter(|face| face.words.split_whitespace().nth(2).is_some()) {
        let corners = face.words.split_whitespace().map(|word| face.corner(word, &positions, &normals));
        triangles.extend(triangulated(&corners.collect::<Result<Vec<_>, _>>()?));
    }
    Ok(triangles)
}

/// Each statement without its comment, and the line that it starts on. A backslash carries one over to the next line.
fn joined_lines(text: &str) -> Vec<(usize, String)> {
    let (mut lines, mut is_continued) = (Vec::<(usize, String)>::new(), false);
    for (number, line) in (1..).zip(text.lines()) {
        let code = line.split('#').next().unwrap_or_default().trim();
        let joined = match lines.last_mut().filter(|_| is_continued) {
            Some((_, joined)) => joined,
            // Another statement may end in a backslash of its own, as a Windows folder does.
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
    fn vector(&self) -> Result<DVec3, String> {
        let mut words = self.words.split_whitespace();
        let mut number = || match words.next().map(|word| (word, word.parse::<f32>())) {
            Some((_, Ok(number))) if number.is_finite() => Ok(number),
            Some((word, Err(_))) if word.replace(',', ".").parse::<f32>().is_ok() => Err(self.fault(&format!(
                "`{word}` has a decimal comma; export it again with points, as an English locale does"
            ))),
            Some((word, _)) => Err(self.fault(&format!("`{word:.40}` is not a finite number"))),
            None => Err(self.fault("a vertex needs three numbers")),
        };
        Ok(Vec3::new(number()?, number()?, number()?).as_dvec3())
    }

    /// From a face's `position`, `position/texture`, `position//normal` or all three. A bad normal is none.
    fn corner(&self, word: &str, positions: &[Self], normals: &[Self]) -> Result<Corner, String> {
        let index = |field: usize, defined: usize| match word.split('/').nth(field)?.parse::<isize>().ok()? {
            backward @ ..0 => defined.checked_add_signed(backward),
            forward => forward.unsigned_abs().checked_sub(1),
        };
        let missing = || self.fault(&format!("`{word:.40}` is not one of its {} vertices", positions.len()));
        let position = index(0, self.defined[0]).and_then(|index| positions.get(index)).ok_or_else(missing)?;
        let normal = index(2, self.defined[1]).and_then(|index| normals.get(index)?.vector().ok());
        Ok((position.vector()?, normal.unwrap_or_default()))
    }
}

/// A fan from its first corner, unless that would fold over, as it may where the polygon is concave.
fn triangulated(polygon: &[Corner]) -> Vec<[Corner; 3]> {
    let facing = |[a, b, c]: &[Corner; 3]| (b.0 - a.0).cross(c.0 - a.0);
    let fan: Vec<[Corner; 3]> = polygon[1..].windows(2).map(|edge| [polygon[0], edge[0], edge[1]]).collect();
    let normal = fan.iter().map(facing).sum::<DVec3>().normalize_or_zero();
    if fan.iter().all(|triangle| facing(triangle).dot(normal) >= 0.0) {
        return fan;
    }
    let ((across, up), mut indices) = (normal.any_orthonormal_pair(), Vec::<usize>::new());
    let flat = polygon.iter().map(|corner| corner.0 - polygon[0].0).map(|at| [at.dot(across), at.dot(up)]);
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let triangles = indices.as_chunks().0.iter().map(|indices: &[usize; 3]| indices.map(|index| polygon[index]));
    triangles.map(|[a, b, c]| if facing(&[a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const CORNERS: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n";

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
            let areas = triangles.iter().map(|[a, b, c]| side * (b.0 - a.0).cross(c.0 - a.0).x / 2.0);
            assert!(areas.clone().all(|area| area >= 0.0) && areas.sum::<f64>() == 5.0, "{face}");
        }
    }

    proptest! {
        #[test]
        fn any_text_gives_a_finite_mesh_or_an_error(rest in "((v|vn|f)( (-?[0-6]|[0-6]//-?[0-3]|1e38|,|#|\\\\|é)){0,9}\n){0,8}") {
            for anchor in [MeshAnchor::Center, MeshAnchor::Origin] {
                let mesh = triangles(&format!("{CORNERS}{rest}")).and_then(|triangles| Mesh::fitted(&triangles, anchor));
                prop_assert!(mesh.iter().flat_map(|mesh| &mesh.vertices).all(|vertex| vertex.position.abs().max_element() < 1.001));
            }
        }
    }
}
