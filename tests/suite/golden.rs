//! Finds and runs the golden cases. `tests/cases/README.md` describes their layout.

use crate::common::{cases, cases_in, entries};
use crate::folders::{Folder, AMBIGUOUS};
use crate::judge::transcript::Transcript;
use crate::references::drift::{Puzzle, Scene};
use crate::references::solver::cli::quoting;
use crate::references::zuma::{self, has_run, COLOURS};
use crate::references::{pumpkin, Case};
use crate::{project, puzzles, scratch};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const MODES: [&str; 3] = [Scene::MODE, zuma::Game::MODE, pumpkin::Count::MODE];

/// The words of a case's `.args` file. They are read as `--test` reads them, so that the two accept the same files.
fn read_args(saved: &[u8]) -> Result<Vec<String>, String> {
    quoting::split(Transcript::new(Box::new(saved)).whole(1 << 16).ok_or("too long")?)
}

/// Each flag with its value, which is empty if it takes none.
fn flags(args: &[String]) -> BTreeMap<&str, &str> {
    let (mut flags, mut args) = (BTreeMap::new(), args.iter().map(String::as_str));
    while let Some(arg) = args.next() {
        match arg.split_once('=') {
            Some((flag, value)) => flags.insert(flag, value),
            None if ["--mode", "--message", "--seed"].contains(&arg) => flags.insert(arg, args.next().unwrap_or("")),
            None => flags.insert(arg, ""),
        };
    }
    flags
}

/// A text with one word on each line.
fn words(text: &[u8]) -> Vec<u8> {
    let words = text.split(|byte| b" \t\n\x0b\x0c\r".contains(byte)).filter(|word| !word.is_empty());
    words.flat_map(|word| [word, b"\n"].concat()).collect()
}

fn first_difference(stream: &str, expected: &[u8], found: &[u8]) -> Option<String> {
    let line = |text: &[u8], index| text.split_inclusive(|&byte| byte == b'\n').nth(index).map(<[u8]>::to_vec);
    let index = (0..=expected.len()).find(|&index| line(expected, index) != line(found, index));
    let show = |text: &[u8]| {
        let visible = |line: Vec<u8>| String::from_utf8_lossy(&line).escape_debug().to_string().replace(' ', "·");
        Some(line(text, index?).map_or("(the end)".into(), visible))
    };
    Some(format!("{stream} line {}:\n  expected {}\n  found    {}", index? + 1, show(expected)?, show(found)?))
}

/// What is wrong with one file, or with the case that it is the input of.
fn fault(path: &Path, folder: &str, mode: &str) -> Option<String> {
    let read = |extension| fs::read(path.with_extension(extension)).ok();
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("in") if read("out").is_some() || read("err").is_some() => {}
        Some("out" | "args" | "err") if read("in").is_some() => return None,
        _ => return Some("an orphan file".into()),
    }
    let args = match read_args(&read("args").unwrap_or_default()) {
        Ok(args) => args,
        Err(refusal) => return Some(refusal),
    };
    let mut flags = flags(&args);
    if folder == mode && (read("err").is_some() || flags.keys().any(|&flag| flag != "--seed")) {
        return Some(format!("a judge's tools cannot run this: move it to {mode}-errors or {mode}-flags"));
    }
    // `--loose` is for whoever compares the outputs, and `--` only ends the flags.
    let is_loose = flags.remove("--loose").is_some();
    flags.remove("--");
    let is_random =
        flags.entry("--mode").or_insert(mode).eq_ignore_ascii_case("pumpkin") && !flags.contains_key("--seed");
    let mut command = puzzles();
    for (flag, value) in flags {
        command.arg(if flag == "--explain" { flag.into() } else { format!("{flag}={value}") });
    }
    let run = command.write_stdin(read("in")?).output().unwrap();

    let status = if read("err").is_some() { 2 } else { 0 };
    let stored = read("out").unwrap_or_default();
    let wrong_output = if is_random && status == 0 {
        for patches in [&stored, &run.stdout] {
            pumpkin::check_all(&String::from_utf8_lossy(&read("in")?), &String::from_utf8_lossy(patches));
        }
        None
    } else if is_loose {
        first_difference("stdout, a word a line,", &words(&stored), &words(&run.stdout))
    } else {
        first_difference("stdout", &stored, &run.stdout)
    };
    wrong_output
        .or_else(|| first_difference("stderr", &read("err").unwrap_or_default(), &run.stderr))
        .or_else(|| (run.status.code() != Some(status)).then(|| format!("{}, expected {status}", run.status)))
}

fn faults(root: &Path) -> Vec<String> {
    let mut faults = Vec::new();
    for folder in entries(root) {
        let name = folder.file_name().unwrap().to_string_lossy();
        let mode = name.split('-').next().unwrap();
        if !folder.is_dir() || !MODES.contains(&mode) {
            faults.push(format!("{name}: not a mode's folder"));
        } else if entries(&folder).is_empty() {
            faults.push(format!("{name}: an empty folder"));
        } else {
            for path in entries(&folder) {
                let file = path.file_name().unwrap().to_string_lossy();
                faults.extend(fault(&path, &name, mode).map(|fault| format!("{name}/{file}: {fault}")));
            }
        }
    }
    faults
}

#[test]
fn every_case_gives_its_output() {
    let faults = faults(&project("tests/cases"));
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    for mode in MODES {
        assert!(cases_in(mode).len() >= 5, "{mode} needs five cases");
    }
}

/// A count and that many cases, within the judge's limits, and with no byte that the plain layout lacks.
fn a_judge_sends_this_drift(input: &str) -> bool {
    let puzzles = Puzzle::parse_tidy(input).unwrap_or_default();
    let is_within_limits = |puzzle: &Puzzle| {
        let Scene { height, width, .. } = puzzle.empty_scene();
        (3..=10).contains(&height) && (3..=10).contains(&width) && (1..=26).contains(&puzzle.objects)
    };
    let plain = format!("{}\n{}", puzzles.len(), puzzles.iter().map(Puzzle::text).collect::<String>());
    input == plain && (1..=50).contains(&puzzles.len()) && puzzles.iter().all(is_within_limits)
}

/// One game, written as the statement writes it, and within the judge's limits.
fn a_judge_sends_this_zuma(input: &str) -> bool {
    let are_balls = |text: &str, most| (1..=most).contains(&text.len()) && text.bytes().all(|b| COLOURS.contains(&b));
    match input.split('"').collect::<Vec<_>>()[..] {
        ["", board, ", ", hand, "\n"] => are_balls(board, 16) && are_balls(hand, 5) && !has_run(board.as_bytes()),
        _ => false,
    }
}

/// Contestants run these two folders on their own programs, which need read nothing else.
#[test]
fn drift_and_zuma_hold_only_what_a_judge_sends() {
    for (mode, a_judge_sends) in
        [("drift", a_judge_sends_this_drift as fn(&str) -> bool), ("zuma", a_judge_sends_this_zuma)]
    {
        let mut inputs = entries(&project("tests/cases").join(mode));
        inputs.retain(|path| path == &path.with_extension("in"));
        inputs.retain(|path| !a_judge_sends(&String::from_utf8_lossy(&fs::read(path).unwrap())));
        assert!(inputs.is_empty(), "no judge sends these, so move them to {mode}-beyond: {inputs:#?}");
    }
}

#[test]
fn the_test_command_passes_them_too() {
    let mut command = puzzles();
    command.args(["--strict", "--test"]).arg(project("tests/cases"));
    let totals = predicates::str::ends_with(" passed, 0 failed\n");
    let only_the_readme = predicates::str::starts_with("puzzles: 1 file was not used: ");
    command.assert().success().stdout(totals).stderr(only_the_readme);
}

#[test]
fn an_args_file_that_the_test_command_accepts_is_accepted() {
    for (input, args, output) in [
        (AMBIGUOUS, "--message 'It'\\''s so'\r\n", "It's so\n"),
        (AMBIGUOUS, "\u{feff}--message=\"say \\\"so\\\"\" --", "say \"so\"\n"),
        (AMBIGUOUS, "--message --loose", "--loose\n"),
        (AMBIGUOUS, "--message Many\\", "Many\\\n"),
        ("RR R\nR RR", "--mode='zuma' --loose", "1 2"),
        ("1", "--mode Pumpkin", "pq\n \\\n(())\n"),
    ] {
        let files = [("drift-flags/a.in", input), ("drift-flags/a.args", args), ("drift-flags/a.out", output)];
        let folder = Folder::new("golden-args", &files);
        folder.assert(".", 0, "1 passed, 0 failed\n");
        assert_eq!(faults(&folder.0), [""; 0], "{args}");
    }
}

#[test]
fn every_fault_in_a_folder_is_reported() {
    let root = scratch("golden");
    for folder in ["drift", "zuma", "zuma-errors", "zuma-flags"] {
        fs::create_dir(root.join(folder)).unwrap();
    }
    for (file, text) in [
        ("stray.in", ""),
        ("zuma/flag.in", "RR R"),
        ("zuma/flag.out", "1\n"),
        ("zuma/flag.args", "--explain"),
        ("zuma/lone.out", "1\n"),
        ("zuma/spaces.in", "RR R\nR RR"),
        ("zuma/spaces.out", "1\n2 \r\n"),
        ("zuma-errors/passes.in", "RR R"),
        ("zuma-errors/passes.out", "1\n"),
        ("zuma-errors/passes.err", ""),
        ("zuma-flags/loose.in", "RR R"),
        ("zuma-flags/loose.out", " 2"),
        ("zuma-flags/loose.args", "--loose"),
    ] {
        fs::write(root.join(file), text).unwrap();
    }
    let faults = faults(&root);
    let expected = [
        "drift: an empty folder",
        "stray.in: not a mode's folder",
        "zuma/flag.in: a judge's tools cannot run this",
        "zuma/lone.out: an orphan file",
        "zuma/spaces.in: stdout line 2:\n  expected 2·\\r\\n\n  found    2\\n",
        "zuma-errors/passes.in: exit",
        "zuma-flags/loose.in: stdout, a word a line, line 1",
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:?}");
    for (fault, start) in faults.iter().zip(expected) {
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn drift_answers_are_the_naive_references() {
    let mut skipped = 0;
    for (input, output) in cases("drift") {
        match String::from_utf8(input).ok().filter(|text| text.starts_with(char::is_numeric)) {
            Some(input) => assert_eq!(Scene::reference(&input), output),
            None => skipped += 1,
        }
    }
    assert_eq!(skipped, 1, "the reference reads every file but the one that PowerShell saved");
}

#[test]
fn seeded_pictures_pass_the_independent_checker() {
    for (input, output) in cases("pumpkin") {
        pumpkin::check_all(&String::from_utf8(input).unwrap(), &output);
    }
}

#[test]
fn the_tutorial_method_fails_the_zuma_cases() {
    let read = |file| fs::read_to_string(project("tests/cases/zuma-beyond").join(file)).unwrap();
    assert_ne!(zuma::answers(&read("disputed.in"), zuma::Game::tutorial), read("disputed.out"));
    assert_eq!(zuma::answers(&read("disputed.in"), zuma::Game::exhaustive), read("disputed.out"));
}
