//! Damaged inputs get an answer or a clean error, never a panic.

use crate::common::forms::{forms, SAMPLES};
use crate::references::{between, pick, run, Random};
use crate::{run_mode, without_hanging, Trickle};
use std::time::Duration;

fn damage(random: &mut Random, bytes: &mut Vec<u8>) {
    let start = random.below(bytes.len());
    let end = bytes.len().min(start + between(random, 1, 12));
    match random.below(5) {
        0 => bytes[start] ^= 1 << random.below(8),
        1 => bytes[start] = pick(random, b"ABRYW.019 \n\r#\",;='\x1a\0\xff\xe2"),
        2 => drop(bytes.drain(start..end)),
        3 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        _ => bytes.truncate(start),
    }
}

fn survive(seed: u64, rounds: usize) {
    let random = &mut Random::new(seed);
    let inputs = SAMPLES.map(|(_, tidy)| forms(tidy).into_iter().map(|form| form.1).filter(|bytes| bytes.len() < 500));
    let inputs = inputs.map(Iterator::collect::<Vec<_>>);
    let mut statuses = [0; 3];
    for round in 0..rounds {
        let (mode, tidy) = SAMPLES[round % 3];
        let mut input = inputs[round % 3].get(random.below(40)).cloned().unwrap_or(tidy.into());
        for _ in 0..between(random, 1, 3) {
            if !input.is_empty() {
                damage(random, &mut input);
            }
        }
        let (found, shown) = (run_mode(mode, &input[..]), input.escape_ascii());
        let one_line = found.stderr.starts_with("puzzles: line ") && found.stderr.lines().count() == 1;
        assert!(matches!((found.status, one_line, found.stderr.len()), (0, _, 0) | (2, true, _)), "{shown}: {found:?}");
        statuses[found.status as usize] += 1;
        if round % 10 == 0 {
            assert_eq!(run_mode(mode, Trickle(&input)), found, "{shown}");
            let explained = run(&["--mode", mode, "--explain"], &input[..]);
            assert_eq!(
                (explained.stdout.is_empty(), explained.stderr),
                (found.stdout.is_empty(), found.stderr),
                "{shown}"
            );
        }
    }
    assert!(statuses[0] > rounds / 20 && statuses[2] > rounds / 20, "{statuses:?}");
}

fn survive_without_hanging(seed: u64, rounds: usize) {
    without_hanging(Duration::from_millis(10 * rounds as u64), move || survive(seed, rounds));
}

#[test]
fn damaged_inputs_end_cleanly() {
    survive_without_hanging(1, 20_000);
}

#[test]
#[ignore = "takes minutes"]
fn millions_of_damaged_inputs_end_cleanly() {
    survive_without_hanging(2, 3_000_000);
}
