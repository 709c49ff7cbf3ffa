//! Generates the table of keys in `docs/scenes.md`, and fails when that page is out of date.

use serde_json::{Value, json};

use super::{
    animation::animates,
    schema::{Key, ROOT, Shape},
    settings::Settings,
    write::inline,
};

const MARKER: &str =
    "<!-- Generated from the keys' declarations. Regenerate with: UPDATE_SNAPSHOTS=1 scripts/test -->\n";

fn meaning(key: &Key) -> String {
    let details: Vec<String> = match key.shape.item() {
        Shape::Choice(choices) => choices.iter().map(|(name, doc)| format!("<br>`{name}`: {doc}")).collect(),
        _ if key.shape.is_chapters() => Vec::new(),
        shape => shape.keys().iter().map(|key| format!("<br>`{}`: {}", key.name, key.doc)).collect(),
    };
    key.doc.clone() + &details.concat()
}

fn chapter(page: &mut String, list: &Key) {
    *page += &format!("\n#### Each of `{}`\n\n| key | default | allowed | meaning |\n", list.name);
    *page += "| --- | --- | --- | --- |\n";
    let keys = list.shape.item().keys();
    for key @ Key { name, default, shape, .. } in keys {
        *page += &format!("| `{name}` | `{}` | {} | {} |\n", inline(default), shape.allowed(), meaning(key));
    }
    keys.iter().filter(|key| key.shape.is_chapters()).for_each(|key| chapter(page, key));
}

fn section(page: &mut String, title: &str, shape: &Shape, defaults: &Value) {
    *page += &format!("\n### {title}\n\n| key | default | allowed | lifetime | animates | meaning |\n");
    *page += "| --- | --- | --- | --- | --- | --- |\n";
    for key in shape.keys().iter().filter(|key| !key.shape.is_section()) {
        *page += &format!(
            "| `{}` | `{}` | {} | {} | {} | {} |\n",
            key.name,
            inline(&defaults[&key.name]),
            key.shape.allowed(),
            json!(key.lifetime).as_str().unwrap(),
            if animates(key) { "yes" } else { "" },
            meaning(key)
        );
    }
    shape.keys().iter().filter(|key| key.shape.is_chapters()).for_each(|key| chapter(page, key));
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
