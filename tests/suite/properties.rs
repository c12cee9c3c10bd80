//! The two properties of `--test`, on seeded folders in the namings of the manual: damage to one test fails the run,
//! and clutter leaves it passing.

use crate::folders::{Files, Folder};
use crate::leftovers::TESTS;
use crate::references::{between, pick, Random};

/// The paths of an input and its answer. `*` stands for what the test is called, and `#` for its number. The capitals
/// stand for a choice from `CHOICES`.
const NAMINGS: [(&str, &str); 27] = [
    ("*.in", "*.out"),
    ("*.in", "*.ans"),
    ("input#.txt", "output#.txt"),
    ("0#", "0#.a"),
    ("INPUT_*.ANY", "ANSWER_*.ANY"),
    ("*.INPUT", "*.ANSWER"),
    ("*.INPUT.ANY", "*.ANSWER.ANY"),
    ("INPUT.*", "ANSWER.*"),
    ("I.#", "O.#"),
    ("*/INPUT", "*/ANSWER"),
    ("*/INPUT.ANY", "*/ANSWER.ANY"),
    ("INPUT/*", "ANSWER/*"),
    ("INPUT/*.ANY", "ANSWER/*.ANY"),
    ("INPUT/case#.*", "ANSWER/case#.*"),
    ("INPUT/*.in", "ANSWER/*.KNOWN"),
    ("INPUT/*.ANY", "ANSWER/*.dat"),
    ("INPUT/easy/*.ANY", "ANSWER/easy/*.ANY"),
    ("INPUT/*/a.ANY", "ANSWER/*/a.ANY"),
    ("INPUT-*/a.ANY", "ANSWER-*/a.ANY"),
    ("*/INPUT/a.ANY", "*/ANSWER/a.ANY"),
    ("i/*.ANY", "o/*.ANY"),
    ("*.in", "*.o"),
    ("*", "*.KNOWN"),
    ("*.ANY", "*.KNOWN"),
    ("*.ANY", "*.ANY.KNOWN"),
    ("*/a.ANY", "*/a.KNOWN"),
    ("example.0#", "example.0#.a"),
];

const CHOICES: [(&str, &[&str]); 4] = [
    ("INPUT", &["in", "inp", "input", "inputs"]),
    ("ANSWER", &["out", "output", "ans", "answers", "expected", "ok", "ref", "expected_output", "expected-output"]),
    ("KNOWN", &["out", "ans", "ref", "sol", "golden", "result", "stdout"]),
    ("ANY", &["txt", "txt", "dat", "csv", "stdin", "xml"]),
];

/// What a test may be called. One folder mixes numbers, words, and names with a dot or an answer word in them.
const NAMES: [&str; 12] =
    ["1", "2", "t1", "small", "big", "Edge", "small.max", "small.2", "big.random", "3abc", "big-1", "ok-small"];

/// Each extension, and some things that such a file holds.
const CLUTTER: [(&str, &[&str]); 4] =
    [("actual", &["..A\n", "2\n", "pq\n"]), ("score", &["10\n"]), ("rc", &["0\n", "1\n"]), ("time", &["3\n", "0.5\n"])];

/// A folder of two or three right tests, so that one stays whole when another is damaged.
struct Set {
    files: Files,
    /// Each test's input, answer and `.args` file. The last need not exist.
    tests: Vec<[String; 3]>,
    flags: String,
    /// Whether its inputs are Pumpkin counts with no word and no extension, which only their answers tell from clutter.
    has_bare_counts: bool,
}

/// An input of one case and its answer, each repeated to make so many cases.
fn repeated((mode, input, answer): (&str, &str, &str), cases: usize) -> (String, String) {
    let (count, case) = if mode == "drift" { (format!("{cases}\n"), &input[2..]) } else { (String::new(), input) };
    let between_answers = if mode == "zuma" { "" } else { "\n" };
    (count + &vec![case; cases].join("\n"), vec![answer; cases].join(between_answers))
}

impl Set {
    fn random(random: &mut Random, naming: (&str, &str)) -> Set {
        let one_case @ (mode, ..) = pick(random, &TESTS);
        let mode_flag = format!("--mode {mode}");
        let source = pick(random, &["flag", "folder", "args"]);
        let top = if source == "folder" { mode } else { "set" };
        let flags = if source == "flag" { format!("{top} {mode_flag}") } else { top.into() };

        let mut paths = format!("{top}/{} {top}/{}", naming.0, naming.1);
        for (capitals, choices) in CHOICES {
            paths = paths.replace(capitals, pick(random, choices));
        }
        let has_bare_counts = mode == "pumpkin" && naming.0 == "*";
        let mut set = Set { files: Files::new(), tests: Vec::new(), flags, has_bare_counts };
        let mut names = NAMES.to_vec();
        for number in 1..=between(random, 2, 3) {
            let name = names.swap_remove(random.below(names.len()));
            let paths = paths.replace('*', name).replace('#', &number.to_string());
            let (input, answer) = paths.split_once(' ').unwrap();
            let args = format!("{}.args", input.strip_suffix(".in").or(input.strip_suffix(".txt")).unwrap_or(input));
            // The answers differ, or else `small.sol` could pass as a second answer to `small.max`.
            let (input_text, answer_text) = repeated(one_case, number);
            set.files.extend([(input.into(), input_text), (answer.into(), answer_text)]);
            if source == "args" {
                set.files.insert(args.clone(), mode_flag.clone());
            }
            set.tests.push([input.into(), answer.into(), args]);
        }
        set
    }

    fn assert(&self, test: &str, files: &Files, must_pass: bool) {
        let run = Folder::holding(test, files).test(&self.flags);
        assert_eq!(run.status == 0, must_pass, "{} {files:#?} {run:?}", self.flags);
        if must_pass {
            assert_eq!(run.stdout, format!("{} passed, 0 failed\n", self.tests.len()), "{files:#?}");
        }
    }
}

fn random_sets(random: &mut Random, for_each_naming: usize) -> Vec<Set> {
    NAMINGS.repeat(for_each_naming).into_iter().map(|naming| Set::random(random, naming)).collect()
}

/// The path with this extension added, or in place of its own.
fn with_extension(random: &mut Random, path: &str, extension: &str) -> String {
    match path.rsplit_once('.') {
        Some((stem, old)) if old.chars().all(char::is_alphabetic) && random.below(3) > 0 => {
            format!("{stem}.{extension}")
        }
        _ => format!("{path}.{extension}"),
    }
}

fn add_clutter(random: &mut Random, files: &mut Files, beside: &str) {
    let (extension, texts) = pick(random, &CLUTTER);
    files.insert(with_extension(random, beside, extension), pick(random, texts).into());
}

#[test]
fn damage_to_one_test_fails_the_run() {
    let random = &mut Random::new(1);
    for set in random_sets(random, 12) {
        let [input, answer, args] = &set.tests[random.below(set.tests.len())];
        let scratch = with_extension(random, answer, "actual");
        // Each damage deletes some files, and may write one.
        for (deleted, written) in [
            (vec![answer], None),
            (vec![input, args], None),
            (vec![], Some((answer, pick(random, &["..A\n", "2\n", "pq\n", "wrong\n"])))),
            (vec![], Some((answer, ""))),
            (vec![], Some((input, "?\n"))),
            (vec![answer], Some((&scratch, &set.files[answer]))),
        ] {
            if set.has_bare_counts && deleted == [answer] {
                continue;
            }
            let mut files = set.files.clone();
            files.retain(|path, _| !deleted.contains(&path));
            files.extend(written.map(|(path, text)| (path.clone(), text.into())));
            // Clutter must not hide the damage.
            if random.below(3) == 0 {
                add_clutter(random, &mut files, input);
            }
            set.assert("property-damage", &files, false);
        }
    }
}

#[test]
fn clutter_leaves_the_run_passing() {
    let random = &mut Random::new(2);
    for set in random_sets(random, 16) {
        let mut files = set.files.clone();
        set.assert("property-clutter", &files, true);
        for [input, answer, _] in &set.tests {
            for _ in 0..4 {
                let beside = pick(random, &[input, answer]);
                add_clutter(random, &mut files, beside);
            }
        }
        set.assert("property-clutter", &files, true);
    }
}
