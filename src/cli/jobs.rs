//! The commands that write files: `render` and `export`.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    time::Instant,
};

use emberwood::{Bake, ContactSheet, Error, Export, ExportKind, Exported, Renderer, Result, Scene, Summary};
use indicatif::DecimalBytes;
use serde_json::{Value, json};

use super::{
    args::{ExportArgs, JobArgs, RenderArgs},
    console::{self, Watch},
    drivers, seeds,
};

/// What one seed's job did: as JSON, and as a line.
type Outcome = (Value, String);

/// Returns what to print.
pub(super) fn render(args: &RenderArgs) -> Result<Option<String>> {
    let mut scenes = args.scene.scenes()?;
    for (key, value) in [("output.maps", &args.maps), ("output.sheet", &args.sheet)] {
        for (scene, value) in scenes.iter_mut().zip(value.iter().cycle()) {
            scene.set(key, value)?;
        }
    }
    let (count, range) = (scenes.len(), args.job.range()?);
    let bakes = !args.output.is_empty() || args.contact_sheet.is_none();
    if !bakes && (args.maps.is_some() || args.sheet.is_some() || args.resume) {
        return Err(Error::Input("--maps, --sheet and --resume have no effect on a contact sheet; add -o".into()));
    }
    if let Some(path) = args.contact_sheet.as_ref().filter(|path| args.output.contains(path)) {
        return Err(Error::Input(format!("two outputs would both be written to {}", path.display())));
    }
    let mut sheet = args.contact_sheet.as_ref().map(|path| ContactSheet::new(&scenes[0], path, &range)).transpose()?;
    let is_piped = args.output.iter().any(|path| console::is_standard_output(path));
    console::check_binary(is_piped)?;
    // Each is checked as a copy, so that only one seed's models are held at a time.
    for scene in scenes.iter().filter(|_| bakes) {
        let copy = (count > 1).then(|| scene.clone());
        bake(args, copy.as_ref().unwrap_or(scene), count)?.check()?;
    }
    let mut renderer = open_renderer(args.adapter.as_deref())?;

    let (mut outcomes, mut said) = (Vec::new(), HashSet::new());
    for (done, scene) in scenes.into_iter().enumerate() {
        let watch = Watch::start(args.job.quiet);
        if let Some(sheet) = &mut sheet {
            watch.count(done, count).continue_value().ok_or(Error::Canceled)?;
            sheet.add(&mut renderer, scene.seed())?;
        }
        if bakes {
            let summary =
                bake(args, &scene, count)?.run_with_progress(&mut renderer, |progress| watch.update(progress))?;
            drop(watch);
            print_notes(&args.job, &summary.notes, &mut said);
            print_leftovers(&args.job, &summary.leftovers);
            outcomes.push((render_json(&scene, &summary, &renderer), render_line(&scene, &summary, &renderer)));
        }
    }
    // The process is about to end, which frees the device sooner than unloading its drivers would.
    std::mem::forget(renderer);

    let (mut json, mut lines) = together(outcomes, args.scene.several_seeds()?.is_some() || !bakes);
    if let Some((sheet, path)) = sheet.zip(args.contact_sheet.as_ref()) {
        sheet.write()?;
        json["contact_sheet"] = path.display().to_string().into();
        lines.push(format!("Wrote a contact sheet of {} to {}", plural(count, "seed"), path.display()));
    }
    Ok(report(&args.job, is_piped, &json, lines.join("\n")))
}

/// That of one seed of `count`.
fn bake<'a>(args: &RenderArgs, scene: &'a Scene, count: usize) -> Result<Bake<'a>> {
    let mut bake = Bake::new(scene).range(args.job.range()?).resume(args.resume).force(args.job.force);
    for output in &args.output {
        bake = bake.output(seeds::output_for(output, scene.seed(), count)?);
    }
    if args.output.is_empty() && count > 1 {
        let ending = if scene.get("output.sheet")? == "none" { "/" } else { ".png" };
        bake = bake.output(Path::new("out").join(format!("{}_{}{ending}", scene.name(), scene.seed())));
    }
    Ok(bake)
}

/// The JSON of a job that `is_list` has each seed's under `seeds`.
fn together(outcomes: Vec<Outcome>, is_list: bool) -> (Value, Vec<String>) {
    let (mut each, lines): (Vec<Value>, Vec<String>) = outcomes.into_iter().unzip();
    (if is_list { json!({ "seeds": each }) } else { each.swap_remove(0) }, lines)
}

fn print_leftovers(args: &JobArgs, leftovers: &[PathBuf]) {
    if let (Some(first), false) = (leftovers.first(), args.quiet) {
        let count = plural(leftovers.len(), "file");
        console::remark(&format!(
            "warning: {count} left over from a longer render, from {} on; nothing was deleted",
            first.display()
        ));
    }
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

fn render_json(scene: &Scene, summary: &Summary, renderer: &Renderer) -> Value {
    json!({
        "scene": scene.name(),
        "seed": scene.seed(),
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
            "pass_seconds": summary.gpu.passes.iter().map(|(&pass, spent)| (pass, spent.as_secs_f64())).collect::<Value>(),
        },
    })
}

/// Returns what to print.
pub(super) fn export(args: &ExportArgs) -> Result<Option<String>> {
    let scenes = args.scene.scenes()?;
    let (count, is_piped) = (scenes.len(), console::is_standard_output(&args.output));
    console::check_binary(is_piped && matches!(args.kind(), ExportKind::Gltf | ExportKind::Plates))?;
    let (mut renderer, mut outcomes, mut said) = (None, Vec::new(), HashSet::new());
    for scene in scenes {
        let (started, output) = (Instant::now(), seeds::output_for(&args.output, scene.seed(), count)?);
        let export =
            Export::new(&scene, args.kind()).range(args.job.range()?).merged(args.merged).force(args.job.force);
        let export = args.level.into_iter().fold(export, Export::level);
        let export = args.tolerance.into_iter().fold(export, Export::tolerance);
        let export = args.min_area.into_iter().fold(export, Export::min_area);
        let export = args.grid.into_iter().fold(export, Export::grid);
        let export = args.views.into_iter().fold(export, Export::views);
        let export = args.triangles.into_iter().fold(export, Export::triangles);
        if args.adapter.is_some() && !export.needs_renderer() {
            return Err(Error::Input(
                "--adapter is only for `shapes`, `material`, `plates`, `impostor` and --triangles".into(),
            ));
        }
        export.check(&output)?;
        if renderer.is_none() && export.needs_renderer() {
            renderer = Some(open_renderer(args.adapter.as_deref())?);
        }
        let export = renderer.iter_mut().fold(export, Export::renderer);

        let watch = Watch::start(args.job.quiet);
        let exported = export.run_with_progress(&output, |progress| watch.update(progress))?;
        drop(watch);
        print_notes(&args.job, &exported.notes, &mut said);
        let json = json!({
            "scene": scene.name(),
            "seed": scene.seed(),
            "outputs": texts(&exported.outputs),
            "notes": exported.notes,
            "bytes": exported.bytes,
            "flipbook_bytes": exported.flipbook_bytes,
            "seconds": started.elapsed().as_secs_f64(),
        });
        let places = if output.is_dir() && !is_piped { std::slice::from_ref(&output) } else { &exported.outputs };
        outcomes.push((json, export_line(&exported, places)));
    }
    let (json, lines) = together(outcomes, args.scene.several_seeds()?.is_some());
    Ok(report(&args.job, is_piped, &json, lines.join("\n")))
}

fn export_line(exported: &Exported, places: &[PathBuf]) -> String {
    let comparison =
        exported.flipbook_bytes.map(|bytes| format!("; as PNG frames it would be about {}", DecimalBytes(bytes)));
    format!("Wrote {} to {}{}", DecimalBytes(exported.bytes), texts(places).join(", "), comparison.unwrap_or_default())
}

fn texts(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.display().to_string()).collect()
}

/// Those that have not been `said` for another seed.
fn print_notes(args: &JobArgs, notes: &[String], said: &mut HashSet<String>) {
    let fresh = notes.iter().filter(|&note| !args.quiet && said.insert(note.clone()));
    fresh.for_each(|note| console::remark(&format!("note: {note}")));
}

pub(super) fn open_renderer(adapter: Option<&str>) -> Result<Renderer> {
    drivers::quietly(|| adapter.map_or_else(Renderer::new, Renderer::with_adapter))
}

/// Returns what to print. When the output itself goes there, this goes to standard error.
fn report(args: &JobArgs, is_piped: bool, json: &Value, line: String) -> Option<String> {
    let mut text = if args.json { Some(json.to_string()) } else { (!args.quiet).then_some(line) };
    if let Some(text) = text.take_if(|_| is_piped) {
        console::remark(&text);
    }
    text
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
