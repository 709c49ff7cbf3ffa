//! The shaders, each assembled from its own file and the ones that it imports.

use wgpu::naga;

pub(crate) struct Shader {
    pub(crate) name: &'static str,
    pub(crate) source: &'static str,
}

macro_rules! shaders {
    ($($(#[$only:meta])? $constant:ident = $name:literal + [$($import:literal),*];)*) => {
        $($(#[$only])? pub(crate) const $constant: &Shader = &Shader {
            name: $name,
            source: concat!(
                include_str!(concat!("../../shaders/", $name, ".wgsl"))
                $(, include_str!(concat!("../../shaders/", $import, ".wgsl")))*
            ),
        };)*
        #[cfg(test)]
        pub(crate) const ALL: &[&Shader] = &[$($(#[$only])? $constant),*];
    };
}

shaders! {
    HEAT = "lava/heat" + ["lava/tiles", "lava/view", "lava/ramp", "backdrop", "table"];
    GROUND = "lava/ground" + ["lava/tiles", "lava/view", "lava/rock", "lava/pattern", "noise", "table"];
    SURFACE = "lava/surface" + [
        "lava/maps", "lava/view", "lava/ramp", "lava/rock", "lava/melt", "lava/pattern", "backdrop", "noise", "post", "screen"
    ];
    CULL = "fractal/cull" + ["fractal/plant", "fractal/lens", "noise"];
    SPLAT = "fractal/splat" + [
        "fractal/plant", "fractal/lens", "fractal/surfaces", "fractal/daylight", "fractal/sample", "fractal/fire",
        "lava/ramp", "noise"
    ];
    DRAW = "fractal/draw" + [
        "fractal/plant", "fractal/lens", "fractal/surfaces", "fractal/daylight", "fractal/sample", "fractal/fire",
        "lava/ramp", "noise"
    ];
    SHADOW = "fractal/shadow" + ["fractal/plant", "fractal/lens", "fractal/daylight", "fractal/sample", "noise", "screen"];
    COMPOSE = "fractal/compose" + [
        "fractal/plant", "fractal/lens", "fractal/daylight", "fractal/sample", "fractal/scenery",
        "fractal/fire", "fractal/flames", "fractal/wasteland", "lava/ramp", "backdrop", "noise", "post", "screen"
    ];
    FLOOR = "plan/floor" + ["plan/sheet", "backdrop", "noise", "screen", "table"];
    MARKS = "plan/marks" + ["plan/sheet", "noise", "table"];
    #[cfg(feature = "preview")]
    PRESENT = "present" + ["screen"];
    RESOLVE = "resolve" + ["screen"];
    BLOOM = "bloom" + ["screen"];
}

impl Shader {
    /// The error is a compiler's message.
    pub(crate) fn analyze(&self) -> Result<(naga::Module, naga::valid::ModuleInfo), String> {
        let module = naga::front::wgsl::parse_str(self.source)
            .map_err(|error| error.emit_to_string_with_path(self.source, self.name))?;
        let mut validator = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::default() | naga::valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32,
        );
        let info =
            validator.validate(&module).map_err(|error| error.emit_to_string_with_path(self.source, self.name))?;
        Ok((module, info))
    }
}
