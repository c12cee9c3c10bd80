// Drift, for a judge. Bad input ends the run in silence, with status 2.

use solver::{Prediction, Size, Solver, MAX_OBJECTS, MAX_SIDE};
use std::io::{self, BufWriter, Write};

fn main() {
    let solved = solve_all(&mut BufWriter::new(io::stdout()));
    std::process::exit(if solved.is_some() { 0 } else { 2 });
}

fn solve_all(output: &mut impl Write) -> Option<()> {
    let split = |line: String| -> Vec<String> { line.split_whitespace().map(String::from).collect() };
    let mut words = io::stdin().lines().map_while(Result::ok).flat_map(split);
    let mut solver = Solver::new();
    let mut picture = Vec::new();
    for case in 0..words.next()?.parse::<u64>().ok()? {
        let mut size = |most| words.next()?.parse().ok().filter(|n| (1..=most).contains(n));
        let (height, width, objects) = (size(MAX_SIDE)?, size(MAX_SIDE)?, size(MAX_OBJECTS)?);
        let mut frames = [Vec::new(), Vec::new(), Vec::new()];
        for word in 0..3 * height {
            let row = words.next().filter(|row| row.len() == width)?;
            frames[word % 3].extend(row.bytes());
        }
        let frames = [&frames[0][..], &frames[1], &frames[2]];
        let lines = match solver.predict(Size { height, width, objects }, frames, &mut picture) {
            Prediction::Unique => picture.chunks(width).collect(),
            Prediction::Ambiguous => vec![MESSAGE],
            _ => return None,
        };
        let separator: &[u8] = if case > 0 { b"\n" } else { b"" };
        output.write_all(&[separator, &lines.join(&b'\n'), b"\n"].concat()).ok()?;
    }
    output.flush().ok()
}
