//! A contestant's Drift solver, for the tests of `scripts/stress`. Its argument names a fault, or is `right`.

use std::collections::BTreeSet;
use std::{env, io};

/// The rows of three frames: `rows[row][time]`.
type Rows<'a> = [[&'a [u8]; 3]];

fn main() {
    let fault = env::args().nth(1).unwrap();
    let (last_letter, most_paths) = match fault.as_str() {
        "right" => (b'Z', usize::MAX),
        "ignores-z" => (b'Y', usize::MAX),
        "keeps-16-paths" => (b'Z', 16),
        _ => panic!("no fault is called {fault}"),
    };
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    let mut word = || words.next().unwrap();
    let mut answers = Vec::new();
    for _ in 0..word().parse().unwrap() {
        let [height, _, objects]: [u8; 3] = [(); 3].map(|_| word().parse().unwrap());
        let rows: Vec<_> = (0..height).map(|_| [(); 3].map(|_| word().as_bytes())).collect();
        let frame = fourth_frame(&rows, last_letter.min(b'A' + objects - 1), most_paths);
        answers.push(frame.unwrap_or("Çoxlu həllər mövcuddur".into()));
    }
    println!("{}", answers.join("\n\n"));
}

fn fourth_frame(rows: &Rows, last_letter: u8, most_paths: usize) -> Option<String> {
    let mut frame = vec![vec![b'.'; rows[0][0].len()]; rows.len()];
    for letter in b'A'..=last_letter {
        let ends: BTreeSet<_> = path_ends(rows, letter).into_iter().take(most_paths).collect();
        for &(row, column) in &ends {
            if frame[row][column] == b'.' {
                if ends.len() > 1 {
                    return None;
                }
                frame[row][column] = letter;
            }
        }
    }
    String::from_utf8(frame.join(&b'\n')).ok()
}

/// Where each path that fits the object is in the fourth frame.
fn path_ends(rows: &Rows, letter: u8) -> Vec<(usize, usize)> {
    let (height, width) = (rows.len(), rows[0][0].len());
    let shows = [0, 1, 2].map(|time| rows.iter().any(|row| row[time].contains(&letter)));
    let fits = |time: usize, (row, column): (usize, usize)| {
        let seen = rows[row][time][column];
        seen == letter || (!shows[time] && (b'A'..letter).contains(&seen))
    };
    let (up, left) = (height - 1, width - 1);
    let mut ends = Vec::new();
    for start in 0..height * width {
        for (down, right) in [(up, left), (up, 0), (up, 1), (0, left), (0, 1), (1, left), (1, 0), (1, 1)] {
            let cell = |time: usize| ((start / width + time * down) % height, (start + time * right) % width);
            if (0..3).all(|time| fits(time, cell(time))) {
                ends.push(cell(3));
            }
        }
    }
    ends
}
