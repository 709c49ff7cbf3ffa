//! What each key of the schema does to the picture.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use super::Renderer;
use crate::{
    frame::Crop,
    map::Layer,
    random::{Purpose, Stream},
    scene::{
        Prepared, Scene,
        fixtures::{box_obj, scene},
        schema::{Key, Lifetime, Shape, all_keys},
    },
};

/// Between them, these put every key to use and meet every rule that puts one out of use.
/// `PICTURE` is the path of one, `BAND` that of a mask in which cracks stall, `MESH` that of a leaf, and
/// `BOX` that of a model.
const SCENES: [(&str, &str); 24] = [
    ("classic", "lava.ground=PICTURE"),
    ("classic", "frames=12 post.shutter=1 post.shutter_samples=2"),
    ("lava", "lava.cells=14 lava.mask=BAND"),
    ("lava", "lava.sites=[0.2,0.2],[0.8,0.3],[0.5,0.9] lava.sources=0.5,0.5"),
    ("lava", "lava.cells=9 lava.view=3d lava.melt_extent=0.3 camera.elevation=25"),
    ("fissure", "lava.cells=20"),
    ("logo", "lava.cells=9 lava.text=A"),
    ("ice", "lava.cells=30 lava.view=3d camera.elevation=25"),
    ("mud", "lava.cells=9 lava.phases=4,1,5,0"),
    ("lava-loop", "lava.cells=9"),
    ("logo", "lava.cells=9 lava.shape=PICTURE"),
    ("dungeon", "lava.cells=9 plan.polygon=[0,0],[1,0],[0,1]"),
    ("plan", "plan.outline=PICTURE plan.placement=PICTURE"),
    ("plan", "plan.rooms=20"),
    ("prop", "lava.mesh=BOX lava.cells=8 lava.melt_extent=0.3"),
    ("prop", "lava.mesh=BOX lava.cells=8 lava.melt_extent=0.3 lava.view=uv"),
    ("fractal", "fractal.depth=5 fractal.leaf_shape=MESH camera.position=3,1,4 post.bloom=0.3"),
    ("fractal", "fractal.depth=5 camera.position=3,1,4 camera.target=0,1,0 loop=true background=navy post.bloom=1"),
    ("birch", "fractal.depth=5 fractal.season=0.3 camera.zoom=2 camera.elevation=2"),
    ("sponge", "fractal.depth=3 camera.elevation=0"),
    ("forest", "forest.count=40 forest.species=pine,bush camera.target=[]"),
    (
        "wildfire",
        "seed=3 forest.count=5 forest.species=bush lava.cells=12 lava.sources=[] lava.phases=2,0,1,0 \
         camera.position=[] camera.target=[] camera.elevation=9",
    ),
    ("emberwood", "fractal.depth=4 lava.cells=12"),
    (
        "emberwood",
        "fractal.depth=5 lava.cells=12 loop=true lava.loop_progress=0.75 fractal.burn_start=0.6 background=transparent",
    ),
];

/// Keys that act on what a preset writes, and not on its pixels: the timing of a clip, and an exported plan.
const UNSEEN: [(&str, &[&str]); 5] = [
    ("classic", &["fps"]),
    ("mud", &["fps"]),
    ("plan", &["fps"]),
    ("sponge", &["fps"]),
    ("dungeon", &["plan.palette", "plan.wall_color", "plan.wall_width"]),
];

/// The files that [`SCENES`] name, and the seeded values that keys are changed to.
struct Trials {
    folder: tempfile::TempDir,
    dice: Stream,
}

impl Trials {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // Two rooms with a wall round each, in shades that differ by channel.
        let rooms = image::RgbImage::from_fn(60, 40, |x, y| match x % 30 > 3 && x % 30 < 27 && (4..36).contains(&y) {
            true => [255, 255 - y as u8, 255 - 4 * x as u8].into(),
            false => [0; 3].into(),
        });
        rooms.save(folder.path().join("PICTURE.png")).unwrap();
        let band = image::RgbImage::from_fn(60, 40, |x, y| match x < 30 || y.abs_diff(20) < 2 {
            true => [255, 255 - y as u8, 255 - 4 * x as u8].into(),
            false => [0; 3].into(),
        });
        band.save(folder.path().join("BAND.png")).unwrap();
        std::fs::write(folder.path().join("MESH.obj"), "v 0 0 0\nv 1 2 0\nv -1 2 1\nf 1 2 3").unwrap();
        std::fs::write(folder.path().join("BOX.obj"), box_obj([1.0; 3])).unwrap();
        Self { folder, dice: Stream::new(1, Purpose::Sites) }
    }

    fn with_paths(&self, text: &str) -> String {
        let path = |name: &str| Path::join(self.folder.path(), name).display().to_string();
        text.replace("PICTURE", &path("PICTURE.png"))
            .replace("BAND", &path("BAND.png"))
            .replace("BOX", &path("BOX.obj"))
            .replace("MESH", &path("MESH.obj"))
    }

    fn scene(&self, preset: &str, keys: &str) -> Scene {
        scene(preset, &self.with_paths(&format!("size=48x36 samples=1 {keys}")))
    }

    /// Values that a key of this shape may allow, the mild ones first.
    fn values(&mut self, shape: &Shape) -> Vec<String> {
        let texts = |texts: &[&str]| texts.iter().map(ToString::to_string).collect();
        let mut between = |low: f64, high: f64| {
            let mild = low.max(0.0) + (high - low.max(0.0)).min(4.0) * self.dice.unit();
            let strong = low + (high - low).min(200.0) * (0.5 + self.dice.unit() / 2.0);
            [mild, low, strong, low.max(0.0) + (high - low.max(0.0)).min(4.0) / 16.0, low + (high - low).min(200.0)]
        };
        match *shape {
            Shape::Flag => texts(&["true", "false"]),
            Shape::Integer { min, max } => between(min as f64, max as f64).map(|value| value.ceil().to_string()).into(),
            Shape::Number { min, max } => between(min, max).map(|value| value.to_string()).into(),
            Shape::Choice(ref choices) => choices.iter().map(|(name, _)| name.clone()).collect(),
            _ if shape.is_chapters() => texts(&["[{name='ball',shape='sphere'}]"]),
            Shape::Weights(_) => texts(&["teal", "fern"]),
            Shape::List { ref item, .. } if matches!(**item, Shape::List { .. }) => {
                self.values(item).iter().map(|line| format!("[[{line}]]")).collect()
            }
            Shape::List { ref item, max, .. } => {
                let items: Vec<_> = (0..max.min(3)).map(|_| self.values(item)).collect();
                let list = |at: usize| items.iter().map(|values| &*values[at]).collect::<Vec<_>>().join(",");
                (0..items[0].len()).map(list).collect()
            }
            Shape::Table { ref keys, .. } => {
                let fields: Vec<_> = keys.iter().map(|key| (&key.name, self.values(&key.shape))).collect();
                let field = |at: usize| {
                    fields.iter().map(move |(name, values)| match &values[at % values.len()] {
                        word if word.starts_with(char::is_alphabetic) && word.parse::<bool>().is_err() => {
                            format!("{name}='{word}'")
                        }
                        value => format!("{name}={value}"),
                    })
                };
                (0..3).map(|at| format!("{{{}}}", field(at).collect::<Vec<_>>().join(","))).collect()
            }
            Shape::CountOrList(ref forms) => self.values(&forms[0]),
            Shape::Notation(_) => {
                let texts = ["teal", "none", "cube", "random", "emblem", "30x20", "PICTURE", "MESH"];
                texts.map(|text| self.with_paths(text)).into()
            }
            _ => texts(&["teal"]),
        }
    }

    /// `first`, with each other value of a key that it can be drawn with.
    fn changes<'a>(&mut self, first: &'a Scene, name: &'a str, key: &Key) -> impl Iterator<Item = Scene> + use<'a> {
        self.values(&key.shape).into_iter().filter_map(|value| first.with_preset_value(name, &value))
    }
}

/// The others say how a scene is read, how large it is and how it is stored.
fn is_drawn(name: &str) -> bool {
    // Another font needs a file of its own; `tests/suite/lettering.rs` reads one.
    !["version", "size", "lava.font"].contains(&name) && !name.starts_with("output.")
}

/// A stored scene leaves its idle keys out, so one that still acts would draw another picture when it is opened.
#[test]
fn an_idle_key_changes_no_pixel() {
    let (mut renderer, mut trials, mut tried, mut acting) = (Renderer::new().unwrap(), Trials::new(), 0, Vec::new());
    for (preset, keys) in SCENES {
        let first = trials.scene(preset, keys);
        let index = first.frames() * 2 / 3;
        let plain = renderer.render(&first, index).unwrap();
        for (name, key) in all_keys().filter(|(name, _)| first.is_idle(name)) {
            for changed in trials.changes(&first, &name, key).take(1) {
                tried += 1;
                if renderer.render(&changed, index).unwrap() != plain {
                    acting.push(format!("{name} in {preset} {keys}"));
                }
            }
        }
    }
    assert!(acting.is_empty() && tried > 300, "of {tried}: {acting:#?}");
}

#[test]
fn any_other_key_changes_some_pixel_or_is_noted() {
    const PLAIN_CHANGE: u8 = 5;
    let (mut renderer, mut trials, mut silent) = (Renderer::new().unwrap(), Trials::new(), Vec::new());
    let mut faint: BTreeSet<String> = all_keys().map(|(name, _)| name).filter(|name| is_drawn(name)).collect();
    for (preset, keys) in SCENES {
        let first = trials.scene(preset, keys);
        let plain = [6, 3, 9].map(|tenths| first.frames() * tenths / 10 + 1);
        let plain = plain.map(|index| (index, renderer.render(&first, index).unwrap().to_rgba8()));
        for (name, key) in all_keys().filter(|(name, _)| is_drawn(name) && !first.is_idle(name)) {
            let (enough, mut largest) = (if faint.contains(&name) { PLAIN_CHANGE } else { 0 }, None);
            let mut is_excused = UNSEEN.iter().any(|(of, names)| *of == preset && names.contains(&&*name));
            let is_enough = trials.changes(&first, &name, key).any(|changed| {
                is_excused |= changed.prepare().unwrap().notes().iter().any(|note| note.contains(&format!("`{name}`")));
                plain.iter().any(|(index, plain)| {
                    let drawn = renderer.render(&changed, *index.min(&(changed.frames() - 1))).unwrap().to_rgba8();
                    largest = largest.max(drawn.iter().zip(plain).map(|(a, b)| a.abs_diff(*b)).max());
                    largest > Some(enough)
                })
            });
            if is_enough {
                faint.remove(&name);
            } else if largest == Some(0) && !is_excused {
                silent.push(format!("{name} in {preset} {keys}"));
            }
        }
    }
    assert!(silent.is_empty() && faint.is_empty(), "{silent:#?} do nothing, and {faint:#?} never do much");
}

/// A key that claims too short a lifetime would leave the preview showing a stale model.
#[test]
fn a_frame_key_keeps_the_models_and_draws_what_a_fresh_start_does() {
    let frame_keys: Vec<_> =
        all_keys().filter(|(name, key)| key.lifetime == Lifetime::Frame && is_drawn(name)).collect();
    let mut untried: Vec<&String> = frame_keys.iter().map(|(name, _)| name).collect();

    let ([mut kept, mut fresh], mut trials) = ([(); 2].map(|()| Renderer::new().unwrap()), Trials::new());
    for (preset, keys, tables) in [
        ("lava-loop", "size=32", &["lava.", "light.", "post."][..]),
        ("lava", "size=32 lava.cells=9 lava.view=3d", &["lava.", "camera."]),
        ("classic", "size=32 lava.ground=assets/emblem.png", &["lava.ground"]),
        ("lava", "size=32 lava.cells=9", &["lava.crater", "lava.debris"]),
        ("classic", "size=32 post.shutter=0.5", &["post.shutter"]),
        ("plan", "size=32", &["plan."]),
        ("emberwood", "size=32 lava.cells=12 fractal.depth=4", &["fractal.", "camera.", "light."]),
        ("birch", "size=32 fractal.depth=3", &["wind.", "light.clouds"]),
        ("turntable", "size=32 fractal.depth=4", &["fractal."]),
    ] {
        let first = scene(preset, keys);
        let before = first.prepare().unwrap();
        let is_used = |name: &str| !name.contains('.') || tables.iter().any(|table| name.starts_with(table));
        for (name, key) in frame_keys.iter().filter(|(name, _)| is_used(name)) {
            let changed = trials.values(&key.shape).into_iter().find_map(|value| {
                let scene = first.clone().set(name, value).ok()?.clone();
                (scene.check().is_ok() && scene.settings() != first.settings()).then_some(scene)
            });
            let Some(changed) = changed else { continue };
            untried.retain(|other| *other != name);

            let shared = changed.prepare_crop(Crop::whole(first.settings().size), Some(&before)).unwrap();
            let models = |of: &Prepared| {
                (of.lava().map(|lava| Arc::as_ptr(&lava.model)), of.plan().map(|plan| Arc::as_ptr(&plan.model)))
            };
            assert_eq!(models(&shared), models(&before), "{name}");
            let index = changed.frames() * 2 / 3;
            kept.draw_layer(&before, index, Layer::COLOR).unwrap();
            let drawn = kept.draw_layer(&shared, index, Layer::COLOR).unwrap();
            assert!(drawn == fresh.render(&changed, index).unwrap(), "{name} in {preset}");
        }
    }
    assert_eq!(untried, [""; 0]);
}
