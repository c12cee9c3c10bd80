//! Pumpkin against the independent checker, the stated odds, and the generator's published outputs.

use crate::references::pumpkin::tally::Tally;
use crate::references::pumpkin::{
    add, check, check_all, followers, fruit, is_loop, lay_out, render, Canvas, Patch, CORNERS,
};
use crate::references::Random;
use crate::{output, project, puzzles};
use std::collections::BTreeSet;
use std::fs;

fn draw(seed: u64, input: &str) -> String {
    output(&["--mode=pumpkin", &format!("--seed={seed}")], input)
}

fn patches(seed: u64, input: &str) -> Vec<Patch> {
    let picture = draw(seed, input);
    assert!(!picture.contains(" \n") && !picture.contains("\n\n\n") && !picture.starts_with('\n'));
    assert!(picture.ends_with('\n') && !picture.ends_with("\n\n"));
    check_all(input, &picture)
}

/// The statement's examples: the count in each name, the picture, and whether it is valid.
pub fn statement_patches() -> Vec<(usize, String, bool)> {
    let example = |file: fs::DirEntry| {
        let name = file.file_name().into_string().unwrap();
        let count = name.split(['-', '.']).nth(1).unwrap().parse().unwrap();
        (count, fs::read_to_string(file.path()).unwrap(), name.starts_with("valid"))
    };
    let examples: Vec<_> = fs::read_dir(project("tests/patches")).unwrap().map(|file| example(file.unwrap())).collect();
    assert_eq!(examples.len(), 8);
    examples
}

#[test]
fn the_independent_checker_agrees_with_the_statement() {
    for (count, picture, valid) in statement_patches() {
        assert_eq!(check(&picture, count).is_ok(), valid, "{picture}");
        assert!(check(&picture, count + 1).is_err());
    }
}

#[test]
fn every_count_gives_a_valid_patch() {
    let input: String = (1..=255).chain([2550, 10_000]).map(|count| format!("{count} ")).collect();
    assert_eq!(patches(1, &input).len(), 257);
}

#[test]
fn the_odds_hold_within_one_point() {
    // Small patches would show a bias from where vines stop; large ones, from growing them further.
    for input in ["1 ".repeat(40_000), "6 ".repeat(12_000), "255 ".repeat(300)] {
        let mut tally = Tally::default();
        patches(2, &input).iter().for_each(|patch| tally.add(&patch.vine));
        for (loops, straight) in [("pb", '-'), ("d", '/'), ("q", '\\')] {
            let choices = followers(straight);
            let count = |next: &str| tally.count(loops, &format!("{loops}{straight}"), next) as f64;
            for choice in choices.chars() {
                let found = 100.0 * count(&choice.to_string()) / count(choices);
                let stated = 100.0 * choices.matches(choice).count() as f64 / choices.len() as f64;
                assert!((found - stated).abs() < 1.0, "{choice}: {found}%");
            }
        }
    }
}

#[test]
fn every_small_patch_turns_up() {
    let (mut vines, mut wanted) = (vec!["p".to_string(), "b".to_string()], BTreeSet::new());
    while let Some(vine) = vines.pop() {
        let cells = lay_out(&vine);
        for &(cell, _) in cells.iter().filter(|cell| vine.ends_with(['q', 'd']) && is_loop(cell.1)) {
            for corner in CORNERS {
                let mut canvas: Canvas = cells.iter().copied().collect();
                wanted.extend(add(&mut canvas, fruit(cell, corner)).then(|| render(&canvas)));
            }
        }
        let next: BTreeSet<_> = followers(cells[cells.len() - 1].1).chars().filter(|_| vine.len() < 4).collect();
        vines.extend(next.iter().map(|character| format!("{vine}{character}")));
    }
    assert!(wanted.len() > 150, "{}", wanted.len());
    for picture in draw(3, &"1 ".repeat(50_000)).split("\n\n") {
        wanted.remove(&format!("{}\n", picture.trim_end()));
    }
    assert_eq!(wanted, BTreeSet::new());
}

#[test]
fn packed_and_bare_vines_and_every_direction_turn_up() {
    let patches = patches(4, &"4 ".repeat(4000));
    let loops: BTreeSet<_> = patches.iter().map(|patch| patch.vine.matches(is_loop).count()).collect();
    assert!(loops.contains(&4) && loops.contains(&20), "{loops:?}");
    for corner in CORNERS {
        let count = patches.iter().flat_map(|patch| &patch.corners).filter(|&&found| found == corner).count();
        assert!((3600..4400).contains(&count), "{corner:?}: {count} of 16000");
    }
}

#[test]
fn the_generator_gives_the_published_outputs() {
    fn xorshift_star(mut state: u64) -> [u32; 5] {
        [(); 5].map(|()| {
            state ^= state >> 12;
            state ^= state << 25;
            state ^= state >> 27;
            (state.wrapping_mul(2_685_821_657_736_338_717) >> 32) as u32
        })
    }
    let published = [3540625527, 2750739987, 4037983143, 1993361440, 3809424708];
    assert_eq!(xorshift_star(1234567), published);
    let draws = |seed| {
        let mut random = Random::new(seed);
        [(); 5].map(|()| random.next_u32())
    };
    let first_of_splitmix64 = 0xe220_a839_7b1d_cdaf;
    assert_eq!(draws(0), xorshift_star(first_of_splitmix64));
    let scrambles_to_zero = 0x61c8_8646_80b5_83eb;
    assert_ne!(draws(scrambles_to_zero), [0; 5]);
}

#[test]
fn bounded_draws_are_unbiased() {
    // Without rejection, multiples of three would get half of these draws.
    let random = &mut Random::new(5);
    let multiples = (0..30_000).filter(|_| random.below(3 << 30) % 3 == 0).count();
    assert!((9500..10_500).contains(&multiples), "{multiples}");
}

#[test]
fn unseeded_runs_differ_and_their_explained_seed_draws_them_again() {
    let unseeded = |_| puzzles().args(["--mode=pumpkin", "--explain"]).write_stdin("20 20").output().unwrap().stdout;
    let runs: BTreeSet<_> = (0..8).map(unseeded).collect();
    assert_eq!(runs.len(), 8);
    for run in runs {
        let run = String::from_utf8(run).unwrap();
        let (note, picture) = run.split_once("\n\n").unwrap();
        assert_eq!(draw(note.rsplit_once("--seed ").unwrap().1.parse().unwrap(), "20 20"), picture);
    }
}
