use glam::{UVec2, Vec2, Vec3};

use super::texels;
use crate::{
    heat::MAX_HEAT,
    lava::prop::Spot,
    map::{Layer, Map},
    model::raster,
    render::{Renderer, sections::Section},
    scene::{
        Prepared,
        fixtures::{box_obj, prepared, with_model},
    },
    shaders::prop::texels::NO_FACET,
};

const FRAME: u32 = 100;

fn pixels(prepared: &Prepared, map: Map) -> Vec<[f32; 4]> {
    Renderer::new().unwrap().draw_layer(prepared, FRAME, Layer::Map(map)).unwrap().to_floats()
}

#[test]
fn the_heat_map_is_what_every_stroke_gives_by_brute_force() {
    for keys in ["lava.melt_extent=0", "lava.falloff=2.5 lava.phases=1,0,1,0 lava.melt_extent=1"] {
        let prepared = prepared("prop", &format!("size=200x160 samples=1 lava.view=uv lava.cells=40 {keys}"));
        let (prop, size) = (&prepared.prop().unwrap().model, UVec2::new(200, 160));
        let strokes = prop.strokes(prepared.settings().moment(FRAME).progress);
        let table = texels::table(&prop.hull, prop.layout().unwrap(), size, Section { origin: UVec2::ZERO, size });
        let gap = |([facet, shares, ..], [drawn, ..]): ([u32; 4], [f32; 4])| {
            let [b, c] = bytemuck::cast::<_, [u16; 2]>(shares).map(|share| f32::from(share) / 65535.0);
            let node = prop.hull.at(Spot { facet: facet as usize, weights: Vec3::new(1.0 - b - c, b, c) });
            let heat = |at: Vec3| at.x * (1.0 - at.z / at.y).max(0.0).powf(prepared.settings().lava.falloff as f32);
            let expected =
                strokes.iter().map(|stroke| stroke.at(node)).filter(|at| at.y > 0.0).map(heat).fold(0.0, f32::max);
            (expected, (expected - drawn * MAX_HEAT as f32).abs())
        };
        let used = table.into_iter().zip(pixels(&prepared, Map::Heat)).filter(|(texel, _)| texel[0] != NO_FACET);
        let (expected, gaps): (Vec<_>, Vec<_>) = used.map(gap).unzip();
        // Normals are bytes on the device, which tells where a face is just turning away from a crack.
        let wrong = gaps.iter().filter(|&&gap| gap > 0.02).count();
        assert!(expected.iter().filter(|&&heat| heat > 0.5).count() > 1000, "{keys}");
        assert!(wrong < gaps.len() / 200 && gaps.iter().sum::<f32>() < 0.002 * gaps.len() as f32, "{keys}: {wrong}");
    }
}

/// As a sampler reads a mipmap, whose texels are the means of `block` × `block` pixels.
fn filtered(pixels: &[[f32; 4]], size: UVec2, block: u32, uv: Vec2) -> f32 {
    let at = uv * (size / block).as_vec2() - 0.5;
    let texel = |step: UVec2| {
        let corner = (at.as_uvec2() + step) * block;
        let sum: f32 = (0..block * block)
            .map(|at| pixels[((corner.y + at / block) * size.x + corner.x + at % block) as usize][0])
            .sum();
        sum / (block * block) as f32 * (1.0 - step.as_vec2() - at.fract()).abs().element_product()
    };
    [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(texel).iter().sum()
}

#[test]
fn both_sides_of_every_seam_agree_and_so_do_their_mipmaps() {
    // Its faces have unlike shapes, and each is stretched to the same one in the texture.
    let (prepared, size) =
        (with_model(&box_obj([1.0, 1.6, 0.7]), "size=1024 lava.view=uv lava.cells=14"), UVec2::splat(1024));
    let prop = &prepared.prop().unwrap().model;
    assert_eq!(prop.layout().unwrap().why_fresh, None);
    let corners =
        || prop.model.triangles.iter().flat_map(|all| (0..3).map(|at| [all.corners[at], all.corners[(at + 1) % 3]]));
    let pairs = corners().flat_map(|own| corners().map(move |[to, from]| [own, [from, to]]));
    let seams: Vec<_> =
        pairs.filter(|[a, b]| a.map(|end| end.position) == b.map(|end| end.position) && a[0].uv != b[0].uv).collect();
    assert_eq!(seams.len(), 24);
    for (map, block, tolerance) in
        [(Map::Heat, 1, 0.002), (Map::Heat, 4, 0.01), (Map::Height, 1, 0.015), (Map::Emissive, 4, 0.02)]
    {
        let drawn = pixels(&prepared, map);
        let along = seams
            .iter()
            .flat_map(|sides| (1..50).map(|step| sides.map(|[from, to]| from.uv.lerp(to.uv, step as f32 / 50.0))));
        let values: Vec<[f32; 2]> = along.map(|uvs| uvs.map(|uv| filtered(&drawn, size, block, uv))).collect();
        let step = values.iter().map(|[a, b]| (a - b).abs()).sum::<f32>() / values.len() as f32;
        let spread = values.iter().map(|pair| (pair[0] - values[0][0]).abs()).fold(0.0, f32::max);
        assert!(step < tolerance && spread > 0.3, "{map:?} in blocks of {block}: {step} and {spread}");
    }
}

#[test]
fn fresh_uvs_fill_the_texture_evenly_and_none_overlap() {
    let prepared = prepared("prop", "size=16 lava.view=uv lava.cells=10");
    let prop = &prepared.prop().unwrap().model;
    let (uvs, mut counts) = (&prop.layout().unwrap().uvs, vec![0; 512 * 512]);
    for corners in uvs {
        raster::cover(corners.map(|uv| uv.as_dvec2() * 512.0), [UVec2::ZERO, UVec2::splat(512)], |at, weights| {
            counts[(at.y * 512 + at.x) as usize] += u32::from(weights.min_element() > raster::ON_EDGE);
        });
    }
    let share = |least: u32| counts.iter().filter(|&&count| count >= least).count() as f32 / counts.len() as f32;
    assert!(share(1) > 0.4 && share(2) < 0.001, "{} and {}", share(1), share(2));
    let densities =
        prop.model.triangles.iter().zip(uvs).map(|(own, &uvs)| -f64::from(raster::area(uvs)) / own.facing().length());
    let mut densities: Vec<f64> = densities.collect();
    densities.sort_by(f64::total_cmp);
    assert!(densities[densities.len() / 100] > 0.4 * densities[densities.len() * 99 / 100]);
}

#[test]
fn a_texture_is_the_same_in_any_sections() {
    let prepared = with_model(&box_obj([1.0; 3]), "size=150x100 lava.view=uv lava.cells=14");
    let [whole, cut] = [2048, 40].map(|side| {
        let mut renderer = Renderer::new().unwrap();
        renderer.gpu.tuning.section_side = side;
        [0, FRAME].map(|index| renderer.draw_layer(&prepared, index, Layer::COLOR).unwrap())
    });
    assert!(whole == cut && whole[0] != whole[1]);
}
