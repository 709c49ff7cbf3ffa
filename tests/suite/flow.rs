//! How lava moves, and what it looks like.

use emberwood::Map;

use crate::support::{LAVA_ID, difference, exact, misses_by_motion, renderer, scene};

const LAKE: &str = "size=320x200 lava.cells=14";

#[test]
fn the_skin_travels_as_the_motion_map_says() {
    let mut renderer = renderer();
    for keys in ["", "loop=true lava.loop_progress=1 lava.tile=true", "lava.view=3d camera.elevation=70"] {
        // Large enough that resampling does not blur the skin's thin seams away.
        let scene = scene("lava", &format!("{LAKE} size=640x400 lava.flow=2 lava.phases=1,0,1,0 frames=300 {keys}"));
        let [warped, still] = misses_by_motion(&mut renderer, &scene, 297, Map::Emissive);
        assert!(warped < 0.55 * still, "{keys}: {warped} against {still}");
    }
}

#[test]
fn lava_runs_away_from_its_source_and_rock_stays() {
    let mut renderer = renderer();
    for seed in 1..=3 {
        let scene = scene("lava", &format!("{LAKE} lava.impact=0.5,0.5 seed={seed}"));
        let ids = exact(&mut renderer, &scene, 85, Map::Id);
        let motions = renderer.render_exact(&scene, 85, Map::Motion).unwrap().to_floats();
        let (mut outward, mut speed, mut on_rock) = (0.0, 0.0, 0.0);
        for (at, (id, [right, up, ..])) in ids.into_iter().zip(motions).enumerate() {
            let [x, y] = [(at % 320) as f32 - 159.5, 99.5 - (at / 320) as f32];
            outward += (right * x + up * y) / x.hypot(y);
            *if id == LAVA_ID { &mut speed } else { &mut on_rock } += right.hypot(up);
        }
        assert!(outward > 0.4 * speed && on_rock < 0.05 * speed, "seed {seed}: {outward}, {on_rock} of {speed}");
    }
}

#[test]
fn the_flow_moves_the_picture_and_not_the_heat() {
    let mut renderer = renderer();
    let [slow, fast] = [0, 3].map(|flow| scene("lava", &format!("{LAKE} lava.flow={flow}")));
    let [color, heat] = [Map::Color, Map::Heat].map(|map| {
        let [slow, fast] = [&slow, &fast].map(|scene| renderer.render_map(scene, 100, map).unwrap());
        difference(slow.bytes(), fast.bytes())
    });
    assert!(color.mean > 3.0 && heat.max == 0, "{color:?} and {heat:?}");
}

#[test]
fn a_lake_is_mostly_dark_and_is_cooler_at_its_shores() {
    let (mut renderer, scene) = (renderer(), scene("lava", "size=640x360"));
    let [ids, light] = [Map::Id, Map::Emissive].map(|map| exact(&mut renderer, &scene, 92, map));
    let is_lava = |at: &usize| ids.get(*at).is_none_or(|&id| id == LAVA_ID);
    let is_clear =
        |at: &usize| [3, 3 * 640].iter().all(|step| is_lava(&(at + step)) && is_lava(&at.wrapping_sub(*step)));
    let (open, shores): (Vec<usize>, Vec<usize>) = (0..ids.len()).filter(is_lava).partition(is_clear);
    let mean = |pixels: &[usize]| pixels.iter().map(|&at| light[at]).sum::<f32>() / pixels.len() as f32;
    assert!(mean(&shores) < 0.7 * mean(&open), "{} and {}", mean(&shores), mean(&open));
    assert!(2 * open.iter().filter(|&&at| light[at] < 0.5 * mean(&open)).count() > open.len());
}

#[test]
fn a_story_with_no_melt_does_not_jump_where_it_would_be() {
    let scene = scene("logo", "size=96x54 frames=400 lava.flow=0 lava.pulse=0 lava.phases=5,0,0,5");
    let mut renderer = renderer();
    let [before, after] = [199, 200].map(|index| renderer.render_map(&scene, index, Map::Height).unwrap().to_rgba8());
    assert!(difference(&before, &after).mean < 0.1, "{:?}", difference(&before, &after));
}
