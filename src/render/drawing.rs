//! What each kind of picture provides, so that the rest of the renderer need not know which it has.

use std::any::Any;

use super::sections::Section;
use crate::{
    error::Result,
    frame::{Moment, Size},
    gpu::{Recorder, Staged, Tuning},
    map::Layer,
    scene::Prepared,
};

/// One instant of a scene.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    /// A still scene, with the values that its keys have at this moment.
    pub(super) prepared: &'a Prepared,
    pub(super) moment: Moment,
    /// The same a frame later, if motion is wanted.
    pub(super) next: Option<&'a (Prepared, Moment)>,
    pub(super) layers: &'a [Layer],
    pub(super) tuning: Tuning,
}

/// The section that is to be recorded.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub(super) sections: &'a [Section],
    pub(super) index: usize,
    /// How many times its detail is halved, since there could be no room for more.
    pub(super) coarsenings: u32,
}

/// What a section's lists had. Unless that was enough, it must be drawn again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Room {
    Enough,
    /// Too little, and there is more now.
    Grown,
    /// Too little, and there can be no more.
    Exhausted,
}

/// Where a section's pixels of one layer are, once its passes have run.
pub(super) enum Pixels {
    Texture(wgpu::TextureView),
    Buffer { buffer: wgpu::Buffer, offset: u64, row_bytes: u32 },
}

pub(super) struct Recorded {
    /// For each layer that was asked for.
    pub(super) pixels: Vec<Pixels>,
    /// For [`Drawing::make_room`].
    pub(super) demand: Option<Staged>,
}

/// The CPU's work for a frame, which can then be recorded any number of times.
pub(super) trait Drawing: Send + Sync + Sized + 'static {
    /// Its textures and buffers, which last from frame to frame and from scene to scene.
    type Kept: Default + Send + Sync + 'static;

    /// Also returns the sections that it is drawn in.
    fn new(request: Request<'_>) -> (Self, Vec<Section>);

    /// Sections come in order, so the first records what they all share.
    fn record(&self, recorder: &mut Recorder<'_>, kept: &mut Self::Kept, turn: Turn<'_>) -> Result<Recorded>;

    /// If `demand` shows that the section ran out of room, makes more if it can.
    fn make_room(&self, _: &mut Self::Kept, _demand: &[u8]) -> Room {
        Room::Enough
    }
}

/// That of the kind which was drawn last.
pub(super) type Kept = Box<dyn Any + Send + Sync>;

/// One instant, ready to be recorded.
pub(super) struct Take {
    pub(super) size: Size,
    pub(super) layers: Vec<Layer>,
    pub(super) sections: Vec<Section>,
    pub(super) drawing: Box<dyn AnyDrawing>,
}

impl Request<'_> {
    pub(super) fn drawn_as<D: Drawing>(self) -> Take {
        let (drawing, sections) = D::new(self);
        self.take(drawing, sections)
    }

    pub(super) fn take(self, drawing: impl Drawing, sections: Vec<Section>) -> Take {
        Take { size: self.prepared.crop.size, layers: self.layers.to_vec(), sections, drawing: Box::new(drawing) }
    }
}

/// A [`Drawing`] of any kind.
pub(super) trait AnyDrawing: Send + Sync {
    fn record(&self, recorder: &mut Recorder<'_>, kept: &mut Kept, turn: Turn<'_>) -> Result<Recorded>;

    fn make_room(&self, kept: &mut Kept, demand: &[u8]) -> Room;
}

impl<D: Drawing> AnyDrawing for D {
    fn record(&self, recorder: &mut Recorder<'_>, kept: &mut Kept, turn: Turn<'_>) -> Result<Recorded> {
        Drawing::record(self, recorder, own::<D>(kept), turn)
    }

    fn make_room(&self, kept: &mut Kept, demand: &[u8]) -> Room {
        Drawing::make_room(self, own::<D>(kept), demand)
    }
}

/// Drops what another kind kept.
fn own<D: Drawing>(kept: &mut Kept) -> &mut D::Kept {
    if !kept.is::<D::Kept>() {
        *kept = Box::new(D::Kept::default());
    }
    kept.downcast_mut().expect("it has just been given this type")
}
