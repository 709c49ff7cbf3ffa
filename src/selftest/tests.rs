use image::{RgbaImage, imageops};

use super::checks::{CASES, CELL, Check, EVERY_LAYER, thumbnail};
use crate::{gpu::Tuning, render::Renderer, shaders};

#[test]
fn both_tunings_pass_and_between_them_run_every_entry_point() {
    let mut renderer = Renderer::new().unwrap();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        let mut reference = RgbaImage::new(CELL.x * EVERY_LAYER.len() as u32, CELL.y * CASES.len() as u32);
        for (row, case) in (0..).zip(CASES) {
            for (column, frame) in (0..).zip(renderer.draw_case(case).unwrap()) {
                imageops::replace(
                    &mut reference,
                    &thumbnail(&frame),
                    column * i64::from(CELL.x),
                    row * i64::from(CELL.y),
                );
            }
        }
        // The binary holds the old one until it is built again.
        return reference.save(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/selftest.png")).unwrap();
    }
    let has_wide_atomics = renderer.gpu.has_wide_atomics;
    for settings in [(Tuning::SOFTWARE, false), (Tuning::HARDWARE, has_wide_atomics)] {
        (renderer.gpu.tuning, renderer.gpu.has_wide_atomics) = settings;
        for check in renderer.self_test().unwrap() {
            assert!(check.has_passed() && check.mean_difference < 0.3, "{settings:?}: {check:?}");
        }
    }
    let used: Vec<_> = renderer.gpu.entries_used().collect();
    let unused: Vec<_> =
        shaders::ALL.iter().map(|program| program.entry).filter(|entry| !used.contains(entry)).collect();
    assert_eq!(unused, if has_wide_atomics { &[][..] } else { &["write_splats"] });
}

#[test]
fn a_tint_a_black_block_or_a_flicker_fails() {
    let gray = RgbaImage::from_pixel(CELL.x, CELL.y, [90, 90, 90, 255].into());
    let passes = |found: &RgbaImage, is_repeatable| {
        Check::comparing("", [[found.clone(), gray.clone()]].into_iter(), is_repeatable).has_passed()
    };
    let mut blotted = gray.clone();
    blotted.put_pixel(7, 7, [0, 0, 0, 255].into());
    assert!(passes(&gray, true) && !passes(&gray, false) && !passes(&blotted, true));
    assert!(!passes(&RgbaImage::from_pixel(CELL.x, CELL.y, [95, 90, 90, 255].into()), true));
}
