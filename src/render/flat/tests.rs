use glam::{UVec2, Vec2, Vec4};

use super::{
    Bins, LavaPicture,
    bins::{Binner, Class, Tile},
    bounds::{self, Contest, Nearest, Points},
    crowded::MAX_LIST,
    ground::widest_gap,
    picture::SectionBins,
    sampling,
    view::View,
};
use crate::{
    frame::Frame,
    gpu::Tuning,
    lava::field::Stroke,
    map::{Layer, Map},
    render::{
        Renderer,
        drawing::{Drawing, Request},
    },
    scene::fixtures::prepared,
    shaders::flat::tiles::TILE,
};

fn all_bins(picture: &mut LavaPicture) -> impl Iterator<Item = &mut Bins> {
    let of_sections = picture.bins.iter_mut().flat_map(|SectionBins { lit, heat }| lit.iter_mut().chain(heat));
    picture.glow.iter_mut().chain(of_sections)
}

/// Gives every tile every stroke.
fn unprune(picture: &mut LavaPicture) {
    let count = picture.heated.strokes.len() as u32;
    for bins in all_bins(picture) {
        bins.lists = (0..count.next_multiple_of(4)).map(|index| index.min(count.saturating_sub(1))).collect();
        bins.narrowing = None;
        for tile in bins.tiles.iter_mut().flatten() {
            *tile = Tile { first: 0, count, stride: 0, ..*tile };
        }
    }
}

#[test]
fn pruned_equals_unpruned() {
    let mut renderer = Renderer::new().unwrap();
    for tuning in [Tuning::SOFTWARE, Tuning::HARDWARE] {
        renderer.gpu.tuning = tuning;
        for (preset, keys) in [
            ("classic", "size=131x77 frames=4"),
            ("classic", "size=64 frames=4 samples=16 lava.falloff=2.5 lava.branches=1"),
            ("lava", "size=150x100 frames=4 lava.cells=12 lava.subdivisions=3"),
            ("logo", "size=96x64 frames=4 lava.cells=9 samples=1"),
            ("lava", "size=90x140 frames=4 samples=1 lava.cells=9 lava.falloff=0.5 lava.phases=1,0,1,1"),
        ] {
            let (prepared, layers) = (&prepared(preset, keys), &[Layer::COLOR, Layer::Map(Map::Heat)]);
            for index in 0..4 {
                let request =
                    Request { prepared, moment: prepared.settings().moment(index), next: None, layers, tuning };
                let [pruned, unpruned] = [|_: &mut LavaPicture| (), unprune].map(|change| -> Vec<Frame> {
                    let (mut picture, sections) = LavaPicture::new(request);
                    change(&mut picture);
                    let drawn = renderer.draw(request.prep(picture, sections)).unwrap();
                    drawn.frames.into_iter().map(|(_, raw)| raw.finish()).collect()
                });
                assert!(pruned == unpruned, "{preset} {keys}, frame {index}, tuned for {}", tuning.name);
            }
        }
    }
}

/// In four pixels of every tile, its list gives each field the value that all the strokes do.
fn assert_lists_hold_the_winners<const N: usize>(contest: impl Contest<N>, strokes: &[Stroke], view: View) {
    let binner =
        Binner { contest, strokes, view, samples: &[], smooth_radius: 0.0, lake_depth: 0.0, binned_side: TILE };
    let (bins, all) = (binner.bin(), Vec::from_iter(0..strokes.len() as u32));
    for tile in bins.tiles.concat() {
        let corner = UVec2::new(tile.corner & 0xffff, tile.corner >> 16);
        let points = Points::around((corner + TILE / 2).as_vec2() * view.pixel, 2.5 * view.pixel);
        let best_of = |list: &[u32]| {
            let values = list.iter().map(|&index| bounds::at_points(contest, &strokes[index as usize], points));
            values.fold(contest.floors().map(Vec4::splat), |a, b| std::array::from_fn(|field| a[field].max(b[field])))
        };
        let listed = best_of(&bins.lists[tile.first as usize..][..tile.count as usize]);
        assert!(listed.iter().zip(best_of(&all)).all(|(a, b)| a.abs_diff_eq(b, 1e-5)), "the tile at {corner}");
    }
}

/// Only where a tile is much smaller than a stroke are the bounds so tight that rounding could cross them.
#[test]
fn no_winner_is_lost_in_a_large_picture() {
    for (preset, size) in [("decal", UVec2::splat(1024)), ("lava", UVec2::new(1280, 720))] {
        let prepared = prepared(preset, "");
        let scene = prepared.lava().unwrap();
        let (strokes, view) = (scene.model.strokes(0.4), View::whole(scene.extent, size));
        assert_lists_hold_the_winners(Nearest { within: widest_gap(&strokes, view) }, &strokes, view);
        assert_lists_hold_the_winners(sampling::fields(scene), &strokes, view);
    }
}

#[test]
fn tiles_that_are_spared_work_look_as_they_would_with_all_of_it() {
    let mut renderer = Renderer::new().unwrap();
    let (layers, tuning) = (&[Layer::COLOR, Layer::Map(Map::Normal)], renderer.gpu.tuning);
    let mut spared = [(Class::Lake, 0), (Class::Dry, 0), (Class::Bare, 0)];
    for keys in ["lava.cells=9", "lava.cells=9 background=transparent lava.melt_extent=0.7"] {
        let prepared = &prepared("lava", &format!("size=320x256 samples=1 {keys}"));
        for index in [10, 70, 110] {
            let request = Request { prepared, moment: prepared.settings().moment(index), next: None, layers, tuning };
            let [quick, thorough] = [false, true].map(|is_thorough| -> Vec<u8> {
                let (mut picture, sections) = LavaPicture::new(request);
                for bins in all_bins(&mut picture).filter(|_| is_thorough) {
                    for (class, count) in &mut spared {
                        let tiles = std::mem::take(&mut bins.tiles[*class as usize]);
                        *count += tiles.len();
                        bins.tiles[Class::Wet as usize].extend(tiles);
                    }
                }
                let drawn = renderer.draw(request.prep(picture, sections)).unwrap();
                drawn.frames.into_iter().flat_map(|(_, raw)| raw.finish().to_rgba8()).collect()
            });
            let gap = quick.iter().zip(thorough).map(|(a, b)| a.abs_diff(b)).max();
            assert!(gap <= Some(1), "{keys}, frame {index}: {gap:?}");
        }
    }
    assert!(spared.iter().all(|&(_, count)| count > 100), "{spared:?}");
}

#[test]
fn crowded_tiles_get_a_short_list_for_each_block() {
    let (prepared, layers) = (&prepared("classic", "size=12x9 samples=64 lava.cells=4000"), &[Layer::Map(Map::Heat)]);
    for tuning in [Tuning::SOFTWARE, Tuning::HARDWARE] {
        let (mut picture, _) =
            LavaPicture::new(Request { prepared, moment: prepared.settings().moment(30), next: None, layers, tuning });
        let tiles: Vec<Tile> = all_bins(&mut picture).flat_map(|bins| bins.tiles.concat()).collect();
        assert!(tiles.iter().any(|tile| tile.stride > 0));
        assert!(tiles.iter().all(|tile| tile.count as usize <= MAX_LIST));
    }
}

#[test]
fn no_pixel_is_farther_from_a_segment_than_the_widest_gap() {
    for (keys, at_most) in
        [("lava.cells=400", 0.3), ("lava.cells=90 lava.impact_density=1", 1.1), ("lava.cells=1", f32::MAX)]
    {
        let prepared = prepared("lava", &format!("size=64x40 {keys}"));
        let scene = prepared.lava().unwrap();
        let (segments, whole) = (scene.model.strokes(0.0), View::whole(scene.extent, UVec2::new(64, 40)));
        assert!(widest_gap(&segments, whole) <= at_most, "{keys}");
        for view in [whole, View { origin: UVec2::new(30, 8), size: UVec2::new(34, 20), ..whole }] {
            let gap = widest_gap(&segments, view);
            for pixel in (0..view.size.y).flat_map(|y| (0..view.size.x).map(move |x| UVec2::new(x, y))) {
                let point = ((view.origin + pixel).as_vec2() + 0.5) * view.pixel;
                assert!(segments.iter().any(|segment| segment.start.distance(point) <= gap), "{keys}: {pixel}");
            }
        }
    }
}

#[test]
fn samples_are_spread_about_the_pixel_center() {
    for count in 1..=64 {
        let positions = sampling::positions(count);
        assert!(positions.iter().all(|at| at.min_element() > 0.0 && at.max_element() < 1.0));
        let mean = positions.iter().sum::<Vec2>() / count as f32;
        assert!(mean.abs_diff_eq(Vec2::splat(0.5), 1e-4), "{count}: {mean}");
    }
}
