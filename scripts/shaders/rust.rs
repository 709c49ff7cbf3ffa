//! Writes a Rust module for each shader, with:
//!
//! - each constant that is declared with a type;
//! - each struct that a buffer holds, and its layout there;
//! - `Inputs`, if the file declares several bindings or overrides and others import it;
//! - a struct for each compute or fragment entry point, with a field for each input that it uses. Those of an import
//!   come together, in a field named for its file.

use std::collections::{BTreeMap, BTreeSet};

use naga::{
    AddressSpace, ArraySize, EntryPoint, Expression, Handle, Literal, Module, ScalarKind, ShaderStage, Type, TypeInner,
    compact::{KeepUnused, compact},
};

use crate::link::Linked;

/// What a shader is given.
struct Input {
    name: String,
    owner: String,
    rust_type: String,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Uniform,
    Binding(u32),
    Override,
}

pub(crate) fn modules(all: &[Linked]) -> String {
    let buffered: BTreeSet<String> = all.iter().flat_map(buffered_structs).collect();
    let mut programs = Vec::new();
    let bodies = all.iter().map(|linked| {
        let entries = linked.module.entry_points.iter();
        let own = entries.filter(|entry| entry.stage != ShaderStage::Vertex && linked.owns(&entry.name));
        let kernels: String = own.map(|entry| kernel(linked, entry, &mut programs)).collect();
        let rest = if kernels.is_empty() {
            shared_inputs(linked)
        } else {
            format!("const SOURCE: &str = {:?};\n{kernels}", linked.source)
        };
        (linked.path.as_str(), constants(linked) + &structs(linked, &buffered) + &rest)
    });
    let tree = nest(bodies.collect());
    format!("{tree}#[cfg(test)]\npub(crate) const ALL: &[&gpu::Program] = &[{}];\n", programs.join(", "))
}

/// Puts each body in the module that its path names.
fn nest(bodies: Vec<(&str, String)>) -> String {
    let mut children: BTreeMap<&str, Vec<(&str, String)>> = BTreeMap::new();
    let mut text = String::from("use crate::gpu;\n");
    for (path, body) in bodies {
        match path.split_once('/').unwrap_or((path, "")) {
            ("", _) => text += &body,
            (name, rest) => children.entry(name).or_default().push((rest, body)),
        }
    }
    children
        .into_iter()
        .fold(text, |text, (name, bodies)| format!("{text}pub(crate) mod {name} {{\n{}}}\n", nest(bodies)))
}

fn constants(linked: &Linked) -> String {
    let module = &linked.module;
    let constant = |constant: &naga::Constant| {
        let name = constant.name.as_ref().filter(|name| linked.owns(name))?;
        let value = match module.global_expressions[constant.init] {
            Expression::Literal(Literal::U32(value)) => format!("u32 = {value}"),
            Expression::Literal(Literal::F32(value)) => format!("f32 = {value:?}"),
            _ => return None,
        };
        linked.source.contains(&format!("const {name}:")).then(|| format!("pub(crate) const {name}: {value};\n"))
    };
    module.constants.iter().filter_map(|(_, item)| constant(item)).collect()
}

/// The Rust paths of the structs that a file's buffers hold.
fn buffered_structs(linked: &Linked) -> Vec<String> {
    let variables = linked.module.global_variables.iter().filter(|(_, variable)| variable.binding.is_some());
    let mut pending: Vec<Handle<Type>> = variables.map(|(_, variable)| variable.ty).collect();
    let mut found = Vec::new();
    while let Some(handle) = pending.pop() {
        match &linked.module.types[handle].inner {
            TypeInner::Array { base, .. } => pending.push(*base),
            TypeInner::Struct { members, .. } => {
                found.push(linked.rust_type(handle));
                pending.extend(members.iter().map(|member| member.ty));
            }
            _ => {}
        }
    }
    found
}

fn structs(linked: &Linked, buffered: &BTreeSet<String>) -> String {
    let declaration = |(handle, ty): (Handle<Type>, &Type)| {
        let TypeInner::Struct { members, span } = &ty.inner else { return None };
        let name = ty.name.as_ref().filter(|name| linked.owns(name) && buffered.contains(&linked.rust_type(handle)))?;
        let field = |member: &naga::StructMember| {
            format!(
                "{}: {} = {},",
                member.name.as_deref().unwrap_or_default(),
                linked.rust_type(member.ty),
                member.offset
            )
        };
        Some(format!("gpu::laid_out! {{ {name} = {span}; {} }}\n", members.iter().map(field).collect::<String>()))
    };
    linked.module.types.iter().filter_map(declaration).collect()
}

fn shared_inputs(linked: &Linked) -> String {
    let own: Vec<Input> = linked.inputs(&linked.module).filter(|input| input.owner == linked.path).collect();
    let fields: String =
        own.iter().map(|input| format!("pub(crate) {}: {},\n", input.field(), input.rust_type)).collect();
    if own.len() < 2 { String::new() } else { format!("#[derive(Clone)]\npub(crate) struct Inputs {{\n{fields}}}\n") }
}

/// Also adds the path of its `Program` to `programs`.
fn kernel(linked: &Linked, entry: &EntryPoint, programs: &mut Vec<String>) -> String {
    // A fragment stage goes with the one vertex stage that is in scope.
    let is_partner = |other: &EntryPoint| entry.stage == ShaderStage::Fragment && other.stage == ShaderStage::Vertex;
    let mut used = linked.module.clone();
    used.entry_points.retain(|other| other.name == entry.name || is_partner(other));
    compact(&mut used, KeepUnused::No);
    let vertex = used.entry_points.iter().find(|other| is_partner(other)).map(|other| &other.name);

    let (mut fields, mut bindings, mut constants) = (BTreeSet::new(), String::new(), String::new());
    let (mut uniforms, mut overrides) = (Vec::new(), Vec::new());
    for input in linked.inputs(&used) {
        let siblings = linked.inputs(&linked.module).filter(|other| other.owner == input.owner).count();
        let value = if input.owner == linked.path || siblings == 1 {
            let borrow = if input.role != Role::Override { "&'a " } else { "" };
            fields.insert(format!("pub(crate) {}: {borrow}{},\n", input.field(), input.rust_type));
            input.field()
        } else {
            let file = input.owner.rsplit('/').next().unwrap_or_default();
            fields.insert(format!("pub(crate) {file}: &'a {}::Inputs,\n", module_path(&input.owner)));
            format!("{file}.{}", input.field())
        };
        match input.role {
            Role::Uniform => uniforms.push((input.name, value)),
            Role::Binding(number) => {
                let (variant, rest) = match input.rust_type.as_str() {
                    "wgpu::TextureView" => ("Texture", ""),
                    "wgpu::Sampler" => ("Sampler", ""),
                    _ => ("Buffer", ", 0, None"),
                };
                bindings += &format!("({number}, gpu::Bound::{variant}(self.{value}.clone(){rest})), ");
            }
            Role::Override => {
                constants += &format!("u32::from(self.{value}), ");
                overrides.push(input.name);
            }
        }
    }

    let (offsets, block_size) = block_layout(&linked.source);
    let writes = uniforms.iter().map(|(name, value)| format!("self.{value}.write(&mut block[{}..]); ", offsets[name]));
    let writes: String = writes.collect();
    let name: String = entry.name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    programs.push(format!("<{}::{name} as gpu::Kernel>::PROGRAM", module_path(&linked.path)));
    let (fields, path, entry) = (String::from_iter(fields), &linked.path, &entry.name);
    format!(
        "pub(crate) struct {name}<'a> {{\n{fields}}}
        impl gpu::Kernel for {name}<'_> {{
            const PROGRAM: &'static gpu::Program = &gpu::Program {{
                path: {path:?}, source: SOURCE, vertex: {vertex:?}, entry: {entry:?}, overrides: &{overrides:?},
                uniform_bytes: {block_size},
            }};
            fn bindings(&self) -> Vec<(u32, gpu::Bound)> {{ vec![{bindings}] }}
            fn write_uniforms(&self, block: &mut [u8]) {{ use gpu::Layout; {writes} }}
            fn constants(&self) -> Vec<u32> {{ vec![{constants}] }}
        }}\n"
    )
}

/// The offset of each uniform in the block of a shipped source, and the block's size.
fn block_layout(source: &str) -> (BTreeMap<String, u32>, u32) {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let block = module.types.iter().find_map(|(_, ty)| match &ty.inner {
        TypeInner::Struct { members, span } if ty.name.as_deref() == Some("Uniforms") => {
            Some((members.iter().filter_map(|member| Some((member.name.clone()?, member.offset))).collect(), *span))
        }
        _ => None,
    });
    block.unwrap_or_default()
}

fn module_path(path: &str) -> String {
    format!("crate::shaders::{}", path.replace('/', "::"))
}

impl Input {
    fn field(&self) -> String {
        self.name.to_lowercase()
    }
}

impl Linked {
    fn owns(&self, name: &str) -> bool {
        self.owners.get(name) == Some(&self.path)
    }

    /// `module` is this one, or a part of it.
    fn inputs<'a>(&'a self, module: &'a Module) -> impl Iterator<Item = Input> {
        let input = |name: &Option<String>, rust_type: String, role| {
            let name = name.clone()?;
            Some(Input { owner: self.owners.get(&name)?.clone(), name, rust_type, role })
        };
        let bindings = module.global_variables.iter().filter_map(move |(_, variable)| {
            let rust_type = match (variable.space, &module.types[variable.ty].inner) {
                (AddressSpace::Uniform, _) => {
                    return input(&variable.name, self.type_in(module, variable.ty), Role::Uniform);
                }
                (_, TypeInner::Image { .. }) => "wgpu::TextureView".into(),
                (_, TypeInner::Sampler { .. }) => "wgpu::Sampler".into(),
                _ => "wgpu::Buffer".into(),
            };
            input(&variable.name, rust_type, Role::Binding(variable.binding?.binding))
        });
        bindings.chain(
            module
                .overrides
                .iter()
                .filter_map(move |(_, item)| input(&item.name, self.type_in(module, item.ty), Role::Override)),
        )
    }

    fn rust_type(&self, handle: Handle<Type>) -> String {
        self.type_in(&self.module, handle)
    }

    fn type_in(&self, module: &Module, handle: Handle<Type>) -> String {
        let Type { name, inner } = &module.types[handle];
        match *inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => match scalar.kind {
                ScalarKind::Float => "f32".into(),
                ScalarKind::Bool => "bool".into(),
                ScalarKind::Uint => "u32".into(),
                _ => "i32".into(),
            },
            TypeInner::Vector { size, scalar } if scalar.kind == ScalarKind::Float => {
                format!("glam::Vec{}", size as u8)
            }
            TypeInner::Vector { size, scalar } if scalar.kind == ScalarKind::Uint => {
                format!("glam::UVec{}", size as u8)
            }
            TypeInner::Matrix { columns, rows, .. } if columns == rows => format!("glam::Mat{}", rows as u8),
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                format!("[{}; {length}]", self.type_in(module, base))
            }
            TypeInner::Struct { .. } if let Some(name) = name => format!("{}::{name}", module_path(&self.owners[name])),
            _ => {
                format!("compile_error!({:?})", format!("a buffer of shaders/{}.wgsl cannot hold {inner:?}", self.path))
            }
        }
    }
}
