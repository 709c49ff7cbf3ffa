//! Bakes a short clip of blue lava with progress, then draws one frame to pixels.
//!
//!     cargo run --release --example bake

use std::ops::ControlFlow;

use emberwood::{Bake, Renderer, Result, Scene};

fn main() -> Result<()> {
    let mut scene = Scene::preset("lava")?;
    scene.set("size", "480x270")?.set("frames", 30)?.set("lava.ramp", "#1400c8, #0a50ff, #28b4ff, #b4f0ff")?;

    let mut renderer = Renderer::new()?;
    let summary = Bake::new(&scene).output("out/blue").run_with_progress(&mut renderer, |progress| {
        eprint!("\r{} of {}", progress.done, progress.total);
        ControlFlow::Continue(())
    })?;
    eprintln!(" frames in {:.1?} on {}", summary.elapsed, renderer.adapter());

    let frame = renderer.render(&scene, 15)?;
    let bright = frame.to_rgba8().chunks(4).filter(|pixel| pixel[2] > 200).count();
    println!("frame 15 has {bright} bright pixels");
    Ok(())
}
