//! Counts the choices that vines make, for the solver's test of the odds and for `scripts/stress`.

use super::is_loop;
use std::collections::BTreeMap;

/// How often each step was taken. A step is the latest loop, the latest character, and the character after it.
#[derive(Default)]
pub struct Tally(BTreeMap<[char; 3], u64>);

impl Tally {
    /// Counts every step of a vine, or of a part of one that starts at a loop.
    pub fn add(&mut self, vine: &str) {
        let mut latest_loop = ' ';
        for (latest, next) in vine.chars().zip(vine.chars().skip(1)) {
            if is_loop(latest) {
                latest_loop = latest;
            }
            *self.0.entry([latest_loop, latest, next]).or_default() += 1;
        }
    }

    /// How often one of `next` came right after one of `latest`, when the latest loop was one of `loops`.
    pub fn count(&self, loops: &str, latest: &str, next: &str) -> u64 {
        let is_wanted = |step: &[char; 3]| [loops, latest, next].iter().zip(step).all(|(set, &it)| set.contains(it));
        self.0.iter().filter(|(step, _)| is_wanted(step)).map(|(_, count)| count).sum()
    }
}
