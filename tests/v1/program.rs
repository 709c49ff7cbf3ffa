//! Uses every public item of version 1, with its types spelled out. Never edit it to follow the library.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use emberwood::{
    Adapter, Bake, Error, Export, ExportKind, Exported, Frame, FrameRange, Map, PixelFormat, Preset, Progress,
    Renderer, Result, Scene, StageTimes, Summary,
};

fn is_shareable<T: Send + Sync + std::fmt::Debug>() {}

pub(crate) fn run(folder: &Path) -> Result<()> {
    is_shareable::<(Scene, Frame, Error, Preset, Adapter, Summary, Exported, FrameRange, Renderer)>();
    let _: [(&'static str, &'static str); 1] = [(Preset::all()[0].name(), Preset::all()[0].description())];
    let _: String = Scene::json_schema();

    let mut scene: Scene = Scene::from_toml(&Scene::preset("lava")?.to_toml())?;
    scene.set("size", "24x16")?.set("frames", 3)?.set("lava.cells", 4)?.check()?;
    scene.save_new(folder.join("a.toml"))?;
    let scene: Scene = Scene::load(folder.join("a.toml"))?.clone();
    let facts: (&str, u32, u32, u32, f64) = (scene.name(), scene.width(), scene.height(), scene.frames(), scene.fps());
    assert_eq!(facts, ("a", 24, 16, 3, 30.0));

    let Adapter { name, backend, driver, is_software, .. } = Adapter::all()?.remove(0);
    let _: (&str, &str, &str, bool) = (&name, backend, &driver, is_software);
    let mut renderer: Renderer = Renderer::with_adapter(&Renderer::new()?.adapter().to_string())?;
    let frame: Frame = renderer.render(&scene, 2)?;
    let pixels: (u32, u32, PixelFormat, &[u8], Vec<u8>) =
        (frame.width(), frame.height(), frame.format(), frame.bytes(), frame.to_rgba8());
    assert_eq!((pixels.2, pixels.3.len()), (PixelFormat::Rgb8, 24 * 16 * pixels.2.bytes_per_pixel()));
    frame.save_png(folder.join("a.png"))?;
    for map in [Map::Color, Map::Albedo, Map::Emissive, Map::Normal, Map::Height, Map::Orm, Map::Heat, Map::Glow] {
        assert!(Map::ALL.contains(&map) && !map.name().is_empty());
        assert!(
            [PixelFormat::Rgb8, PixelFormat::Rgba8, PixelFormat::Gray16]
                .contains(&renderer.render_map(&scene, 0, map)?.format())
        );
    }

    let bake: Bake<'_> =
        Bake::new(&scene).output(folder.join("frames")).range("0-1".parse::<FrameRange>()?).resume(true);
    bake.check()?;
    let Summary {
        frames_written,
        frames_kept,
        outputs,
        leftovers,
        notes,
        emissive_energy,
        loop_motion,
        elapsed,
        stages,
        ..
    } = bake.run(&mut renderer)?;
    let StageTimes { simulate, draw, readback, encode, .. } = stages;
    let _: ([Vec<PathBuf>; 2], Vec<String>, [Duration; 5]) =
        ([outputs, leftovers], notes, [elapsed, simulate, draw, readback, encode]);
    assert_eq!(
        (frames_written, frames_kept, emissive_energy, loop_motion),
        (2usize, 0usize, None::<f64>, None::<&str>)
    );
    let stop = |Progress { done, total, .. }: Progress| {
        if done < total { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let canceled = bake.range([2].into_iter().collect()).run_with_progress(&mut renderer, stop);
    assert!(matches!(canceled, Err(Error::Canceled)));

    let shapes = Export::new(&scene, ExportKind::Shapes).level(1.0).tolerance(2.0).min_area(2).grid(4).merged(false);
    shapes.check(folder.join("a.json"))?;
    let Exported { outputs, bytes, flipbook_bytes, notes, .. } =
        shapes.range(FrameRange::default()).renderer(&mut renderer).run(folder.join("a.json"))?;
    let _: (Vec<PathBuf>, u64, Option<u64>, Vec<String>) = (outputs, bytes, flipbook_bytes, notes);
    for kind in [ExportKind::Graph, ExportKind::Parts, ExportKind::Plan, ExportKind::Gltf] {
        assert!(!kind.needs_renderer() && ExportKind::Material.needs_renderer());
        match Export::new(&scene, kind).run_with_progress(folder.join("b"), stop) {
            Err(Error::Input(_) | Error::Canceled) => {}
            Err(Error::Write { path, source, .. }) => panic!("{}: {source}", path.display()),
            Err(Error::Gpu(why) | Error::Window(why)) => panic!("{why}"),
            other => panic!("{other:?}"),
        }
    }
    Ok(())
}

#[cfg(feature = "preview")]
#[expect(dead_code, reason = "it would open a window, so it is only compiled")]
fn preview(scene: Scene) -> Result<[Option<Duration>; 2]> {
    let emberwood::PreviewTimes { still, moving, smallest_draft, .. } =
        emberwood::Preview::new(scene).adapter("gl").on_open(|| {}).run()?;
    let _: Option<[u32; 2]> = smallest_draft;
    Ok([still, moving])
}
