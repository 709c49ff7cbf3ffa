//! The files that tell an engine where a sheet's frames are.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{layout::Layout, page_path};
use crate::output::{Clip, SheetKind, Tag, engines::godot_string};

struct Sidecars<'a> {
    path: &'a Path,
    clip: &'a Clip,
    layout: &'a Layout,
}

/// Each sidecar's path and text, for the sheet at `path`.
pub(super) fn all(path: &Path, clip: &Clip, layout: &Layout) -> Vec<(PathBuf, String)> {
    let sidecars = Sidecars { path, clip, layout };
    let file = |page, json: Value| (page_path(path, page).with_extension("json"), format!("{json:#}\n"));
    match clip.params.sheet {
        SheetKind::Pixi => layout.pages().map(|page| file(page, sidecars.pixi(page))).collect(),
        SheetKind::Aseprite => layout.pages().map(|page| file(page, sidecars.aseprite(page))).collect(),
        SheetKind::Godot => vec![(path.with_extension("tres"), sidecars.godot())],
        SheetKind::Grid | SheetKind::None => vec![file(0, sidecars.grid())],
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Sidecars<'_> {
    fn name(&self, tag: Option<&Tag>) -> String {
        tag.and_then(|tag| tag.name)
            .map_or_else(|| self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), str::to_owned)
    }

    /// x, y, width and height.
    fn rectangle(&self, frame: usize) -> [u32; 4] {
        let corner = self.layout.place(frame).1 + self.layout.inset;
        [corner.x, corner.y, self.clip.size.width(), self.clip.size.height()]
    }

    fn entry(&self, frame: usize) -> Value {
        let [x, y, w, h] = self.rectangle(frame);
        // Rounding each start, not each length, keeps the running time.
        let start = |frame: usize| (frame as f64 * 1000.0 / self.clip.fps).round() as u64;
        json!({
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": w, "h": h },
            "sourceSize": { "w": w, "h": h },
            "duration": start(frame + 1) - start(frame),
        })
    }

    fn meta(&self, page: usize) -> Value {
        let [w, h] = self.layout.page_size(page).0;
        let image = file_name(&page_path(self.path, page));
        self.with_scales(json!({
            "app": "Emberwood",
            "image": image,
            "size": { "w": w, "h": h },
            "scale": "1",
            "fps": self.clip.fps,
        }))
    }

    fn with_scales(&self, mut object: Value) -> Value {
        self.clip.scales.named().for_each(|(name, scale)| object[name] = scale.into());
        object
    }

    /// Frame names share one cache across sheets, so they carry the sheet's own.
    fn pixi(&self, page: usize) -> Value {
        let key = |frame: usize| format!("{}_{frame:04}", self.name(None));
        let frames: Map<_, _> = self.layout.frames_on(page).map(|frame| (key(frame), self.entry(frame))).collect();
        let mut sheet = json!({ "frames": frames, "meta": self.meta(page) });
        if page == 0 {
            sheet["animations"] = self
                .clip
                .tags
                .iter()
                .map(|tag| (self.name(Some(tag)), tag.frames.clone().map(key).collect::<Value>()))
                .collect();
            let others: Vec<_> = self
                .layout
                .pages()
                .skip(1)
                .map(|page| file_name(&page_path(self.path, page).with_extension("json")))
                .collect();
            if !others.is_empty() {
                sheet["meta"]["related_multi_packs"] = others.into();
            }
        }
        sheet
    }

    /// Phaser skips frames that are not keyed "0", "1" and so on, so each page counts from 0.
    fn aseprite(&self, page: usize) -> Value {
        let here = self.layout.frames_on(page);
        let frames: Map<_, _> =
            here.clone().map(|frame| ((frame - here.start).to_string(), self.entry(frame))).collect();
        let mut meta = self.meta(page);
        meta["frameTags"] = (self.clip.tags.iter())
            .filter_map(|tag| {
                let (from, end) = (tag.frames.start.max(here.start), tag.frames.end.min(here.end));
                (from < end).then(|| {
                    json!({
                        "name": self.name(Some(tag)),
                        "from": from - here.start,
                        "to": end - 1 - here.start,
                        "direction": "forward",
                    })
                })
            })
            .collect();
        json!({ "frames": frames, "meta": meta })
    }

    fn grid(&self) -> Value {
        let layout = self.layout;
        let page = |page| {
            json!({
                "image": file_name(&page_path(self.path, page)),
                "columns": layout.columns,
                "rows": layout.rows_on(page),
                "frames": layout.frames_on(page).len(),
            })
        };
        let tag = |tag: &Tag| {
            json!({
                "name": self.name(Some(tag)),
                "from": tag.frames.start,
                "to": tag.frames.end - 1,
                "loop": tag.loops,
            })
        };
        let mut grid = self.with_scales(json!({
            "version": 1,
            "frames": self.clip.frames,
            "fps": self.clip.fps,
            "cell": layout.cell.to_array(),
            "frame": self.rectangle(0),
            "pages": layout.pages().map(page).collect::<Value>(),
            "clips": self.clip.tags.iter().map(tag).collect::<Value>(),
        }));
        self.clip
            .scales
            .motion
            .into_iter()
            .for_each(|scale| grid["motion_scale_cells"] = json!(layout.in_cells(scale)));
        grid
    }

    fn godot(&self) -> String {
        let steps = self.layout.pages().len() + self.clip.frames + 1;
        let mut text = format!("[gd_resource type=\"SpriteFrames\" load_steps={steps} format=3]\n\n");
        for page in self.layout.pages() {
            text += &format!(
                "[ext_resource type=\"Texture2D\" path={} id=\"page_{page}\"]\n",
                godot_string(&file_name(&page_path(self.path, page)))
            );
        }
        for frame in 0..self.clip.frames {
            let ([x, y, w, h], page) = (self.rectangle(frame), self.layout.place(frame).0);
            text += &format!(
                "\n[sub_resource type=\"AtlasTexture\" id=\"frame_{frame}\"]\natlas = ExtResource(\"page_{page}\")\n"
            );
            text += &format!("region = Rect2({x}, {y}, {w}, {h})\nfilter_clip = true\n");
        }
        let animation = |tag: &Tag| {
            let frames: Vec<_> = tag
                .frames
                .clone()
                .map(|frame| format!("{{\n\"duration\": 1.0,\n\"texture\": SubResource(\"frame_{frame}\")\n}}"))
                .collect();
            format!(
                "{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {:?}\n}}",
                frames.join(", "),
                tag.loops,
                godot_string(&self.name(Some(tag))),
                self.clip.fps
            )
        };
        text += &format!(
            "\n[resource]\nanimations = [{}]\n",
            self.clip.tags.iter().map(animation).collect::<Vec<_>>().join(", ")
        );
        text.extend(self.clip.scales.named().map(|(name, scale)| format!("metadata/{name} = {scale:?}\n")));
        text
    }
}
