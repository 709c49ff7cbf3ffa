//! No output costs the user a file.

use crate::shell::{Shell, stderr};

const SMALL: &str = "classic --size 16 --frames 4 --quiet";

fn assert_refused(shell: &Shell, line: &str, cause: &str) {
    let output = shell.run(line);
    assert_eq!(output.status.code(), Some(2), "{line}: {}", stderr(&output));
    assert!(stderr(&output).contains(cause), "{line}: {}", stderr(&output));
}

/// With zlib's usual settings, as editors save one.
fn picture() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 30, 30);
    encoder.set_compression(png::Compression::Balanced);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&[0; 900])).unwrap();
    bytes
}

#[test]
fn a_file_that_was_not_named_is_replaced_only_if_it_is_ours_or_by_force() {
    let sheet = |kind: &str| format!("render {SMALL} --sheet {kind} --set output.max_sheet_size=20 -o a.png");
    for (line, named) in [
        (sheet("grid"), "a.png"),
        (sheet("pixi"), "a.png"),
        (sheet("aseprite"), "a.png"),
        (sheet("godot"), "a.png"),
        (format!("render {SMALL} -o ."), ""),
        (format!("render {SMALL} --range 0 --maps heat -o a.png -o a.exr -o a.gif -o a.apng"), ""),
        ("export plan plan -q -o a.tmj".into(), "a.tmj"),
        ("export material classic --size 16 -q -o .".into(), ""),
        ("export material lava-loop --size 16 --samples 1 -q -o .".into(), ""),
        ("export gltf fractal --set fractal.depth=2 --triangles 99 -q -o a.glb".into(), "a.glb"),
        ("export impostor fractal --set fractal.depth=1 --size 64 --views 2 -q -o .".into(), ""),
        ("render lava --size 8 --frames 4 --maps color,motion --sheet grid -q -o a.ktx2".into(), "a.ktx2"),
    ] {
        let shell = Shell::new();
        (0..2).for_each(|_| _ = shell.ok(&line));
        let all = shell.list(".");
        // Godot's import settings become the user's, and are then passed over.
        let names: Vec<_> = all.iter().filter(|name| !name.ends_with(".import")).cloned().collect();
        assert!(names.len() > 1, "{line}");
        for name in names.iter().filter(|name| *name != named) {
            let theirs = match name.as_str() {
                // A material's pictures are known by this file, so one of them is what would be refused.
                "material.json" | "impostor.json" => continue,
                name if name.ends_with("png") => picture(),
                _ => br#"{ "name": "my Emberwood game", "version": 1 }"#.into(),
            };
            let ours = shell.read(name);
            shell.write(name, &theirs);
            assert_refused(&shell, &line, &format!("{name}: it exists, and Emberwood did not write it"));
            assert_eq!((shell.read(name), shell.list(".")), (theirs, all.clone()));
            shell.write(name, ours);
        }
        names.iter().for_each(|name| shell.write(name, "theirs"));
        shell.ok(&format!("{line} --force"));
        assert!(names.iter().all(|name| shell.read(name) != b"theirs"), "{line}");
    }
}

#[test]
fn a_resume_mends_a_ruined_frame_but_spares_another_programs() {
    let (shell, line) = (Shell::new(), format!("render {SMALL} -o . --resume"));
    shell.write("frame_0001.png", [0; 100]);
    shell.ok(&line);
    image::open(shell.path("frame_0001.png")).unwrap();
    shell.write("frame_0001.png", picture());
    assert_refused(&shell, &line, "--force");
}

#[test]
fn no_spelling_of_an_input_is_replaced_even_by_force() {
    let shell = Shell::new();
    std::fs::create_dir_all(shell.path("old/deep")).unwrap();
    let mut spellings =
        vec!["floor.png", "new/../floor.png", "old/a/b/../../../floor.png", "old/../new/./../floor.png"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("floor.png", shell.path("link.png")).unwrap();
        std::os::unix::fs::symlink("old/deep", shell.path("short")).unwrap();
        spellings.extend(["link.png", "new/../link.png", "short/../../floor.png", "new/../short/../../floor.png"]);
    }
    shell.write("floor.png", picture());
    shell.write("scene.json", "preset = 'plan'");
    let before = shell.list(".");
    for output in spellings {
        let line = format!("render {SMALL} --range 0 --set lava.ground=floor.png --force -o {output}");
        assert_refused(&shell, &line, "the scene reads that file");
    }
    assert_refused(&shell, "export plan scene.json --force -o new/../scene.json", "the scene reads that file");
    assert_refused(&shell, &format!("render {SMALL} -o a.gif -o new/../a.gif"), "two outputs");
    assert_eq!((shell.read("floor.png"), shell.list(".")), (picture(), before));
}

#[test]
fn a_dash_is_standard_output() {
    let shell = Shell::new();
    for threads in [1, 2] {
        let output = shell.run(&format!("render {SMALL} --range 1,3 --threads {threads} --json -o - -o frames"));
        assert_eq!(output.stdout, [1, 3].map(|index| shell.read(&format!("frames/frame_000{index}.png"))).concat());
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stderr).unwrap()["frames_written"], 2);
    }
    for (export, file) in
        [("graph classic", "a.json"), ("plan plan", "a.json"), ("gltf fractal --set fractal.depth=2", "a.glb")]
    {
        let bytes = &shell.json(&format!("export {export} --json -o {file}"))["bytes"];
        assert_eq!(*bytes, shell.read(file).len());
        assert_eq!(shell.run(&format!("export {export} -o -")).stdout, shell.read(file));
    }
    assert_eq!(shell.ok("new lava -o -"), shell.ok("new lava"));
    assert_refused(&shell, "export material classic -o -", "must be a folder");
    assert_refused(&shell, &format!("render {SMALL} --maps color,heat -o -"), "one map");
    assert_eq!(shell.list("."), ["a.glb", "a.json", "frames"]);
}

#[test]
fn long_and_odd_names_are_taken_as_they_are() {
    let (shell, long) = (Shell::new(), "é".repeat(125));
    shell.ok(&format!("render {SMALL} -o {long}.gif -o 50%done"));
    assert!(shell.command(&format!("render {SMALL} --sheet grid -o")).arg("take #1.png").status().unwrap().success());
    assert_eq!(shell.list("."), ["50%done", "take #1.json", "take #1.png", &format!("{long}.gif")]);
    assert_refused(&shell, &format!("render {SMALL} -o {long}{long}.gif"), "cannot write");
}

#[test]
fn pages_of_a_longer_sheet_are_pointed_out_and_kept() {
    let (shell, line) = (Shell::new(), "render classic --size 16 --sheet pixi --set output.max_sheet_size=20 -o a.png");
    shell.ok(&format!("{line} --frames 4"));
    shell.write("a_4.png", picture());
    let leftovers = &shell.json(&format!("{line} --frames 2 --quiet --json"))["leftovers"];
    assert_eq!(*leftovers, serde_json::json!(["a_2.png", "a_2.json", "a_3.png", "a_3.json"]));
    assert_eq!(shell.list(".").len(), 9);
}

#[test]
fn the_next_export_clears_a_killed_ones_draft() {
    let shell = Shell::new();
    let mut child = shell.command("export graph classic --frames 100000 -o a.json").spawn().unwrap();
    while shell.list(".").is_empty() {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(shell.list(".")[0].ends_with(".part"));
    shell.ok("export graph classic -o a.json");
    assert_eq!(shell.list("."), ["a.json"]);
}

#[cfg(unix)]
mod unix {
    use std::{
        fs,
        os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
        process::{Child, Command, Stdio},
        time::{Duration, Instant},
    };

    use super::{SMALL, assert_refused};
    use crate::shell::{Shell, stderr};

    const VIDEO: &str = "....ftyp";

    fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
        let started = Instant::now();
        while !condition() {
            assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Puts a shell script in ffmpeg's place. In it, `$out` is the file to write.
    fn with_ffmpeg(shell: &Shell, script: &str, line: &str) -> Command {
        let start =
            "#!/bin/sh\ncase $* in *-encoders) echo libx264; exit;; esac\nfor out; do :; done; out=${out#file:}";
        shell.write("script", format!("{start}\n{script}\n"));
        // Written by another process, since a file that this one has open for writing cannot be run.
        assert!(
            Command::new("install").args(["script", "ffmpeg"]).current_dir(shell.path(".")).status().unwrap().success()
        );
        let mut command = shell.command(line);
        command.env("PATH", format!("{}:{}", shell.path(".").display(), std::env::var("PATH").unwrap()));
        command
    }

    #[test]
    fn a_link_is_written_through_and_a_file_keeps_its_permissions() {
        for (line, name) in [
            (format!("render {SMALL} --range 0"), "a.png"),
            (format!("render {SMALL}"), "a.gif"),
            (format!("render {SMALL} --sheet grid"), "a.png"),
            ("export plan plan -q".into(), "a.json"),
        ] {
            let shell = Shell::new();
            fs::create_dir(shell.path("assets")).unwrap();
            symlink("assets/real", shell.path(name)).unwrap();
            shell.ok(&format!("{line} -o {name}"));
            let written = shell.read("assets/real");
            shell.write("assets/real", "old");
            fs::set_permissions(shell.path("assets/real"), fs::Permissions::from_mode(0o640)).unwrap();
            shell.ok(&format!("{line} -o {name}"));
            assert!(shell.path(name).is_symlink() && shell.read("assets/real") == written, "{line}");
            assert_eq!(shell.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o640);
            assert_eq!(shell.list("assets"), ["real"]);
        }
    }

    #[test]
    fn a_pipe_is_streamed_to_or_refused() {
        let pipe_at = |name: &str| {
            let shell = Shell::new();
            assert!(Command::new("mkfifo").arg(shell.path(name)).status().unwrap().success());
            shell
        };
        for (line, name) in [
            (format!("render {SMALL} --range 0 --resume"), "a.png"),
            (format!("render {SMALL}"), "a.gif"),
            (format!("render {SMALL}"), "a.apng"),
            (format!("render {SMALL} --sheet grid"), "a.png"),
            ("export plan plan -q".into(), "a.tmj"),
        ] {
            let (plain, piped, line) = (Shell::new(), pipe_at(name), format!("{line} -o {name}"));
            plain.ok(&line);
            let pipe = piped.path(name);
            let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
            piped.ok(&line);
            assert!(piped.path(name).metadata().unwrap().file_type().is_fifo(), "{line}");
            assert_eq!(reader.join().unwrap(), plain.read(name), "{line}");
        }
        assert_refused(&pipe_at("a.json"), &format!("render {SMALL} --sheet grid -o a.png"), "a.json: it exists");
    }

    #[test]
    fn a_video_is_kept_if_ffmpeg_finished_it_and_else_the_old_one_is() {
        let finish = format!("cat >/dev/null; printf {VIDEO} >\"$out\"");
        for (script, complaint) in [
            (format!("echo 'libtinfo.so.6: no version information available' >&2; {finish}"), None),
            ("cat >/dev/null".into(), Some("without writing a video")),
            (format!("{finish}; echo 'Error writing trailer: No space left on device' >&2"), Some("No space left")),
            (format!("{finish}; echo 'Bad luck' >&2; exit 3"), Some("Bad luck")),
        ] {
            let shell = Shell::new();
            shell.write("a.mp4", "old");
            let output = with_ffmpeg(&shell, &script, &format!("render {SMALL} -o a.mp4")).output().unwrap();
            assert_eq!(output.status.code(), Some(complaint.is_some().into()), "{script}: {}", stderr(&output));
            assert!(stderr(&output).contains(complaint.unwrap_or_default()), "{}", stderr(&output));
            assert_eq!(shell.read("a.mp4"), complaint.map_or(VIDEO, |_| "old").as_bytes());
            assert_eq!(shell.list("."), ["a.mp4", "ffmpeg", "script"]);
        }
    }

    #[test]
    fn ctrl_c_ends_a_hung_ffmpeg_and_what_it_started() {
        // Its child holds the pipe `alive` open for as long as it lives.
        let hang = "exec 3<&0; sleep 1000 <&3 >alive & touch hung; wait";
        for (script, threads) in [("head -c 1", 1), ("head -c 1", 2), ("cat", 2)] {
            let shell = Shell::new();
            assert!(Command::new("mkfifo").arg(shell.path("alive")).status().unwrap().success());
            let alive = shell.path("alive");
            let reader = std::thread::spawn(|| fs::read(alive).unwrap());
            let line = format!("render classic --size 256 --frames 9 --threads {threads} -o a.mp4");
            let mut command = with_ffmpeg(&shell, &format!("{script} >/dev/null; {hang}"), &line);
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            wait_until("ffmpeg to hang", || shell.path("hung").exists());
            // Long enough for the pipes and queues to fill, though the test holds either way.
            std::thread::sleep(Duration::from_millis(300));
            Command::new("sh").args(["-c", r#"kill -s INT "$0""#, &child.id().to_string()]).status().unwrap();
            wait_until("both to end", || child.try_wait().unwrap().is_some() && reader.is_finished());
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert_eq!(shell.list("."), ["alive", "ffmpeg", "hung", "script"]);
        }
    }

    #[test]
    fn two_runs_on_one_output_both_finish() {
        let shell = Shell::new();
        let script = format!(
            "cat >/dev/null; touch $TURN; until [ -e go ]; do sleep 0.05; done; [ -e \"$out\" ] && printf {VIDEO} >\"$out\""
        );
        let commands = [(); 2].map(|()| with_ffmpeg(&shell, &script, &format!("render {SMALL} -o a.mp4")));
        let start = |(mut command, turn): (Command, &str)| {
            let child = command.env("TURN", turn).spawn().unwrap();
            wait_until("its draft", || shell.path(turn).exists());
            child
        };
        let children: Vec<Child> = commands.into_iter().zip(["first", "second"]).map(start).collect();
        shell.write("go", "");
        assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
        assert_eq!(shell.read("a.mp4"), VIDEO.as_bytes());
    }
}
