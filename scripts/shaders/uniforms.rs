//! Rewrites a linked shader's uniforms for shipping. Two things are done, both for Mesa 22's software drivers, and
//! neither costs a GPU anything:
//!
//! - They become the members of one block, at binding 0. Lavapipe corrupts its own memory when a branch reads a fourth
//!   uniform buffer.
//! - Each entry point first copies them to private variables. Inside a branch or a loop, llvmpipe loads a uniform for
//!   each lane apart, at over twenty instructions a word. Arrays are for look-up, and stay where they are.

use crate::words::names;

const DECLARATION: &str = "var<uniform> ";

/// A member's type in the block, and how its value is read. GLSL has no `@align`, and would pack scalars side by side.
fn widened(ty: &str) -> (String, &str) {
    if ["u32", "i32", "f32"].contains(&ty) { (format!("vec4<{ty}>"), ".x") } else { (ty.into(), "") }
}

pub(crate) fn in_one_block(source: &str) -> String {
    let declared =
        source.lines().filter_map(|line| line.split_once(DECLARATION)?.1.trim_end_matches(';').split_once(": "));
    let uniforms: Vec<(&str, &str)> = declared.collect();
    if uniforms.is_empty() {
        return source.to_owned();
    }
    let (tables, copied): (Vec<_>, Vec<_>) = uniforms.iter().partition(|(_, ty)| ty.starts_with("array<"));
    let each = |uniforms: &[&(&str, &str)], line: fn(&str, &str) -> String| -> String {
        uniforms.iter().map(|(name, ty)| line(name, ty) + "\n").collect()
    };
    let mut text = format!(
        "struct Uniforms {{\n{}}}\n@group(0) @binding(0) var<uniform> uniforms: Uniforms;\n{}fn copy_uniforms() {{\n{}}}\n",
        each(&[&copied[..], &tables].concat(), |name, ty| format!("@align(16) {name}: {},", widened(ty).0)),
        each(&copied, |name, ty| format!("var<private> {name}: {ty};")),
        each(&copied, |name, ty| format!("{name} = uniforms.{name}{};", widened(ty).1)),
    );

    let mut is_entry = false;
    for line in source.lines().filter(|line| !line.contains(DECLARATION)) {
        let mut done = 0;
        for name in names(line).filter(|name| tables.iter().any(|table| table.0 == *name)) {
            let start = name.as_ptr().addr() - line.as_ptr().addr();
            text = text + &line[done..start] + "uniforms.";
            done = start;
        }
        text = text + &line[done..] + "\n";
        is_entry |= ["@compute", "@fragment", "@vertex"].iter().any(|stage| line.starts_with(stage));
        if is_entry && line.ends_with('{') {
            text += "copy_uniforms();\n";
            is_entry = false;
        }
    }
    text
}
