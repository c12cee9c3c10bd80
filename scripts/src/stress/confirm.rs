//! Runs a shrunk input again, so that the one that is shown fails for the user too, and runs its cases alone.

use super::judge::{runs_for, Fault, Judge, Suspect};
use crate::references::Case;
use crate::Result;
use std::time::{Duration, Instant};

/// How often a wrong answer is run again, to see whether it comes and goes.
const WRONG_RERUNS: usize = 5;

/// Fewer, because each takes the whole time limit.
const SLOW_RERUNS: usize = 2;

/// How an input did when it was run again.
#[derive(Clone, Copy, PartialEq)]
pub enum Rerun {
    AlwaysFailed,
    Passed,
    /// Instead of giving its wrong answer again.
    TimedOut,
}

/// Picks the input to show from ever smaller failing ones: the smallest that has had a wrong answer, or that keeps
/// timing out. The smallest slow one often takes just about the time limit. If none will do, it picks the first.
pub fn confirm<C: Case>(judge: &Judge, mut suspects: Vec<Suspect<C>>) -> Result<(Suspect<C>, Rerun)> {
    loop {
        let mut suspect = suspects.pop().expect("the first is never passed over");
        let rerun = run_again(judge, &mut suspect)?;
        if rerun == Rerun::AlwaysFailed || suspect.fault() == Fault::Wrong || suspects.is_empty() {
            return Ok((suspect, rerun));
        }
    }
}

/// Whether the input has several cases, and each passes in a run of its own. It gives up after `limit`.
pub fn points_at_leftover_state<C: Case>(judge: &Judge, suspect: &Suspect<C>, limit: Duration) -> Result<bool> {
    // Cases that share one time limit can be too slow together without any such state.
    let may_only_add_up = suspect.fault() == Fault::Slow && runs_for(&suspect.cases) == 1;
    if suspect.cases.len() == 1 || may_only_add_up {
        return Ok(false);
    }
    let start = Instant::now();
    for case in &suspect.cases {
        if start.elapsed() >= limit || judge.try_once(vec![case.clone()])?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A worse failure replaces the one in `suspect`.
fn run_again<C: Case>(judge: &Judge, suspect: &mut Suspect<C>) -> Result<Rerun> {
    let reruns = if suspect.fault() == Fault::Slow { SLOW_RERUNS } else { WRONG_RERUNS };
    for _ in 0..reruns {
        match judge.try_once(suspect.cases.clone())? {
            Some(again) if again.fault() > suspect.fault() => *suspect = again,
            Some(again) if again.fault() == suspect.fault() => {}
            Some(again) if again.fault() == Fault::Slow => return Ok(Rerun::TimedOut),
            _ => return Ok(Rerun::Passed),
        }
    }
    Ok(Rerun::AlwaysFailed)
}
