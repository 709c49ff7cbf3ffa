//! An option that cannot do what it suggests gets a note.

use crate::shell::Shell;

#[test]
fn no_option_is_silent() {
    let shell = Shell::new();
    image::RgbImage::new(2, 2).save(shell.path("floor.png")).unwrap();
    shell.write("sheet.toml", "preset = 'classic'\noutput.sheet = 'grid'");
    for (line, expected) in [
        ("render classic", ""),
        ("render lava --background transparent --set lava.ground=tan", ""),
        ("render classic --fps 90 -o a.apng", ""),
        ("export material lava-loop -o material", ""),
        ("render lava --background transparent --set lava.ground=floor.png", "`lava.ground` is not drawn"),
        ("render classic --background transparent --set lava.ground=tan", "`lava.ground` is not drawn"),
        ("render classic --loop", "every frame of its loop is the same"),
        ("render logo --set lava.style=classic", "`lava.melt_side`"),
        ("render classic --fps 91 -o a.apng", "browsers slow"),
        ("render sheet.toml -o a.gif", "`output.sheet` has no effect"),
        ("export material lava-loop --set output.normal_convention=directx -o material", "normals are +Y"),
        ("export graph classic --set output.quality=3 -o a.json", "`output.quality` has no effect on an export"),
    ] {
        let result = shell.json(&format!("{line} --size 16 --frames 2 --samples 1 --quiet --json"));
        let notes = result["notes"].as_array().unwrap();
        assert_eq!(notes.len(), usize::from(!expected.is_empty()), "{line}: {notes:?}");
        assert!(notes.iter().all(|note| note.as_str().unwrap().contains(expected)), "{line}: {notes:?}");
    }
}
