//! A grid of thumbnails to pick from.

use egui::{
    Align2, Color32, ColorImage, FontId, Id, Image, Modal, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, Vec2, vec2,
};

use super::ACCENT;
use crate::preview::{
    gallery::{Exhibit, Pick},
    studio::Studio,
};

const PICTURE: Vec2 = vec2(176.0, 99.0);
const CAPTION_HEIGHT: f32 = 20.0;
const COLUMNS: usize = 4;
/// What the window keeps round the grid, from top to bottom.
const CHROME_HEIGHT: f32 = 130.0;
/// Under a picture with transparency.
const MOUNT: Color32 = Color32::from_gray(70);

/// Those of the gallery that is open.
#[derive(Clone, Default)]
struct Textures(Vec<(Pick, TextureHandle)>);

pub(super) fn show(root: &Ui, studio: &mut Studio) {
    let id = Id::unique("gallery");
    let mut textures = root.data_mut(|data| data.remove_temp::<Textures>(id)).unwrap_or_default();
    let Some(gallery) = &studio.gallery else { return };
    textures.0.retain(|(pick, _)| gallery.exhibits.iter().any(|exhibit| exhibit.pick == *pick));
    let (mut picked, mut next_page) = (None, None);
    let modal = Modal::new(id).show(root.ctx(), |ui| {
        ui.heading(if gallery.next_seed().is_some() { "Pick a seed" } else { "Pick a preset" });
        let height = root.max_rect().height() - CHROME_HEIGHT;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for row in gallery.exhibits.chunks(COLUMNS) {
                ui.horizontal(|ui| {
                    let clicked = row.iter().filter(|exhibit| cell(ui, exhibit, &mut textures).clicked());
                    picked = clicked.map(|exhibit| exhibit.pick).fold(picked, |_, pick| Some(pick));
                });
            }
        });
        ui.horizontal(|ui| {
            next_page = gallery.next_seed().filter(|_| ui.button("More").clicked());
            if ui.button("Go back (Esc)").clicked() {
                ui.close();
            }
        });
    });
    root.data_mut(|data| data.insert_temp(id, textures));
    if let Some(first) = next_page {
        studio.show_seeds_from(first);
    } else if let Some(pick) = picked {
        studio.take_pick(pick);
    } else if modal.should_close() {
        studio.gallery = None;
    }
}

fn cell(ui: &mut Ui, exhibit: &Exhibit, textures: &mut Textures) -> Response {
    let (whole, response) = ui.allocate_exact_size(PICTURE + vec2(0.0, CAPTION_HEIGHT), Sense::click());
    let room = Rect::from_min_size(whole.min, PICTURE);
    ui.painter().rect_filled(room, 0.0, MOUNT);
    if let Some(Ok(frame)) = &exhibit.thumbnail
        && textures.0.iter().all(|(pick, _)| *pick != exhibit.pick)
    {
        let size = [frame.width(), frame.height()].map(|side| side as usize);
        let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
        let picture = ColorImage::from_rgba_unmultiplied(size, &frame.to_rgba8());
        textures.0.push((exhibit.pick, ui.ctx().load_texture("thumbnail", picture, options)));
    }
    if let Some((_, texture)) = textures.0.iter().find(|(pick, _)| *pick == exhibit.pick) {
        let size = texture.resolution_vec2() * (PICTURE / texture.resolution_vec2()).min_elem();
        Image::new(texture).paint_at(ui, Rect::from_center_size(room.center(), size));
    }
    if response.hovered() {
        ui.painter().rect_stroke(room, 0.0, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
    }
    let caption = match exhibit.pick {
        Pick::Preset(name) => name.to_owned(),
        Pick::Seed(seed) => format!("seed {seed}"),
    };
    let color = ui.visuals().text_color();
    ui.painter().text(whole.center_bottom(), Align2::CENTER_BOTTOM, caption, FontId::proportional(14.0), color);
    match &exhibit.thumbnail {
        Some(Err(error)) => response.on_hover_text(error.to_string()),
        _ => response.on_hover_text(exhibit.help),
    }
}
