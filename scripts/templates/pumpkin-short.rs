// Pumpkin, for a judge. Bad input ends the run in silence, with status 2.

use grower::{Grower, Patch};
use std::io::{self, Write};

const MAX_COUNT: usize = 10_000;

fn main() {
    std::process::exit(if draw_all().is_some() { 0 } else { 2 });
}

fn draw_all() -> Option<()> {
    let mut grower = Grower::new(random::fresh_seed());
    let mut patch = Patch::default();
    let mut separator: &[u8] = b"";
    for line in io::stdin().lines() {
        // The statement writes a count as `n = 3`.
        for word in line.ok()?.replace(['n', '='], " ").split_whitespace() {
            let count = word.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count))?;
            grower.grow(count, &mut patch);
            let rows: Vec<&[u8]> = patch.rows().collect();
            io::stdout().write_all(&[separator, &rows.join(&b'\n'), b"\n"].concat()).ok()?;
            separator = b"\n";
        }
    }
    Some(())
}
