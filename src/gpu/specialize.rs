//! Cuts a compute shader down to what one variant runs.
//!
//! A driver inlines every function before it drops the branches that overrides have ruled out, so it would compile all
//! of a large shader for each small variant.

use std::collections::HashMap;

use wgpu::naga::{
    self, Block, Expression, Handle, Literal, Module, ShaderStage, Statement, UnaryOperator,
    back::{PipelineConstants, pipeline_constants::process_overrides},
    compact::{KeepUnused, compact},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

const CHECKED: &str = "the build script has validated every shader";

pub(super) struct Parsed(Module, ModuleInfo);

impl Parsed {
    pub(super) fn new(source: &str) -> Self {
        let module = naga::front::wgsl::parse_str(source).expect(CHECKED);
        let info = analyzed(&module);
        Self(module, info)
    }

    pub(super) fn whole(&self) -> Module {
        self.0.clone()
    }

    pub(super) fn specialized(&self, entry: &str, constants: &[(&str, f64)]) -> Module {
        let constants: PipelineConstants = constants.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
        let processed = process_overrides(&self.0, &self.1, Some((ShaderStage::Compute, entry)), &constants);
        let mut module = processed.expect(CHECKED).0.into_owned();
        let literal = |(handle, constant): (_, &naga::Constant)| match module.global_expressions[constant.init] {
            Expression::Literal(Literal::Bool(value)) => Some((handle, value)),
            _ => None,
        };
        let flags: HashMap<_, _> = module.constants.iter().filter_map(literal).collect();
        let entry_points = module.entry_points.iter_mut().map(|entry_point| &mut entry_point.function);
        for function in module.functions.iter_mut().map(|(_, function)| function).chain(entry_points) {
            let mut pruner =
                Pruner { expressions: &function.expressions, flags: &flags, loaded: HashMap::new(), stored: None };
            function.body = pruner.pruned(std::mem::take(&mut function.body));
            // A name would keep what it names.
            function.named_expressions.clear();
        }
        compact(&mut module, KeepUnused::No);
        module
    }
}

fn analyzed(module: &Module) -> ModuleInfo {
    Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(module).expect(CHECKED)
}

/// The numbers of those that its one entry point uses. Its pipeline's layout has no others.
pub(super) fn bindings_of(module: &Module) -> Vec<u32> {
    let info = analyzed(module);
    let used = module.global_variables.iter().filter(|&(handle, _)| !info.get_entry_point(0)[handle].is_empty());
    used.filter_map(|(_, variable)| Some(variable.binding.as_ref()?.binding)).collect()
}

struct Pruner<'a> {
    expressions: &'a naga::Arena<Expression>,
    flags: &'a HashMap<Handle<naga::Constant>, bool>,
    /// `&&` and `||` pass their results through a variable, which is loaded straight after it is stored.
    loaded: HashMap<Handle<Expression>, bool>,
    stored: Option<(Handle<Expression>, bool)>,
}

impl Pruner<'_> {
    fn known(&self, expression: Handle<Expression>) -> Option<bool> {
        match self.expressions[expression] {
            Expression::Literal(Literal::Bool(value)) => Some(value),
            Expression::Constant(constant) => self.flags.get(&constant).copied(),
            Expression::Unary { op: UnaryOperator::LogicalNot, expr } => self.known(expr).map(|value| !value),
            _ => self.loaded.get(&expression).copied(),
        }
    }

    /// Without the branches that are never taken, or what follows a return.
    fn pruned(&mut self, block: Block) -> Block {
        let mut kept = Block::new();
        for (mut statement, span) in block.span_into_iter() {
            match statement {
                Statement::If { condition, accept, reject } if let Some(is_taken) = self.known(condition) => {
                    kept.extend_block(self.pruned(if is_taken { accept } else { reject }));
                }
                _ => {
                    self.pass(&mut statement);
                    kept.push(statement, span);
                }
            }
            if matches!(kept.last(), Some(Statement::Return { .. })) {
                break;
            }
        }
        kept
    }

    fn pass(&mut self, statement: &mut Statement) {
        let stored = self.stored.take();
        let mut prune = |block: &mut Block| {
            *block = self.pruned(std::mem::take(block));
            self.stored = None;
        };
        match statement {
            Statement::If { accept, reject, .. } => [accept, reject].into_iter().for_each(prune),
            Statement::Block(body) | Statement::Loop { body, .. } => prune(body),
            Statement::Store { pointer, value } => self.stored = self.known(*value).map(|value| (*pointer, value)),
            Statement::Emit(range) => {
                let load = |emitted| match (&self.expressions[emitted], stored) {
                    (Expression::Load { pointer }, Some((variable, value)))
                        if self.expressions[*pointer] == self.expressions[variable] =>
                    {
                        Some((emitted, value))
                    }
                    _ => None,
                };
                self.loaded.extend(range.clone().filter_map(load));
                self.stored = stored;
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "
        override FAST: bool;
        override KIND: u32;
        @group(0) @binding(0) var<storage, read_write> result: u32;
        @group(0) @binding(1) var<uniform> input: u32;
        fn first() -> u32 { return input; }
        fn second() -> u32 { return 2u; }
        fn third() -> u32 { return 3u; }
        fn chosen() -> u32 {
            if !FAST && KIND == 1u { return first(); }
            var is_wanted = false;
            if result > 0u { is_wanted = true; }
            if FAST || is_wanted { return second(); }
            return third();
        }
        @compute @workgroup_size(1) fn main() { result = chosen(); }";

    #[test]
    fn a_variant_keeps_only_what_it_can_reach() {
        let parsed = Parsed::new(SOURCE);
        let cases: [(f64, f64, &[&str], usize); 3] =
            [(0.0, 1.0, &["first"], 2), (1.0, 1.0, &["second"], 1), (0.0, 0.0, &["second", "third"], 1)];
        for (fast, kind, reached, bindings) in cases {
            let module = parsed.specialized("main", &[("FAST", fast), ("KIND", kind)]);
            let names = module.functions.iter().filter_map(|(_, function)| function.name.as_deref());
            assert_eq!(names.filter(|&name| name != "chosen").collect::<Vec<_>>(), reached);
            assert_eq!(bindings_of(&module).len(), bindings);
            Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
        }
    }
}
