use std::sync::Arc;

use serde_json::{Value, json};

use super::keys::animates;
use crate::{
    map::Layer,
    scene::{
        Scene, Settings,
        fixtures::{prepared, scene},
        schema::{Shape, all_keys, pointer},
    },
};

fn settings(preset: &str, keys: &str) -> Settings {
    scene(preset, keys).settings().clone()
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
}

/// Two values of a key, and the one halfway between them.
fn ends_and_middle(shape: &Shape) -> [Value; 3] {
    match shape {
        &Shape::Number { min, max } => [min, max, min + (max - min) * 0.5].map(Value::from),
        Shape::List { item, max, .. } => ends_and_middle(item).map(|value| vec![value; *max].into()),
        _ => ["#000000", "#ff4020", "#802010"].map(Value::from),
    }
}

#[test]
fn every_key_that_animates_is_halfway_in_the_middle_and_the_others_are_refused() {
    let mut animated = 0;
    for (path, key) in all_keys() {
        let ([from, to, middle], mut scene) = (ends_and_middle(&key.shape), scene("lava", ""));
        match scene.set(&format!("animate.{path}"), json!([[0, from], [1, to]])) {
            Ok(scene) => {
                assert_eq!(json!(scene.settings().at_place(0.5)).pointer(&pointer(&path)), Some(&middle), "{path}");
                animated += 1;
            }
            Err(error) => {
                assert!(
                    !animates(key) && error.to_string().contains(&format!("`{path}` cannot be animated")),
                    "{error}"
                )
            }
        }
    }
    assert!(animated > 45, "{animated}");
}

#[test]
fn each_ease_shapes_the_way_into_its_keyframe() {
    for (ease, expected) in [("linear", 0.25), ("in", 0.0625), ("out", 0.4375), ("in-out", 0.15625), ("hold", 0.0)] {
        let settings = settings("lava", &format!("frames=13 animate.lava.crust=[[0.25,0],[0.583333,1,'{ease}']]"));
        let crust = |time: f64| settings.still(time).lava.crust;
        assert_eq!([0.0, 3.0, 7.0, 12.0].map(crust), [0.0, 0.0, 1.0, 1.0], "{ease}");
        assert_near(crust(4.0), expected);
    }
}

#[test]
fn a_move_goes_on_past_the_ends_of_the_clip_as_far_as_its_range_allows() {
    let settings = settings("fractal", "frames=5 animate.camera.zoom=[[0,2],[1,4]] animate.post.opacity=[[0,0],[1,1]]");
    let values = |time: f64| (settings.still(time).camera.zoom, settings.still(time).post.opacity);
    assert_eq!([-1.0, 0.5, 5.0].map(values), [(1.5, 0.0), (2.25, 0.125), (4.5, 1.0)]);
    assert_eq!([-1.0, 5.0].map(|time| settings.moment_at(time).progress), [0.0, 1.0]);
}

#[test]
fn a_rate_is_the_slope_of_what_it_drives() {
    let track = "[[0.1,1],[0.3,4,'in'],[0.5,0,'out'],[0.7,2,'in-out'],[0.9,3,'hold']]";
    let keys = ["lava.flow", "camera.turntable", "fractal.spin"].map(|key| format!("animate.{key}={track}")).join(" ");
    for looping in ["", "loop=true fractal.loop_motion=turns"] {
        let settings = settings("emberwood", &format!("frames=40 fps=10 {looping} {keys}"));
        let driven = |time: f64| {
            let (still, moment) = (settings.still(time), settings.moment_at(time));
            [moment.flowed * 10.0, moment.turned * 40.0, still.fractal.spin[1] * moment.spun * 10.0]
        };
        assert_eq!(driven(0.0), [0.0; 3]);
        for time in (-1..40).map(|index| f64::from(index) + 0.25) {
            let rate = settings.number_at("lava.flow", time).unwrap();
            let slopes = driven(time + 1e-4).into_iter().zip(driven(time - 1e-4));
            slopes.for_each(|(after, before)| assert_near((after - before) / 2e-4, rate));
        }
    }
}

#[test]
fn a_loop_of_closed_tracks_comes_round_without_repeating_a_frame() {
    let tracks = "animate.camera.azimuth=[[0,-180],[1,180]] animate.lava.flow=[[0,1],[0.5,3],[1,1]]";
    let settings = settings("emberwood", &format!("loop=true frames=8 {tracks}"));
    let azimuths = [-1.0, 0.0, 1.0, 7.0, 8.0].map(|time| settings.still(time).camera.azimuth);
    assert_eq!(azimuths, [135.0, -180.0, -135.0, 135.0, -180.0]);
    // The renderer closes the flow from these two.
    let end = settings.moment(8);
    assert_near(end.flowed, settings.still(3.0).lava.flow * end.period.unwrap());
    assert_eq!(settings.track_notes(), [""; 0]);
}

#[test]
fn a_still_shares_the_models_and_the_clips_pixel_format() {
    let tracks = "animate.background=[[0,'navy'],[1,'transparent']] animate.lava.emission=[[0,1],[0.4,5],[1,2]]";
    let clip = prepared("lava", &format!("frames=3 {tracks}"));
    let stills = [0.0, 1.0, 2.0].map(|time| clip.at(time).0);
    let backdrops = stills.each_ref().map(|still| still.backdrop.as_ref().unwrap().get_pixel(0, 0).0);
    assert_eq!(backdrops, [[0, 0, 128, 255], [0, 0, 64, 128], [0; 4]]);
    for still in &stills {
        assert!(Arc::ptr_eq(&still.lava().unwrap().model, &clip.lava().unwrap().model));
        assert_eq!(still.format_of(Layer::COLOR), prepared("decal", "").format_of(Layer::COLOR));
        assert_eq!(still.settings().extremes().map(|extreme| extreme.lava.emission).fold(0.0, f64::max), 5.0);
    }
}

#[test]
fn the_last_word_on_a_key_wins() {
    let file = "kind = 'fractal'\ncamera.zoom = 3\nanimate.camera.zoom = [[0, 2], [1, 4]]";
    let zooms = |key: &str, value: &str| {
        let settings = Scene::from_toml(file).unwrap().set(key, value).unwrap().settings().clone();
        [0.0, 1.0].map(|place| settings.at_place(place).camera.zoom)
    };
    assert_eq!(zooms("seed", "2"), [2.0, 4.0]);
    assert_eq!(zooms("camera.zoom", "5"), [5.0, 5.0]);
    assert_eq!(zooms("camera", "{ zoom = 5 }"), [5.0, 5.0]);
    assert_eq!(zooms("animate.camera.zoom", "[]"), [3.0, 3.0]);
    assert_eq!(zooms("animate.camera.zoom", "[[0, 6], [1, 7]]"), [6.0, 7.0]);
}

#[test]
fn a_presets_track_gives_way_without_a_word() {
    let file =
        Scene::from_toml("lava = { view = '3d', cells = 5 }\nanimate.camera.elevation = [[0, 50], [1, 10]]").unwrap();
    let plain = settings("lava", "lava.view=3d").camera.elevation;
    let preset = Scene { displaced: file.displaced, ..Scene::starting_from("push", file.settings) };
    for (key, value, elevation) in [
        ("camera.elevation", "90", Some(90.0)),
        ("animate.camera.elevation", "[]", Some(plain)),
        ("lava.view", "top", None),
    ] {
        let scene = preset.clone().set(key, value).unwrap().clone();
        assert!(scene.notes().unwrap().is_empty() && !scene.to_toml().contains("[animate]"), "{key}");
        assert!(
            elevation.is_none_or(|elevation| scene.settings().at_place(1.0).camera.elevation == elevation),
            "{key}"
        );
    }
}
