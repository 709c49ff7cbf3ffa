//! The scenes built into the program.

/// A built-in scene to start from.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    name: &'static str,
    pub(super) text: &'static str,
}

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../../assets/presets/", $name, ".toml")) }),*]
    };
}

impl Preset {
    /// Every preset.
    pub fn all() -> &'static [Self] {
        presets![
            "caldera",
            "emberwood",
            "lava",
            "lava-loop",
            "decal",
            "slam",
            "fissure",
            "title",
            "ice",
            "mud",
            "metal",
            "pixel",
            "prop",
            "logo",
            "dungeon",
            "classic",
            "fractal",
            "turntable",
            "oak",
            "birch",
            "pine",
            "dead-tree",
            "bush",
            "fern",
            "sphereflake",
            "sponge",
            "forest",
            "wildfire",
            "plan"
        ]
    }

    /// The name that [`Scene::preset`](crate::Scene::preset) and the command take.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it shows, in one line.
    pub fn description(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::all().iter().copied().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()))
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        Self::all().iter().map(Self::name)
    }
}
