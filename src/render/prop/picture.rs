//! A prop's surface in the layout of its texture, in any of its maps.

use glam::UVec2;

use super::{Heated, Inputs, PropKept, texels};
use crate::{
    error::{Error, Result},
    gpu::{Derived, Recorder, Storage, Table, Workgroups},
    lava::prop::Prop,
    map::Layer,
    render::{
        drawing::{Drawing, Recorded, Request, Turn},
        post::{
            self, Backdrop,
            planes::{self, Planes},
        },
        sections::{self, Section},
    },
    scene::Prepared,
    shaders::prop::{
        maps::WritePropMaps,
        still::WriteStillSurface,
        texels::{self as laid, Sheet},
    },
};

const LONGEST_SECTION: u32 = 2048;
/// What is still is kept for this many pixels, at 48 bytes each, and for no more sections than this.
const KEPT_PIXELS: u32 = 4096 * 4096;
const KEPT_SECTIONS: usize = 12;

pub(in crate::render) struct PropPicture {
    prepared: Prepared,
    heated: Heated,
    layers: Vec<Layer>,
    maps: u32,
}

#[derive(Default)]
pub(in crate::render) struct Kept {
    prop: PropKept,
    /// The least recently used first.
    stills: Derived<Prop, Vec<Still>>,
    planes: Storage,
    backdrop: Backdrop,
}

/// What does not change of one section.
struct Still {
    is_painted: bool,
    texels: laid::Inputs,
    rocks: wgpu::TextureView,
    bearings: wgpu::TextureView,
}

impl Drawing for PropPicture {
    type Kept = Kept;

    fn new(Request { prepared, moment, next, layers, tuning }: Request<'_>) -> (Self, Vec<Section>) {
        let heated = Heated::new(prepared.prop().expect("this view is of a prop"), moment, next.map(|next| next.1));
        let maps = planes::bits(layers);
        let side = tuning.section_side.min(LONGEST_SECTION);
        let rows = planes::most_rows(maps, prepared.crop.size.width().min(side)).min(side);
        let sections = sections::split(prepared.crop.size, UVec2::new(side, rows));
        (Self { prepared: prepared.clone(), heated, layers: layers.to_vec(), maps }, sections)
    }

    fn record(
        &self,
        recorder: &mut Recorder<'_>,
        kept: &mut Kept,
        Turn { sections, index, .. }: Turn<'_>,
    ) -> Result<Recorded> {
        let (settings, crop, section) = (self.prepared.settings(), self.prepared.crop, sections[index]);
        let backdrop = &kept.backdrop.inputs(recorder, self.prepared.backdrop.as_ref())?;
        let inputs = &self.heated.inputs(recorder, &mut kept.prop, index == 0, backdrop.has_backdrop)?;
        let picture = UVec2::from(crop.picture.0).as_vec2();
        let sheet = Sheet { origin: crop.origin + section.origin, size: section.size, picture };
        let stills = kept.stills.get(&self.heated.scene.model, || Ok(Vec::new()))?;
        let Still { texels, rocks, bearings, .. } = self.still(recorder, stills, inputs, sheet)?;
        let planes = Planes::new(recorder, &mut kept.planes, self.maps, section.size, sections[0].size);
        let Inputs { hull, fields, flow, site, look, pattern, substance, ramp, .. } = inputs;
        let kernel = WritePropMaps {
            store: &post::store(settings, self.maps),
            planes: &planes.inputs,
            grade: &post::grade(&settings.post),
            bilinear: &recorder.gpu.sampler(false),
            texels,
            rocks,
            bearings,
            backdrop,
            hull,
            fields,
            flow,
            site,
            look,
            pattern,
            substance,
            ramp,
        };
        recorder.dispatch(&kernel, Workgroups::For(section.size.element_product()));
        Ok(Recorded { pixels: self.layers.iter().map(|&layer| planes.pixels(layer)).collect(), demand: None })
    }
}

impl PropPicture {
    fn still<'a>(
        &self,
        recorder: &mut Recorder<'_>,
        stills: &'a mut Vec<Still>,
        inputs: &Inputs,
        sheet: Sheet,
    ) -> Result<&'a Still> {
        let key = |sheet: Sheet, is_painted: bool| (sheet.origin, sheet.size, sheet.picture, is_painted);
        let is_wanted = |still: &Still| key(still.texels.sheet, still.is_painted) == key(sheet, inputs.site.is_painted);
        if let Some(index) = stills.iter().position(is_wanted) {
            stills[index..].rotate_left(1);
            return Ok(&stills[stills.len() - 1]);
        }
        let count = sheet.size.element_product();
        let pixels =
            |stills: &[Still]| stills.iter().map(|still| still.texels.sheet.size.element_product()).sum::<u32>();
        while stills.len() >= KEPT_SECTIONS || pixels(stills) + count > KEPT_PIXELS {
            stills.remove(0);
        }
        let (prop, section) = (&self.heated.scene.model, Section { origin: sheet.origin, size: sheet.size });
        let layout = prop.layout().map_err(|why| Error::Input(why.into()))?;
        let table = texels::table(&prop.hull, layout, sheet.picture.as_uvec2(), section);
        let mut upload = |texels: &[[u32; 4]]| Table::default().upload(recorder, texels, count as usize);
        let still = Still {
            is_painted: inputs.site.is_painted,
            texels: laid::Inputs { sheet, texels: upload(&table)? },
            rocks: upload(&[])?,
            bearings: upload(&[])?,
        };
        let (
            Inputs { hull, joints, paints, flow, site, pattern, substance, .. },
            Still { texels, rocks, bearings, .. },
        ) = (inputs, &still);
        let kernel =
            WriteStillSurface { texels, rocks, bearings, hull, joints, paints, flow, site, pattern, substance };
        recorder.dispatch(&kernel, Workgroups::For(count));
        Ok(stills.push_mut(still))
    }
}
