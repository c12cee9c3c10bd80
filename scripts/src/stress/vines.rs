//! Looks for the faults of a Pumpkin program that no single picture shows: wrong odds, and a vine that never changes.

use super::inputs::Input;
use super::odds::{Odds, ENOUGH_VINES, PUMPKINS};
use super::report::show_failure;
use super::Trial;
use crate::references::pumpkin::{read_vine, Count};
use crate::{terminal, Result, Status};
use std::time::Duration;
use std::{iter, thread};

/// One more vine is asked for with every so many of `--cases`.
const CASES_PER_VINE: u64 = 10;

/// Long enough for a program that takes its seed from the clock's seconds to get a new one.
const CLOCK_TICK: Duration = Duration::from_millis(1100);

pub fn try_many(trial: &mut Trial) -> Result<Status> {
    let wanted = (trial.hunt.total() / CASES_PER_VINE).max(2);
    let mut odds = Odds::default();
    let mut has_waited = false;
    while (odds.vines() as u64) < wanted && !odds.are_off() {
        if trial.try_first(1, iter::once(Input::new(vec![Count(PUMPKINS)])))? == Status::Failed {
            return Ok(Status::Failed);
        }
        if odds.add(&read_vine(&trial.hunt.judge().accepted_output()?)?) {
            has_waited = false;
        } else if has_waited || odds.vines() >= ENOUGH_VINES {
            break;
        } else {
            terminal::note(&format!("vine {} came again, so waiting a second for a new seed", odds.vines()));
            thread::sleep(CLOCK_TICK);
            has_waited = true;
        }
    }
    Ok(conclude(&odds))
}

fn conclude(odds: &Odds) -> Status {
    let vines = odds.vines();
    if odds.are_off() {
        show_failure(&format!("the vines for n = {PUMPKINS} do not keep to the stated odds:\n{}", odds.table()));
        return Status::Failed;
    }
    if vines == 1 {
        show_failure(&format!(
            "the program drew the same patch, or at least the same vine, for n = {PUMPKINS} three times, \
             but two runs must differ\n"
        ));
        return Status::Failed;
    }
    if vines < ENOUGH_VINES {
        let cases = ENOUGH_VINES as u64 * CASES_PER_VINE;
        terminal::note(&format!(
            "note: too few choices to tell whether the odds hold: {vines} different vines, \
             and it takes {ENOUGH_VINES} (--cases {cases})"
        ));
    } else {
        terminal::note(&format!("the odds look right in {vines} different vines"));
    }
    Status::Passed
}
