//! Everything that the window shows and changes, and the actions that its keys and buttons share.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{
    Waker,
    baking::Baking,
    canvas::Canvas,
    editor::Editor,
    gallery::{Gallery, Pick},
    keying::{Edit, Keying},
    monitor::Monitor,
    painter::Painter,
    picker::{Picker, Purpose},
    playback::Playback,
    shell::Shell,
    watch::Watch,
};
use crate::{
    bake::Summary,
    error::{Error, Result},
    gpu::Adapter,
    map::Map,
    render::Renderer,
    scene::{Settings, animation::PROGRESS},
};

/// A question that waits for an answer.
#[derive(PartialEq)]
pub(super) enum Dialog {
    Quit,
    SaveAs {
        path: String,
        then_quit: bool,
    },
    /// Whether a preset is to take the place of the scene in this file.
    Replace {
        path: PathBuf,
        then_quit: bool,
    },
    /// Whether to open this scene, and lose the changes to the present one.
    Open(PathBuf),
    /// What a dropped file is for.
    Dropped {
        path: PathBuf,
        purposes: Vec<Purpose>,
    },
}

pub(super) struct Studio {
    pub(super) editor: Editor,
    pub(super) playback: Playback,
    pub(super) canvas: Canvas,
    pub(super) monitor: Monitor,
    pub(super) adapter: Adapter,
    /// Lava's graph, or a plan's free runs.
    pub(super) shows_guides: bool,
    /// Where to bake, if the user has said.
    pub(super) output: String,
    pub(super) baking: Option<Baking>,
    pub(super) dialog: Option<Dialog>,
    pub(super) gallery: Option<Gallery>,
    pub(super) picker: Option<Picker>,
    /// The panel shows only the keys that this is found in.
    pub(super) search: String,
    /// How the last action went.
    pub(super) notice: Option<Result<String>>,
    pub(super) is_closing: bool,
    watch: Watch,
    pub(super) waker: Waker,
}

impl Studio {
    pub(super) fn new(editor: Editor, renderer: Renderer, waker: Waker) -> Self {
        let for_painter = waker.clone();
        Self {
            watch: Watch::new(editor.watched_files(None), &waker),
            editor,
            playback: Playback::playing(Instant::now()),
            canvas: Canvas::default(),
            adapter: renderer.adapter().clone(),
            monitor: Monitor::new(Painter::start(renderer, move || for_painter.wake())),
            shows_guides: false,
            output: String::new(),
            baking: None,
            dialog: None,
            gallery: None,
            picker: None,
            search: String::new(),
            notice: None,
            is_closing: false,
            waker,
        }
    }

    /// Takes in what the clock, the disk and the other threads have done. Returns how soon to call again.
    pub(super) fn catch_up(&mut self, now: Instant) -> Option<Duration> {
        self.monitor.collect(self.gallery.as_mut());
        self.take_picked();
        let reload_in = self.watch.poll(now);
        if reload_in.is_some_and(|wait| wait.is_zero()) {
            self.editor.reload();
            self.monitor.files_revision += 1;
        }
        let files = self.editor.watched_files(self.monitor.shown.as_ref().map(|(picture, _)| &picture.prepared));
        if !self.watch.is_for(&files) {
            self.watch = Watch::new(files, &self.waker);
        }
        if let Some(baking) = self.baking.take_if(|baking| baking.is_over()) {
            self.notice = Some(describe(baking.finish()));
        }
        self.playback.advance(now, self.editor.scene().frames(), self.editor.scene().fps());
        reload_in
    }

    /// Orders the picture that is now wanted. Returns how soon to call again.
    pub(super) fn order_picture(&mut self, now: Instant) -> Option<Duration> {
        if let Some(gallery) = &self.gallery {
            self.monitor.fill(gallery);
            return None;
        }
        let (scene, index) = (self.editor.scene(), self.frame());
        let refine_in = self.monitor.update(scene, index, &self.canvas, self.playback.is_playing(), now);
        // A busy painter wakes the window itself.
        refine_in
            .or(self.playback.until_next_frame().filter(|_| !self.monitor.is_busy() && self.monitor.error.is_none()))
    }

    /// What keeps the picture from being the scene's, if anything.
    pub(super) fn problem(&self) -> Option<&str> {
        self.editor.file_error().or(self.monitor.error.as_deref()).or(self.watch.error.as_deref())
    }

    pub(super) fn title(&self) -> String {
        format!("{}{} - Emberwood", self.editor.name(), if self.editor.has_unsaved_changes() { "*" } else { "" })
    }

    /// The playhead's, within a clip that may just have been shortened.
    pub(super) fn frame(&self) -> u32 {
        self.playback.frame().min(self.editor.scene().frames() - 1)
    }

    /// The playhead's place in the clip, from 0 to 1.
    pub(super) fn place(&self) -> f64 {
        self.editor.scene().settings().place(self.frame().into())
    }

    /// With each animated key at its value for the playhead.
    pub(super) fn at_playhead(&self) -> Settings {
        self.editor.scene().settings().at_place(self.place())
    }

    /// An animated key gets a keyframe at the playhead.
    pub(super) fn set(&mut self, key: &str, value: &Value) {
        let settings = self.editor.scene().settings();
        if key == PROGRESS || settings.track(key).is_some() {
            self.edit_track(Keying::new(settings, key).set(self.frame(), value.clone()));
        } else {
            self.notice = self.editor.set(key, value).err().map(Err);
        }
    }

    /// Playback pauses, or a drag would leave a keyframe on every frame that it lasted.
    pub(super) fn edit_track(&mut self, (path, value): Edit) {
        self.playback.step(0);
        self.notice = self.editor.set(&path, &value).err().map(Err);
    }

    pub(super) fn show_presets(&mut self) {
        self.gallery = Some(Gallery::of_presets());
    }

    pub(super) fn show_seeds(&mut self) {
        self.show_seeds_from(self.editor.scene().seed());
    }

    /// Playback pauses, so that the picture is the frame which the thumbnails show.
    pub(super) fn show_seeds_from(&mut self, first: u64) {
        self.playback.step(0);
        self.gallery = Some(Gallery::of_seeds(self.editor.scene(), first, self.frame()));
    }

    pub(super) fn take_pick(&mut self, pick: Pick) {
        self.gallery = None;
        match pick {
            Pick::Seed(seed) => self.set("seed", &json!(seed)),
            Pick::Preset(name) => {
                self.notice = self.editor.pick_preset(name).err().map(Err);
                self.canvas.reset();
            }
        }
    }

    /// Shows all of the picture, and all of the subject if it has a camera. Animated keys are left alone.
    pub(super) fn fit(&mut self) {
        self.canvas.fit();
        for (key, value) in [("camera.zoom", json!(1)), ("camera.position", json!([])), ("camera.target", json!([]))] {
            let settings = self.editor.scene().settings();
            if !settings.is_idle(key) && settings.track(key).is_none() {
                self.set(key, &value);
            }
        }
    }

    pub(super) fn show_actual_size(&mut self) {
        let (canvas, size) = (&mut self.canvas, self.editor.scene().settings().size);
        canvas.zoom_about(size, canvas.area.corner + canvas.area.size / 2.0, canvas.scale(size).recip());
    }

    pub(super) fn maps(&self) -> Vec<Map> {
        let all = Map::ALL.iter().copied().chain([Map::Packed]);
        all.filter(|&map| self.editor.scene().settings().has_map(map)).collect()
    }

    pub(super) fn show_next_map(&mut self) {
        self.monitor.map =
            self.maps().into_iter().skip_while(|&map| map != self.monitor.map).nth(1).unwrap_or(Map::Color);
    }

    pub(super) fn roll_seed(&mut self) {
        let current = self.editor.scene().settings().seed;
        self.set("seed", &json!((current + 1 + RandomState::new().hash_one(()) % 99_999) % 100_000));
    }

    /// Asks for a name if the scene has no file yet.
    pub(super) fn save(&mut self, then_quit: bool) {
        match self.editor.save_path().map(Path::to_owned) {
            Some(path) => self.save_to(&path, then_quit),
            None => self.ask_for_name(then_quit),
        }
    }

    pub(super) fn ask_for_name(&mut self, then_quit: bool) {
        self.notice = None;
        self.dialog = Some(Dialog::SaveAs { path: format!("{}.toml", self.editor.scene().name()), then_quit });
    }

    /// Asks first if the scene in that file would be lost.
    pub(super) fn save_to(&mut self, path: &Path, then_quit: bool) {
        if self.editor.would_discard(path) {
            (self.dialog, self.notice) = (Some(Dialog::Replace { path: path.to_owned(), then_quit }), None);
        } else {
            self.save_over(path, then_quit);
        }
    }

    pub(super) fn save_over(&mut self, path: &Path, then_quit: bool) {
        let saved = self.editor.save(path);
        if saved.is_ok() {
            (self.dialog, self.is_closing) = (None, then_quit);
        }
        self.notice = Some(saved.map(|()| format!("Saved {}", path.display())));
    }

    /// Asks first if anything would be lost.
    pub(super) fn quit(&mut self) {
        if self.editor.has_unsaved_changes() || self.baking.is_some() {
            (self.dialog, self.notice) = (Some(Dialog::Quit), None);
        } else {
            self.is_closing = true;
        }
    }

    pub(super) fn output(&self) -> String {
        match self.output.trim() {
            "" => format!("out/{}/", self.editor.name()),
            // Nobody reads a window's standard output.
            "-" => "./-".into(),
            _ => self.output.clone(),
        }
    }

    /// Playback pauses, to leave the adapter to the bake.
    pub(super) fn bake(&mut self) {
        if self.baking.is_none() {
            self.playback.step(0);
            self.notice = None;
            self.baking = Some(Baking::start(
                self.editor.scene().clone(),
                self.output(),
                self.adapter.to_string(),
                self.waker.clone(),
            ));
        }
    }

    /// When the window fails, unsaved changes are handed over as a command that brings them back.
    pub(super) fn rescue(&self) -> String {
        let line = self.command_line().ok().filter(|_| self.editor.has_unsaved_changes());
        line.map(|line| format!("\nThe scene had unsaved changes. It was:\n  {line}")).unwrap_or_default()
    }

    pub(super) fn command_line(&self) -> Result<String> {
        Shell::of_user().line(&self.editor.command(&self.output()))
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        if let Some(baking) = self.baking.take() {
            baking.cancel();
            // Waited for only so that the files being written are finished.
            baking.finish().ok();
        }
    }
}

fn describe(result: Result<Summary>) -> Result<String> {
    match result {
        Ok(summary) => {
            let place = summary.outputs.first().map(|path| path.display().to_string()).unwrap_or_default();
            let leftovers =
                if summary.leftovers.is_empty() { "" } else { ". Frames of a longer render are still there" };
            let notes: String = summary.notes.iter().flat_map(|note| ["\n", note]).collect();
            Ok(format!(
                "Baked {} frames to {place} in {:.1} s{leftovers}{notes}",
                summary.frames_written + summary.frames_kept,
                summary.elapsed.as_secs_f64()
            ))
        }
        Err(Error::Canceled) => Ok("Canceled. Baking again goes on from there.".into()),
        Err(error) => Err(error),
    }
}
