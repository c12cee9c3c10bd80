//! Drift against its references, and the truth of its explanations.

use crate::output;
use crate::references::drift::{text, Frame, Puzzle, Scene, MESSAGE};
use crate::references::{between, pick, run, Case, Random};

fn tiny_puzzle(random: &mut Random) -> Puzzle {
    let (height, width, objects) = (between(random, 1, 4), between(random, 1, 5), between(random, 1, 4));
    Scene::random(random, height, width, objects).puzzle()
}

fn input(puzzle: &Puzzle) -> String {
    format!("1\n{}", puzzle.text())
}

#[test]
fn tiny_grids_match_every_assignment_of_paths() {
    let (random, mut outcomes) = (&mut Random::new(1), [0; 3]);
    for round in 0..4000 {
        let mut puzzle = tiny_puzzle(random);
        if round % 3 == 0 {
            // A frame from another scene usually leaves no explanation.
            let Scene { height, width, .. } = puzzle.empty_scene();
            puzzle.frames[random.below(3)] = Scene::random(random, height, width, puzzle.objects).frame(0);
        }
        let frames: Vec<_> = puzzle.every_fourth_frame().into_iter().collect();
        let expected = match &frames[..] {
            [] => (2, String::new()),
            [frame] => (0, text(frame)),
            _ => (0, format!("{MESSAGE}\n")),
        };
        let found = run(&[], input(&puzzle).as_bytes());
        assert_eq!((found.status, found.stdout), expected, "{}", puzzle.text());
        if !frames.is_empty() {
            assert_eq!(Scene::reference(&input(&puzzle)), expected.1, "the second reference");
        }
        outcomes[frames.len().min(2)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn grids_of_every_size_match_the_reference() {
    let random = &mut Random::new(2);
    let mut scenes: Vec<_> = (0..100).flat_map(|_| Scene::generate(random)).collect();
    for side in 1..=64 {
        let (other, objects) = (pick(random, &[1, 2, 3, 5, 64]), between(random, 1, 26));
        scenes.extend([Scene::random(random, side, other, objects), Scene::random(random, other, side, objects)]);
    }
    for height in 1..=12 {
        scenes.extend((1..=12).map(|width| Scene::random(random, height, width, 5)));
    }
    let input = Scene::input(&scenes);
    assert!(output(&[], &input) == Scene::reference(&input));
}

#[test]
fn rival_frames_differ_and_both_follow_from_the_input() {
    let (random, mut ambiguous) = (&mut Random::new(3), 0);
    for _ in 0..3000 {
        let puzzle = tiny_puzzle(random);
        let explanation = output(&["--explain"], &input(&puzzle));
        let possible = puzzle.every_fourth_frame();
        let rivals = explanation.split_once("Either frame can follow:\n");
        assert_eq!(rivals.is_some(), possible.len() > 1, "{explanation}");
        if let Some((_, rows)) = rivals {
            let frame = |side| rows.lines().map(|row| row.split("   ").nth(side).unwrap().into()).collect::<Frame>();
            assert!(
                frame(0) != frame(1) && possible.contains(&frame(0)) && possible.contains(&frame(1)),
                "{explanation}"
            );
            ambiguous += 1;
        }
    }
    assert!(ambiguous > 50, "{ambiguous}");
}

#[test]
fn the_explanation_lists_the_true_path_of_every_object() {
    let random = &mut Random::new(4);
    for scene in (0..20).flat_map(|_| Scene::generate(random)) {
        let explanation = output(&["--explain"], &input(&scene.puzzle()));
        for (letter, &path) in ('A'..).zip(&scene.paths) {
            let north_south = ["north", "", "south"][(path.direction.0 + 1) as usize];
            let west_east = ["west", "", "east"][(path.direction.1 + 1) as usize];
            let mut line = format!("{letter} {:10}", format!("{north_south}-{west_east}").trim_matches('-'));
            let cells = [0, 1, 2, 3].map(|time| scene.cell(path, time));
            line.extend(cells.map(|(row, column)| format!(" ({},{})", row + 1, column + 1)));
            for (time, &(row, column)) in cells[..3].iter().enumerate() {
                let seen = scene.frame(time)[row][column] as char;
                line.extend((seen != letter).then(|| format!(", hidden by {seen} in frame {}", time + 1)));
            }
            assert!(explanation.lines().any(|found| found == line), "{line}\n{explanation}");
        }
    }
}
