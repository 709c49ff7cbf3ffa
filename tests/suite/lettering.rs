//! Text and SVG as the shape that cracks.

use emberwood::{ExportKind, Map, Scene};

use crate::{
    bad_input::assert_refused,
    shell::{Shell, stderr},
    support::{LAVA_ID, difference, draw, exact, export, renderer, scene},
};

const FONT: &[u8] = include_bytes!("../../assets/fonts/RobotoSlab-Bold.otf");
const MOLTEN: &str = "size=480x240 lava.background_cracks=0";

fn lettered(text: &str) -> Scene {
    scene("logo", MOLTEN).set("lava.text", text).unwrap().clone()
}

/// Which pixels of the last frame are lava.
fn molten(scene: &Scene) -> Vec<bool> {
    let heat = renderer().render_map(scene, scene.frames() - 1, Map::Heat).unwrap().to_floats();
    heat.iter().map(|pixel| pixel[0] > 0.02).collect()
}

/// Which pixels of a title in three dimensions are its bright lava.
fn letters(scene: &Scene) -> Vec<bool> {
    let glows = renderer().render_map(scene, 100, Map::Emissive).unwrap().to_rgba8();
    let brightest = glows.iter().step_by(4).copied().max().unwrap();
    let ids = exact(&mut renderer(), scene, 100, Map::Id);
    glows.iter().step_by(4).zip(ids).map(|(&red, id)| id == LAVA_ID && red > brightest / 2).collect()
}

#[test]
fn plates_heave_round_a_title_but_not_on_its_shores() {
    let camera = "camera.projection=orthographic camera.position=0,20,0 camera.target=0,0,0";
    let scene = scene("title", &format!("size=320x180 lava.relief=0 {camera}"));
    let (depths, letters) = (exact(&mut renderer(), &scene, 100, Map::Depth), letters(&scene));
    let highest = |pixels: &mut dyn Iterator<Item = usize>| pixels.map(|at| 20.0 - depths[at]).fold(f32::MIN, f32::max);
    let anywhere = highest(&mut (0..depths.len()));
    let on_shores = highest(&mut (2..depths.len() - 2).filter(|at| letters[at - 2] || letters[at + 2]));
    assert!(anywhere > 0.2 && (-0.1..0.4 * anywhere).contains(&on_shores), "{on_shores} and {anywhere}");
}

#[test]
fn no_slab_rises_in_front_of_small_lettering() {
    let [heaved, level] = ["", "lava.heave=0"].map(|keys| {
        let mut scene = scene("title", &format!("size=640x360 {keys}"));
        scene.set("lava.text", "The quick brown fox jumps over\nthe lazy dog, Съешь ещё").unwrap();
        letters(&scene).into_iter().filter(|&is_letter| is_letter).count()
    });
    assert!(level > 500 && heaved as f64 > 0.95 * level as f64, "{heaved} of {level}");
}

/// The runs of rows, or of columns, that have lava in them.
fn runs(molten: &[bool], by_rows: bool) -> usize {
    let mut is_hot = vec![false; 481];
    (0..molten.len()).filter(|&at| molten[at]).for_each(|at| is_hot[if by_rows { at / 480 } else { at % 480 }] = true);
    is_hot.array_windows().filter(|pair| **pair == [true, false]).count()
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

#[test]
fn lines_letters_and_accents_each_melt_apart() {
    assert_eq!(runs(&molten(&lettered("I I I")), false), 3);
    assert_eq!(runs(&molten(&lettered("ЖАР\nASH")), true), 2);
    assert_eq!(runs(&molten(&lettered("É")), true), 2);
    let [composed, combined] = ["É", "E\u{301}"].map(|text| export(&lettered(text), ExportKind::Graph, 0));
    assert_eq!(composed, combined);
}

#[test]
fn a_line_is_wrapped_only_in_a_picture_that_is_no_wider_than_tall() {
    const ONE_LINE: &str = r#""ASH & IRON\n""#;
    let cracks = |size: &str, text: &str| export(lettered(text).set("size", size).unwrap(), ExportKind::Graph, 0);
    for (size, set_as) in [("480x240", ONE_LINE), ("240x240", "ASH &\nIRON"), ("120x240", "ASH\n&\nIRON")] {
        assert!(cracks(size, "ASH & IRON") == cracks(size, set_as), "{size}");
    }
    assert!(cracks("240x240", "ASH & IRON") != cracks("240x240", ONE_LINE));
}

#[test]
fn cracks_die_out_within_their_reach_of_the_letters() {
    let width = |reach: f64| {
        let keys = format!("size=480x240 lava.text=I lava.background_cracks=1 lava.background_reach={reach}");
        let hot = molten(&scene("logo", &keys));
        (0..480).filter(|&column| hot.iter().skip(column).step_by(480).any(|&is_hot| is_hot)).count()
    };
    let [short, long, endless] = [0.1, 0.4, 0.0].map(width);
    assert!(short < 200 && short + 40 < long && long + 40 < endless, "{short}, {long} and {endless}");
}

#[test]
fn a_kerned_pair_overlaps() {
    assert_eq!(runs(&molten(&lettered("AV")), false), 1);
    assert_eq!(runs(&molten(&lettered("A V")), false), 2);
}

#[test]
fn text_stays_text_in_a_baked_png_and_a_font_file_is_read() {
    let (shell, text) = (Shell::new(), "[1]\n\"a\" = 'Я' # \\ {seed}");
    shell.write("my.otf", FONT);
    let mut scene = lettered(text);
    let built_in = draw(&scene, 100);
    scene.set("lava.font", shell.path("my.otf").display()).unwrap();
    let bake = emberwood::Bake::new(&scene).output(shell.path("a.png")).range("100".parse().unwrap());
    bake.run(&mut renderer()).unwrap();
    assert_eq!(draw(&Scene::load(shell.path("a.png")).unwrap(), 100), built_in);
    assert!(lettered("[1]").to_toml().contains("text = \"[1]\""));
}

#[test]
fn an_svg_melts_as_its_picture_does() {
    let [drawn, pictured] = ["svg", "png"].map(|kind| {
        let molten = molten(&scene("logo", &format!("{MOLTEN} lava.shape=assets/emblem.{kind}")));
        molten.into_iter().map(|is_hot| 255 * u8::from(is_hot)).collect::<Vec<_>>()
    });
    assert!(difference(&drawn, &pictured).mean < 2.5 && drawn.contains(&255));
}

#[test]
fn an_svg_as_editors_save_it_gives_the_same_cracks() {
    let (shell, ring) = (Shell::new(), "<circle cx='50' cy='50' r='30' fill='none' stroke='#000' stroke-width='9'/>");
    let doctype = "<?xml version='1.0'?>\r\n<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>]>\r\n";
    let utf_16: Vec<u8> = format!("\u{feff}{}", svg(ring)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    shell.write("plain.svg", svg(ring));
    shell.write("marked.svg", format!("\u{feff}{doctype}{}", svg(&format!("<text> </text><g>{ring}</g>"))));
    shell.write("WIDE.SVG", utf_16);
    shell.write(
        "blurred.svg",
        svg(&format!("<filter id='f'><feGaussianBlur stdDeviation='9'/></filter><g filter='url(#f)'>{ring}</g>")),
    );
    let run = |name: &str| shell.run(&format!("export graph logo --range 0 --set lava.shape={name} -o -"));
    let plain = run("plain.svg").stdout;
    for name in ["marked.svg", "WIDE.SVG", "blurred.svg"] {
        let output = run(name);
        assert!(output.stdout == plain && plain.len() > 1000, "{name}: {}", stderr(&output));
        assert_eq!(stderr(&output).contains("filters"), name == "blurred.svg");
    }
}

#[test]
fn bad_text_fonts_and_drawings_are_refused_by_name() {
    let shell = Shell::new();
    shell.write("cut.otf", &FONT[..3000]);
    shell.write("web.woff2", "wOF2....");
    shell.write("other.svg", svg("<rect width='50' height='50'/>"));
    let doubling =
        (1..30).map(|level| format!("<g id='g{level}'><use href='#g{0}'/><use href='#g{0}'/></g>", level - 1));
    for (name, text) in [
        ("cut", svg("<rect")[..60].to_owned()),
        ("blank", svg("")),
        ("words", svg("<text>Ash</text>")),
        ("linked", svg("<image href='other.svg' width='90' height='90'/>")),
        ("used", svg("<use href='other.svg#a'/>")),
        ("entity", format!("<!DOCTYPE svg [<!ENTITY a SYSTEM 'other.svg'>]>{}", svg("&a;"))),
        ("deep", svg(&format!("{}{}", "<g>".repeat(200_000), "</g>".repeat(200_000)))),
        ("doubling", svg(&format!("<rect id='g0' width='9' height='9'/>{}", doubling.collect::<String>()))),
        ("large", svg(&" ".repeat(5 << 20))),
    ] {
        shell.write(&format!("{name}.svg"), text);
    }
    for (set, words) in [
        ("lava.text=", &["`lava.text`", "empty"][..]),
        ("lava.text=火", &["`lava.text`", "U+706B"]),
        ("lava.font=none.ttf", &["`lava.font`", "none.ttf"]),
        ("lava.font=cut.otf", &["`lava.font`", "damaged"]),
        ("lava.font=web.woff2", &["`lava.font`", "WOFF"]),
        ("lava.shape=cut.svg", &["cut.svg", "damaged"]),
        ("lava.shape=blank.svg", &["nothing is drawn"]),
        ("lava.shape=words.svg", &["convert that to paths"]),
        ("lava.shape=linked.svg", &["picture in it"]),
        ("lava.shape=used.svg", &["nothing is drawn"]),
        ("lava.shape=entity.svg", &["damaged"]),
        ("lava.shape=deep.svg", &["simplify"]),
        ("lava.shape=doubling.svg", &["simplify"]),
        ("lava.shape=large.svg", &["4 MiB"]),
        ("lava.mask=other.svg", &["only for `lava.shape`"]),
    ] {
        assert_refused(&shell, &format!("render title --set {set}"), words);
    }
}

#[test]
fn a_backslash_and_an_n_are_drawn_as_typed_and_pointed_out() {
    let notes = |text: &str| {
        let shell = Shell::new();
        shell.write("a.toml", format!("preset = 'title'\nsize = 32\n[lava]\ntext = {text}"));
        shell.json("render a.toml --range 0 -o a.png --json --quiet")["notes"].to_string()
    };
    assert!(notes(r"'A\nB'").contains("line break"));
    assert!(!notes(r#""A\nB""#).contains("line break"));
}
