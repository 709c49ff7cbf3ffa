//! The JSON Schema that editors are given.

use serde_json::{Value, json};

use super::{
    animation,
    presets::Preset,
    schema::{declared, properties},
};

/// The declared one, with the shorthands that the reader accepts.
pub(super) fn schema() -> Value {
    let mut schema = declared();
    allow_shorthands(&mut schema);
    schema["properties"][animation::TABLE] = animation::table_schema();
    schema["$defs"]["track"] = animation::track_schema();
    allow_shorthands(&mut schema["$defs"]["track"]);
    schema["properties"]["preset"] = json!({
        "description": "The preset to start from. The file's keys override it.",
        "enum": Preset::names().collect::<Vec<_>>(),
    });
    schema
}

fn allow_shorthands(schema: &mut Value) {
    if schema["format"] == "size" {
        schema["type"] = json!(["array", "string", "integer"]);
    } else if let Some(shortest) = schema["x-list"].as_u64() {
        let items: Vec<Value> = properties(schema).map(|(_, property)| property.clone()).collect();
        schema["type"] = json!(["object", "array"]);
        schema["minItems"] = shortest.into();
        schema["maxItems"] = items.len().into();
        schema["prefixItems"] = items.into();
    } else if schema["items"]["minimum"].is_number() && (schema["minItems"] == 1 || schema["maxItems"] == 1) {
        schema["type"] = json!(["array", "number"]);
    } else if schema["format"] == "grid" || schema["format"] == "palette" {
        schema["type"] = json!(["string", "array", "integer"]);
    } else if schema["additionalProperties"].is_object() {
        schema["type"] = json!(["object", "array", "string"]);
    } else if let Some(item) = schema.get_mut("items") {
        allow_shorthands(item);
    } else if let Some(forms) = schema.get_mut("anyOf").and_then(Value::as_array_mut) {
        forms.iter_mut().for_each(allow_shorthands);
    } else if let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        properties.values_mut().for_each(allow_shorthands);
    }
    if schema["x-bare"] == true {
        schema["type"] = json!(["object", "string", "number"]);
    }
}
