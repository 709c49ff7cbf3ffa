//! The bar that stands for the clip: the lava's phases along it, and the playhead.

use egui::{Align2, Color32, FontId, Pos2, Rangef, Rect, Response, Sense, Stroke, Ui, vec2};

use crate::{
    preview::{keying::frame_at, phases, studio::Studio},
    scene::Settings,
};

const HEIGHT: f32 = 22.0;
/// Room at each end for half a keyframe.
const INSET: f32 = 7.0;
/// For each of [`phases::NAMES`].
const PHASE_COLORS: [Color32; 4] = [
    Color32::from_rgb(0x6e, 0x26, 0x1a),
    Color32::from_rgb(0x93, 0x3d, 0x14),
    Color32::from_rgb(0xb0, 0x66, 0x12),
    Color32::from_rgb(0x3d, 0x4a, 0x5c),
];

/// Where the clip's first and last frames are, across the window.
#[derive(Clone, Copy)]
pub(super) struct Axis(pub(super) Rangef);

impl Axis {
    pub(super) fn x(self, place: f64) -> f32 {
        self.0.min + self.0.span() * place as f32
    }

    pub(super) fn frame_at(self, settings: &Settings, pointer: Pos2) -> u32 {
        frame_at(settings, ((pointer.x - self.0.min) / self.0.span()).into())
    }

    /// Moves the playhead to the pointer while that is held on `response`.
    pub(super) fn scrub(self, response: &Response, studio: &mut Studio) {
        if let Some(pointer) = response.interact_pointer_pos() {
            studio.playback.seek(self.frame_at(studio.editor.scene().settings(), pointer));
        }
    }

    pub(super) fn paint_playhead(self, ui: &Ui, rows: Rangef, studio: &Studio, width: f32) {
        ui.painter().vline(self.x(studio.place()), rows, Stroke::new(width, Color32::WHITE));
    }
}

/// Takes all the width that is left.
pub(super) fn show(ui: &mut Ui, studio: &mut Studio) -> Axis {
    let size = vec2(ui.available_width().max(4.0 * INSET), HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let (axis, bar) = (Axis(rect.x_range().shrink(INSET)), rect.shrink2(vec2(INSET, 2.0)));
    axis.scrub(&response, studio);

    let painter = ui.painter();
    painter.rect_filled(bar, 0.0, ui.visuals().widgets.inactive.bg_fill);
    for (phase, span) in phases::spans(studio.editor.scene().settings()) {
        let band = Rect::from_x_y_ranges(axis.x(span.start)..=axis.x(span.end), bar.y_range());
        painter.rect_filled(band, 0.0, PHASE_COLORS[phase]);
        let name = painter.layout_no_wrap(phases::NAMES[phase].into(), FontId::proportional(11.0), Color32::WHITE);
        if name.size().x < band.width() {
            painter.galley(Align2::CENTER_CENTER.anchor_size(band.center(), name.size()).min, name, Color32::WHITE);
        }
    }
    axis.paint_playhead(ui, rect.y_range(), studio, 3.0);
    axis
}
