//! Helpers for both test programs, `suite` and `tools`.

#[cfg(unix)]
pub mod examples;
pub mod forms;
pub mod process;

use std::fs;
use std::path::{Path, PathBuf};

pub const BINARY: &str = env!("CARGO_BIN_EXE_puzzles");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The search path of a user who has installed `puzzles`.
#[cfg(unix)]
pub fn path_with_solver() -> String {
    format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap())
}

/// An empty folder for one test.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// What a folder of golden cases holds, in order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| !path.ends_with("README.md") && !path.ends_with(".DS_Store"));
    paths.sort();
    paths
}

/// The input and expected output of each golden case in one folder of `tests/cases`.
pub fn cases_in(folder: &str) -> Vec<(Vec<u8>, String)> {
    let inputs =
        entries(&project("tests/cases").join(folder)).into_iter().filter(|path| path == &path.with_extension("in"));
    inputs.map(|path| (fs::read(&path).unwrap(), fs::read_to_string(path.with_extension("out")).unwrap())).collect()
}

/// The cases in a mode's own folder, and for Drift and Zuma also those that go beyond what a judge sends.
pub fn cases(mode: &str) -> Vec<(Vec<u8>, String)> {
    let beyond = if mode == "pumpkin" { Vec::new() } else { cases_in(&format!("{mode}-beyond")) };
    [cases_in(mode), beyond].concat()
}
