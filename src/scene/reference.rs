//! Generates the table of keys in `docs/scenes.md`, and fails when that page is out of date.

use serde_json::{Value, json};

use super::{
    animation::animates,
    schema::{ROOT, Shape},
    settings::Settings,
    write::inline,
};

const MARKER: &str =
    "<!-- Generated from the keys' declarations. Regenerate with: UPDATE_SNAPSHOTS=1 scripts/test -->\n";

fn section(page: &mut String, title: &str, shape: &Shape, defaults: &Value) {
    *page += &format!("\n### {title}\n\n| key | default | allowed | lifetime | animates | meaning |\n");
    *page += "| --- | --- | --- | --- | --- | --- |\n";
    for key in shape.keys().iter().filter(|key| !key.shape.is_section()) {
        let parts = key.shape.item();
        let details: Vec<String> = match parts {
            Shape::Choice(choices) => choices.iter().map(|(name, doc)| format!("<br>`{name}`: {doc}")).collect(),
            shape => shape.keys().iter().map(|key| format!("<br>`{}`: {}", key.name, key.doc)).collect(),
        };
        *page += &format!(
            "| `{}` | `{}` | {} | {} | {} | {}{} |\n",
            key.name,
            inline(&defaults[&key.name]),
            key.shape.allowed(),
            json!(key.lifetime).as_str().unwrap(),
            if animates(key) { "yes" } else { "" },
            key.doc,
            details.concat()
        );
    }
    for key in shape.keys().iter().filter(|key| key.shape.is_section()) {
        section(page, &format!("`[{}]`", key.name), &key.shape, &defaults[&key.name]);
    }
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scenes.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut expected = format!("{}{MARKER}", page.split_once(MARKER).unwrap().0);
    section(&mut expected, "Top level", &ROOT, &json!(Settings::default()));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(path, &expected).unwrap();
    } else {
        assert!(page == expected, "docs/scenes.md is out of date; run UPDATE_SNAPSHOTS=1 scripts/test");
    }
}
