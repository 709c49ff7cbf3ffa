//! A plant's rules with their names looked up, and what is wrong with them as a whole.

use std::sync::Arc;

use super::{
    body::Solid,
    params::ends,
    rule::{Child, Rule},
};
use crate::error::suggest;

/// Each list is in the order of the rules.
pub(super) struct Rulebook {
    pub(super) rules: Vec<Arc<Rule>>,
    pub(super) solids: Vec<Solid>,
    /// The number of the rule that each of its entries names.
    pub(super) children: Vec<Vec<usize>>,
    pub(super) tips: Vec<Option<usize>>,
}

impl Rulebook {
    /// `solids` are the rules' shapes, loaded. The error says what is wrong.
    pub(super) fn new(rules: Vec<Rule>, solids: Vec<Solid>) -> Result<Self, String> {
        let names = || rules.iter().map(|rule| rule.name.as_str());
        if let Some((_, name)) = names().enumerate().find(|&(at, name)| names().take(at).any(|other| other == name)) {
            return Err(format!("two rules are called `{name}`"));
        }
        let find = |rule: &Rule, name: &str| {
            let unknown =
                || format!("the rule `{}` names `{name}`, which is no rule; {}", rule.name, suggest(name, names()));
            names().position(|other| other == name).ok_or_else(unknown)
        };
        let children_of = |rule: &Rule| rule.children.iter().map(|child| find(rule, &child.rule)).collect();
        let tip_of = |rule: &Rule| (!rule.tip.is_empty()).then(|| find(rule, &rule.tip)).transpose();
        let children = rules.iter().map(children_of).collect::<Result<_, _>>()?;
        let tips = rules.iter().map(tip_of).collect::<Result<_, _>>()?;
        let book = Self { rules: rules.into_iter().map(Arc::new).collect(), solids, children, tips };
        match book.endless() {
            None => Ok(book),
            Some(rule) => Err(format!(
                "the rule `{}` comes back among its own descendants no smaller than it was; \
                 give the children on that way a `size` below 1, and `inherits_size = true`",
                rule.name
            )),
        }
    }

    /// The levels that a rule needs below its own. One that can go on for ever needs none, since it can stop anywhere.
    pub(super) fn levels_below(&self, rule: usize) -> u32 {
        let deepen = |levels: Vec<u32>, _| {
            let deepest = |children: &Vec<usize>| children.iter().map(|&child| levels[child] + 1).max().unwrap_or(0);
            self.children.iter().map(deepest).collect()
        };
        let count = self.rules.len();
        Some((0..count).fold(vec![0; count], deepen)[rule]).filter(|&levels| levels < count as u32).unwrap_or(0)
    }

    /// A rule that bears itself, by way of any others, without shrinking.
    fn endless(&self) -> Option<&Rule> {
        let count = self.rules.len();
        // The most that a descendant of the second rule can be, against its ancestor of the first.
        let mut growth = vec![vec![0.0; count]; count];
        for (parent, rule) in self.rules.iter().enumerate() {
            for (entry, &child) in rule.children.iter().zip(&self.children[parent]) {
                let ratio = if self.rules[child].inherits_size { largest_size(entry) } else { f64::MAX };
                growth[parent][child] = ratio.max(growth[parent][child]);
            }
        }
        for between in 0..count {
            for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
                growth[from][to] = growth[from][to].max((growth[from][between] * growth[between][to]).min(f64::MAX));
            }
        }
        (0..count).find(|&rule| growth[rule][rule] >= 1.0).map(|rule| &*self.rules[rule])
    }
}

fn largest_size(child: &Child) -> f64 {
    ends(&child.size)[1] * ends(&child.profile)[1]
}
