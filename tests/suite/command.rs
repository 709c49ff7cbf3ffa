//! Each command, used as the manual says.

use crate::shell::{Shell, stderr};

#[test]
fn render_writes_frames_and_one_line() {
    let shell = Shell::new();
    let line = shell.ok("render classic --duration 0.1");
    assert!(line.starts_with("Wrote 3 frames at 100x100") && line.lines().count() == 1, "{line}");
    assert_eq!(shell.list("out/classic"), ["frame_0000.png", "frame_0001.png", "frame_0002.png"]);
    assert_eq!(shell.ok("render classic --frames 3 --quiet"), "");
}

#[test]
fn maps_ranges_and_outputs_combine() {
    let shell = Shell::new();
    let result = shell.json("render classic --range 1,10-14x4 --maps color,HEAT -o a -o b/{map}.%02d.png --json");
    assert_eq!(result["frames_written"], 3);
    assert_eq!(
        shell.list("a"),
        ["frame_0001.png", "frame_0010.png", "frame_0014.png", "heat_0001.png", "heat_0010.png", "heat_0014.png"]
    );
    assert_eq!(shell.read("a/heat_0014.png"), shell.read("b/heat.14.png"));
    assert_eq!(image::open(shell.path("a/heat_0014.png")).unwrap().color(), image::ColorType::L16);
}

#[test]
fn files_are_the_same_alone_and_on_any_thread_count() {
    let shell = Shell::new();
    shell.ok("render lava --size 64x36 --frames 5 -o run --threads 3");
    shell.ok("render lava --size 64x36 --frames 5 -o alone.png --range 3 --threads 1");
    assert_eq!(shell.read("run/frame_0003.png"), shell.read("alone.png"));
}

#[test]
fn a_png_bakes_again_and_names_no_absolute_path() {
    let shell = Shell::new();
    image::RgbImage::from_pixel(4, 4, [9, 99, 199].into()).save(shell.path("floor.png")).unwrap();
    let ground = format!("lava.ground={}", shell.path("floor.png").display());
    assert!(
        shell
            .command("render classic --seed 9 --range 7 -o a/first.png --set")
            .arg(ground)
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(String::from_utf8_lossy(&shell.read("a/first.png")).contains("floor.png"));
    assert!(!String::from_utf8_lossy(&shell.read("a/first.png")).contains("mber wood"));
    shell.ok("render a/first.png --range 7 -o a/second.png");
    assert_eq!(shell.read("a/first.png"), shell.read("a/second.png"));
}

#[test]
fn new_writes_a_scene_that_renders_like_its_source_and_never_overwrites() {
    let shell = Shell::new();
    shell.ok("new classic --seed 5 -o mine.toml");
    assert_eq!(shell.read("mine.toml"), shell.ok("new classic --seed 5").as_bytes());
    assert_eq!(shell.run("new lava -o mine.toml").status.code(), Some(2));
    shell.ok("render mine.toml --range 20");
    shell.ok("render classic --seed 5 --range 20");
    assert_eq!(shell.read("out/mine/frame_0020.png"), shell.read("out/classic/frame_0020.png"));
}

#[test]
fn export_graph_writes_the_chosen_frames() {
    let shell = Shell::new();
    shell.ok("export graph classic --size 1080p --set lava.cells=400 --range 0,30 -o data/graph.json");
    let graph: serde_json::Value = serde_json::from_slice(&shell.read("data/graph.json")).unwrap();
    assert_eq!(graph["extent"], serde_json::json!([16.0 / 9.0, 1.0]));
    assert!((4000..=5000).contains(&graph["segments"].as_array().unwrap().len()));
    assert_eq!((&graph["frames"][1]["index"], &graph["frames"][1]["time"]), (&30.into(), &1.0.into()));
}

#[test]
fn the_summary_says_how_a_loop_closes() {
    let shell = Shell::new();
    let job = "render fractal --size 16 --set fractal.depth=2 --range 0";
    assert!(shell.ok(&format!("{job} --loop")).contains("sway"));
    assert_eq!(shell.json(&format!("{job} --loop --duration 18 --json"))["loop_motion"], "turns");
    assert_eq!(shell.json(&format!("{job} --loop --set fractal.loop_motion=turns --json"))["loop_motion"], "turns");
    assert!(shell.json(&format!("{job} --json"))["loop_motion"].is_null());
}

#[test]
fn listings_name_what_the_other_commands_accept() {
    let shell = Shell::new();
    for preset in shell.json("presets --json").as_array().unwrap() {
        shell.ok(&format!("new {}", preset["name"].as_str().unwrap()));
    }
    for adapter in shell.json("adapters --json").as_array().unwrap() {
        let result =
            shell.json(&format!("render classic --frames 1 --json --adapter {}", adapter["backend"].as_str().unwrap()));
        assert_eq!(result["adapter"]["backend"], adapter["backend"]);
    }
    assert_eq!(shell.json("schema")["properties"]["lava"]["properties"]["cells"]["maximum"], 100_000);
    assert!(shell.ok("completions bash").contains("--resume"));
}

#[test]
fn with_no_adapter_the_message_says_what_to_install() {
    let shell = Shell::new();
    let output = shell.command("render classic").env("WGPU_BACKEND", "noop").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains(if cfg!(target_os = "linux") {
        "apt install mesa-vulkan-drivers"
    } else {
        "driver"
    }));
    assert!(shell.list(".").is_empty());
}

#[test]
fn selftest_passes_with_either_tuning_and_writes_nothing() {
    let shell = Shell::new();
    let run = |tuning| shell.command("selftest --json").env("EMBERWOOD_TUNING", tuning).output().unwrap();
    for tuning in ["software", "hardware"] {
        let output = run(tuning);
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.success() && result["passed"] == true && result["tuning"] == tuning, "{result}");
        assert!(result["checks"].as_array().unwrap().len() >= 8);
    }
    let refused = run("fast");
    assert_eq!(refused.status.code(), Some(2));
    assert!(stderr(&refused).contains("EMBERWOOD_TUNING cannot be `fast`; allowed: hardware, software"));
    assert!(shell.list(".").is_empty());
}

#[test]
fn json_has_the_adapters_totals() {
    let gpu = &Shell::new().json("render classic --frames 7 --threads 2 --json")["gpu"];
    assert_eq!((gpu["submits"].as_u64(), gpu["stalls"].as_u64()), (Some(7), Some(1)));
    assert!(gpu["allocations"].as_u64() > Some(0) && gpu["uploaded_bytes"].as_u64() > Some(0), "{gpu}");
    assert!(gpu["pass_seconds"].is_object(), "{gpu}");
}
