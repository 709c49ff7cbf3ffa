//! Checks of the shaders that need no adapter, and of the device's own machinery.

use std::{collections::HashSet, path::PathBuf};

use glam::UVec2;
use naga::{
    ShaderStage,
    back::{glsl, hlsl, msl, pipeline_constants::process_overrides, spv},
    valid::{Capabilities, ModuleInfo, Validator},
};

use super::{Attachments, Gpu, Program, Raster, Target, Tuning, specialize::Parsed};
use crate::{
    random::{Purpose, Stream},
    shaders::{self, post::present},
};

/// The values to try for an override: all of a flag's, and for a number its usual one and its costliest.
fn values_of(name: &str) -> Vec<u32> {
    let tunings = [Tuning::HARDWARE, Tuning::SOFTWARE];
    match name {
        "RAMP_SPANS" => vec![3, 15],
        "MAPS" => vec![1, 0x1bf],
        "FILL" | "SHADES" => vec![0, 1, 2],
        "ENCODING" | "SHOWS" | "SURFACE" => vec![0, 1, 2, 3],
        "AMONG" | "BEARER_SOLIDS" | "SOLIDS" | "TIP_SOLIDS" => vec![0, 0b1, 0b1_0100, 0b1_1111],
        "KIND" => vec![1, 2, 3, 4],
        "MATERIALS" => vec![0b1_0001, 0x3ff],
        "SHOWN" => vec![1, 2, 4, 8],
        "ROWS_EACH" => tunings.map(|tuning| tuning.lava_pixels_each).into(),
        "INVOCATIONS_PER_TWIG" => tunings.map(|tuning| tuning.invocations_per_twig).into(),
        _ => vec![0, 1],
    }
}

type Variant = Vec<(String, f64)>;

/// A program can have a hundred thousand. Between them, these have every two values of every two overrides together.
fn variants(program: &Program) -> Vec<Variant> {
    let values: Vec<Vec<u32>> = program.overrides.iter().map(|name| values_of(name)).collect();
    let each = || values.iter().enumerate().flat_map(|(place, values)| values.iter().map(move |&value| (place, value)));
    let pairs = each().flat_map(|first| each().map(move |second| [first, second]));
    let mut unmet: Vec<_> = pairs.filter(|[first, second]| first.0 < second.0 || first == second).collect();
    let (mut dice, mut variants) = (Stream::new(1, Purpose::Sites), Vec::new());
    while variants.is_empty() || !unmet.is_empty() {
        let mut mix: Vec<u32> = values.iter().map(|values| values[dice.below(values.len())]).collect();
        unmet.first().into_iter().flatten().for_each(|&(place, value)| mix[place] = value);
        unmet.retain(|pair| pair.iter().any(|&(place, value)| mix[place] != value));
        variants.push(program.overrides.iter().zip(mix).map(|(&name, value)| (name.into(), value.into())).collect());
    }
    variants
}

/// What a back end is given: a compute shader is cut down by us, and any other by wgpu.
fn as_shipped(parsed: &Parsed, entry: &naga::EntryPoint, constants: Variant) -> (naga::Module, ModuleInfo) {
    let validated =
        |module: &naga::Module| Validator::new(Default::default(), Capabilities::all()).validate(module).unwrap();
    if entry.stage == ShaderStage::Compute {
        let named: Vec<_> = constants.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        let module = parsed.specialized(&entry.name, &named);
        let info = validated(&module);
        return (module, info);
    }
    let (whole, stage) = (parsed.whole(), Some((entry.stage, entry.name.as_str())));
    let info = validated(&whole);
    let (module, info) = process_overrides(&whole, &info, stage, &constants.into_iter().collect()).unwrap();
    (module.into_owned(), info.into_owned())
}

/// With `EMBERWOOD_HLSL` set to a folder, it also leaves each variant's HLSL there, for `scripts/check-portability`.
#[test]
fn every_pair_of_overrides_translates_for_every_back_end() {
    let folder = std::env::var_os("EMBERWOOD_HLSL").map(PathBuf::from);
    for program in shaders::ALL {
        // wgpu never offers these to FXC or OpenGL.
        let has_wide_atomics = program.source.contains("atomic<u64>");
        let parsed = Parsed::new(program.source);
        let whole = parsed.whole();
        let stages = whole
            .entry_points
            .iter()
            .filter(|entry| [Some(program.entry), program.vertex].contains(&Some(&entry.name)));
        for (entry, constants) in
            stages.flat_map(|entry| variants(program).into_iter().map(move |variant| (entry, variant)))
        {
            let values: String = constants.iter().map(|(name, value)| format!(",{name}={value}")).collect();
            let context = format!("{}{values}", entry.name);
            let (module, info) = as_shipped(&parsed, entry, constants);

            assert!(!spv::write_vec(&module, &info, &Default::default(), None).expect(&context).is_empty());

            let options =
                msl::Options { lang_version: if has_wide_atomics { (2, 4) } else { (2, 1) }, ..Default::default() };
            let (_, translated) = msl::write_string(&module, &info, &options, &Default::default()).expect(&context);
            assert!(translated.entry_point_names.iter().all(Result::is_ok), "{context}");

            // As wgpu sets them for FXC, in a module with no runtime checks.
            let options = hlsl::Options {
                shader_model: if has_wide_atomics { hlsl::ShaderModel::V6_6 } else { hlsl::ShaderModel::V5_1 },
                zero_initialize_workgroup_memory: false,
                restrict_indexing: false,
                force_loop_bounding: false,
                ..Default::default()
            };
            let mut text = String::new();
            let translated = hlsl::Writer::new(&mut text, &options, &Default::default()).write(&module, &info, None);
            assert!(translated.expect(&context).entry_point_names.iter().all(Result::is_ok), "{context}");
            if has_wide_atomics {
                continue;
            }
            if let Some(folder) = &folder {
                std::fs::write(folder.join(format!("{:?},{context}.hlsl", entry.stage)), &text).unwrap();
            }

            let pipeline =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let options = glsl::Options::default();
            let writer = glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default());
            writer.and_then(|mut writer| writer.write()).expect(&context);
        }
    }
}

#[test]
fn no_two_entry_points_share_a_name() {
    assert_eq!(shaders::ALL.iter().map(|program| program.entry).collect::<HashSet<_>>().len(), shaders::ALL.len());
}

#[test]
fn one_kernel_has_a_pipeline_for_each_state_that_it_is_drawn_in() {
    let (mut gpu, size) = (Gpu::open(None).unwrap(), UVec2::ONE);
    let adding = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
    let added = Raster { blend: Some(wgpu::BlendState { color: adding, alpha: adding }), ..Raster::default() };
    let culled = |face| Raster { cull: Some(face), ..added };
    let record = |recorder: &mut super::Recorder<'_>| {
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = Target::default().get(recorder.gpu, size, format, usage);
        let kernel = present::WriteWindow {
            picture: &Target::default().upload(recorder, size, format, &[10, 20, 30, 255]),
            placement: &present::Placement { corner: glam::Vec2::ZERO, size: glam::Vec2::ONE },
            bilinear: &recorder.gpu.sampler(false),
            is_crisp: true,
        };
        let mut pass = recorder.render_pass("test", Attachments { colors: &[&target], depth: None, clear: None }, size);
        for raster in [Raster::default(), added, culled(wgpu::Face::Front), culled(wgpu::Face::Back)] {
            pass.draw(&kernel, raster, |raw| raw.draw(0..3, 0..1));
        }
        Ok(recorder.download_texture(&target, size))
    };
    let download = gpu.submit(record).unwrap();
    // Once plainly, once added, and just one of the two that cull.
    assert_eq!(gpu.receive(|bytes| download.bytes(bytes)[..3].to_vec()).unwrap(), [30, 60, 90]);
}
