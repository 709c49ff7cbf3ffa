//! Checks of the shaders that need no adapter.

use naga::back::{glsl, hlsl, msl, pipeline_constants::process_overrides, spv};

use super::{
    shaders::{self, Shader},
    table::TABLE_WIDTH,
};

/// Asserts that a Rust struct has the size of a WGSL one, and the same fields at the same offsets.
macro_rules! assert_layout {
    ($shader:expr, $wgsl:literal, $rust:ty { $($field:ident),* }) => {
        let fields = vec![$((stringify!($field).to_owned(), std::mem::offset_of!($rust, $field))),*];
        let (wgsl_fields, wgsl_size) = $crate::gpu::tests::layout($shader, $wgsl);
        assert_eq!(fields, wgsl_fields, $wgsl);
        assert!([wgsl_size, wgsl_size.next_multiple_of(16)].contains(&size_of::<$rust>()), $wgsl);
    };
}
pub(crate) use assert_layout;

pub(crate) fn layout(shader: &Shader, name: &str) -> (Vec<(String, usize)>, usize) {
    let (module, _) = shader.analyze().unwrap();
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    let Some((_, naga::Type { inner: naga::TypeInner::Struct { members, span }, .. })) = found else {
        panic!("{} has no struct {name}", shader.name);
    };
    (members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize)).collect(), *span as usize)
}

pub(crate) fn constant(shader: &Shader, name: &str) -> f64 {
    let (_, rest) = shader.source.split_once(&format!("const {name} = ")).unwrap();
    rest.split(['u', ';']).next().unwrap().parse().unwrap()
}

#[test]
fn shaders_read_tables_at_the_width_they_are_written() {
    assert_eq!(constant(shaders::HEAT, "TABLE_WIDTH"), f64::from(TABLE_WIDTH));
}

#[test]
fn every_entry_point_translates_for_every_back_end() {
    for shader in shaders::ALL {
        let (module, info) = shader.analyze().unwrap_or_else(|message| panic!("{message}"));
        let constants = module.overrides.iter().map(|(_, constant)| (constant.name.clone().unwrap(), 1.0)).collect();
        for entry in &module.entry_points {
            let (module, info) =
                process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants).unwrap();
            let context = format!("{}::{}", shader.name, entry.name);

            assert!(!spv::write_vec(&module, &info, &Default::default(), None).expect(&context).is_empty());

            let options = msl::Options { lang_version: (2, 1), ..Default::default() };
            let (_, translated) = msl::write_string(&module, &info, &options, &Default::default()).expect(&context);
            assert!(translated.entry_point_names.iter().all(Result::is_ok), "{context}");

            let mut text = String::new();
            let translated =
                hlsl::Writer::new(&mut text, &Default::default(), &Default::default()).write(&module, &info, None);
            assert!(translated.expect(&context).entry_point_names.iter().all(Result::is_ok), "{context}");

            let pipeline =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let options = glsl::Options::default();
            let writer = glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default());
            writer.and_then(|mut writer| writer.write()).expect(&context);
        }
    }
}
