//! Small pictures of the presets. One set serves every adapter. `UPDATE_SNAPSHOTS=1` rewrites them.

use std::path::Path;

use crate::support::{difference, premultiplied, renderer, scene};

#[test]
fn pictures_match_their_snapshots() {
    let mut renderer = renderer();
    for (name, preset, keys, index) in [
        ("classic", "classic", "", 24),
        ("lava-cracks", "lava", "size=160x90", 40),
        ("lava-islands", "lava", "size=160x90", 88),
        ("lava-overlay", "lava", "size=96 lava.cells=14 background=transparent", 30),
        ("lava-cooling", "lava", "size=96 lava.cells=14 lava.phases=1,0,1,2", 85),
        ("lava-loop", "lava-loop", "size=96", 10),
        ("decal", "decal", "size=96 background=gray", 25),
        ("logo", "logo", "size=192x108", 119),
        ("dungeon", "dungeon", "size=192x108", 90),
        ("caldera-breaking", "caldera", "size=192x108", 60),
        ("caldera-open", "caldera", "size=192x108", 150),
        ("block", "lava", "size=128 lava.cells=14 lava.view=3d lava.edge=cut camera.projection=orthographic", 65),
        ("decal-3d", "decal", "size=96 lava.view=3d background=gray", 25),
        ("slam", "slam", "size=128 background=gray", 14),
        ("slam-3d", "slam", "size=128 lava.view=3d background=gray", 6),
        ("fissure", "fissure", "size=192x108", 60),
        ("title", "title", "size=192x108", 100),
        ("ice", "ice", "size=192x108", 85),
        ("ice-3d", "ice", "size=192x108 lava.view=3d", 85),
        ("mud", "mud", "size=192x108", 119),
        ("mud-3d", "mud", "size=192x108 lava.view=3d", 119),
        ("metal", "metal", "size=192x108", 70),
        ("metal-3d", "metal", "size=192x108 lava.view=3d", 25),
        ("pixel", "pixel", "", 3),
        ("pixel-3d", "pixel", "lava.view=3d", 3),
        ("prop", "prop", "size=160 lava.cells=60", 90),
        ("prop-ice", "prop", "size=128 lava.cells=30 lava.surface=ice background=gray", 90),
        ("prop-uv", "prop", "size=160 lava.cells=30 lava.view=uv", 90),
        ("plan", "plan", "size=240x135", 119),
        ("plan-growing", "plan", "size=160x90 background=transparent", 50),
        ("emberwood-lit", "emberwood", "size=160x120 fractal.depth=5 lava.cells=200", 45),
        ("emberwood-blazing", "emberwood", "size=160x120 fractal.depth=5 lava.cells=200", 115),
        ("fractal", "fractal", "size=160x120 fractal.depth=5", 20),
        ("fractal-depth-8", "fractal", "size=160x120 fractal.depth=8", 20),
        ("fractal-depth-12", "fractal", "size=160x120 fractal.depth=12 camera.zoom=3", 20),
        ("emberwood-depth-9", "emberwood", "size=160x120 fractal.depth=9 lava.cells=200", 115),
        (
            "fractal-spheres",
            "fractal",
            "size=120 fractal.depth=5 fractal.branch_shape=sphere fractal.leaf_shape=cube post.bloom=0.5",
            50,
        ),
        ("fractal-inside", "fractal", "size=120 fractal.depth=5 camera.position=0.5,-0.3,0.6 camera.fov=90", 20),
        ("fractal-growing", "fractal", "size=120 fractal.depth=5 fractal.growth=1 background=transparent", 80),
        ("oak", "oak", "size=160x120", 20),
        ("oak-autumn", "oak", "size=120 fractal.season=0.7 background=transparent", 20),
        ("oak-leaves", "oak", "size=160x120 camera.zoom=14", 20),
        ("birch", "birch", "size=90x120", 20),
        ("pine", "pine", "size=90x120", 20),
        ("dead-tree", "dead-tree", "size=120", 20),
        ("bush", "bush", "size=160x120", 20),
        ("fern", "fern", "size=160x120", 20),
        ("sphereflake", "sphereflake", "size=120", 20),
        ("sphereflake-deep", "sphereflake", "size=120 fractal.depth=10 camera.zoom=5", 20),
        (
            "metal-and-glow",
            "sphereflake",
            "size=120 background=auto fractal.rules=[{name='ball',shape='sphere',material='metal',length=2,\
             children=[{rule='lamp',whorl=6,angle=90,size=0.3}]},{name='lamp',shape='sphere',material='glowing',length=2}]",
            20,
        ),
        ("sponge", "sponge", "size=120", 20),
        ("forest", "forest", "size=192x108", 20),
        ("wildfire", "wildfire", "size=192x108 lava.cells=200", 110),
    ] {
        let frame = renderer.render(&scene(preset, keys), index).unwrap();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            frame.save_png(&path).unwrap();
        }
        let snapshot = image::open(&path).unwrap_or_else(|error| panic!("{name}: {error}")).into_rgba8();
        // The color of a clear pixel cannot be seen, and may come from either of two neighbors.
        let gap = difference(&premultiplied(&frame.to_rgba8()), &premultiplied(&snapshot));
        assert!(gap.mean < 0.4 && gap.high <= 12, "{name}: {gap:?}");
    }
}
