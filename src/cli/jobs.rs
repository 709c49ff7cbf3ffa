//! The commands that write files: `render` and `export`.

use std::{path::PathBuf, time::Instant};

use emberwood::{Bake, Error, Export, ExportKind, Renderer, Result, Scene, Summary};
use indicatif::DecimalBytes;
use serde_json::json;

use super::{
    args::{ExportArgs, JobArgs, RenderArgs},
    console::{self, Watch},
    drivers,
};

/// Returns what to print.
pub(super) fn render(args: &RenderArgs) -> Result<Option<String>> {
    let mut scene = args.scene.scene()?;
    if let Some(maps) = &args.maps {
        scene.set("output.maps", maps)?;
    }
    if let Some(sheet) = &args.sheet {
        scene.set("output.sheet", sheet)?;
    }
    let bake = args
        .output
        .iter()
        .fold(Bake::new(&scene), Bake::output)
        .range(args.job.range()?)
        .resume(args.resume)
        .force(args.job.force);
    let is_piped = args.output.iter().any(|path| console::is_standard_output(path));
    console::check_binary(is_piped)?;
    bake.check()?;
    let mut renderer = open_renderer(args.adapter.as_deref())?;

    let watch = Watch::start(args.job.quiet);
    let summary = bake.run_with_progress(&mut renderer, |progress| watch.update(progress))?;
    drop(watch);

    print_notes(&args.job, &summary.notes);
    if let (Some(first), false) = (summary.leftovers.first(), args.job.quiet) {
        let count = plural(summary.leftovers.len(), "file");
        console::remark(&format!(
            "warning: {count} left over from a longer render, from {} on; nothing was deleted",
            first.display()
        ));
    }
    let text = report(
        &args.job,
        is_piped,
        &render_json(&scene, &summary, &renderer),
        render_line(&scene, &summary, &renderer),
    );
    // The process is about to end, which frees the device sooner than unloading its drivers would.
    std::mem::forget(renderer);
    Ok(text)
}

fn render_line(scene: &Scene, summary: &Summary, renderer: &Renderer) -> String {
    let seconds = summary.elapsed.as_secs_f64();
    let kept = if summary.frames_kept > 0 { format!(" and kept {}", summary.frames_kept) } else { String::new() };
    let scales = [
        summary.emissive_energy.map(|energy| format!("; emissive energy: {energy} (multiply that map by it)")),
        summary.depth_scale.map(|scale| format!("; depth scale: {scale} units")),
        summary.motion_scale.map(|scale| format!("; motion scale: {scale} pixels")),
    ];
    let scales: String = scales.into_iter().flatten().collect();
    let looping = match summary.loop_motion {
        Some(motion) => format!("; loop motion: {motion}"),
        None => String::new(),
    };
    format!(
        "Wrote {}{kept} at {}x{} to {} in {seconds:.2} s ({:.1} frames/s) on {}{looping}{scales}",
        plural(summary.frames_written, "frame"),
        scene.width(),
        scene.height(),
        texts(&summary.outputs).join(", "),
        summary.frames_written as f64 / seconds,
        renderer.adapter(),
    )
}

fn render_json(scene: &Scene, summary: &Summary, renderer: &Renderer) -> serde_json::Value {
    json!({
        "scene": scene.name(),
        "width": scene.width(),
        "height": scene.height(),
        "fps": scene.fps(),
        "frames": scene.frames(),
        "frames_written": summary.frames_written,
        "frames_kept": summary.frames_kept,
        "outputs": texts(&summary.outputs),
        "leftovers": texts(&summary.leftovers),
        "notes": summary.notes,
        "emissive_energy": summary.emissive_energy,
        "depth_scale": summary.depth_scale,
        "motion_scale": summary.motion_scale,
        "loop_motion": summary.loop_motion,
        "adapter": super::adapter_json(renderer.adapter()),
        "seconds": summary.elapsed.as_secs_f64(),
        "stage_seconds": {
            "simulate": summary.stages.simulate.as_secs_f64(),
            "draw": summary.stages.draw.as_secs_f64(),
            "readback": summary.stages.readback.as_secs_f64(),
            "encode": summary.stages.encode.as_secs_f64(),
        },
        "gpu": {
            "tuning": renderer.tuning(),
            "submits": summary.gpu.submits,
            "stalls": summary.gpu.stalls,
            "allocations": summary.gpu.allocations,
            "uploaded_bytes": summary.gpu.uploaded_bytes,
            "pass_seconds": summary.gpu.passes.iter().map(|(&pass, spent)| (pass, spent.as_secs_f64())).collect::<serde_json::Value>(),
        },
    })
}

/// Returns what to print.
pub(super) fn export(args: &ExportArgs) -> Result<Option<String>> {
    let scene = args.scene.scene()?;
    if args.adapter.is_some() && !args.kind().needs_renderer() {
        return Err(Error::Input("--adapter is only for `shapes` and `material`".into()));
    }
    let export = Export::new(&scene, args.kind()).range(args.job.range()?).merged(args.merged).force(args.job.force);
    let export = args.level.into_iter().fold(export, Export::level);
    let export = args.tolerance.into_iter().fold(export, Export::tolerance);
    let export = args.min_area.into_iter().fold(export, Export::min_area);
    let export = args.grid.into_iter().fold(export, Export::grid);

    let (started, is_piped) = (Instant::now(), console::is_standard_output(&args.output));
    console::check_binary(is_piped && args.kind() == ExportKind::Gltf)?;
    export.check(&args.output)?;
    let mut renderer = args.kind().needs_renderer().then(|| open_renderer(args.adapter.as_deref())).transpose()?;
    let export = renderer.iter_mut().fold(export, Export::renderer);

    let watch = Watch::start(args.job.quiet);
    let exported = export.run_with_progress(&args.output, |progress| watch.update(progress))?;
    drop(watch);
    print_notes(&args.job, &exported.notes);
    let json = json!({
        "scene": scene.name(),
        "outputs": texts(&exported.outputs),
        "notes": exported.notes,
        "bytes": exported.bytes,
        "flipbook_bytes": exported.flipbook_bytes,
        "seconds": started.elapsed().as_secs_f64(),
    });
    let comparison =
        exported.flipbook_bytes.map(|bytes| format!("; as PNG frames it would be about {}", DecimalBytes(bytes)));
    let place = if args.kind() == ExportKind::Material {
        args.output.display().to_string()
    } else {
        texts(&exported.outputs).join(", ")
    };
    Ok(report(
        &args.job,
        is_piped,
        &json,
        format!("Wrote {} to {place}{}", DecimalBytes(exported.bytes), comparison.unwrap_or_default()),
    ))
}

fn texts(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.display().to_string()).collect()
}

fn print_notes(args: &JobArgs, notes: &[String]) {
    notes.iter().filter(|_| !args.quiet).for_each(|note| console::remark(&format!("note: {note}")));
}

pub(super) fn open_renderer(adapter: Option<&str>) -> Result<Renderer> {
    drivers::quietly(|| adapter.map_or_else(Renderer::new, Renderer::with_adapter))
}

/// Returns what to print. When the output itself goes there, this goes to standard error.
fn report(args: &JobArgs, is_piped: bool, json: &serde_json::Value, line: String) -> Option<String> {
    let mut text = if args.json { Some(json.to_string()) } else { (!args.quiet).then_some(line) };
    if let Some(text) = text.take_if(|_| is_piped) {
        console::remark(&text);
    }
    text
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
