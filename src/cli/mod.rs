//! The `emberwood` command. It uses nothing but the library's public API.

mod args;
mod console;
mod drivers;
mod failure;
mod jobs;
mod overrides;
mod seeds;
mod selftest;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use emberwood::{Adapter, Error, Preset, Result, Scene};
use serde_json::{Value, json};

use args::{Cli, Command};
use failure::Failure;

const BAD_INPUT_EXIT_CODE: u8 = 2;

/// Must be called before any other thread is started.
pub(crate) fn main() -> ExitCode {
    let command = Cli::parse().command;
    // SAFETY: nothing has started a thread yet.
    unsafe { drivers::configure(command.threads()) };
    let (message, code) = match run(&command).and_then(|text| text.map_or(Ok(()), |text| console::print(&text))) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Job(Error::Canceled)) if matches!(command, Command::Render(_)) => (
            "Stopped. Any frames on disk are whole; add --resume to keep them and finish the job.".into(),
            console::INTERRUPTED_EXIT_CODE,
        ),
        Err(Failure::Job(Error::Canceled)) => ("Stopped. Nothing was written.".into(), console::INTERRUPTED_EXIT_CODE),
        Err(Failure::Job(error @ Error::Input(_))) => (format!("error: {error}"), BAD_INPUT_EXIT_CODE),
        Err(error) => (format!("error: {error}"), 1),
    };
    console::remark(&message);
    code.into()
}

/// Returns what to print.
fn run(command: &Command) -> Result<Option<String>, Failure> {
    Ok(Some(match command {
        Command::Render(args) => return Ok(jobs::render(args)?),
        #[cfg(feature = "preview")]
        Command::Preview(args) => return Ok(preview(args)?),
        Command::Export(args) => return Ok(jobs::export(args)?),
        Command::New { scene, output } => {
            let scene = scene.scene()?;
            scene.check()?;
            if let Some(note) = scene.changed_inputs() {
                console::remark(&format!("note: {note}"));
            }
            match output.as_ref().filter(|path| !console::is_standard_output(path)) {
                Some(path) => scene.save_new(path).map(|()| format!("Wrote {}", path.display()))?,
                None => scene.to_toml(),
            }
        }
        Command::Presets { json } => {
            let as_json = |preset: &Preset| json!({ "name": preset.name(), "description": preset.description() });
            list(Preset::all(), *json, as_json, |preset| format!("{:<12}{}", preset.name(), preset.description()))
        }
        Command::Adapters { json } => list(&drivers::quietly(Adapter::all)?, *json, adapter_json, Adapter::to_string),
        Command::Selftest(args) => return selftest::run(args).map(|()| None),
        Command::Schema => Scene::json_schema(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "emberwood", &mut script);
            String::from_utf8_lossy(&script).into_owned()
        }
    }))
}

#[cfg(feature = "preview")]
fn preview(args: &args::PreviewArgs) -> Result<Option<String>> {
    let scene = args.scene.scene()?;
    let preview = args.adapter.iter().fold(emberwood::Preview::new(scene), emberwood::Preview::adapter);
    let silence = drivers::Silence::new();
    let times = preview.on_open(move || drop(silence)).run()?;
    let milliseconds = |time: Option<std::time::Duration>| time.map(|time| 1000.0 * time.as_secs_f64());
    let result = json!({
        "still_ms": milliseconds(times.still),
        "moving_ms": milliseconds(times.moving),
        "smallest_draft": times.smallest_draft,
    });
    Ok(args.json.then(|| result.to_string()))
}

fn list<T>(items: &[T], json: bool, as_json: impl Fn(&T) -> Value, as_line: impl Fn(&T) -> String) -> String {
    if json {
        items.iter().map(as_json).collect::<Value>().to_string()
    } else {
        items.iter().map(as_line).collect::<Vec<_>>().join("\n")
    }
}

fn adapter_json(adapter: &Adapter) -> Value {
    json!({ "name": adapter.name, "backend": adapter.backend, "driver": adapter.driver, "software": adapter.is_software })
}
