//! The scene's keys as a tree, derived from their declarations. Reading, `--set`, `new` and the
//! reference page all walk it.

use std::sync::LazyLock;

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    notation::{NOTATIONS, Notation},
    settings::Settings,
};
use crate::frame::Size;

#[derive(Clone)]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) shape: Shape,
    pub(crate) lifetime: Lifetime,
    /// Whether it is about the clip as a whole, and so cannot be animated. A table says so for all its keys.
    pub(crate) is_fixed: bool,
    /// Whether it is one of the few that matter most.
    pub(crate) is_main: bool,
    /// What it is in a table that leaves it out.
    #[cfg(any(test, feature = "preview"))]
    pub(crate) default: Value,
}

/// What must be built again when a key changes. A key that does not say has its table's, and at the top `Frame`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Lifetime {
    /// The models.
    Layout,
    /// The textures that are drawn to.
    Size,
    /// Nothing: it only fills a frame's values.
    #[default]
    Frame,
}

/// The values that a key allows.
#[derive(Clone)]
pub(crate) enum Shape {
    /// With `as_list`, it may also be written as a list of at least that many of its values, in order.
    /// If it `is_bare`, a text or a number alone is its first key of that type.
    Table {
        keys: Vec<Key>,
        required: Vec<String>,
        as_list: Option<usize>,
        is_bare: bool,
    },
    List {
        item: Box<Shape>,
        min: usize,
        max: usize,
    },
    Integer {
        min: i64,
        max: i64,
    },
    Number {
        min: f64,
        max: f64,
    },
    Flag,
    /// Each name with its doc.
    Choice(Vec<(String, String)>),
    Size,
    Color,
    ColorStop,
    Notation(&'static Notation),
    /// Any text, of up to this many characters.
    Text(usize),
    /// Names, each with a number of this shape. A list of names gives each 1.
    Weights(Box<Shape>),
    /// A number of items, or a list of them.
    CountOrList(Box<[Shape; 2]>),
}

pub(crate) static ROOT: LazyLock<Shape> = LazyLock::new(|| Shape::new(&declared()));

pub(super) fn of<T: JsonSchema>() -> Value {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

pub(super) fn declared() -> Value {
    let mut schema = of::<Settings>();
    hand_down(&mut schema, "x-lifetime", Some(&json!(Lifetime::default())));
    hand_down(&mut schema, "x-fixed", None);
    schema
}

/// Gives each key that lacks a `mark` that of its table.
fn hand_down(table: &mut Value, mark: &str, inherited: Option<&Value>) {
    for key in table.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(|keys| keys.values_mut())
    {
        let own = key.get(mark).or(inherited).cloned();
        hand_down(key, mark, own.as_ref());
        if let Some(own) = own {
            key[mark] = own;
        }
    }
}

/// The key at a path such as `lava.cells`.
pub(super) fn key_at(path: &str) -> Option<&'static Key> {
    let mut names = path.split('.');
    let top = ROOT.key(names.next()?)?;
    names.try_fold(top, |table, name| table.shape.key(name))
}

/// Every key that holds a value, as opposed to a `[table]` of others, with its path, in the order of declaration.
pub(crate) fn all_keys() -> impl Iterator<Item = (String, &'static Key)> {
    ROOT.keys().iter().flat_map(|top| match top.shape.is_section() {
        true => top.shape.keys().iter().map(|key| (format!("{}.{}", top.name, key.name), key)).collect(),
        false => vec![(top.name.clone(), top)],
    })
}

/// Where the key at a path is, in the settings as JSON.
pub(super) fn pointer(path: &str) -> String {
    format!("/{}", path.replace('.', "/"))
}

/// Whether two values of the table `name` agree on its layout keys, and so build the same model.
pub(super) fn is_same_layout<T: Serialize + PartialEq>(name: &str, a: &T, b: &T) -> bool {
    a == b || {
        let (a, b, keys) = (json!(a), json!(b), ROOT.key(name).map_or(&[][..], |table| table.shape.keys()));
        keys.iter().filter(|key| key.lifetime == Lifetime::Layout).all(|key| a[&key.name] == b[&key.name])
    }
}

pub(super) fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().replace('\n', " ")
}

impl Key {
    pub(super) fn new(name: &str, schema: &Value) -> Self {
        Self {
            name: name.to_owned(),
            doc: text(&schema["description"]),
            shape: Shape::new(schema),
            lifetime: Lifetime::deserialize(&schema["x-lifetime"]).unwrap_or_default(),
            is_fixed: schema["x-fixed"] == true,
            is_main: schema["x-main"] == true,
            #[cfg(any(test, feature = "preview"))]
            default: schema["default"].clone(),
        }
    }
}

impl Shape {
    pub(super) fn new(schema: &Value) -> Self {
        let count = |field: &str| schema[field].as_u64().map(|count| count as usize);
        let entries = |field: &str| schema[field].as_array().into_iter().flatten();
        let bound = |field: &str| schema[field].as_f64().expect("every number declares its range");
        match (schema["format"].as_str(), schema["type"].as_str()) {
            (Some("size"), _) => Self::Size,
            (Some("color"), _) => Self::Color,
            (Some("color-stop"), _) => Self::ColorStop,
            (Some(format), _) if let Some(notation) = NOTATIONS.iter().find(|notation| notation.format == format) => {
                Self::Notation(notation)
            }
            (_, Some("string")) if let Some(longest) = count("maxLength") => Self::Text(longest),
            (_, Some("object")) if schema["additionalProperties"].is_object() => {
                Self::Weights(Box::new(Self::new(&schema["additionalProperties"])))
            }
            (_, None) if schema["anyOf"].is_array() => {
                Self::CountOrList(Box::new([0, 1].map(|form| Self::new(&schema["anyOf"][form]))))
            }
            (_, Some("boolean")) => Self::Flag,
            (_, Some("integer")) => Self::Integer { min: bound("minimum") as i64, max: bound("maximum") as i64 },
            (_, Some("number")) => Self::Number { min: bound("minimum"), max: bound("maximum") },
            (_, Some("array")) => Self::List {
                item: Box::new(Self::new(&schema["items"])),
                min: count("minItems").unwrap_or(0),
                max: bound("maxItems") as usize,
            },
            (_, Some("object")) => Self::Table {
                keys: properties(schema).map(|(name, key)| Key::new(name, key)).collect(),
                required: entries("required").map(text).collect(),
                as_list: count("x-list"),
                is_bare: schema["x-bare"] == true,
            },
            _ => Self::Choice(
                entries("oneOf").map(|choice| (text(&choice["const"]), text(&choice["description"]))).collect(),
            ),
        }
    }

    pub(crate) fn keys(&self) -> &[Key] {
        match self {
            Self::Table { keys, .. } => keys,
            _ => &[],
        }
    }

    pub(crate) fn key(&self, name: &str) -> Option<&Key> {
        self.keys().iter().find(|key| key.name == name)
    }

    /// What a list holds; or, for anything else, itself.
    pub(crate) fn item(&self) -> &Self {
        match self {
            Self::List { item, .. } => item,
            Self::CountOrList(forms) => forms[1].item(),
            other => other,
        }
    }

    /// Whether it is written as a `[table]` of its own.
    pub(crate) fn is_section(&self) -> bool {
        matches!(self, Self::Table { as_list: None, is_bare: false, .. })
    }

    /// Whether it is a list of tables that are too large for a line each.
    pub(crate) fn is_chapters(&self) -> bool {
        matches!(self, Self::List { item, .. } if item.is_section())
    }

    /// What is allowed, as a noun phrase.
    pub(crate) fn allowed(&self) -> String {
        match self {
            Self::Table { keys, as_list, .. } => {
                let names = keys.iter().map(|key| key.name.as_str()).collect::<Vec<_>>().join(", ");
                if as_list.is_some() {
                    format!("[{names}], or a table with those keys")
                } else {
                    format!("a table with {names}")
                }
            }
            Self::List { max, .. } if self.is_chapters() => format!("a list of up to {max} tables"),
            Self::List { item, min: 0, max } => format!("a list of up to {max}, each {}", item.allowed()),
            Self::List { item, min, max } if min == max => format!("a list of {max}, each {}", item.allowed()),
            Self::List { item, min, max } => format!("a list of {min} to {max}, each {}", item.allowed()),
            Self::Integer { min, max } if min == max => min.to_string(),
            Self::Integer { min, max } => format!("a whole number from {min} to {max}"),
            Self::Number { min, max } => format!("a number from {min} to {max}"),
            Self::Flag => "true or false".into(),
            Self::Choice(choices) => {
                format!("one of {}", choices.iter().map(|choice| choice.0.as_str()).collect::<Vec<_>>().join(", "))
            }
            Self::Size => format!("640x360, 512, 1080p, 4k or [640, 360], with sides from 1 to {}", Size::MAX_SIDE),
            Self::Color => "an opaque CSS color, such as tomato or #ff6347".into(),
            Self::ColorStop => "an opaque CSS color, with a position if wanted (\"red 40%\")".into(),
            Self::Notation(notation) => notation.allowed(),
            Self::Text(longest) => format!("text of up to {longest} characters"),
            Self::Weights(weight) => format!("a list of names, or a table that gives each name {}", weight.allowed()),
            Self::CountOrList(forms) => format!("{}, or {}", forms[0].allowed(), forms[1].allowed()),
        }
    }
}
