//! Whatever stops a bake, the files on disk are whole, and `--resume` finishes the job.

use crate::shell::{Shell, stderr};

#[test]
fn resume_redoes_what_is_missing_damaged_or_from_another_scene() {
    let shell = Shell::new();
    shell.ok("render classic --frames 8 -o good");
    shell.ok("render classic --frames 8 --range 0-6 -o job");
    shell.ok("render classic --frames 8 --range 1 --seed 2 -o job");
    let frame = shell.read("job/frame_0002.png");
    shell.write("job/frame_0002.png", &frame[..frame.len() - 30]);
    shell.write("job/frame_0003.png", shell.read("job/frame_0004.png"));
    let mut flipped = shell.read("job/frame_0005.png");
    let inside_the_pixels = flipped.len() - 100;
    flipped[inside_the_pixels] ^= 1;
    shell.write("job/frame_0005.png", flipped);
    shell.write("job/.frame_0007.png.Ab12Cd.part", "half");

    let result = shell.json("render classic --frames 8 -o job --resume --json");
    assert_eq!((&result["frames_written"], &result["frames_kept"]), (&5.into(), &3.into()));
    assert_eq!(shell.list("job"), shell.list("good"));
    for name in shell.list("good") {
        assert_eq!(shell.read(&format!("job/{name}")), shell.read(&format!("good/{name}")), "{name}");
    }
}

#[test]
fn resume_notices_an_edited_ground_picture() {
    let shell = Shell::new();
    for (gray, written) in [(10, 2), (10, 0), (200, 2)] {
        image::GrayImage::from_pixel(2, 2, [gray].into()).save(shell.path("floor.png")).unwrap();
        assert_eq!(
            shell.json("render classic --frames 2 --set lava.ground=floor.png --resume --json")["frames_written"],
            written
        );
    }
}

#[test]
fn leftovers_are_pointed_out_and_kept() {
    let shell = Shell::new();
    shell.ok("render classic --frames 5 -o job");
    let output = shell.run("render classic --frames 3 -o job");
    assert!(
        output.status.success()
            && stderr(&output).contains("2 files left over")
            && stderr(&output).contains("frame_0003.png")
    );
    assert_eq!(shell.list("job").len(), 5);
}

#[test]
fn shards_that_run_at_once_into_one_folder_give_the_bytes_of_one_run() {
    let shell = Shell::new();
    for preset in ["dungeon --maps color,heat", "emberwood --set lava.cells=40", "plan"] {
        let job = format!("render {preset} --size 48x32 --frames 9 --quiet");
        let shards = ["0-8x3", "1-8x3", "2-8x3"]
            .map(|range| shell.command(&format!("{job} --range {range} --resume -o farm")).spawn().unwrap());
        assert!(shards.map(|mut shard| shard.wait().unwrap().success()).iter().all(|&is_done| is_done));
        shell.ok(&format!("{job} -o whole"));
        assert_eq!(shell.list("farm"), shell.list("whole"));
        for name in shell.list("whole") {
            assert!(shell.read(&format!("farm/{name}")) == shell.read(&format!("whole/{name}")), "{preset}: {name}");
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        process::{Command, Stdio},
        time::Duration,
    };

    use crate::shell::{PROGRAM, Shell, stderr};

    /// Every file but a draft decodes. Returns how many there are.
    fn whole_frames(shell: &Shell) -> usize {
        let frames = shell.list("job").into_iter().filter(|name| !name.ends_with(".part"));
        frames.inspect(|name| drop(image::open(shell.path("job").join(name)).unwrap())).count()
    }

    #[test]
    fn a_signal_leaves_only_whole_frames() {
        for (signal, code) in [("INT", Some(130)), ("KILL", None)] {
            let shell = Shell::new();
            let job = "render classic --frames 100000 -o job";
            let mut child = shell.command(job).stderr(Stdio::null()).spawn().unwrap();
            while shell.list("job").len() < 4 {
                assert!(child.try_wait().unwrap().is_none());
                std::thread::sleep(Duration::from_millis(5));
            }
            Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, signal, &child.id().to_string()]).status().unwrap();
            assert_eq!(child.wait().unwrap().code(), code);

            let wanted = whole_frames(&shell) + 40;
            let result = shell.json(&format!("{job} --range 0-{} --resume --json", wanted - 1));
            assert_eq!(result["frames_written"], 40);
            assert_eq!((whole_frames(&shell), shell.list("job").len()), (wanted, wanted));
        }
    }

    #[test]
    fn a_full_disk_fails_the_run_and_leaves_no_partial_file() {
        let shell = Shell::new();
        // A limit on file size fails a write halfway, as a full disk does. Early frames fit; hot ones do not.
        let limited = r#"trap '' XFSZ; ulimit -f 16; exec "$0" render classic -o job"#;
        let output = Command::new("sh")
            .args(["-c", limited, PROGRAM])
            .env("MESA_SHADER_CACHE_DISABLE", "true")
            .current_dir(shell.path("."))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(stderr(&output).contains("cannot write job/frame_"), "{}", stderr(&output));
        assert!((1..60).contains(&whole_frames(&shell)));
        assert_eq!(whole_frames(&shell), shell.list("job").len());
        shell.ok("render classic -o job --resume");
        assert_eq!(whole_frames(&shell), 60);
    }
}
