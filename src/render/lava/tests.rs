use super::*;
use crate::{
    gpu::{
        shaders::{GROUND, HEAT, SURFACE},
        tests::{assert_layout, constant},
    },
    heat::{DENT_RADIUS, MAX_HEAT},
    lava::{
        bins::{MAX_LIST, Tile},
        field::Stroke,
    },
    scene::fixtures::lava_scene,
};

#[test]
fn structs_match_their_wgsl_twins() {
    assert_layout!(HEAT, "Stroke", Stroke { start, along, temperature, radius });
    assert_layout!(HEAT, "View", tiles::ViewUniform { origin, pixel, extent, detailed_tiles, all_tiles });
    assert_layout!(HEAT, "Sampling", heat::Sampling { x, y, weight, groups, falloff, min_depth, warmth_slope });
    assert_layout!(HEAT, "Span", ramp::Span { change, start, per_heat });
    assert_layout!(HEAT, "Ramp", Ramp { cold, spans });
    assert_layout!(GROUND, "Terrain", ground::Terrain { albedo, scale, seed, relief });
    assert_layout!(SURFACE, "Grade", Grade { exposure, bloom, filmic });
    assert_layout!(
        SURFACE,
        "Look",
        surface::Look {
            toward_sun,
            scale,
            sun,
            seed,
            sky,
            relief,
            swing,
            drift,
            front,
            heave_span,
            crust,
            emission,
            beat,
            impact,
            reach,
            energy,
            hold
        }
    );
}

#[test]
fn constants_match_their_wgsl_twins() {
    assert_eq!(constant(HEAT, "MAX_HEAT"), MAX_HEAT);
    assert_eq!(constant(SURFACE, "HOTTEST"), surface::HOTTEST);
    assert_eq!(constant(SURFACE, "DENT_RADIUS"), DENT_RADIUS);
    assert_eq!(constant(GROUND, "ROW_OF_WORKGROUPS"), f64::from(ground::MAX_WORKGROUPS));
}

fn all_bins(prep: &mut Prep) -> impl Iterator<Item = &mut Bins> {
    prep.glow.iter_mut().chain(prep.layers.iter_mut().flat_map(|map| &mut map.1)).map(|(_, bins)| bins)
}

#[test]
fn pruned_equals_unpruned() {
    let gpu = Gpu::open(None).unwrap();
    for (preset, keys) in [
        ("classic", "size=131x77 frames=4"),
        ("classic", "size=64 frames=4 samples=16 lava.falloff=2.5 lava.branches=1"),
        ("lava", "size=150x100 frames=4 lava.cells=12 lava.subdivisions=3"),
        ("logo", "size=96x64 frames=4 lava.cells=9 samples=1"),
        ("lava", "size=90x140 frames=4 samples=1 lava.cells=9 lava.falloff=0.5 lava.phases=1,0,1,1"),
    ] {
        let prepared = lava_scene(preset, keys);
        let mut stage = Stage::new(&gpu, &prepared, Grounds::default());
        for index in 0..4 {
            let mut prep =
                Prep::new(&prepared, prepared.settings.moment(index), &[Layer::COLOR, Layer::Map(Map::Heat)]);
            let pruned = stage.draw(&gpu, &prepared, &prep).unwrap().frames;
            let count = prep.strokes.len() as u32;
            for bins in all_bins(&mut prep) {
                bins.lists = (0..count).collect();
                for tile in bins.detailed.iter_mut().chain(&mut bins.smooth) {
                    *tile = Tile { first: 0, count, stride: 0, ..*tile };
                }
            }
            assert_eq!(pruned, stage.draw(&gpu, &prepared, &prep).unwrap().frames, "{preset} {keys}, frame {index}");
        }
    }
}

#[test]
fn crowded_tiles_get_a_short_list_for_each_block() {
    let prepared = lava_scene("classic", "size=12x9 samples=64 lava.cells=4000");
    let mut prep = Prep::new(&prepared, prepared.settings.moment(30), &[Layer::Map(Map::Heat)]);
    let tiles: Vec<Tile> = all_bins(&mut prep).flat_map(|bins| bins.detailed.clone()).collect();
    assert!(tiles.iter().any(|tile| tile.stride > 0));
    assert!(tiles.iter().all(|tile| tile.count as usize <= MAX_LIST));
}

#[test]
fn samples_are_spread_about_the_pixel_center() {
    for count in 1..=64 {
        let positions = heat::sample_positions(count);
        assert!(positions.iter().all(|at| at.min_element() > 0.0 && at.max_element() < 1.0));
        let mean = positions.iter().sum::<glam::Vec2>() / count as f32;
        assert!(mean.abs_diff_eq(glam::Vec2::splat(0.5), 1e-4), "{count}: {mean}");
    }
}
