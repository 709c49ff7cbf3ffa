//! Draws an SVG, finely enough to trace. Nothing but its own text is ever read.

use std::{path::Path, thread};

use image::RgbaImage;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, roxmltree},
};

use super::source;

const MAX_MEBIBYTES: u64 = 4;
/// Of XML; and of what is drawn, once each `use` is expanded.
const MAX_NODES: u32 = 50_000;
const MAX_DEPTH: u32 = 64;
/// A group with a clip, a mask or an opacity is drawn on a picture of its own, and so is a pattern.
const MAX_LAYERS: u32 = 500;
/// The parser recurses, and this much stack holds [`MAX_NODES`] levels.
const STACK_BYTES: usize = 256 << 20;
/// The drawing's longer side, in pixels, and the clear border round it.
const SIDE: f32 = 2000.0;
const BORDER: f32 = 8.0;
/// Elements that would be left out of the shape, and what to do about each.
const UNREAD: [(&str, &str); 3] = [
    ("text", "it has text, which needs its fonts; convert that to paths, or use `lava.text`"),
    ("flowRoot", "it has text, which needs its fonts; convert that to paths, or use `lava.text`"),
    ("image", "it has a picture in it, which is not read; trace that, or export the whole as a PNG"),
];

pub(super) fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}

/// Cropped to what is drawn on its page. The error says what is wrong.
pub(super) fn draw(path: &Path, notes: &mut Vec<String>) -> Result<RgbaImage, String> {
    let bytes = source::read_whole(path, MAX_MEBIBYTES)?;
    // What is not UTF-8 can only be in a name or a comment.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || drawn(&parse(&text, notes)?));
        worker.map_err(|error| error.to_string())?.join().unwrap_or_else(|_| Err("it cannot be drawn".into()))
    })
}

fn parse(text: &str, notes: &mut Vec<String>) -> Result<usvg::Tree, String> {
    let too_large = || format!("it has over {MAX_NODES} parts, {MAX_LAYERS} layers or {MAX_DEPTH} levels; simplify it");
    let limits = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    let reason = |error| match error {
        roxmltree::Error::NodesLimitReached => too_large(),
        error => format!("it is damaged, or is not an SVG ({error})"),
    };
    let document = roxmltree::Document::parse_with_options(text.trim_start(), limits).map_err(reason)?;
    let has = |name: &str| document.descendants().any(|node| node.has_tag_name(name) && !is_blank_text(node));
    if let Some((_, advice)) = UNREAD.iter().find(|(name, _)| has(name)) {
        return Err((*advice).into());
    }
    if has("filter") {
        notes.push("the filters in `lava.shape`, such as blurs and shadows, are left out".into());
    }

    let style_sheet = Some("* { filter: none !important }".into());
    let options = usvg::Options { style_sheet, max_depth: MAX_DEPTH, ..Default::default() };
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let tree = usvg::Tree::from_xmltree(&document, &options, &usvg::Resolvers { image_href });
    let tree = tree.map_err(|error| match error {
        usvg::Error::ParsingFailed(error) => reason(error),
        error => error.to_string(),
    })?;
    let mut budget = Budget { nodes: MAX_NODES, layers: MAX_LAYERS };
    budget.spend(tree.root()).ok_or_else(too_large)?;
    Ok(tree)
}

/// Editors leave these behind wherever the text tool was clicked.
fn is_blank_text(node: roxmltree::Node<'_, '_>) -> bool {
    let mut texts = node.descendants().filter(roxmltree::Node::is_text).filter_map(|node| node.text());
    (node.has_tag_name("text") || node.has_tag_name("flowRoot")) && texts.all(|text| text.trim().is_empty())
}

struct Budget {
    nodes: u32,
    layers: u32,
}

impl Budget {
    /// None once it has run out.
    fn spend(&mut self, group: &usvg::Group) -> Option<()> {
        self.layers = self.layers.checked_sub(group.should_isolate().into())?;
        for node in group.children() {
            self.nodes = self.nodes.checked_sub(1)?;
            let mut is_within = true;
            node.subroots(|root| {
                self.layers = self.layers.saturating_sub(1);
                is_within = is_within && self.layers > 0 && self.spend(root).is_some();
            });
            is_within.then_some(())?;
            if let usvg::Node::Group(group) = node {
                self.spend(group)?;
            }
        }
        Some(())
    }
}

fn drawn(tree: &usvg::Tree) -> Result<RgbaImage, String> {
    let blank = "nothing is drawn on its page";
    let page = tree.size().to_rect(0.0, 0.0).ok_or(blank)?;
    let bounds = tree.root().abs_stroke_bounding_box().and_then(|bounds| bounds.intersect(&page));
    let bounds = bounds.filter(|bounds| bounds.width().min(bounds.height()) > 0.0).ok_or(blank)?;
    let scale = SIDE / bounds.width().max(bounds.height());
    // A drawing that fills its page may be on a backdrop, and a clear border would make that the shape.
    let border = if bounds == page { 0.0 } else { BORDER };
    let [width, height] = [bounds.width(), bounds.height()].map(|side| (side * scale + 2.0 * border).max(1.0) as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or(blank)?;
    let placed = Transform::from_translate(-bounds.x(), -bounds.y()).post_scale(scale, scale);
    resvg::render(tree, placed.post_translate(border, border), &mut pixmap.as_mut());
    RgbaImage::from_vec(width, height, pixmap.take_demultiplied()).ok_or(blank.into())
}
