//! A contestant's Pumpkin program, for the tests of `scripts/stress`. It hangs pumpkins as the vine grows, and stops
//! once they all fit. Its arguments are `SEED LEVEL SLOPE CLIMB HABIT...`:
//!
//! - SEED is `clock`, or a file that counts the runs, so that a test is the same every time.
//! - LEVEL and SLOPE are how often those go on, and CLIMB how often a turn climbs, in percent.
//! - The habit `straight` always puts a straight character after a loop, `framed` starts and ends every vine in one
//!   way, and `zigzag` never climbs or descends twice in a row.

use std::io::Write;
use std::time::UNIX_EPOCH;
use std::{env, fs, io};

/// The splitmix64 generator.
struct Random(u64);

impl Random {
    fn seeded_by(source: &str) -> Random {
        if source == "clock" {
            return Random(UNIX_EPOCH.elapsed().unwrap().as_secs());
        }
        let mut runs = fs::File::options().create(true).append(true).open(source).unwrap();
        runs.write_all(b".").unwrap();
        Random(runs.metadata().unwrap().len())
    }

    fn chance(&mut self, percent: u64) -> bool {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ (bits >> 31)) % 100 < percent
    }
}

struct Patch {
    /// The row and the character of each thing in each column. The vine's comes first.
    columns: Vec<Vec<(i32, u8)>>,
    /// The row of the vine's next character.
    row: i32,
}

impl Patch {
    fn grow(&mut self, character: u8) {
        self.columns.push(vec![(self.row, character)]);
        self.row += i32::from(b"q\\".contains(&character)) - i32::from(b"d/".contains(&character));
    }

    /// Hangs a pumpkin on the last character, if there is room. It goes to the left, where the vine is finished.
    fn hang(&mut self, down: i32) -> bool {
        let column = self.columns.len() - 1;
        let row = self.columns[column][0].0;
        let mut cells = vec![(row + down, column - 1, if down > 0 { b'/' } else { b'\\' })];
        cells.extend((column - 3..).zip(*b"(())").map(|(column, character)| (row + 2 * down, column, character)));
        let fits = cells.iter().all(|&(row, column, _)| self.columns[column].iter().all(|cell| cell.0 != row));
        if fits {
            cells.into_iter().for_each(|(row, column, character)| self.columns[column].push((row, character)));
        }
        fits
    }

    fn picture(&self) -> Vec<u8> {
        let top = self.columns.iter().flatten().map(|cell| cell.0).min().unwrap();
        let mut lines: Vec<Vec<u8>> = Vec::new();
        for (column, cells) in self.columns.iter().enumerate() {
            for &(row, character) in cells {
                let row = (row - top) as usize;
                lines.resize(lines.len().max(row + 1), Vec::new());
                lines[row].resize(column, b' ');
                lines[row].push(character);
            }
        }
        lines.join(&b'\n')
    }
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let mut random = Random::seeded_by(&args[1]);
    let [level, slope, climb] = [2, 3, 4].map(|index| args[index].parse().unwrap());
    let [straight, framed, zigzag] = ["straight", "framed", "zigzag"].map(|habit| args.iter().any(|arg| arg == habit));
    let mut wanted: usize = io::stdin().lines().next().unwrap().unwrap().parse().unwrap();

    let mut patch = Patch { columns: vec![Vec::new(); 3], row: 0 };
    let start: &[u8] = if framed { b"p---------q\\\\\\b" } else { b"p" };
    start.iter().for_each(|&character| patch.grow(character));
    let mut last = start[start.len() - 1];
    let mut last_loop = last;
    while wanted > 0 || !b"dq".contains(&last) {
        let mut goes_on = |percent| (straight && last == last_loop) || random.chance(percent);
        last = match last_loop {
            b'd' if goes_on(slope) => b'/',
            b'd' => b'p',
            b'q' if goes_on(slope) => b'\\',
            b'q' => b'b',
            _ if goes_on(level) => b'-',
            b'p' if zigzag => b'q',
            _ if zigzag || random.chance(climb) => b'd',
            _ => b'q',
        };
        patch.grow(last);
        if b"pbdq".contains(&last) {
            last_loop = last;
            let down = if random.chance(50) { 1 } else { -1 };
            wanted -= usize::from(wanted > 0 && patch.hang(down));
        }
    }
    if framed {
        let end: &[u8] = if last == b'd' { b"///p---------q" } else { b"\\\\\\b---------q" };
        end.iter().for_each(|&character| patch.grow(character));
    }
    println!("{}", String::from_utf8(patch.picture()).unwrap());
}
