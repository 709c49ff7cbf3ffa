//! Keeps the picture up with what the user wants to see: drafts while things move, and the finished
//! picture once they stop.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{
    canvas::Canvas,
    gallery::{Gallery, Pick},
    pace::Pace,
    painter::{Order, Painter, Picture},
};
use crate::{
    error::Result,
    frame::Crop,
    map::Map,
    scene::{Scene, Settings},
};

/// Things have stopped once nothing has changed for this long.
const STILLNESS: Duration = Duration::from_millis(160);

/// All that decides what the finished picture shows.
#[derive(PartialEq)]
struct Subject {
    settings: Settings,
    files_revision: u64,
    index: u32,
    map: Map,
    crop: Crop,
}

/// What was last asked of the painter.
struct Asked {
    subject: Subject,
    at: Instant,
    is_draft: bool,
    is_refinement: bool,
}

pub(super) struct Monitor {
    painter: Painter,
    pace: Pace,
    asked: Option<Asked>,
    /// If the painter is busy with a thumbnail instead.
    thumbnail: Option<Pick>,
    /// The last good picture, and whether it is a draft.
    pub(super) shown: Option<(Picture, bool)>,
    /// Counts the pictures, so that the screen can tell a new one.
    pub(super) serial: u64,
    /// Why the last picture could not be drawn.
    pub(super) error: Option<String>,
    pub(super) map: Map,
    pub(super) files_revision: u64,
}

impl Monitor {
    pub(super) fn new(painter: Painter) -> Self {
        Self {
            painter,
            pace: Pace::default(),
            asked: None,
            thumbnail: None,
            shown: None,
            serial: 0,
            error: None,
            map: Map::Color,
            files_revision: 0,
        }
    }

    /// Takes the painter's picture, if it has one ready.
    pub(super) fn collect(&mut self, gallery: Option<&mut Gallery>) {
        let Some(result) = self.painter.take() else { return };
        if let Some(pick) = self.thumbnail.take() {
            return gallery.map_or((), |gallery| gallery.hang(pick, result.map(|picture| picture.frame)));
        }
        let Some(asked) = &self.asked else { return };
        self.error = result.as_ref().err().map(ToString::to_string);
        if let Ok(picture) = result {
            if !asked.is_refinement {
                self.pace.record(picture.spent, asked.is_draft);
            }
            self.shown = Some((picture, asked.is_draft));
            self.serial += 1;
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.painter.is_busy()
    }

    /// Orders a thumbnail that the gallery lacks, if the painter is free.
    pub(super) fn fill(&mut self, gallery: &Gallery) {
        if !self.painter.is_busy()
            && let Some((pick, order)) = gallery.wanted(self.files_revision)
        {
            self.thumbnail = Some(pick);
            self.painter.order(order);
        }
    }

    /// Orders the next picture, if one is needed. Returns how soon to call again, if nothing else happens.
    pub(super) fn update(
        &mut self,
        scene: &Scene,
        index: u32,
        canvas: &Canvas,
        is_playing: bool,
        now: Instant,
    ) -> Option<Duration> {
        if self.painter.is_busy() {
            return None;
        }
        let settings = scene.settings();
        if !settings.has_map(self.map) {
            self.map = Map::Color;
        }
        let full = canvas.crop(settings.size, None);
        let subject = Subject {
            settings: settings.clone(),
            files_revision: self.files_revision,
            index,
            map: self.map,
            crop: full,
        };
        let is_refinement = match &self.asked {
            Some(asked) if asked.subject == subject => {
                if !asked.is_draft || is_playing || self.error.is_some() {
                    return None;
                }
                if let Some(wait) = STILLNESS.checked_sub(now - asked.at) {
                    return Some(wait);
                }
                true
            }
            _ => false,
        };

        let draft_pixels = self.pace.draft_pixels(full.size.pixels()).filter(|_| !is_refinement);
        let draft = draft_pixels.and_then(|_| draft_of(scene).ok());
        let is_draft = draft.is_some();
        self.painter.order(Order {
            scene: draft.unwrap_or_else(|| scene.clone()),
            files_revision: self.files_revision,
            index,
            map: self.map,
            crop: canvas.crop(settings.size, draft_pixels),
        });
        self.asked = Some(Asked { subject, at: now, is_draft, is_refinement });
        None
    }
}

/// With one sample a pixel, and no motion blur.
pub(super) fn draft_of(scene: &Scene) -> Result<Scene> {
    let mut draft = scene.clone();
    draft.edit("samples", &json!(1))?;
    draft.edit("post.shutter", &json!(0))?;
    Ok(draft)
}
