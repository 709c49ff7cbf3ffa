//! The values for `flow.wgsl`: where the lava runs, and how far it has run.

use std::f64::consts::TAU;

use super::courses::{Grid, courses};
use crate::{
    error::Result,
    frame::Moment,
    gpu::{Derived, Recorder, Table},
    lava::{Lava, LavaParams},
    scene::LavaScene,
    shaders::lib::lava::flow::{self, Flow},
};

/// At a flow of 1, in cell widths a second.
const SPEED: f64 = 0.32;
/// Outside a loop, the skin's pattern repeats after this many cell widths, so that a long clip loses no precision.
const LONGEST_REPEAT: f64 = 64.0;
/// A pattern that repeats sooner than this looks ruled.
const SHORTEST_REPEAT: f64 = 0.5;

/// The rivers of one layout.
#[derive(Default)]
pub(in crate::render) struct FlowKept(Derived<Lava, (Grid, wgpu::TextureView)>);

impl FlowKept {
    /// `next` is the moment a frame later, if motion is wanted.
    pub(in crate::render) fn inputs(
        &mut self,
        recorder: &mut Recorder<'_>,
        scene: &LavaScene,
        moment: Moment,
        next: Option<Moment>,
    ) -> Result<flow::Inputs> {
        let (grid, table) = self.0.get(&scene.model, || {
            let (grid, squares) = courses(scene);
            Ok((grid, Table::default().upload(recorder, &squares, 0)?))
        })?;
        let flow = Flow {
            corner: grid.corner,
            per_square: grid.square.recip(),
            squares: grid.count.as_vec2(),
            ..values(&scene.settings.lava, moment, next)
        };
        Ok(flow::Inputs { flow, courses: table.clone() })
    }
}

/// With no grid.
pub(in crate::render) fn values(params: &LavaParams, moment: Moment, next: Option<Moment>) -> Flow {
    let (travel, repeat) = travel(params, moment);
    Flow {
        travel: travel.rem_euclid(repeat) as f32,
        step: next.map_or(0.0, |next| self::travel(params, next).0 - travel) as f32,
        repeat: repeat as f32,
        flood: flood(params, moment) as f32,
        ..Flow::default()
    }
}

/// How far the skin has traveled, and the length after which its pattern repeats.
///
/// In a loop, that is how far it goes in one turn. If that is too short, it surges to and fro instead.
fn travel(params: &LavaParams, moment: Moment) -> (f64, f64) {
    let distance = SPEED * moment.flowed;
    match moment.period.map(|period| SPEED * params.flow * period) {
        None | Some(0.0) => (distance, LONGEST_REPEAT),
        Some(lap) if lap < SHORTEST_REPEAT => (lap / TAU * (TAU * distance / lap).sin(), LONGEST_REPEAT),
        Some(lap) => (distance, lap / (lap / LONGEST_REPEAT).ceil()),
    }
}

/// How far the melt has gone, from 0 to 1.
pub(super) fn flood(LavaParams { phases, melt_extent, .. }: &LavaParams, moment: Moment) -> f64 {
    melt_extent * phases.melted(moment.progress)
}
