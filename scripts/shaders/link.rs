//! Joins a shader to the files that it imports. Four things are added to WGSL:
//!
//! - `#import lib/noise` brings in every name that `shaders/lib/noise.wgsl` declares;
//! - `#expect fn visit(at: vec2u)` lets a file call a function that its importer defines;
//! - `#replace fn noise(…) {` stands in for an import's function of that name, for every caller;
//! - `@binding(auto)` stands for a group and a binding number, which are dealt out here.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::Path,
};

use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::{
    uniforms,
    words::{BINDING, code, declarations, local_names, names},
};

const IMPORT: &str = "#import ";
const EXPECT: &str = "#expect ";
const REPLACE: &str = "#replace ";
const MAX_COLUMNS: usize = 120;

/// Each file's text, by its path as an import spells it.
pub(crate) struct Library(pub(crate) BTreeMap<String, String>);

/// A file with all that it imports, compiled.
pub(crate) struct Linked {
    pub(crate) path: String,
    /// With its uniforms as the members of `Uniforms`, at binding 0.
    pub(crate) source: String,
    /// With each uniform a variable of its own, so that it shows which an entry point uses.
    pub(crate) module: naga::Module,
    /// For each name at the top level, the file that declares it.
    pub(crate) owners: BTreeMap<String, String>,
}

impl Library {
    pub(crate) fn read(root: &Path) -> io::Result<Self> {
        let (mut files, mut folders) = (BTreeMap::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(root.join(&folder))? {
                let entry = entry?;
                let path = format!("{folder}{}", entry.file_name().display());
                if entry.path().is_dir() {
                    folders.push(format!("{path}/"));
                } else if let Some(path) = path.strip_suffix(".wgsl") {
                    files.insert(path.to_owned(), fs::read_to_string(entry.path())?);
                }
            }
        }
        Ok(Self(files))
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The error cites the file and the line that are at fault.
    pub(crate) fn link(&self, path: &str) -> Result<Linked, String> {
        let mut files = Vec::new();
        self.gather(path, &mut Vec::new(), &mut files)?;
        let declared =
            |&file: &&str| declarations(&self.0[file]).map(|name| (name.to_owned(), file.to_owned())).collect();
        let owners: BTreeMap<_, _> = files.iter().flat_map::<Vec<_>, _>(declared).collect();
        self.check_style(path, &owners)?;

        let mut replaced = BTreeSet::new();
        for (file, number, line) in files.iter().flat_map(|&file| self.lines(file)) {
            let Some(name) = line.strip_prefix(REPLACE).and_then(|header| declarations(header).next()) else {
                continue;
            };
            if !owners.contains_key(name) {
                return Err(self.cite(file, number, &format!("no import has a `{name}` to replace")));
            }
            replaced.insert(name);
        }

        let (mut source, mut places, mut bindings) = (String::new(), Vec::new(), 1);
        for (file, number, line) in files.iter().flat_map(|&file| self.lines(file)) {
            places.push((file, number));
            if let Some(rest) = line.strip_prefix(BINDING) {
                source += &format!("@group(0) @binding({bindings}){rest}");
                bindings += 1;
            } else if let Some(header) = line.strip_prefix(EXPECT) {
                // An empty one stands in only while the file is compiled by itself.
                source.extend((file == path).then(|| format!("{header} {{}}")));
            } else if declarations(line).any(|name| replaced.contains(name)) {
                source += &code(line).replacen("fn ", "fn replaced_", 1);
            } else if !line.starts_with(IMPORT) {
                source += code(line).trim_start_matches(REPLACE).trim();
            }
            source.push('\n');
        }

        let cite = |location: Option<naga::SourceLocation>, message: String| {
            let place = location.and_then(|location| places.get(location.line_number as usize - 1));
            let &(file, number) = place.unwrap_or(&(path, 1));
            self.cite(file, number, &message)
        };
        let module = naga::front::wgsl::parse_str(&source)
            .map_err(|error| cite(error.location(&source), error.message().to_owned()))?;
        let wide_atomics = Capabilities::SHADER_INT64 | Capabilities::SHADER_INT64_ATOMIC_MIN_MAX;
        let capabilities = Capabilities::default() | Capabilities::SHADER_FLOAT16_IN_FLOAT32 | wide_atomics;
        Validator::new(ValidationFlags::all(), capabilities).validate(&module).map_err(|error| {
            cite(error.spans().last().map(|(span, _)| span.location(&source)), causes(error.as_inner()))
        })?;
        Ok(Linked { path: path.to_owned(), source: uniforms::in_one_block(&source), module, owners })
    }

    /// Whether the names that `owner` declares are in scope in `path`.
    fn sees(&self, path: &str, owner: &str) -> bool {
        owner == path || self.imports(path).any(|(_, import)| import == owner)
    }

    /// Adds `path` to `files`, after its imports. `importers` is the chain that led to it.
    fn gather<'a>(
        &'a self,
        path: &'a str,
        importers: &mut Vec<&'a str>,
        files: &mut Vec<&'a str>,
    ) -> Result<(), String> {
        if files.contains(&path) {
            return Ok(());
        }
        importers.push(path);
        for (number, import) in self.imports(path) {
            if !self.0.contains_key(import) {
                return Err(self.cite(path, number, &format!("there is no shaders/{import}.wgsl")));
            }
            if importers.contains(&import) {
                return Err(self.cite(path, number, "imports must not run in a circle"));
            }
            self.gather(import, importers, files)?;
        }
        files.extend(importers.pop());
        Ok(())
    }

    /// A file imports just the files whose names it uses, and its lines are short.
    fn check_style(&self, path: &str, owners: &BTreeMap<String, String>) -> Result<(), String> {
        let locals = local_names(&self.0[path]);
        let mut used = BTreeSet::new();
        for (_, number, line) in self.lines(path).filter(|(_, _, line)| !line.starts_with(IMPORT)) {
            if line.chars().count() > MAX_COLUMNS {
                return Err(self.cite(path, number, &format!("the line is longer than {MAX_COLUMNS} columns")));
            }
            for (name, owner) in names(line).filter_map(|name| owners.get_key_value(name)) {
                if !self.sees(path, owner) && !locals.contains(name.as_str()) {
                    return Err(self.cite(path, number, &format!("`{name}` needs `{IMPORT}{owner}`")));
                }
                used.insert(owner.as_str());
            }
        }
        match self.imports(path).find(|(_, import)| !used.contains(import)) {
            Some((number, _)) => Err(self.cite(path, number, "nothing of this import is used")),
            None => Ok(()),
        }
    }

    fn lines<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (&'a str, usize, &'a str)> {
        (1..).zip(self.0[path].lines()).map(move |(number, line)| (path, number, line))
    }

    fn imports<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        self.lines(path).filter_map(|(_, number, line)| Some((number, line.strip_prefix(IMPORT)?.trim())))
    }

    fn cite(&self, path: &str, number: usize, message: &str) -> String {
        let line = self.0[path].lines().nth(number - 1).unwrap_or_default();
        format!("shaders/{path}.wgsl:{number}: {message}\n{line}")
    }
}

fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
