//! The libFuzzer target. `scripts/fuzz` runs it once for each parser.

#![no_main]

mod parsers;

use std::{env, path::Path};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [parser, folder] = ["PARSER", "SCRATCH"].map(|name| env::var(name).expect("scripts/fuzz sets it"));
    parsers::accepts(&parser, bytes, Path::new(&folder));
});
