//! A scene with its inputs loaded and its models built: all that does not change between frames.

use std::sync::{Arc, OnceLock};

use glam::DVec2;
use image::RgbaImage;

use super::{models, plants, props, schema::is_same_layout, settings::Settings};
use crate::{
    color::{Palette, Rgba},
    error::Refusal,
    fractal::{Forest, LoopMotion, Plant, Pose, Wind, loop_motion},
    frame::{Crop, Moment},
    lava::{
        Lava,
        prop::Prop,
        slabs::{Grain, Slabs},
    },
    look::Camera,
    output::PaletteChoice,
    plan::FloorPlan,
};

#[derive(Clone)]
pub(crate) struct Prepared {
    settings: Arc<Settings>,
    pub(crate) crop: Crop,
    /// What the picture is laid over, with premultiplied alpha. With none, it draws its own ground.
    pub(crate) backdrop: Option<Arc<RgbaImage>>,
    /// Whether every frame is, so that the clip has one pixel format.
    pub(super) is_opaque: bool,
    /// Its clones share it, so that colors are chosen once.
    palette: Arc<OnceLock<Arc<Palette>>>,
    plan: Option<PlanScene>,
    lava: Option<LavaScene>,
    prop: Option<PropScene>,
    plant: Option<FractalScene>,
    forest: Option<Arc<Forest>>,
}

pub(crate) type LavaScene = Built<Lava>;
pub(crate) type PropScene = Built<Prop>;
pub(crate) type FractalScene = Built<Plant>;
pub(crate) type PlanScene = Built<FloorPlan>;

/// One of a scene's models.
pub(crate) struct Built<Model> {
    pub(crate) settings: Arc<Settings>,
    pub(crate) model: Arc<Model>,
    /// The rectangle that it was laid out for, in world units.
    pub(crate) extent: DVec2,
}

impl LavaScene {
    pub(crate) fn slabs(&self, grain: Grain) -> &Slabs {
        self.model.slabs(&self.settings.lava, self.extent, self.settings.seed, grain)
    }
}

impl Prepared {
    /// Each model of `previous` whose layout keys are the same is shared with it.
    pub(super) fn new(settings: &Settings, crop: Crop, previous: Option<&Self>) -> Result<Self, Refusal> {
        let (subject, settings) = (settings.subject(), Arc::new(settings.clone()));
        let plan = subject.plan_extent(&settings).map(|extent| plan(&settings, extent, previous)).transpose()?;
        let backdrop = match previous.filter(|previous| previous.has_backdrop_of(&settings)) {
            Some(previous) => previous.backdrop.clone(),
            None => subject.backdrop(&settings)?.map(Arc::new),
        };
        let palette = models::palette(&settings.output.palette)?;
        let lava = subject.lava_extent(&settings).map(|extent| lava(&settings, extent, plan.as_ref(), previous));
        let is_opaque = backdrop.iter().flat_map(|picture| picture.pixels()).all(|pixel| pixel[3] == u8::MAX)
            && settings.extremes().all(|still| still.background.0.is_none_or(Rgba::is_opaque));
        Ok(Self {
            lava: lava.transpose()?,
            prop: settings.has_prop().then(|| props::prop(&settings, previous.and_then(Self::prop))).transpose()?,
            plant: subject.has_plant().then(|| plant(&settings, previous)).transpose()?,
            forest: settings.has_forest().then(|| forest(&settings, previous)).transpose()?,
            palette: Arc::new(palette.map_or_else(OnceLock::new, |palette| Arc::new(palette).into())),
            plan,
            is_opaque,
            backdrop,
            settings,
            crop,
        })
    }

    fn has_backdrop_of(&self, settings: &Settings) -> bool {
        let under = |of: &Settings| {
            (
                of.kind,
                of.has_prop(),
                of.background,
                of.lava.ground.clone(),
                of.lava.ground_filter,
                of.lava.style,
                of.size,
            )
        };
        under(&self.settings) == under(settings)
    }

    /// The still scene that stands at a time, which is counted in frames. It shares every model.
    pub(crate) fn at(&self, time: f64) -> (Self, Moment) {
        let (mut still, moment) = (self.clone(), self.settings.moment_at(time));
        if !self.settings.tracks.is_empty() {
            still.restyle(Arc::new(self.settings.still(time)));
        }
        (still, moment)
    }

    /// It must have no tracks for the camera, which would override this one.
    pub(crate) fn seen_by(&self, camera: Camera) -> Self {
        let mut seen = self.clone();
        seen.restyle(Arc::new(Settings { camera, ..Settings::clone(&self.settings) }));
        seen
    }

    /// `settings` differ from its own only in keys that animate.
    fn restyle(&mut self, settings: Arc<Settings>) {
        if !self.has_backdrop_of(&settings) {
            // Only colors animate, so no file is read and nothing can fail.
            self.backdrop = settings.subject().backdrop(&settings).ok().flatten().map(Arc::new);
        }
        if let Some(plant) = &mut self.plant {
            if self.settings.fractal != settings.fractal {
                plant.model = Arc::new(plant.model.restyled(&settings.fractal, settings.seed));
            }
            plant.settings = settings.clone();
        }
        self.lava.iter_mut().for_each(|lava| lava.settings = settings.clone());
        self.prop.iter_mut().for_each(|prop| prop.settings = settings.clone());
        self.plan.iter_mut().for_each(|plan| plan.settings = settings.clone());
        self.settings = settings;
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn palette(&self) -> Option<&Arc<Palette>> {
        self.palette.get()
    }

    /// How many, if its palette is a count and has not been set yet.
    pub(crate) fn colors_to_choose(&self) -> Option<u16> {
        match self.settings.output.palette {
            PaletteChoice::Count(count) if self.palette().is_none() => Some(count),
            _ => None,
        }
    }

    pub(crate) fn set_palette(&self, palette: Palette) {
        self.palette.get_or_init(|| palette.into());
    }

    /// Whether it is the picture's subject, or the ground under a plant.
    pub(crate) fn lava(&self) -> Option<&LavaScene> {
        self.lava.as_ref()
    }

    /// Whether it is the picture's subject, or the walls that lava cracks along.
    pub(crate) fn plan(&self) -> Option<&PlanScene> {
        self.plan.as_ref()
    }

    pub(crate) fn prop(&self) -> Option<&PropScene> {
        self.prop.as_ref()
    }

    pub(crate) fn plant(&self) -> Option<&FractalScene> {
        self.plant.as_ref()
    }

    pub(crate) fn forest(&self) -> Option<&Arc<Forest>> {
        self.forest.as_ref()
    }

    /// What could not be done as the scene asks, and what was guessed about its files.
    pub(crate) fn notes(&self) -> Vec<String> {
        let (of_plan, of_lava) = (self.plan().map(|plan| &plan.model.notes), self.lava().map(|lava| &lava.model.notes));
        let surprises = self.settings.subject().surprises(&self.settings).into_iter().filter(|rule| rule.0);
        let of_models =
            of_plan.into_iter().chain(of_lava).flatten().cloned().chain(self.prop().into_iter().flat_map(props::notes));
        of_models.chain(surprises.map(|rule| rule.1.into())).chain(self.settings.track_notes()).collect()
    }

    /// The name of the motion with which a looping plant closes.
    pub(crate) fn loop_motion(&self) -> Option<&'static str> {
        let (still, moment) = self.at(0.0);
        let plant = still.plant().filter(|plant| plant.settings.fractal.spins())?;
        let motion = loop_motion(&plant.settings.fractal, moment.period?);
        Some(if motion == LoopMotion::Turns { "turns" } else { "sway" })
    }
}

fn plan(settings: &Arc<Settings>, extent: DVec2, previous: Option<&Prepared>) -> Result<PlanScene, Refusal> {
    let model = match previous.and_then(Prepared::plan).filter(|kept| kept.fits(settings, extent)) {
        Some(kept) if is_same_layout("plan", &kept.settings.plan, &settings.plan) => kept.model.clone(),
        _ => Arc::new(models::floor_plan(&settings.plan, extent, settings.seed)?),
    };
    Ok(Built { settings: settings.clone(), model, extent })
}

fn lava(
    settings: &Arc<Settings>,
    extent: DVec2,
    plan: Option<&PlanScene>,
    previous: Option<&Prepared>,
) -> Result<LavaScene, Refusal> {
    let walls = |plan: Option<&PlanScene>| plan.map(|plan| Arc::as_ptr(&plan.model));
    let previous = previous.filter(|previous| walls(previous.plan()) == walls(plan));
    let model = match previous.and_then(Prepared::lava).filter(|kept| kept.fits(settings, extent)) {
        Some(kept) if is_same_layout("lava", &kept.settings.lava, &settings.lava) => kept.model.clone(),
        _ => Arc::new(models::lava(&settings.lava, extent, settings.seed, plan.map(|plan| &*plan.model))?),
    };
    Ok(Built { settings: settings.clone(), model, extent })
}

fn plant(settings: &Arc<Settings>, previous: Option<&Prepared>) -> Result<FractalScene, Refusal> {
    let model = match previous.and_then(Prepared::plant).filter(|kept| kept.settings.seed == settings.seed) {
        Some(kept) if is_same_layout("fractal", &kept.settings.fractal, &settings.fractal) => {
            kept.model.restyled(&settings.fractal, settings.seed)
        }
        _ => plants::plant(&settings.fractal, settings.seed)?,
    };
    plants::check_crowding(&model, settings)?;
    Ok(Built { settings: settings.clone(), model: Arc::new(model), extent: settings.size.extent() })
}

fn forest(settings: &Settings, previous: Option<&Prepared>) -> Result<Arc<Forest>, Refusal> {
    let layout = |of: &Settings| (of.forest.clone(), of.seed, of.fractal.burns);
    let forest =
        match previous.filter(|previous| layout(&previous.settings) == layout(settings)).and_then(Prepared::forest) {
            Some(kept) => Ok(kept.clone()),
            None => plants::forest(settings).map(Arc::new),
        }?;
    plants::check_room_for_stones(&forest, settings)?;
    Ok(forest)
}

impl FractalScene {
    /// Its plant in one frame, in the scene's wind.
    pub(crate) fn pose(&self, index: u32) -> Pose {
        let moment = self.settings.moment(index);
        Pose { wind: Wind::new(&self.settings.wind, moment), ..self.model.pose(moment) }
    }
}

impl<Model> Built<Model> {
    fn fits(&self, settings: &Settings, extent: DVec2) -> bool {
        self.settings.seed == settings.seed && self.extent == extent
    }
}

impl<Model> Clone for Built<Model> {
    fn clone(&self) -> Self {
        Self { settings: self.settings.clone(), model: self.model.clone(), extent: self.extent }
    }
}
