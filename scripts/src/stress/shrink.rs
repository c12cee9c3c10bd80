//! Makes a failing input as small as it will go.

use super::judge::{Failure, Judge, Verdict};
use crate::references::{without, Case};
use crate::Result;

/// Drops cases, then simplifies them, for as long as the program keeps failing. An output that
/// only needs flags does not count, or a wrong answer could shrink to a stray blank line.
pub fn shrink<C: Case>(judge: &Judge, cases: Vec<C>, failure: Failure) -> Result<(Vec<C>, Failure)> {
    for candidate in smaller_inputs(&cases) {
        if let Verdict::Failed(failure) = judge.verdict(&candidate)? {
            return shrink(judge, candidate, failure);
        }
    }
    Ok((cases, failure))
}

/// The boldest cuts first.
fn smaller_inputs<C: Case>(cases: &[C]) -> Vec<Vec<C>> {
    let mut inputs = Vec::new();
    for dropped in [cases.len() - 1, cases.len() / 2, 1] {
        if (1..cases.len()).contains(&dropped) {
            inputs.extend(without(cases, dropped));
        }
    }
    for (index, case) in cases.iter().enumerate() {
        for smaller in case.smaller() {
            let mut input = cases.to_vec();
            input[index] = smaller;
            inputs.push(input);
        }
    }
    inputs
}
