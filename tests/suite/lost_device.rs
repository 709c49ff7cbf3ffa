//! A device that is lost in the middle of a run, by way of `tests/drivers/losing.rs`.

use std::process::Command;

use crate::shell::{Shell, stderr};

/// Builds the driver in the shell's folder, and has `command` use it.
pub(crate) fn use_losing_driver(shell: &Shell, command: &mut Command) {
    let (library, manifest) = (shell.path("losing.so"), shell.path("losing.json"));
    if !library.exists() {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/drivers/losing.rs");
        let built =
            Command::new("rustc").args([source, "--edition=2024", "--crate-type=cdylib", "-o"]).arg(&library).output();
        assert_eq!(stderr(&built.unwrap()), "");
        let driver = serde_json::json!({ "api_version": "1.3.0", "library_path": library });
        shell.write("losing.json", serde_json::json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string());
    }
    command.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", manifest);
}

#[test]
#[ignore = "needs lavapipe; scripts/test runs it"]
fn a_bake_says_so_leaves_whole_files_and_resumes() {
    let shell = Shell::new();
    for preset in ["lava", "fractal"] {
        let job = format!("render {preset} --size 64x48 --frames 8 --quiet");
        let run = |rest: &str, lose_at: &str| {
            let mut command = shell.command(&format!("{job} {rest}"));
            use_losing_driver(&shell, &mut command);
            command.env("LOSE_AT", lose_at).output().unwrap()
        };
        assert!(run(&format!("-o {preset}"), "never").status.success());
        let assert_whole = |folder: &str| {
            for name in shell.list(folder) {
                assert_eq!(shell.read(&format!("{folder}/{name}")), shell.read(&format!("{preset}/{name}")), "{name}");
            }
        };
        for lose_at in ["submit:1", "submit:2", "submit:6", "wait:1", "wait:2", "wait:5"] {
            let folder = format!("{preset}-{}", lose_at.replace(':', "-"));
            std::fs::create_dir(shell.path(&folder)).unwrap();
            let output = run(&format!("-o {folder}"), lose_at);
            let message = stderr(&output);
            assert_eq!(output.status.code(), Some(1), "{folder}: {message}");
            assert!(message.contains("the device was lost") && !message.contains("panic"), "{folder}: {message}");
            assert_whole(&folder);

            assert!(run(&format!("-o {folder} --resume"), "never").status.success());
            assert_eq!(shell.list(&folder), shell.list(preset));
            assert_whole(&folder);
        }
    }
}
