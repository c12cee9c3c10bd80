//! The row for `puzzles --test`, beside `oj test`.

use super::stopwatch::Stopwatch;
use super::table::print_row;
use crate::program::{is_installed, Program};
use crate::references::drift::Scene;
use crate::references::{Case, Random};
use crate::{terminal, Result};
use std::fs;

const FILES: usize = 1000;

/// Both programs check the naive reference's answers, and exit with 0 only if all are right.
pub fn bench(watch: &Stopwatch) -> Result<()> {
    if !is_installed("oj") {
        terminal::note("note: oj is not on PATH, so there is no row for --test");
        return Ok(());
    }
    let runner = watch.runner();
    let folder = runner.path("drift");
    fs::create_dir(&folder)?;
    let random = &mut Random::new(4);
    for number in 1..=FILES {
        let input = Scene::input(&Scene::generate(random));
        fs::write(folder.join(format!("{number}.out")), Scene::reference(&input))?;
        fs::write(folder.join(format!("{number}.in")), input)?;
    }
    let (folder, solver) = (folder.to_string_lossy(), watch.ours(&[]).quoted());
    let oj = Program::new("oj", &["test", "--directory", &folder, "--command", &solver]);
    let nothing = &runner.write("nothing", "")?;
    let (ours, [theirs]) = watch.race(&["--test", &folder], nothing, [(&oj, nothing)])?;
    let work = format!("--test, {FILES} Drift files of 1 to 50 cases");
    Ok(print_row(&work, ours, "oj test", theirs)?)
}
