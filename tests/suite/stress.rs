//! `scripts/stress` catches, shrinks and saves what faulty programs get wrong.
#![cfg(unix)]

use crate::support::zuma::Game;
use crate::support::{drift::Scene, pumpkin, Case};
use crate::{project, scratch, BINARY};
use assert_cmd::{assert::Assert, Command};
use predicates::str::contains;
use std::fs;

/// The run, and the contents of the files that it saved, in order of name.
fn stress(test: &str, mode: &str, args: &[&str]) -> (Assert, Vec<String>) {
    let folder = scratch(test);
    let run = Command::new(project("scripts/stress"))
        .args([mode, "--save"])
        .arg(&folder)
        .args(args)
        .assert();
    let mut saved: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    saved.sort();
    (
        run,
        saved
            .iter()
            .map(|path| fs::read_to_string(path).unwrap())
            .collect(),
    )
}

/// One test, because the first run builds the tool for the others.
#[test]
fn stress_testing() {
    right_programs_pass();
    the_tutorial_method_is_caught();
    a_saved_case_has_the_users_message();
    crashes_and_hangs_are_caught();
}

fn right_programs_pass() {
    let english = format!("'{BINARY}' --message Many");
    let plain_words_only = format!("tr '\"' X | '{BINARY}' --mode zuma");
    for (mode, args) in [
        ("drift", &[][..]),
        ("zuma", &[]),
        ("pumpkin", &[]),
        (
            "drift",
            &["--against", &english, "--message", "Many", "--timeout=60"],
        ),
        ("zuma", &["--against", &plain_words_only, "--timeout=60"]),
    ] {
        let (run, saved) = stress("stress-right", mode, &[args, &["--cases", "10"]].concat());
        run.success()
            .stderr(contains("5 of 10 accepted"))
            .stdout(contains("all 10 inputs accepted"));
        assert!(saved.is_empty());
    }
    let (run, saved) = stress("stress-right", "drift", &["--against", "no-such-program"]);
    run.code(2).stderr(contains("cannot run"));
    assert!(saved.is_empty());
}

fn the_tutorial_method_is_caught() {
    let tutorial = format!(
        "'{}' reference zuma-tutorial",
        project("target/toolbox/release/toolbox").display()
    );
    let (run, saved) = stress(
        "stress-tutorial",
        "zuma",
        &["--against", &tutorial, "--timeout=60"],
    );
    run.code(1).stdout(contains("saved as"));
    let game = &Game::parse_all(&saved[0])[0];
    assert_eq!(saved[1], format!("{}\n", game.exhaustive()));
    assert_ne!(game.tutorial(), game.exhaustive());
    assert!(
        game.smaller()
            .iter()
            .all(|game| game.tutorial() == game.exhaustive()),
        "{}",
        saved[0]
    );
}

fn a_saved_case_has_the_users_message() {
    let (run, saved) = stress(
        "stress-message",
        "drift",
        &["--against", BINARY, "--message", "Many", "--timeout=60"],
    );
    run.code(1);
    assert_eq!([&saved[0], &saved[2]], ["--message \"Many\"\n", "Many\n"]);
}

fn crashes_and_hangs_are_caught() {
    let (run, saved) = stress(
        "stress-crash",
        "drift",
        &["--against", "echo oops >&2; kill -SEGV $$", "--timeout=60"],
    );
    run.code(1)
        .stdout(contains("crashed"))
        .stdout(contains("oops"));
    assert!(saved[0].starts_with("1\n3 3 1\n"), "{}", saved[0]);
    assert_eq!(saved[1], Scene::reference(&saved[0]));

    let (run, saved) = stress(
        "stress-hang",
        "pumpkin",
        &["--against", "sleep 100; true", "--timeout=0.1"],
    );
    run.code(1).stdout(contains("no answer within"));
    assert_eq!(saved[..2], ["--seed 1\n", "1\n"]);
    pumpkin::check_all(&saved[1], &saved[2]);
}
