//! The row for `puzzles --check`: a right output beside one in which every answer is wrong.

use super::stopwatch::Stopwatch;
use super::table::print_row;
use crate::options::Mode;
use crate::references::drift::Scene;
use crate::references::pumpkin::Count;
use crate::references::{Case, Random};
use crate::Result;

const CASES: usize = 100_000;
const MEBIBYTES: usize = 32;

/// The cases are quick to solve, so that judging is most of the time. Each run must give its verdict's status.
pub fn bench(mode: Mode, watch: &Stopwatch) -> Result<()> {
    let random = &mut Random::new(5);
    let (input, spoil): (String, fn(&str) -> String) = match mode {
        Mode::Drift => {
            let scenes: Vec<_> = (0..CASES).map(|_| Scene::mixed(random)).collect();
            (Scene::input(&scenes), |right| right.replace("\n\n", "?\n\n") + "?")
        }
        Mode::Zuma => ("RR R\n".repeat(CASES), |right| right.replace('1', "2")),
        Mode::Pumpkin => (Count::input(&vec![Count(1); CASES]), |right| right.replace("(())", "(()")),
    };
    let (runner, flag) = (watch.runner(), format!("--mode={}", mode.name()));
    let input = runner.write("check.in", &input)?;
    let args = if mode == Mode::Pumpkin { vec![&*flag, "--seed=5"] } else { vec![&*flag] };
    let answers = watch.our_output(&args, &input, MEBIBYTES)?;
    let (right, wrong) = (runner.write("right.out", &answers)?, runner.write("wrong.out", &spoil(&answers))?);
    let args = [&flag, "--check", &input.to_string_lossy(), "-"];
    let (ours, [when_wrong]) = watch.race(&args, &right, [(&watch.ours(&args).expecting(1), &wrong)])?;
    let work = format!("--check, {CASES} right {} answers", mode.name());
    Ok(print_row(&work, ours, "ours, all wrong", when_wrong)?)
}
