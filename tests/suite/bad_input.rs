//! Bad input ends with exit code 2, a message that names the cause, and nothing written.

use crate::shell::{Shell, stderr};

pub(crate) fn assert_refused(shell: &Shell, line: &str, words: &[&str]) {
    let before = shell.list(".");
    let output = shell.run(line);
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(2), "{line}: {message}");
    assert!(words.iter().all(|word| message.contains(word)), "{line}: {words:?} not all in {message}");
    assert_eq!(shell.list("."), before, "{line}");
}

#[test]
fn a_bad_file_is_refused_with_its_key_and_line() {
    let shell = Shell::new();
    for (text, words) in [
        ("version = 1\n[lava]\ncels = 3", &["`lava.cels`", "bad.toml:3:1", "did you mean `cells`"][..]),
        ("", &["bad.toml is empty"]),
        ("cells = 3", &["`lava.cells`", "bad.toml:1"]),
        ("[lava]\nframes = 3", &["`frames` belongs at the top", "bad.toml:2"]),
        ("\n\nframes = 'ten'", &["`frames`", "bad.toml:3", "1 to 100000"]),
        ("frames = 2.5", &["`frames`", "whole number"]),
        ("fps = nan", &["`fps`", "NaN", "bad.toml:1"]),
        ("lava.roughness = inf", &["`lava.roughness`", "0 to 0.3"]),
        ("[lava]\ncells = 100001", &["`lava.cells`", "bad.toml:2", "1 to 100000"]),
        ("size = [16385, 1]", &["`size`", "16384"]),
        ("[[lava.sources]]\nx = 1", &["`lava.sources[0]` lacks `y`", "bad.toml:1"]),
        ("lava.ramp = ['red',\n'bleu']", &["`lava.ramp[1]`", "bad.toml:2"]),
        ("lava.ramp = []", &["`lava.ramp`", "1 to 16"]),
        ("\nlava.phases = [0, 0, 0, 0]", &["`lava.phases`", "bad.toml:2"]),
        ("\nlava.ground = 'gone.png'", &["`lava.ground`", "gone.png", "bad.toml:2"]),
        ("lava.ground = 'bad.toml'", &["`lava.ground`", "cannot read"]),
        ("kind = 'larva'", &["`kind`", "lava"]),
        ("preset = 'clasic'", &["`preset`", "did you mean `classic`"]),
        ("preset = 'classic'\npost.bloom = 1", &["`post.bloom` has no effect", "bad.toml:2"]),
        ("glitter = 1\nversion = 2", &["`version`", "newer"]),
        ("size = 512x512", &["not valid TOML", "bad.toml:1"]),
        ("seed = 'é", &["not valid TOML"]),
        ("preset = “lava”", &["bad.toml:1", "straight ones"]),
        ("seed =\u{a0}3", &["no-break space"]),
        ("[lava]\nroughness = 0,2", &["bad.toml:2", "with a point"]),
        (r#"lava.mask = "art\logo.png""#, &["single quotes"]),
        (r#"lava.mask = "art\rock.png""#, &["`lava.mask`", "single quotes"]),
        ("s\0e\0e\0d\0", &["save it as UTF-8"]),
        ("\0\0\0\0", &["neither TOML"]),
        (&format!("a = {}", "[".repeat(5000)), &["not valid TOML"]),
        (&"#".repeat((1 << 20) + 1), &["1 MiB"]),
    ] {
        shell.write("bad.toml", text);
        assert_refused(&shell, "render bad.toml", words);
    }
}

#[test]
fn a_byte_that_is_not_utf_8_is_refused_with_its_line_unless_it_is_in_a_comment() {
    let shell = Shell::new();
    for line in [&b"plan.rooms = ['a', { name = 'K\xfcche' }]"[..], b"'cl\xe9' = 1", b"seed = 1\xa0"] {
        shell.write("bad.toml", [b"kind = 'plan' # caf\xe9\n", line].concat());
        assert_refused(&shell, "render bad.toml", &["bad.toml:2", "save the file as UTF-8"]);
    }
    shell.write("good.toml", [b"kind = 'plan' # caf\xe9\n", "plan.rooms = ['Küche', 'b']".as_bytes()].concat());
    assert!(shell.ok("new good.toml").contains("Küche"));
}

#[test]
fn a_png_that_unpacks_to_a_huge_scene_is_not_parsed() {
    let (shell, mut bytes) = (Shell::new(), Vec::new());
    let mut chunk = png::text_metadata::ITXtChunk::new("emberwood:scene", format!("a = [{}]", "0,".repeat(4 << 20)));
    chunk.compress_text().unwrap();
    let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
    writer
        .write_text_chunk(&chunk)
        .and_then(|()| writer.write_image_data(&[0]))
        .and_then(|()| writer.finish())
        .unwrap();
    shell.write("huge.png", bytes);
    assert_refused(&shell, "render huge.png", &["larger than any that Emberwood writes"]);
}

#[test]
fn a_bad_command_is_refused_with_its_cause() {
    let shell = Shell::new();
    shell.write("file", "");
    shell.write("a.svg", "<svg/>");
    let corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    shell.write("stray.obj", format!("{corners}f 1 2 9"));
    shell.write("nan.obj", format!("{corners}v nan 0 0\nf 1 2 4"));
    shell.write("point.obj", format!("{corners}f 1 1 1"));
    shell.write("huge.obj", format!("{corners}{}", "f 1 2 3\n".repeat(20_001)));
    image::RgbImage::new(1, 1).save(shell.path("plain.png")).unwrap();
    image::GrayImage::from_fn(21, 9, |x, _| [255 * u8::from(x != 10)].into()).save(shell.path("two.png")).unwrap();
    image::RgbImage::new(16385, 1).save(shell.path("wide.png")).unwrap();
    for (line, cause) in [
        ("render larva", "did you mean `lava`"),
        ("render gone.toml", "gone.toml"),
        ("render plain.png", "holds no scene"),
        ("render lava --size 0x5", "1 to 16384"),
        ("render lava --frames 0", "1 to 100000"),
        ("render lava --seed -1", "`seed`"),
        ("render lava --samples 65", "1 to 64"),
        ("render lava --duration 1e9", "--duration"),
        ("render lava --duration nan", "--duration"),
        ("render lava --frames 5 --duration 1", "cannot be used with"),
        ("render lava --seed 1 --set seed=2", "both"),
        ("render lava --set lava.cells", "KEY=VALUE"),
        ("render lava --set seed.x=1", "`seed.x`"),
        ("render lava --set =1", "unknown key"),
        ("render lava --set lava.ground=wide.png", "16385x1"),
        ("render lava --background blurple", "not a color"),
        ("render lava --background red --set lava.ground=tan", "both"),
        ("render lava --maps colour", "did you mean `color`"),
        ("render lava --range 120", "0 to 119"),
        ("render lava --threads 0", "1 to 1024"),
        ("render lava --adapter abacus", "no adapter matches"),
        ("render lava -o one.png", "one_####.png"),
        ("render lava --size 16384x2 -o a.webp", "16383"),
        ("render lava --set output.plays=1 -o frames", "`output.plays` has no effect"),
        ("render lava -o clip.jpg", "PNG"),
        ("render lava -o file/frames", "not a folder"),
        ("render lava --range 0 --set lava.ground=plain.png -o plain.png", "reads that file"),
        ("export graph lava --frames 100000 -o big.json", "2 GiB"),
        ("export graph lava -o graph.svg", "JSON"),
        ("render fractal --set fractal.depth=0", "1 to 14"),
        ("render fractal --set fractal.depth=15", "1 to 14"),
        ("render fractal --set fractal.branch_gradient_a=", "1 to 16"),
        ("render fractal --set fractal.leaf_shape=star", "sphere, cube"),
        ("render fractal --set fractal.leaf_shape=gone.obj", "gone.obj"),
        ("render fractal --set fractal.leaf_shape=stray.obj", "not a valid OBJ"),
        ("render fractal --set fractal.leaf_shape=nan.obj", "finite"),
        ("render fractal --set fractal.leaf_shape=point.obj", "no faces"),
        ("render fractal --set fractal.branch_shape=huge.obj", "20001 triangles"),
        ("render fractal --set fractal.depth=14 --set fractal.lod=0", "too many parts"),
        ("render fractal --set camera.target=1,2", "[x, y, z]"),
        ("render fractal --set camera.turntable=0.5 --loop", "whole number"),
        ("render fractal --maps heat", "only color"),
        ("render fractal --set fractal.burns=false --set lava.cells=3", "no effect"),
        ("render fractal --set fractal.sparks=2", "no effect"),
        ("render fractal --set fractal.depth=14 --set fractal.lod=0.01", "too many parts"),
        ("render emberwood --set lava.style=classic", "realistic"),
        ("render emberwood --set fractal.burn_end=0.1", "not after"),
        ("render lava --set fractal.depth=3", "no effect"),
        ("export graph fractal -o a.json", "no crack graph"),
        ("export parts lava -o a.json", "no parts"),
        ("export parts fractal --range 0-1 -o a.json", "one frame"),
        ("export parts fractal --merged -o a.json", "only for"),
        ("export parts fractal --set fractal.depth=14 -o a.json", "2 GiB"),
        ("export gltf fractal --set fractal.depth=11 --merged -o a.glb", "2 GiB"),
        ("export gltf fractal -o a.gltf", ".glb"),
        ("render plan --set plan.rooms=100 --set plan.grid=22x18", "100 rooms do not fit"),
        ("render plan --set plan.rooms=1001", "1 to 1000"),
        ("render plan --set plan.grid=2049x5", "1 to 2048"),
        ("render plan --set plan.outline=plain.png", "no floor"),
        ("render plan --set plan.outline=gone.png", "gone.png"),
        ("render plan --set plan.placement=plain.png", "dark over the whole floor"),
        ("render plan --set plan.polygon=[0,0],[1,1]", "three corners"),
        (
            "render plan --set plan.rooms=[{name='a',neighbors='hal'},'hall']",
            "unknown neighbor, `hal`; did you mean `hall`",
        ),
        ("render plan --set plan.rooms=[{name='a',neighbors='a'}]", "`a` wants itself"),
        ("render plan --set plan.rooms=[{neighbors='b'},'b','b']", "several rooms"),
        (
            "render plan --set plan.rooms=[{name='den',seed=[1,1]}] --set plan.polygon=[0,0],[1,0],[0,1]",
            "seed of `den`",
        ),
        ("render plan --set plan.rooms=[{seed=[0.5,0.5]},{seed=[0.5,0.5]}]", "same cell"),
        ("render plan --set plan.outline=two.png --set plan.rooms=1", "2 separate buildings"),
        (
            "render plan --set plan.outline=two.png --set plan.rooms=[{zone='z',seed=[0,0]},{zone='z',seed=[1,0]},1]",
            "cut off",
        ),
        ("render plan -o a.svg", "emberwood export"),
        ("render lava --set lava.ground=a.svg", "export it as a PNG"),
        ("render fissure --set lava.paths=[[[0.5,0.5]]]", "fewer than two different points"),
        ("render fissure --set lava.paths=[[0.1,0.5],[0.9,0.5]]", "one inner list for each path"),
        ("render slam --set lava.tile=true", "radial"),
        ("render lava --set lava.sites=0.5,0.5 --set lava.own_plates=true", "only one plate"),
        ("render ice --set lava.ramp=red,blue", "no lava"),
        (
            "render plan --set plan.outline=rectangle --set plan.grid=40x1 --set plan.rooms=[{zone='z',seed=[0,0]},{zone='z',seed=[1,0]},1]",
            "leaves none",
        ),
        ("render plan --loop", "nothing to repeat"),
        ("render plan --set post.bloom=1", "no effect"),
        ("render logo --set plan.rooms=3", "no effect"),
        ("render logo --set lava.shape=plain.png", "no shape"),
        ("render logo --set lava.tile=true", "cannot go with"),
        ("export plan lava -o a.json", "no floor plan"),
        ("export plan plan -o a.png", ".svg"),
        ("export plan plan --range 3 -o a.json", "no --range"),
        ("export plan plan --level 1 -o a.json", "only for `shapes`"),
        ("export shapes plan -o a.json", "no heat map"),
        ("export shapes lava --level 3 -o a.json", "--level"),
        ("export shapes lava --tolerance nan -o a.json", "--tolerance"),
    ] {
        assert_refused(&shell, line, &[cause]);
    }
}
