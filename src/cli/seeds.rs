//! `--seed`, when it names several.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use emberwood::{ContactSheet, Error, Result};

const PLACEHOLDER: &str = "{seed}";

/// Those of a text such as `1-20` or `3,7,9`, in its order, each once. None for any other text: the scene reads that as
/// one seed, or says what is wrong with it.
pub(super) fn several(text: &str) -> Result<Option<Vec<u64>>> {
    const DASHES: [char; 2] = ['-', '–'];
    if !text.contains(',') && (!text.trim().trim_start_matches(DASHES).contains(DASHES) || text.parse::<f64>().is_ok())
    {
        return Ok(None);
    }
    let (mut seeds, mut seen, most) = (Vec::new(), HashSet::new(), ContactSheet::MAX_SEEDS);
    for part in text.split(',') {
        let refuse = |why: &str| Error::Input(format!("`--seed {text}` {why}"));
        let (first, last) = part.split_once(DASHES).unwrap_or((part, part));
        let (Ok(first), Ok(last)) = (first.trim().parse::<u64>(), last.trim().parse::<u64>()) else {
            return Err(refuse("is not a list of seeds; write it as 5, 1-20 or 3,7,9"));
        };
        if first > last {
            return Err(refuse("has a range that ends before it starts"));
        }
        seeds.extend((first..=last).filter(|&seed| seen.insert(seed)).take(most + 1));
        if seeds.len() > most {
            return Err(refuse(&format!("names over {most} seeds")));
        }
    }
    Ok(Some(seeds))
}

/// An output's path for one seed of `count`.
pub(super) fn output_for(output: &Path, seed: u64, count: usize) -> Result<PathBuf> {
    match output.to_str().filter(|text| text.contains(PLACEHOLDER)) {
        Some(text) => Ok(text.replace(PLACEHOLDER, &seed.to_string()).into()),
        None if count == 1 => Ok(output.to_owned()),
        None => Err(Error::Input(format!(
            "every seed would be written to {}; put {PLACEHOLDER} in its name",
            output.display()
        ))),
    }
}
