//! Which layers go to which output, and the options that none of them uses.

use std::path::PathBuf;

use crate::{
    error::{Error, Result},
    map::{Layer, Map},
    output::{
        OutputParams, SheetKind, ktx,
        names::{Format, Sequence},
    },
    scene::{Prepared, Scene},
};

/// One map of one output; or all of them, in a multilayer EXR.
#[derive(PartialEq)]
pub(super) struct Target {
    pub(super) layers: Vec<Layer>,
    pub(super) sequence: Sequence,
    /// For motion: the sheet of color that it moves.
    pub(super) color_sheet: Option<PathBuf>,
}

pub(super) fn targets(prepared: &Prepared, outputs: &[PathBuf], frame_count: usize) -> Result<Vec<Target>> {
    const NOT_PACKED: &str = "an EXR has layers for what `output.pack` would pack";
    let (params, mut targets) = (&prepared.settings().output, Vec::new());
    let has_sheet = params.sheet != SheetKind::None;
    let mut add = |target: Target| targets.extend((!targets.contains(&target)).then_some(target));
    for output in outputs {
        let refuse = |why: &str| Error::Input(format!("cannot write {}: {why}", output.display()));
        if params.multilayer
            && let Some(sequence) = Sequence::multilayer(output, frame_count, has_sheet)?
        {
            let layers = Some(shared_layers(prepared)).filter(|layers| !layers.is_empty());
            add(Target { layers: layers.ok_or_else(|| refuse(NOT_PACKED))?, sequence, color_sheet: None });
            continue;
        }
        for map in params.baked_maps() {
            let sequence = Sequence::new(output, map, frame_count, has_sheet)?;
            let layer = match sequence.format {
                Format::Exr => prepared.exact_layer(map),
                Format::Sheet if map == Map::Motion && params.sheet == SheetKind::Grid => Layer::Flow,
                _ => Layer::Map(map),
            };
            let held = match sequence.format {
                Format::Ktx => ktx::check(map, prepared.format_of(layer), prepared.settings().size),
                Format::Exr if map == Map::Packed => Err(NOT_PACKED.into()),
                _ => Ok(()),
            };
            held.map_err(|why| refuse(&why))?;
            let moves_color = layer == Layer::Flow && params.maps.contains(&Map::Color);
            let color_sheet =
                moves_color.then(|| Sequence::new(output, Map::Color, frame_count, has_sheet)).transpose()?;
            add(Target { layers: vec![layer], sequence, color_sheet: color_sheet.map(|colors| colors.path(0)) });
        }
    }
    Ok(targets)
}

/// Those of a multilayer EXR.
fn shared_layers(prepared: &Prepared) -> Vec<Layer> {
    let settings = prepared.settings();
    let maps = &settings.output.maps;
    let is_wanted = |map: &Map| if *maps == [Map::Color] { settings.has_map(*map) } else { maps.contains(map) };
    Map::ALL.iter().copied().filter(is_wanted).map(|map| prepared.exact_layer(map)).collect()
}

/// Whether any holds this map in whole numbers, and not its exact form.
pub(super) fn holds(params: &OutputParams, targets: &[Target], map: Map) -> bool {
    targets.iter().any(|target| params.drawn_for(&target.layers).contains(&Layer::Map(map)))
}

/// A note for each output option that none of the outputs would use. One that was given for this bake is refused.
pub(super) fn unused_options(scene: &Scene, targets: &[Target]) -> Result<Vec<String>> {
    let (params, default) = (&scene.settings().output, OutputParams::default());
    let has = |wanted: &dyn Fn(Format) -> bool| targets.iter().any(|target| wanted(target.sequence.format));
    let has_layers = |Target { layers, sequence, .. }: &Target| {
        sequence.format == Format::Exr && layers.iter().any(|layer| layer.map() != Map::Color)
    };
    let rules = [
        (
            params.sheet != default.sheet && !has(&|format| format == Format::Sheet),
            "sheet",
            "an output such as -o lava.png",
        ),
        (params.plays != default.plays && !has(&Format::repeats), "plays", "a .gif, .apng or .webp output"),
        (params.quality != default.quality && !has(&Format::has_quality), "quality", "an .mp4, .webm or .webp output"),
        (
            params.normal_convention != default.normal_convention && !holds(params, targets, Map::Normal),
            "normal_convention",
            "the normal map",
        ),
        (
            !params.pack.is_empty() && !targets.iter().any(|target| target.layers == [Layer::Map(Map::Packed)]),
            "pack",
            "an output that is not an EXR",
        ),
        (params.palette != default.palette && !holds(params, targets, Map::Color), "palette", "the color map"),
        (params.multilayer && !targets.iter().any(has_layers), "multilayer", "an .exr output of more than color"),
        (
            params.depth_scale > 0.0 && !holds(params, targets, Map::Depth),
            "depth_scale",
            "a depth map that is not an EXR",
        ),
        (
            params.motion_scale > 0.0 && !holds(params, targets, Map::Motion),
            "motion_scale",
            "a motion map that is not an EXR",
        ),
    ];
    let unused = rules.into_iter().filter(|rule| rule.0).map(|(_, key, needed)| {
        let message = format!("`output.{key}` has no effect without {needed}");
        if scene.is_overridden(&format!("output.{key}")) { Err(Error::Input(message)) } else { Ok(message) }
    });
    unused.collect()
}
