//! Decides whether a Pumpkin program's vines keep to the stated odds.
//!
//! Each of the eight `CHOICES` is a coin. The program is off if, for one of them, some multiple of 5% makes the tosses
//! that were seen a billion times likelier than any chance that the program is allowed.
//!
//! Why a right program almost never fails: take one coin and one rival chance. The likelihood of the tosses under the
//! rival, divided by that under the true chance, starts at 1, and on average does not grow with the next toss. By
//! Ville's inequality it ever reaches 10^9 in at most one run in 10^9, however often we look. With 8 coins and 21
//! rivals, that is under one run in five million.
//!
//! This holds only for independent tosses that were not picked for how they fell. Two rules see to that:
//!
//! - A vine with n pumpkins has at least n loops, whatever its rule for stopping. So we count a part that is fixed
//!   before it grows to the right: from loop 3 to loop n - 2. That also leaves out a forced start and a forced end.
//! - A program that seeds from the clock uses the same random numbers in many runs, and for different n it may turn
//!   them into vines that are related but not equal. So all the vines have the same n, and equal ones count once.
//!   Those that differ had different seeds, which we trust to be independent.

use crate::references::pumpkin::tally::Tally;
use crate::references::pumpkin::{followers, is_loop};
use std::collections::HashSet;

/// The pumpkins on each vine: the most that a judge asks for.
pub const PUMPKINS: usize = 255;

/// With this many vines, a level that goes on a third of the time is nearly always caught.
pub const ENOUGH_VINES: usize = 10;

/// The loops at each end of a vine that the program may have forced.
const FORCED_LOOPS: usize = 2;

/// A chance this near to the stated one is allowed, because only a program that is clearly off should fail.
const TOLERANCE: f64 = 0.03;

/// How many times likelier a rival chance must make the tosses.
const OVERWHELMING: f64 = 1e9;

/// After one of `latest`, where the latest loop is one of `loops`, the vine takes one of `yes` or one of `no`.
struct Choice {
    name: &'static str,
    loops: &'static str,
    latest: &'static str,
    yes: &'static str,
    no: &'static str,
}

const CHOICES: [Choice; 8] = [
    Choice { name: "a level goes on after `p` or `b`", loops: "pb", latest: "pb", yes: "-", no: "dq" },
    Choice { name: "a level goes on after `-`", loops: "pb", latest: "-", yes: "-", no: "dq" },
    Choice { name: "a climb goes on after `d`", loops: "d", latest: "d", yes: "/", no: "p" },
    Choice { name: "a climb goes on after `/`", loops: "d", latest: "/", yes: "/", no: "p" },
    Choice { name: "a descent goes on after `q`", loops: "q", latest: "q", yes: "\\", no: "b" },
    Choice { name: "a descent goes on after `\\`", loops: "q", latest: "\\", yes: "\\", no: "b" },
    Choice { name: "the turn after `p` climbs", loops: "p", latest: "p-", yes: "d", no: "q" },
    Choice { name: "the turn after `b` climbs", loops: "b", latest: "b-", yes: "d", no: "q" },
];

impl Choice {
    fn stated_chance(&self) -> f64 {
        let followers = followers(self.latest.as_bytes()[0].into());
        let weight = |side: &str| followers.chars().filter(|&next| side.contains(next)).count() as f64;
        weight(self.yes) / (weight(self.yes) + weight(self.no))
    }

    /// The statement lets a program always put one straight character after a loop.
    fn may_be_certain(&self) -> bool {
        self.latest.chars().all(is_loop)
    }

    fn tosses(&self, tally: &Tally) -> [f64; 2] {
        [self.yes, self.no].map(|next| tally.count(self.loops, self.latest, next) as f64)
    }

    fn is_off(&self, tally: &Tally) -> bool {
        let [yes, no] = self.tosses(tally);
        if no == 0.0 && (yes == 0.0 || self.may_be_certain()) {
            return false;
        }
        // A side that never came up adds nothing, even if its chance is 0.
        let log_power = |base: f64, exponent: f64| if exponent == 0.0 { 0.0 } else { exponent * base.ln() };
        let log_likelihood = |chance: f64| log_power(chance, yes) + log_power(1.0 - chance, no);
        let stated = self.stated_chance();
        let best_allowed = log_likelihood((yes / (yes + no)).clamp(stated - TOLERANCE, stated + TOLERANCE));
        let mut rivals = (0..=20).map(|twentieths| f64::from(twentieths) / 20.0);
        rivals.any(|rival| log_likelihood(rival) - best_allowed >= OVERWHELMING.ln())
    }
}

/// The choices of the vines so far.
#[derive(Default)]
pub struct Odds {
    vines: HashSet<String>,
    tally: Tally,
}

impl Odds {
    /// Counts the vine of a valid patch of `PUMPKINS`, and returns false if it was counted before.
    pub fn add(&mut self, vine: &str) -> bool {
        let loops: Vec<_> = vine.match_indices(is_loop).map(|(column, _)| column).collect();
        let counted = &vine[loops[FORCED_LOOPS]..=loops[PUMPKINS - 1 - FORCED_LOOPS]];
        let is_new = self.vines.insert(counted.into());
        if is_new {
            self.tally.add(counted);
        }
        is_new
    }

    pub fn vines(&self) -> usize {
        self.vines.len()
    }

    pub fn are_off(&self) -> bool {
        CHOICES.iter().any(|choice| choice.is_off(&self.tally))
    }

    /// The program's odds beside the stated ones, for each choice that it has faced.
    pub fn table(&self) -> String {
        let mut table = format!("  {:32} {:>7} {:>6}  stated\n", "how often", "choices", "found");
        for choice in &CHOICES {
            let [yes, no] = choice.tosses(&self.tally);
            let (total, stated) = (yes + no, 100.0 * choice.stated_chance());
            if total > 0.0 {
                let (name, found) = (choice.name, 100.0 * yes / total);
                let or_always = if choice.may_be_certain() { " or always" } else { "" };
                let mark = if choice.is_off(&self.tally) { "  < off" } else { "" };
                table += &format!("  {name:32} {total:7} {found:5.0}%  {stated:.0}%{or_always}{mark}\n");
            }
        }
        table
    }
}
