//! `emberwood selftest`.

use std::time::Duration;

use emberwood::{Check, Error, Result, Timing};
use serde_json::{Value, json};

use super::{args::SelftestArgs, console::print, failure::Failure, jobs::open_renderer};

/// It prints as it goes, and prints all that it found even if it then fails.
pub(super) fn run(args: &SelftestArgs) -> Result<(), Failure> {
    let say = |text: String| if args.json { Ok(()) } else { print(&text) };
    let mut renderer = open_renderer(args.adapter.as_deref())?;
    let (adapter, tuning) = (renderer.adapter().clone(), renderer.tuning());
    say(format!("{adapter}, {}, with the {tuning} tuning", adapter.driver))?;

    let checks = renderer.self_test()?;
    checks.iter().try_for_each(|check| say(check_line(check)))?;
    let failures = checks.iter().filter(|check| !check.has_passed()).count();

    let mut timings = Vec::new();
    if args.bench {
        say(format!("\n{:<28}{:>11}{:>11}{:>11}{:>11}", "ms a frame", "on device", "drawn", "downloaded", "baked"))?;
        for timing in renderer.benchmark() {
            let timing = timing?;
            say(timing_line(&timing))?;
            timings.push(timing_json(&timing));
        }
    }
    if args.json {
        let checks: Value = checks.iter().map(check_json).collect();
        let adapter = super::adapter_json(&adapter);
        let result = json!({ "adapter": adapter, "tuning": tuning, "passed": failures == 0, "checks": checks, "timings": timings });
        print(&result.to_string())?;
    }
    match failures {
        0 => Ok(()),
        _ => Err(Error::Gpu(format!("{adapter} drew {failures} of the {} test pictures wrongly", checks.len())).into()),
    }
}

fn check_line(check: &Check) -> String {
    format!(
        "{:<7}{:<28}differs by {:.2} on average and {} at most, of 255{}",
        if check.has_passed() { "ok" } else { "WRONG" },
        check.name,
        check.mean_difference,
        check.worst_difference,
        if check.is_repeatable { "" } else { "; and from one run to the next" },
    )
}

fn check_json(check: &Check) -> Value {
    json!({
        "name": check.name,
        "passed": check.has_passed(),
        "mean_difference": check.mean_difference,
        "worst_difference": check.worst_difference,
        "repeatable": check.is_repeatable,
    })
}

fn milliseconds(time: Duration) -> f64 {
    1000.0 * time.as_secs_f64()
}

fn timing_line(timing: &Timing) -> String {
    let times = [timing.on_device, Some(timing.drawn), Some(timing.downloaded), Some(timing.baked)];
    let cells = times.map(|time| time.map_or(format!("{:>11}", "-"), |time| format!("{:>11.2}", milliseconds(time))));
    format!("{:<28}{}", timing.name, cells.concat())
}

fn timing_json(timing: &Timing) -> Value {
    json!({
        "name": timing.name,
        "on_device_ms": timing.on_device.map(milliseconds),
        "drawn_ms": milliseconds(timing.drawn),
        "downloaded_ms": milliseconds(timing.downloaded),
        "baked_ms": milliseconds(timing.baked),
    })
}
