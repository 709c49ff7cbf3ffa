//! Picks names out of WGSL, as this project writes it.

use std::collections::BTreeSet;

pub(crate) const BINDING: &str = "@binding(auto)";

pub(crate) fn code(line: &str) -> &str {
    line.split_once("//").map_or(line, |(code, _)| code)
}

/// The identifiers of a line, but not fields.
pub(crate) fn names(line: &str) -> impl Iterator<Item = &str> {
    let words = code(line).split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '.');
    words.filter_map(|word| word.split('.').next()).filter(|name| !name.is_empty())
}

/// The names that a file declares at its top level, which is not indented.
pub(crate) fn declarations(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let (keyword, rest) = line.trim_start_matches(BINDING).trim_start().split_once(' ')?;
        let rest = if keyword.starts_with("var<") { line.split_once("> ")?.1 } else { rest };
        let declares = ["const", "fn", "override", "struct", "var"].contains(&keyword.split('<').next()?);
        names(rest).next().filter(|_| declares && !line.starts_with(' '))
    })
}

/// Variables, parameters and fields, which may shadow a name that the file does not import.
pub(crate) fn local_names(text: &str) -> BTreeSet<&str> {
    let lines = || text.lines().map(code);
    let typed = lines().flat_map(|line| line.match_indices(':').filter_map(|(at, _)| names(&line[..at]).last()));
    let bound =
        lines().filter_map(|line| names(line).skip_while(|word| !["let", "var", "const"].contains(word)).nth(1));
    typed.chain(bound).collect()
}
