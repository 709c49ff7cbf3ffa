//! Uses every public item that release 0.1.1 added, with its types spelled out. Never edit it to follow the library.

use std::{collections::BTreeMap, path::Path, time::Duration};

use emberwood::{
    Bake, Check, ContactSheet, Export, ExportKind, FrameRange, GpuTotals, Map, PixelFormat, Renderer, Result, Scene,
    Summary, Timing,
};

fn is_shareable<T: Send + Sync + std::fmt::Debug>() {}

pub(crate) fn run(folder: &Path) -> Result<()> {
    is_shareable::<(ContactSheet, GpuTotals, Check, Timing)>();
    let mut scene = Scene::preset("classic")?;
    scene.set("size", "24x16")?.set("frames", 3)?.set("lava.cells", 4)?.set("seed", 9)?;
    let facts: (String, u64, Option<String>) = (scene.get("lava.cells")?, scene.seed(), scene.changed_inputs());
    assert_eq!(facts, ("4".into(), 9, None));

    let mut renderer = Renderer::new()?;
    let _: (&'static str, f32, usize) = (renderer.tuning(), Map::FAR, ContactSheet::MAX_SEEDS);
    let mut sheet: ContactSheet = ContactSheet::new(&scene, folder.join("seeds.png"), &FrameRange::default())?;
    sheet.add(&mut renderer, 2u64)?;
    sheet.write()?;

    scene.set("lava.style", "realistic")?.set("lava.view", "3d")?.set("output.pack", "depth,normal_x,normal_y")?;
    for (map, stored, exact) in [
        (Map::Depth, PixelFormat::Gray16, PixelFormat::GrayF32),
        (Map::Motion, PixelFormat::RgbSigned16, PixelFormat::RgF16),
        (Map::Id, PixelFormat::Rgb8, PixelFormat::GrayF32),
    ] {
        assert_eq!(renderer.render_map(&scene, 1, map)?.format(), stored, "{map:?}");
        let frame = renderer.render_exact(&scene, 1, map)?;
        let floats: Vec<[f32; 4]> = frame.to_floats();
        assert_eq!((frame.format(), floats.len()), (exact, 24 * 16), "{map:?}");
    }
    assert_eq!(renderer.render_map(&scene, 1, Map::Packed)?.format(), PixelFormat::Rgb8);

    let Summary { depth_scale, motion_scale, gpu, .. } =
        Bake::new(&scene).output(folder.join("frames")).force(true).run(&mut renderer)?;
    let GpuTotals { submits, stalls, allocations, uploaded_bytes, passes, .. } = gpu;
    let _: ([Option<f64>; 2], [u64; 4], BTreeMap<&'static str, Duration>) =
        ([depth_scale, motion_scale], [submits, stalls, allocations, uploaded_bytes], passes);

    let plates = Export::new(&scene, ExportKind::Plates).triangles(5000u32).force(true);
    assert!(plates.needs_renderer());
    plates.check(folder.join("plates.glb"))?;
    Export::new(&Scene::preset("fern")?, ExportKind::Impostor).views(4u32).check(folder.join("fern"))
}

#[expect(dead_code, reason = "it would take minutes, so it is only compiled")]
fn check_adapter(renderer: &mut Renderer) -> Result<()> {
    let checks: Vec<Check> = renderer.self_test()?;
    for check @ &Check { name, mean_difference, worst_difference, is_repeatable, .. } in &checks {
        let _: (&'static str, f64, u8, bool, bool) =
            (name, mean_difference, worst_difference, is_repeatable, check.has_passed());
    }
    for timing in renderer.benchmark() {
        let Timing { name, on_device, drawn, downloaded, baked, .. } = timing?;
        let _: (&'static str, Option<Duration>, [Duration; 3]) = (name, on_device, [drawn, downloaded, baked]);
    }
    Ok(())
}
