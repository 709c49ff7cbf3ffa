//! Tests of the linker. Cargo does not test a build script, so this is a crate of its own.
#![expect(dead_code, reason = "the rest of the build script is left out")]

mod link;
mod uniforms;
mod words;

use link::Library;

const HALF: &str = "// Halves.\nfn half(x: f32) -> f32 {\n    return x / 2.0;\n}";
const QUARTER: &str = "#import lib/half\nfn quarter(x: f32) -> f32 { return half(half(x)); }";

fn link(half: &str, top: &str) -> Result<(), String> {
    let files = [("lib/half", half), ("lib/quarter", QUARTER), ("top", top)];
    Library(files.map(|(path, text)| (path.into(), text.into())).into()).link("top").map(drop)
}

#[test]
fn an_importer_must_define_what_its_import_expects() {
    let half = "#expect fn note(x: f32)\nfn half(x: f32) -> f32 { note(x); return x / 2.0; }";
    let top = "#import lib/quarter\nfn f() -> f32 { return quarter(1.0); }";
    assert_eq!(link(half, &format!("{top}\nfn note(x: f32) {{}}")), Ok(()));
    let message = link(half, top).unwrap_err();
    assert!(message.starts_with("shaders/lib/half.wgsl:2: no definition in scope for identifier: `note`"), "{message}");
}

#[test]
fn a_replacement_is_what_every_import_calls() {
    let top = "#import lib/half\n#import lib/quarter\nfn f() -> f32 { return quarter(1.0); }";
    assert_eq!(link(HALF, &format!("{top}\n#replace fn half(x: f32) -> f32 {{ return x; }}")), Ok(()));
    let message = link(HALF, &format!("{top}\n#replace fn half(x: u32) -> f32 {{ return 1.0; }}")).unwrap_err();
    assert!(message.starts_with("shaders/lib/quarter.wgsl:2: "), "{message}");
    let message = link(HALF, &format!("{top}\n#replace fn third() {{ half(1.0); }}")).unwrap_err();
    assert!(message.starts_with("shaders/top.wgsl:4: no import has a `third` to replace"), "{message}");
}

#[test]
fn uniforms_lie_alike_with_no_word_on_their_alignment() {
    let offsets = |source: &str| {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let block = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Uniforms")).unwrap().1;
        let naga::TypeInner::Struct { members, .. } = &block.inner else { panic!("{block:?}") };
        members.iter().map(|member| member.offset).collect::<Vec<_>>()
    };
    let source = uniforms::in_one_block("var<uniform> a: u32;\nvar<uniform> b: f32;\nvar<uniform> c: i32;");
    assert_eq!([offsets(&source), offsets(&source.replace("@align(16) ", ""))], [[0, 16, 32]; 2]);
}

#[test]
fn an_error_cites_its_own_file_and_line() {
    let good = "#import lib/quarter\n\nfn f() -> f32 { return quarter(1.0); }";
    assert_eq!(link(HALF, good), Ok(()));
    for (half, top, expected) in [
        (HALF.replace("x / 2.0", "y"), good.into(), "lib/half.wgsl:3: no definition"),
        (HALF.replace("x / 2.0", "1u"), good.into(), "lib/half.wgsl:3: "),
        (format!("#import lib/quarter\n{HALF}"), good.into(), "lib/half.wgsl:1: imports must not run in a circle"),
        (HALF.into(), good.replace("lib/quarter", "lib/third"), "top.wgsl:1: there is no shaders/lib/third.wgsl"),
        (HALF.into(), good.replace("1.0", "half(1.0)"), "top.wgsl:3: `half` needs `#import lib/half`"),
        (HALF.into(), good.replace("quarter(1.0)", "1.0"), "top.wgsl:1: nothing of this import is used"),
        (HALF.into(), format!("{good}\n// {}", "x".repeat(118)), "top.wgsl:4: the line is longer than 120"),
    ] {
        let message = link(&half, &top).unwrap_err();
        assert!(message.starts_with(&format!("shaders/{expected}")), "{message}");
    }
}
