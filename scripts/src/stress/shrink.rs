//! Makes a failing input as small as it will go.

use super::judge::{Failure, Judge, Verdict};
use crate::references::{without, Case};
use crate::{terminal, Result};
use std::time::{Duration, Instant};

/// Drops cases, then simplifies them, for as long as the program keeps failing. An output that
/// only needs flags does not count, or a wrong answer could shrink to a stray blank line.
///
/// It stops with the first run that ends after `limit`, and returns the smallest failing input so far.
pub fn shrink<C: Case>(
    judge: &Judge,
    mut cases: Vec<C>,
    mut failure: Failure,
    limit: Duration,
) -> Result<(Vec<C>, Failure)> {
    let start = Instant::now();
    let mut candidates = smaller_inputs(&cases).into_iter();
    while let Some(candidate) = candidates.next() {
        if let Verdict::Failed(smaller_failure) = judge.verdict(&candidate)? {
            candidates = smaller_inputs(&candidate).into_iter();
            (cases, failure) = (candidate, smaller_failure);
        }
        if start.elapsed() >= limit {
            terminal::note(&format!("note: shrinking stopped after {limit:?}; a longer --shrink may get further"));
            break;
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
