//! Sheets, animations and video, as other programs read them.

use std::process::Command;

use image::{AnimationDecoder, GenericImageView, RgbaImage};
use serde_json::Value;

use crate::{
    shell::{Shell, stderr},
    support::{difference, premultiplied},
};

fn frame(shell: &Shell, index: usize) -> RgbaImage {
    image::open(shell.path(&format!("frames/frame_{index:04}.png"))).unwrap().into_rgba8()
}

fn sidecar(shell: &Shell, name: &str) -> Value {
    serde_json::from_slice(&shell.read(name)).unwrap()
}

fn tool(shell: &Shell, line: &str) -> Vec<u8> {
    let words: Vec<&str> = line.split(' ').collect();
    let output = Command::new(words[0])
        .args(["-v", "error"])
        .args(&words[1..])
        .current_dir(shell.path("."))
        .output()
        .expect("ffmpeg is installed");
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {}", stderr(&output));
    output.stdout
}

#[test]
fn each_cell_is_its_frame_with_its_edges_repeated() {
    let shell = Shell::new();
    shell.ok("render classic --size 30x20 --frames 7 -o frames -o s.png --sheet pixi --set output.max_sheet_size=80 --set output.power_of_two=true");
    let first = sidecar(&shell, "s.json");
    assert_eq!(first["meta"]["related_multi_packs"], serde_json::json!(["s_1.json", "s_2.json", "s_3.json"]));
    for (index, name) in first["animations"]["s"].as_array().unwrap().iter().enumerate() {
        let json = if index < 2 { first.clone() } else { sidecar(&shell, &format!("s_{}.json", index / 2)) };
        let page = image::open(shell.path(json["meta"]["image"].as_str().unwrap())).unwrap().into_rgba8();
        assert!(page.width().is_power_of_two() && page.height().is_power_of_two());
        let [x, y] =
            ["x", "y"].map(|key| json["frames"][name.as_str().unwrap()]["frame"][key].as_u64().unwrap() as u32);
        let frame = frame(&shell, index);
        let padded =
            RgbaImage::from_fn(34, 24, |x, y| frame[(x.saturating_sub(2).min(29), y.saturating_sub(2).min(19))]);
        assert_eq!(page.view(x - 2, y - 2, 34, 24).to_image(), padded);
    }
}

#[test]
fn a_grid_divides_evenly_and_says_when_cells_are_unused() {
    let shell = Shell::new();
    shell.ok("render classic --size 20 --frames 10 -o frames -o g.png --sheet GRID");
    let page = image::open(shell.path("g.png")).unwrap().into_rgba8();
    assert_eq!((page.dimensions(), page.view(40, 20, 20, 20).to_image()), ((100, 40), frame(&shell, 7)));
    shell.ok("render g.png -o again.png");
    assert_eq!(shell.read("g.png"), shell.read("again.png"));
    assert!(
        stderr(&shell.run("render classic --size 20 --frames 10 --sheet grid --set output.columns=4"))
            .contains("unused cells (2)")
    );
}

#[test]
fn sidecars_tag_clips_record_the_energy_and_keep_names_as_text() {
    let shell = Shell::new();
    let job = "render lava-loop --size 16 --frames 9 --set lava.intro_frames=2 --set lava.outro_frames=3 --maps color,emissive";
    let energy = shell.json(&format!("{job} --sheet aseprite -o a.png --json"))["emissive_energy"].clone();
    let meta = sidecar(&shell, "a_emissive.json")["meta"].clone();
    assert_eq!(meta["emissive_energy"], energy);
    assert_eq!(meta["frameTags"][1], serde_json::json!({ "name": "loop", "from": 2, "to": 5, "direction": "forward" }));
    assert_eq!(shell.json(&format!("{job} --set output.clip=outro -o end --json"))["frames_written"], 3);
    if cfg!(unix) {
        shell.ok(r#"render classic --size 8 --frames 2 --sheet godot -o a"]\b.png"#);
        let resource = String::from_utf8(shell.read(r#"a"]\b.tres"#)).unwrap();
        assert!(resource.contains(r#"path="a\"]\\b.png""#) && resource.contains(r#""name": &"a\"]\\b""#), "{resource}");
    }
}

#[test]
fn a_gif_lasts_as_long_as_asked_and_its_ground_stays_still() {
    let shell = Shell::new();
    for fps in [24, 30, 50, 60] {
        shell.ok(&format!("render lava --size 48 --duration 1 --fps {fps} -o a.gif --quiet"));
        let decoder = gif::DecodeOptions::new().read_info(std::io::Cursor::new(shell.read("a.gif"))).unwrap();
        let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
        let delays: Vec<_> = frames.iter().map(|frame| 10 * u32::from(frame.delay)).collect();
        assert!(delays.iter().sum::<u32>() == 1000 && delays.iter().all(|&delay| delay >= 20), "{fps}: {delays:?}");
        assert_eq!(frames[0].buffer[..48], frames[1].buffer[..48]);
    }
}

#[test]
fn outputs_that_cannot_work_are_refused_before_drawing() {
    let shell = Shell::new();
    for (line, cause) in [
        ("classic --size 101x50 -o a.mp4", "--size 102x50"),
        ("decal -o a.mp4", "transparency"),
        ("classic -o a.webm", "ffmpeg"),
        ("classic --sheet pixi -o a.gif", "output.sheet"),
        ("classic --set output.quality=5 -o a.gif", "output.quality"),
        ("classic --set output.columns=3", "output.columns"),
        ("classic --sheet grid --set output.columns=999", "max_sheet_size"),
        ("classic --maps normal", "classic style"),
        ("lava-loop --set lava.intro_frames=60", "none for the loop"),
        ("lava-loop --set output.clip=intro", "no frames"),
    ] {
        let output = shell.command(&format!("render {line}")).env("PATH", "").output().unwrap();
        assert!(output.status.code() == Some(2) && stderr(&output).contains(cause), "{line}: {}", stderr(&output));
    }
    assert!(shell.list(".").is_empty());
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn ffmpeg_decodes_each_format_with_its_alpha() {
    let shell = Shell::new();
    // The frames cool and fade, so any that kept old pixels would show.
    shell.ok("render classic --size 64 --frames 10 --fps 25 --background transparent --set lava.phases=1,0,0,1 -o frames -o a.gif -o a.apng -o a.webm -o a.mov -o a.webp");
    let expected = premultiplied(&(0..10).flat_map(|index| frame(&shell, index).into_raw()).collect::<Vec<_>>());
    for (input, tolerance) in [("-i a.apng", 0.0), ("-i a.mov", 0.5), ("-c:v libvpx-vp9 -i a.webm", 3.0)] {
        let decoded = tool(&shell, &format!("ffmpeg {input} -f rawvideo -pix_fmt rgba -"));
        let gap = difference(&premultiplied(&decoded), &expected);
        assert!(gap.mean <= tolerance, "{input}: {gap:?}");
        assert!(
            decoded[decoded.len() - 4 * 64 * 64..].chunks(4).all(|pixel| pixel[3] < 16),
            "{input} keeps old pixels"
        );
    }
    // A GIF's alpha is dithered, so it can match only on average; the color of what shows must match.
    let gif = tool(&shell, "ffmpeg -i a.gif -f rawvideo -pix_fmt rgba -");
    for (index, decoded) in gif.chunks(4 * 64 * 64).enumerate() {
        let expected = frame(&shell, index);
        let cover = |pixels: &[u8]| pixels.chunks(4).map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>() / 4096.0;
        // Three standard deviations of a coin toss at each of some 1,500 soft pixels.
        assert!((cover(decoded) - cover(&expected)).abs() < 0.015, "frame {index}");
        let shown = decoded.chunks(4).zip(expected.chunks(4)).filter(|(pixel, _)| pixel[3] > 0);
        assert!(shown.into_iter().all(|(a, b)| b[3] > 0 && difference(&a[..3], &b[..3]).max < 16), "frame {index}");
    }
    assert_eq!(gif.len(), expected.len());
    // Many builds of ffmpeg cannot read animated WebP.
    let webp = image::codecs::webp::WebPDecoder::new(std::io::Cursor::new(shell.read("a.webp")))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert_eq!(webp.len(), 10);
    for (index, decoded) in webp.iter().enumerate() {
        // It is lossy, but each frame must be nearer to its own original than to any other.
        let gap = |other| difference(&premultiplied(decoded.buffer()), &premultiplied(&frame(&shell, other))).mean;
        assert!((0..10).all(|other| gap(index) <= gap(other)), "frame {index}");
    }
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn an_mp4_is_tagged_and_keeps_its_colors_whatever_its_name() {
    let shell = Shell::new();
    shell.ok("render classic --size 32 --range 0 --set lava.ground=#ff5a0a --output=-http:$x;%d'.mp4");
    std::fs::rename(shell.path("-http:$x;%d'.mp4"), shell.path("a.mp4")).unwrap();
    let tags = tool(
        &shell,
        "ffprobe -show_entries stream=color_space,color_primaries,color_transfer,color_range -of csv a.mp4",
    );
    assert_eq!(String::from_utf8(tags).unwrap().trim(), "stream,tv,bt709,bt709,bt709");
    assert!(difference(&tool(&shell, "ffmpeg -i a.mp4 -f rawvideo -pix_fmt rgb24 -")[..3], &[255, 90, 10]).max <= 3);
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn an_exr_is_unclamped_and_the_emissive_map_never_clips() {
    let shell = Shell::new();
    let job = "render lava --size 64 --range 70 --set lava.emission=4 --maps color,emissive -o a.exr --json";
    let energy = shell.json(job)["emissive_energy"].as_f64().unwrap() as f32;
    assert_eq!(shell.json(&format!("{job} --resume"))["frames_kept"], 1);
    shell.ok("render fractal --size 64 --range 0 --set post.exposure=3 -o plant.exr");
    for (name, most) in [("a.exr", f32::INFINITY), ("plant.exr", f32::INFINITY), ("a_emissive.exr", energy * 1.001)] {
        let values: Vec<f32> =
            bytemuck::pod_collect_to_vec(&tool(&shell, &format!("ffmpeg -i {name} -f rawvideo -pix_fmt gbrapf32le -")));
        assert!(
            values.iter().all(|value| (0.0..most).contains(value)) && values.iter().any(|&value| value > 2.0),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn a_full_disk_leaves_no_partial_stream() {
    let shell = Shell::new();
    for output in ["a.gif", "a.apng", "a.mov", "a.png --sheet pixi"] {
        let limited = format!(r#"trap '' XFSZ; ulimit -f 16; exec "$0" render classic -o job/{output}"#);
        let mut command = Command::new("sh");
        let ran = command
            .args(["-c", &limited, crate::shell::PROGRAM])
            .env("MESA_SHADER_CACHE_DISABLE", "true")
            .current_dir(shell.path("."))
            .output()
            .unwrap();
        assert!(ran.status.code() == Some(1) && stderr(&ran).contains("cannot write"), "{output}: {}", stderr(&ran));
        assert!(shell.list("job").is_empty(), "{output}");
    }
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn a_slow_fade_leaves_no_trace_in_a_webp() {
    let shell = Shell::new();
    for background in ["black", "transparent"] {
        shell.ok(&format!(
            "render classic --size 64 --frames 150 --set lava.phases=0,0,0,1 --background {background} -o a.webp -o a"
        ));
        let decoder = image::codecs::webp::WebPDecoder::new(std::io::Cursor::new(shell.read("a.webp"))).unwrap();
        let frames = decoder.into_frames().collect_frames().unwrap();
        let seconds: f64 = frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum();
        let last = image::open(shell.path("a/frame_0149.png")).unwrap().into_rgba8();
        let gap = difference(&premultiplied(frames[frames.len() - 1].buffer()), &premultiplied(&last));
        assert!(gap.max <= 4 && (seconds - 5.0).abs() < 0.02, "{background}: {gap:?}, {seconds} s");
    }
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn an_animation_plays_as_often_as_it_is_told() {
    let shell = Shell::new();
    // A GIF counts the plays after its first, and has no count at all to play once.
    for (plays, gif_count) in [(0, Some([0, 0])), (1, None), (3, Some([2, 0]))] {
        shell.ok(&format!("render classic --frames 3 --set output.plays={plays} -o a.gif -o a.apng -o a.webp"));
        let after = |name: &str, mark: &[u8], skipped: usize| {
            let bytes = shell.read(name);
            let at = bytes.windows(mark.len()).position(|window| window == mark)? + mark.len() + skipped;
            Some([bytes[at], bytes[at + 1]])
        };
        assert_eq!(after("a.gif", b"NETSCAPE2.0", 2), gif_count);
        assert_eq!(after("a.apng", b"acTL", 6), Some([0, plays]));
        assert_eq!(after("a.webp", b"ANIM", 8), Some([plays, 0]));
    }
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn a_maps_animation_replaces_our_own_and_spares_anothers() {
    let plain = ["gif", "mp4", "webm", "mov", "webp"].map(|extension| (extension, ""));
    let others = [("gif", "--set output.plays=1"), ("webp", "--range 0")];
    for (extension, keys) in plain.into_iter().chain(others) {
        let (shell, name) = (Shell::new(), format!("a_heat.{extension}"));
        let line = format!("render classic --size 32 --frames 2 --maps color,heat -o a.{extension} {keys}");
        (0..2).for_each(|_| _ = shell.ok(&line));
        tool(&shell, &format!("ffmpeg -y -f lavfi -i testsrc=size=32x32:duration=0.2 {name}"));
        let theirs = shell.read(&name);
        assert_eq!((shell.run(&line).status.code(), shell.read(&name)), (Some(2), theirs), "{line}");
    }
}

#[test]
#[ignore = "needs ffmpeg; scripts/test runs it"]
fn a_webp_clip_replaces_its_own_cutout_and_spares_a_still() {
    let (shell, line) = (Shell::new(), "render decal --size 32 --frames 3 --maps color,albedo -o a.webp");
    (0..2).for_each(|_| _ = shell.ok(line));
    image::RgbImage::new(8, 8).save(shell.path("a_albedo.webp")).unwrap();
    let theirs = shell.read("a_albedo.webp");
    assert_eq!((shell.run(line).status.code(), shell.read("a_albedo.webp")), (Some(2), theirs));
}
