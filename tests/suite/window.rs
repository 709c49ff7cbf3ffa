//! The preview in a real window, under Xvfb and driven by xdotool. `scripts/test` installs both and runs these.

use std::{
    cell::OnceCell,
    io::{BufRead, BufReader, Read},
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use emberwood::{Frame, Scene};

use crate::{
    lost_device::use_losing_driver,
    shell::{Shell, stderr},
    support::draw,
};

const SCREEN: (usize, usize) = (1700, 1000);
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
/// A picture of this size is shown pixel for pixel.
const LAVA: &str = "# Mine\nsize = [520, 320]\nframes = 2\n\n[lava]\nphases = [1, 0, 0, 0]\ncells = 12 # few\n";

struct Desktop {
    shell: Shell,
    display: String,
    server: Child,
    preview: Child,
}

impl Desktop {
    /// Previews `scene.toml`, and pauses on its last frame.
    fn open(scene: &str, scale: &str) -> Self {
        Self::open_with(scene, scale, |_, _| ())
    }

    fn open_with(scene: &str, scale: &str, prepare: impl FnOnce(&Shell, &mut Command)) -> Self {
        let shell = Shell::new();
        shell.write("scene.toml", scene);
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nocursor",
                "-screen",
                "0",
                &format!("{}x{}x24", SCREEN.0, SCREEN.1),
                "-fbdir",
            ])
            .arg(shell.path(""))
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed");
        let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut command = shell.command("preview scene.toml");
        command
            .env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", scale)
            .env_remove("WAYLAND_DISPLAY")
            .stderr(Stdio::piped());
        prepare(&shell, &mut command);
        let mut desktop = Self { preview: command.spawn().unwrap(), shell, display, server };
        desktop.wait_for("a drawn window", |desktop| desktop.screen().iter().any(|&value| value > 100));
        desktop.on_window("windowfocus --sync");
        desktop.send("mousemove 1 999 key End");
        desktop
    }

    fn xdotool(&self, script: &str) -> String {
        String::from_utf8(
            Command::new("xdotool").env("DISPLAY", &self.display).args(script.split(' ')).output().unwrap().stdout,
        )
        .unwrap()
    }

    fn send(&self, script: &str) {
        self.xdotool(script);
    }

    fn on_window(&self, script: &str) -> String {
        self.xdotool(&format!("search --name Emberwood {script}"))
    }

    /// RGB, from the server's frame buffer, which is an XWD file that ends in its pixels.
    fn screen(&self) -> Vec<u8> {
        let file = self.shell.read("Xvfb_screen0");
        file[file.len() - 4 * SCREEN.0 * SCREEN.1..]
            .chunks(4)
            .flat_map(|pixel| [pixel[2], pixel[1], pixel[0]])
            .collect()
    }

    /// Where the frame's lower half, below any message, is on the screen exactly.
    fn find(&self, frame: &Frame) -> Option<(usize, usize)> {
        self.find_pixels(frame.bytes(), frame.width() as usize)
    }

    fn find_pixels(&self, pixels: &[u8], width: usize) -> Option<(usize, usize)> {
        let screen = self.screen();
        let rows: Vec<_> = pixels.chunks(3 * width).collect();
        let is_at = |&(x, y): &(usize, usize)| {
            (rows.len() / 2..rows.len()).all(|row| screen[3 * ((y + row) * SCREEN.0 + x)..].starts_with(rows[row]))
        };
        (0..SCREEN.1 - rows.len()).flat_map(|y| (0..SCREEN.0 - width).map(move |x| (x, y))).find(is_at)
    }

    fn wait_for(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !condition(self) {
            assert!(self.preview.try_wait().unwrap().is_none(), "the preview ended before {what}: {}", self.messages());
            assert!(started.elapsed() < PATIENCE, "never saw {what}");
            sleep(Duration::from_millis(100));
        }
    }

    /// Waits until the window shows what the saved file bakes, and returns the picture's corner.
    fn wait_for_saved_scene(&mut self) -> (usize, usize) {
        let frame = draw(&self.saved(), self.saved().frames() - 1);
        let corner = OnceCell::new();
        self.wait_for("the baked frame", |desktop| desktop.find(&frame).is_some_and(|at| corner.set(at).is_ok()));
        corner.into_inner().unwrap()
    }

    fn wait_for_title(&mut self, title: &str) {
        self.wait_for(title, |desktop| desktop.on_window("getwindowname").trim() == title);
    }

    fn saved(&self) -> Scene {
        Scene::load(self.shell.path("scene.toml")).unwrap()
    }

    fn save(&mut self) {
        self.wait_for_title("scene* - Emberwood");
        self.send("mousemove 1 999 key ctrl+s");
        self.wait_for_title("scene - Emberwood");
    }

    fn messages(&mut self) -> String {
        let mut text = String::new();
        self.preview.stderr.take().unwrap().read_to_string(&mut text).unwrap();
        text
    }

    fn quit_with(mut self, key: &str) {
        let started = Instant::now();
        while self.preview.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < PATIENCE, "the preview did not quit");
            self.send(&format!("key {key} sleep 1"));
        }
        assert_eq!((self.preview.wait().unwrap().code(), self.messages()), (Some(0), String::new()));
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.preview.kill().and_then(|()| self.preview.wait()).ok();
        // Not a kill, so that the server removes its socket.
        Command::new("sh")
            .args(["-c", r#"kill "$0""#, &self.server.id().to_string()])
            .status()
            .and_then(|_| self.server.wait())
            .ok();
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_click_changes_the_picture_and_saves_into_the_file() {
    let mut desktop = Desktop::open(LAVA, "1");
    let before = draw(&desktop.saved(), 1);
    let (x, y) = desktop.wait_for_saved_scene();
    desktop.send(&format!("mousemove {} {} sleep 0.3 click 1 sleep 0.3", x + 26, y + 288));
    desktop.save();
    let text = String::from_utf8(desktop.shell.read("scene.toml")).unwrap();
    assert!(text.starts_with(LAVA) && text.contains("x = 0.05, y = 0.9"), "{text}");
    assert_ne!(draw(&desktop.saved(), 1), before);
    desktop.wait_for_saved_scene();

    desktop.send("key ctrl+z");
    desktop.wait_for("the undone picture", |desktop| desktop.find(&before).is_some());
    // With unsaved changes, Escape only asks.
    desktop.send("key Escape");
    desktop.wait_for("the question", |desktop| desktop.find(&before).is_none());
    desktop.quit_with("q");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn saved_files_reload_and_a_broken_one_keeps_the_picture() {
    let mut desktop = Desktop::open(LAVA, "1");
    desktop.wait_for_saved_scene();
    let (good, quiet_screen) = (draw(&desktop.saved(), 1), desktop.screen());
    desktop.shell.write("scene.toml", LAVA.replace("cells", "cels"));
    let banner = |screen: &[u8]| screen[..3 * SCREEN.0 * 60].to_vec();
    desktop.wait_for("the error", |desktop| {
        banner(&desktop.screen()) != banner(&quiet_screen) && desktop.find(&good).is_some()
    });

    // Saved as editors do, by renaming over the old file.
    image::RgbImage::from_pixel(2, 2, [20, 90, 200].into()).save(desktop.shell.path("floor.png")).unwrap();
    desktop.shell.write("next", format!("{LAVA}ground = 'floor.png'"));
    std::fs::rename(desktop.shell.path("next"), desktop.shell.path("scene.toml")).unwrap();
    desktop.wait_for_saved_scene();
    image::RgbImage::from_pixel(2, 2, [220, 200, 90].into()).save(desktop.shell.path("floor.png")).unwrap();
    desktop.wait_for_saved_scene();
    desktop.quit_with("Escape");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn an_orbit_is_saved_and_baked_on_a_dense_screen_that_is_resized() {
    let mut desktop = Desktop::open("preset = 'fractal'\nsize = [640, 400]\nframes = 2\nfractal.depth = 4\n", "1.25");
    let (x, y) = desktop.wait_for_saved_scene();
    desktop.send(&format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mousemove_relative 40 10 sleep 0.3 mousemove_relative 40 10 sleep 0.3 mouseup 1 sleep 0.3"));
    desktop.save();
    assert!(String::from_utf8(desktop.shell.read("scene.toml")).unwrap().contains("azimuth = -"));

    desktop.on_window(
        "windowsize 1 1 sleep 0.5 windowunmap sleep 0.5 windowmap windowsize 1400 800 sleep 0.5 windowfocus --sync",
    );
    assert_ne!(desktop.wait_for_saved_scene(), (x, y));
    desktop.send("key ctrl+b");
    desktop.wait_for("the bake", |desktop| desktop.shell.list("out/scene") == ["frame_0000.png", "frame_0001.png"]);
    desktop.shell.ok("render scene.toml -o again");
    assert_eq!(desktop.shell.read("out/scene/frame_0001.png"), desktop.shell.read("again/frame_0001.png"));
    desktop.quit_with("Escape");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn the_pointer_draws_sources_and_paths_picks_a_seed_and_adds_a_room() {
    let plan = "kind = 'plan'\nsize = [520, 320]\nframes = 2\n";
    let drag = "mousedown 1 sleep 0.3 mousemove_relative 60 0 sleep 0.3 mousemove_relative 200 0 sleep 0.3 mouseup 1";
    let with_control = format!("keydown ctrl {drag} keyup ctrl");
    for (scene, gesture, word, least) in [
        (LAVA, drag, "start =", 20),
        (LAVA, &with_control, "paths = [[{", 1),
        (LAVA, "key n sleep 2 mousemove 540 360 sleep 0.3 click 1", "seed = 6", 1),
        (plan, "click 1", "seed =", 1),
    ] {
        let mut desktop = Desktop::open(scene, "1");
        let (x, y) = desktop.wait_for_saved_scene();
        desktop.send(&format!("mousemove {} {} sleep 0.3 {gesture} sleep 0.3", x + 100, y + 100));
        desktop.save();
        let text = String::from_utf8(desktop.shell.read("scene.toml")).unwrap();
        assert!(text.matches(word).count() >= least, "{text}");
        desktop.wait_for_saved_scene();
        desktop.quit_with("Escape");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_keyframe_is_dragged_and_an_orbit_of_the_ground_sets_one() {
    const KEYFRAME: [u8; 3] = [0xff, 0xc0, 0x40];
    const PANEL_LEFT: usize = 920;
    let scene = "size = [520, 320]\nframes = 5\nlava = { view = '3d', cells = 9 }\n\n[animate]\n";
    let mut desktop = Desktop::open(&format!("{scene}camera.azimuth = [[0.5, 10]] # turn\n"), "1");
    let saved_track = |desktop: &mut Desktop| {
        desktop.save();
        let text = String::from_utf8(desktop.shell.read("scene.toml")).unwrap();
        text.strip_prefix(scene).and_then(|rest| rest.strip_suffix(" # turn\n")).expect(&text).to_owned()
    };
    // The lowest pixel of that color is the tip of the diamond.
    let tip = |desktop: &Desktop| {
        let screen = desktop.screen();
        let pixels = screen.chunks(3).enumerate().map(|(at, pixel)| (at % SCREEN.0, at / SCREEN.0, pixel));
        pixels.rev().find(|&(x, y, pixel)| x < PANEL_LEFT && y > 600 && pixel == KEYFRAME).map(|(x, y, _)| (x, y))
    };
    desktop.wait_for("the keyframe", |desktop| tip(desktop).is_some());
    let drag = |(x, y): (usize, usize), by: i32| {
        let step = format!("mousemove_relative -- {} 0 sleep 0.3", by / 2);
        format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 {step} {step} mouseup 1 sleep 0.3")
    };
    desktop.send(&drag(tip(&desktop).unwrap(), -400));
    assert_eq!(saved_track(&mut desktop), "camera.azimuth = [{ at = 0.0, value = 10.0 }]");

    // There is nothing to orbit until a picture has been drawn.
    desktop.send("key End");
    desktop.wait_for_saved_scene();
    desktop.send(&drag((400, 300), 120));
    let track = saved_track(&mut desktop);
    assert!(track.starts_with("camera.azimuth = [{ at = 0.0, value = 10.0 }, { at = 1.0, value = -"), "{track}");
    desktop.quit_with("Escape");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_scene_that_the_file_dialog_gives_is_opened() {
    let mut desktop = Desktop::open_with(LAVA, "1", |shell, command| {
        shell.write("other.toml", LAVA.replace("12", "5"));
        shell.write("zenity", "#!/bin/sh\necho other.toml\n");
        std::fs::set_permissions(shell.path("zenity"), PermissionsExt::from_mode(0o755)).unwrap();
        command.env("PATH", shell.path("")).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    });
    desktop.wait_for_saved_scene();
    desktop.send("key ctrl+o");
    let other = draw(&Scene::load(desktop.shell.path("other.toml")).unwrap(), 1);
    desktop.wait_for("the other scene", |desktop| desktop.find(&other).is_some());
    desktop.quit_with("Escape");
}

#[test]
fn with_no_display_the_message_points_to_render() {
    let output = Shell::new().command("preview").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("no display") && stderr(&output).contains("emberwood render"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and lavapipe; scripts/test runs it"]
fn the_preview_goes_on_after_its_devices_are_lost() {
    let mut desktop = Desktop::open_with(LAVA, "1", |shell, command| {
        use_losing_driver(shell, command);
        command.env("LOSE_ON", shell.path("reset"));
    });
    // The window draws on Vulkan, whichever back end this test has.
    let wait_for_cells = |desktop: &mut Desktop, cells: &str| {
        desktop.shell.write("scene.toml", LAVA.replace("12", cells));
        let mut bake = desktop.shell.command("render scene.toml --range 1 --quiet -o baked.png");
        assert!(bake.env("WGPU_BACKEND", "vulkan").status().unwrap().success());
        let baked = image::open(desktop.shell.path("baked.png")).unwrap().into_rgb8();
        desktop.wait_for("the baked frame", |desktop| desktop.find_pixels(&baked, baked.width() as usize).is_some());
    };
    wait_for_cells(&mut desktop, "13");
    desktop.shell.write("reset", "");
    wait_for_cells(&mut desktop, "20");
    assert!(!desktop.shell.path("reset").exists());
    desktop.quit_with("Escape");
}
