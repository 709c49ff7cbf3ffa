//! The keyboard. The list in the window comes from the same table that acts.

use std::time::Instant;

use egui::{Key, Modifiers, Ui};

use crate::preview::studio::Studio;

struct Shortcut {
    modifiers: Modifiers,
    key: Key,
    /// How the list gives it; empty if another entry speaks for it.
    legend: &'static str,
    action: fn(&mut Studio),
}

const fn plain(key: Key, legend: &'static str, action: fn(&mut Studio)) -> Shortcut {
    Shortcut { modifiers: Modifiers::NONE, key, legend, action }
}

const fn command(key: Key, legend: &'static str, action: fn(&mut Studio)) -> Shortcut {
    Shortcut { modifiers: Modifiers::COMMAND, key, legend, action }
}

const SHORTCUTS: &[Shortcut] = &[
    plain(Key::Space, "Space play", |studio| studio.playback.toggle(Instant::now())),
    plain(Key::ArrowLeft, "Arrows step", |studio| studio.playback.step(-1)),
    plain(Key::ArrowRight, "", |studio| studio.playback.step(1)),
    plain(Key::Home, "Home/End", |studio| studio.playback.seek(0)),
    plain(Key::End, "", |studio| studio.playback.seek(u32::MAX)),
    plain(Key::R, "R reseed", Studio::roll_seed),
    plain(Key::P, "P/N presets, seeds", Studio::show_presets),
    plain(Key::N, "", Studio::show_seeds),
    plain(Key::M, "M map", Studio::show_next_map),
    plain(Key::G, "G guides", |studio| studio.shows_guides ^= true),
    plain(Key::F, "F fit", Studio::fit),
    plain(Key::Num1, "1 100%", Studio::show_actual_size),
    // Before undo, which would take it too.
    Shortcut {
        modifiers: Modifiers::COMMAND.plus(Modifiers::SHIFT),
        key: Key::Z,
        legend: "",
        action: |studio| studio.editor.redo(),
    },
    command(Key::Z, "Ctrl+Z/Y undo, redo", |studio| studio.editor.undo()),
    command(Key::Y, "", |studio| studio.editor.redo()),
    command(Key::O, "Ctrl+O/S open, save", Studio::pick_scene),
    command(Key::S, "", |studio| studio.save(false)),
    command(Key::B, "Ctrl+B bake", Studio::bake),
    plain(Key::Escape, "Esc quit", Studio::quit),
];

/// A field that is being typed in, or an open menu, has the keys to itself.
pub(super) fn act(ui: &Ui, studio: &mut Studio) {
    // Escape has taken the focus from a field by now, so what counts is whether it had it a moment ago.
    let was_typing = ui.data(|data| data.get_temp(typing_id()).unwrap_or(false));
    if was_typing || egui::Popup::is_any_open(ui.ctx()) {
        return;
    }
    for shortcut in SHORTCUTS {
        for _ in 0..ui.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.key)) {
            (shortcut.action)(studio);
        }
    }
}

/// Call this last in each frame.
pub(super) fn note_typing(ui: &Ui) {
    let is_typing = ui.ctx().text_edit_focused();
    ui.data_mut(|data| data.insert_temp(typing_id(), is_typing));
}

fn typing_id() -> egui::Id {
    egui::Id::unique("is typing")
}

pub(super) fn legend() -> String {
    SHORTCUTS
        .iter()
        .map(|shortcut| shortcut.legend)
        .filter(|legend| !legend.is_empty())
        .collect::<Vec<_>>()
        .join("  ·  ")
}
