//! Makes a failing input as small as it will go.

use super::judge::{Judge, Suspect};
use crate::references::{without, Case};
use crate::{terminal, Result};
use std::time::{Duration, Instant};

/// Drops cases, then simplifies them, for as long as the program fails at least as badly. So a wrong answer never
/// shrinks to a time-out or to a stray blank line, but a time-out may shrink to a wrong answer.
///
/// It stops with the first run that ends after `limit`. Returns the failing inputs, from `first` to the smallest.
pub fn shrink<C: Case>(judge: &Judge, first: Suspect<C>, limit: Duration) -> Result<Vec<Suspect<C>>> {
    let start = Instant::now();
    let mut candidates = smaller_inputs(&first.cases).into_iter();
    let mut fault = first.fault();
    let mut suspects = vec![first];
    while let Some(candidate) = candidates.next() {
        if let Some(smaller) = judge.try_once(candidate)?.filter(|smaller| smaller.fault() >= fault) {
            candidates = smaller_inputs(&smaller.cases).into_iter();
            fault = smaller.fault();
            suspects.push(smaller);
        }
        if start.elapsed() >= limit {
            terminal::note(&format!("note: shrinking stopped after {limit:?}; a longer --shrink may get further"));
            break;
        }
    }
    Ok(suspects)
}

/// What an input would shrink to if everything failed.
pub fn simplest<C: Case>(cases: &[C]) -> Vec<C> {
    let mut case = cases[0].clone();
    while let Some(smaller) = case.smaller().into_iter().next() {
        case = smaller;
    }
    vec![case]
}

/// The boldest cuts first.
fn smaller_inputs<C: Case>(cases: &[C]) -> Vec<Vec<C>> {
    let mut inputs = Vec::new();
    for dropped in [cases.len() - 1, cases.len() / 2, 1] {
        if (1..cases.len()).contains(&dropped) {
            inputs.extend(without(cases, dropped));
        }
    }
    let smaller_cases: Vec<Vec<C>> = cases.iter().map(C::smaller).collect();
    // A fault that needs one board twice goes away unless both get the same cut.
    if cases.len() > 1 {
        let cuts = smaller_cases.iter().map(Vec::len).min().unwrap_or(0);
        inputs.extend((0..cuts).map(|cut| smaller_cases.iter().map(|smaller| smaller[cut].clone()).collect()));
    }
    for (index, choices) in smaller_cases.into_iter().enumerate() {
        for smaller in choices {
            let mut input = cases.to_vec();
            input[index] = smaller;
            inputs.push(input);
        }
    }
    inputs
}
