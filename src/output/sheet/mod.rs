//! Sprite sheets. Only the page being filled is in memory.

mod layout;
mod player;
mod sidecar;

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::{
    Clip, Forecast, SheetKind, Stream,
    atomic::Draft,
    authorship, ktx,
    png::{self, Label},
};
use crate::{
    error::{Error, Result},
    frame::Frame,
};
use layout::Layout;

pub(super) struct Sheet {
    path: PathBuf,
    clip: Clip,
    layout: Layout,
    label: Label,
    pushed: usize,
    page: Option<Frame>,
    /// They appear together at the end, so that pages and sidecars always agree.
    drafts: Vec<Draft>,
}

/// `lava.png`, then `lava_1.png` and so on.
fn page_path(path: &Path, page: usize) -> PathBuf {
    if page == 0 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{page}.{}", if is_texture(path) { "ktx2" } else { "png" }));
    path.with_file_name(name)
}

fn is_texture(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ktx2"))
}

/// The sidecars, and the shaders of a flipbook that is one page.
fn companions(path: &Path, clip: &Clip, layout: &Layout) -> Vec<(PathBuf, Vec<u8>)> {
    let colors = clip.color_sheet.iter().filter(|_| layout.pages().len() == 1);
    let shaders = colors.flat_map(|colors| player::files(path, colors, clip, layout));
    sidecar::all(path, clip, layout).into_iter().map(|(path, text)| (path, text.into())).chain(shaders).collect()
}

fn layout(path: &Path, clip: &Clip) -> Result<Layout> {
    let fits = |layout: Layout| {
        let mut pages = layout.pages().filter(|_| is_texture(path));
        pages.try_for_each(|page| ktx::check(clip.map, clip.format, layout.page_size(page))).map(|()| layout)
    };
    Layout::new(clip).and_then(fits).map_err(|why| Error::Input(format!("cannot write {}: {why}", path.display())))
}

pub(super) fn forecast(path: &Path, clip: &Clip) -> Result<Forecast> {
    let layout = layout(path, clip)?;
    let last = layout.pages().end - 1;
    let unused = (layout.columns * layout.rows_on(last)) as usize - layout.frames_on(last).len();
    let sidecars = companions(path, clip, &layout).into_iter().map(|sidecar| sidecar.0);
    let later_pages = (layout.pages().end..).map(|page| page_path(path, page)).take_while(|page| page.is_file());
    let with_sidecars = later_pages.flat_map(|page| [page.clone(), page.with_extension("json")]);
    Ok(Forecast {
        leftovers: with_sidecars.filter(|file| file.is_file() && authorship::is_ours(file)).collect(),
        paths: layout.pages().map(|page| page_path(path, page)).chain(sidecars).collect(),
        note: (clip.color_sheet.is_some() && last > 0)
            .then(|| "a flipbook's shaders play one page, so none are written; raise `output.max_sheet_size`".into())
            .or_else(|| {
                (clip.params.sheet == SheetKind::Grid && unused > 0).then(|| {
            format!(
                "the grid ends in unused cells ({unused}), which an engine plays as blanks; stop it at {} frames",
                layout.frames_on(last).len()
            )
        })
            }),
    })
}

impl Sheet {
    pub(super) fn new(path: &Path, clip: &Clip, label: Label) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            clip: clip.clone(),
            layout: layout(path, clip)?,
            label,
            pushed: 0,
            page: None,
            drafts: Vec::new(),
        })
    }
}

/// Copies a frame into a cell, and repeats its edges out to the cell's.
fn fill_cell(page: &mut Frame, corner: UVec2, layout: &Layout, frame: &Frame) {
    let pixel = frame.format().bytes_per_pixel();
    let (page_row, frame_row) = (page.width() as usize * pixel, frame.width() as usize * pixel);
    for y in 0..layout.cell.y {
        let source = &frame.bytes()[y.saturating_sub(layout.inset.y).min(frame.height() - 1) as usize * frame_row..]
            [..frame_row];
        let target = &mut page.bytes_mut()[(corner.y + y) as usize * page_row + corner.x as usize * pixel..]
            [..layout.cell.x as usize * pixel];
        let (left, rest) = target.split_at_mut(layout.inset.x as usize * pixel);
        let (middle, right) = rest.split_at_mut(frame_row);
        middle.copy_from_slice(source);
        left.chunks_mut(pixel).for_each(|padding| padding.copy_from_slice(&source[..pixel]));
        right.chunks_mut(pixel).for_each(|padding| padding.copy_from_slice(&source[frame_row - pixel..]));
    }
}

impl Stream for Sheet {
    fn push(&mut self, frame: &Frame) -> Result<()> {
        let (number, corner) = self.layout.place(self.pushed);
        let page = self.page.get_or_insert_with(|| Frame::blank(self.layout.page_size(number), frame.format()));
        fill_cell(page, corner, &self.layout, frame);
        self.pushed += 1;
        if let Some(page) = self.page.take_if(|_| self.pushed == self.layout.frames_on(number).end) {
            let draft = Draft::new(&page_path(&self.path, number))?;
            draft.write(|file| match is_texture(&self.path) {
                true => ktx::encode(file, &page, self.clip.map, &self.label),
                false => png::encode(file, &page, self.clip.map.is_srgb(), Some(&self.label)),
            })?;
            self.drafts.push(draft);
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        for (path, contents) in companions(&self.path, &self.clip, &self.layout) {
            self.drafts.push(Draft::holding(&path, &contents)?);
        }
        self.drafts.into_iter().try_for_each(Draft::commit)
    }
}
