//! How work is cut up for each class of adapter. Both tunings draw the same pictures, to within rounding.

use crate::error::{Error, Result};

const VARIABLE: &str = "EMBERWOOD_TUNING";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tuning {
    pub(crate) name: &'static str,
    /// Recordings that may be on the device at once.
    pub(crate) flights: usize,
    /// The most pixels or samples along a side of a section.
    pub(crate) section_side: u32,
    /// The CPU stops binning at boxes this wide, and the device narrows their lists to each tile's.
    pub(crate) binned_side: u32,
    /// Pixels of lava that one invocation lights: 1, 2, 4 or 8.
    pub(crate) lava_pixels_each: u32,
    /// Samples of the world that one invocation shades, if a pixel has no more; and pixels that it composes.
    pub(crate) world_samples_each: u32,
    /// The most workgroups that cull one level of a plant.
    pub(crate) cull_workgroups: u32,
    /// They share out the subtrees that it bears.
    pub(crate) invocations_per_twig: u32,
    /// The most vertices that one submit draws of one list, which keeps it clear of the Windows watchdog.
    pub(crate) vertices_per_submit: u32,
    /// The most parts in all the lists of a view. They fit the 128 MiB that any adapter can bind.
    pub(crate) most_entries: u32,
}

impl Tuning {
    /// A few wide cores, for which starting an invocation is dear: long invocations, and binning on the CPU.
    pub(crate) const SOFTWARE: Self = Self {
        name: "software",
        flights: 2,
        section_side: 2048,
        binned_side: 8,
        lava_pixels_each: 8,
        world_samples_each: 64,
        cull_workgroups: 1,
        invocations_per_twig: 1,
        vertices_per_submit: 8 << 20,
        most_entries: (1 << 21) - 1,
    };

    /// Thousands of lanes that must be kept busy: short invocations in wide dispatches.
    pub(crate) const HARDWARE: Self = Self {
        name: "hardware",
        flights: 3,
        section_side: 4096,
        binned_side: 32,
        lava_pixels_each: 1,
        world_samples_each: 1,
        cull_workgroups: 128,
        invocations_per_twig: 8,
        vertices_per_submit: 8 << 20,
        most_entries: (1 << 21) - 1,
    };

    pub(super) fn pick(is_software: bool) -> Result<Self> {
        let Some(forced) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(if is_software { Self::SOFTWARE } else { Self::HARDWARE });
        };
        [Self::HARDWARE, Self::SOFTWARE].into_iter().find(|tuning| forced.eq_ignore_ascii_case(tuning.name)).ok_or_else(
            || Error::Input(format!("{VARIABLE} cannot be `{}`; allowed: hardware, software", forced.display())),
        )
    }
}
