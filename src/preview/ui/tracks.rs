//! Keyframes: a lane of them under the ruler for each animated key, and the button that sets one.

use egui::{Align2, Color32, FontId, Pos2, Rect, Response, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2};
use serde_json::{Value, json};

use super::ruler::Axis;
use crate::{
    preview::{
        keying::{Edit, Keying, frame_at},
        studio::Studio,
    },
    scene::{
        Settings,
        animation::{Ease, Keyframe, Track, eases},
    },
};

pub(super) const BUTTON_WIDTH: f32 = 12.0;
const LANE_HEIGHT: f32 = 18.0;
/// More lanes than this scroll.
const MAX_LANES: usize = 5;
const KEYED: Color32 = Color32::from_rgb(0xff, 0xc0, 0x40);

fn paint_diamond(ui: &Ui, center: Pos2, radius: f32, fill: Color32, outline: Color32) {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)].map(|way| center + radius * way);
    ui.painter().add(Shape::convex_polygon(corners.into(), fill, Stroke::new(1.2, outline)));
}

/// Gray for a key that is not animated, and filled where the playhead is on a keyframe.
pub(super) fn key_button(ui: &mut Ui, studio: &mut Studio, key: &str, value: &Value) {
    let (rect, response) = ui.allocate_exact_size(vec2(BUTTON_WIDTH, ui.spacing().interact_size.y), Sense::CLICK);
    let keying = Keying::new(studio.editor.scene().settings(), key);
    let is_here = keying.index_on(studio.frame()).is_some();
    let outline = match keying.keyframes() {
        _ if response.hovered() => Color32::WHITE,
        [] => Color32::from_gray(100),
        _ => KEYED,
    };
    paint_diamond(ui, rect.center(), 4.5, if is_here { KEYED } else { Color32::TRANSPARENT }, outline);
    let help = if is_here { "Remove the keyframe at the playhead" } else { "Set a keyframe at the playhead" };
    if response.on_hover_text(help).clicked() {
        let edit = keying.toggle(studio.frame(), value.clone());
        studio.edit_track(edit);
    }
}

pub(super) fn lanes(ui: &mut Ui, studio: &mut Studio, axis: Axis) {
    if studio.editor.scene().settings().tracks.is_empty() {
        return;
    }
    let settings = studio.editor.scene().settings().clone();
    let height = LANE_HEIGHT * settings.tracks_in_use().count().min(MAX_LANES) as f32;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (key, track) in settings.tracks_in_use() {
            let lane = Lane { settings: &settings, key, track, axis };
            if let Some(edit) = ui.push_id(key, |ui| lane.show(ui, studio)).inner {
                studio.edit_track(edit);
            }
        }
    });
}

struct Lane<'a> {
    settings: &'a Settings,
    key: &'a str,
    track: &'a Track,
    axis: Axis,
}

impl Lane<'_> {
    fn keying(&self) -> Keying<'_> {
        Keying::new(self.settings, self.key)
    }

    fn show(&self, ui: &mut Ui, studio: &mut Studio) -> Option<Edit> {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), LANE_HEIGHT));
        let strip = Rect::from_x_y_ranges(self.axis.0, row.y_range());
        self.axis.scrub(&ui.interact(strip, ui.scope_id().with("strip"), Sense::CLICK | Sense::DRAG), studio);
        self.paint_moves(ui, strip);
        self.axis.paint_playhead(ui, row.y_range(), studio, 1.0);

        let mut edit = self.heading(ui, row).then(|| self.keying().clear(self.track.value(studio.place())));
        for (index, keyframe) in self.track.keyframes().iter().enumerate() {
            let center = pos2(self.axis.x(keyframe.at), row.center().y);
            edit = self.diamond(ui, studio, index, center).or(edit);
        }
        edit
    }

    /// The key's name. Returns whether the button that removes its track was clicked.
    fn heading(&self, ui: &Ui, row: Rect) -> bool {
        let (cross, name) = row.split_left_right_at_x(row.left() + LANE_HEIGHT);
        let response = ui.interact(cross, ui.scope_id().with("remove"), Sense::CLICK);
        let font = FontId::proportional(12.0);
        ui.painter().text(
            cross.center(),
            Align2::CENTER_CENTER,
            "×",
            font.clone(),
            ui.style().interact(&response).text_color(),
        );
        ui.painter().text(name.left_center(), Align2::LEFT_CENTER, self.key, font, ui.visuals().text_color());
        response.on_hover_text("Remove all its keyframes").clicked()
    }

    /// The line is bright where the value is changing.
    fn paint_moves(&self, ui: &Ui, strip: Rect) {
        ui.painter().hline(strip.x_range(), strip.center().y, ui.visuals().widgets.noninteractive.bg_stroke);
        for [from, to] in self.track.keyframes().array_windows() {
            if to.ease != Ease::Hold && from.value != to.value {
                let stroke = Stroke::new(2.0, KEYED.gamma_multiply(0.5));
                ui.painter().hline(self.axis.x(from.at)..=self.axis.x(to.at), strip.center().y, stroke);
            }
        }
    }

    /// The playhead goes along with a keyframe, so that the picture and the controls show it.
    fn diamond(&self, ui: &Ui, studio: &mut Studio, index: usize, center: Pos2) -> Option<Edit> {
        let Keyframe { at, value, ease } = &self.track.keyframes()[index];
        let (frame, reach) = (frame_at(self.settings, *at), Rect::from_center_size(center, vec2(14.0, LANE_HEIGHT)));
        let response = ui.interact(reach, ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
        let is_lit = response.hovered() || response.dragged() || frame == studio.frame();
        paint_diamond(ui, center, 5.5, KEYED, if is_lit { Color32::WHITE } else { Color32::BLACK });
        if response.clicked() {
            studio.playback.seek(frame);
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let (edit, frame) = self.keying().slide(index, self.axis.frame_at(self.settings, pointer));
            studio.playback.seek(frame);
            return Some(edit);
        }
        let response = response.on_hover_ui(|ui| {
            ui.label(format!("{value} on frame {frame}, with ease {}", json!(ease)));
            ui.weak("Drag to move it. Right-click to ease or delete it.");
        });
        self.menu(&response, index)
    }

    fn menu(&self, response: &Response, index: usize) -> Option<Edit> {
        let mut edit = None;
        response.context_menu(|ui| {
            ui.weak("The way in");
            for (ease, name, doc) in eases() {
                if ui.selectable_label(self.track.keyframes()[index].ease == ease, name).on_hover_text(doc).clicked() {
                    edit = Some(self.keying().ease(index, ease));
                }
            }
            ui.separator();
            if ui.button("Delete").clicked() {
                edit = Some(self.keying().remove(index));
            }
        });
        edit
    }
}
