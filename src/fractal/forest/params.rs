//! The `[forest]` table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Many plants, over hills.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ForestParams {
    /// How many plants stand round the origin. 0 is the one plant alone.
    #[schemars(range(min = 0, max = 1_000_000))]
    #[schemars(extend("x-main" = true))]
    pub(crate) count: u32,
    /// The presets whose plants they are, and how common each is. `own` is this scene's plant, as are all if it is empty.
    #[schemars(extend("additionalProperties" = { "type": "number", "minimum": 0.001, "maximum": 1000 }))]
    #[schemars(extend("x-main" = true))]
    pub(crate) species: BTreeMap<String, f64>,
    /// From one plant to the next, in world units.
    #[schemars(range(min = 0.2, max = 20.0))]
    pub(crate) spacing: f64,
    /// The range of the plants' sizes.
    #[schemars(length(min = 1, max = 2), inner(range(min = 0.1, max = 1.9)))]
    pub(crate) size: Vec<f64>,
    /// About how much of the ground is left open. A species under half the height of the tallest grows there as scrub.
    #[schemars(range(min = 0.0, max = 0.8))]
    pub(crate) glades: f64,
    /// How thickly stones, fallen trunks, ferns, grass and saplings are strewn round the origin.
    #[schemars(range(min = 0.0, max = 2.0))]
    pub(crate) undergrowth: f64,
    /// The height of the nearer hills, in world units. Those beyond are higher.
    #[schemars(range(min = 0.0, max = 60.0))]
    pub(crate) hills: f64,
}

impl Default for ForestParams {
    fn default() -> Self {
        Self {
            count: 0,
            species: BTreeMap::new(),
            spacing: 2.4,
            size: vec![0.7, 1.2],
            glades: 0.25,
            undergrowth: 0.0,
            hills: 12.0,
        }
    }
}
