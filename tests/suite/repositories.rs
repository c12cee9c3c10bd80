//! Whole folders as people keep them: true tests in a random naming scheme, among random clutter.

use crate::folders::{Files, Folder};
use crate::references::{between, pick, Random};
use std::fs;
use std::path::Path;

/// Zuma games with their answers, by the rules.
const GAMES: [(&str, &str); 3] = [("RR R\n", "1\n"), ("R RR\nR Y\n", "2\n-1\n"), ("WRRBBW RBW\n", "3\n")];

/// How far `--test` knows a scheme.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Known,
    Guessed,
    Unknown,
}

/// The paths of an input and its answer. `#` stands for a number, and `*` for a number or a word.
const SCHEMES: [(&str, &str, Trust); 27] = [
    ("*.in", "*.out", Trust::Known),
    ("secret/*.in", "secret/*.ans", Trust::Known),
    ("*.in", "*.ok", Trust::Known),
    ("*.inp", "*.out", Trust::Known),
    ("input#.txt", "output#.txt", Trust::Known),
    ("tests/0#", "tests/0#.a", Trust::Known),
    ("in_*.txt", "ans_*.txt", Trust::Known),
    ("I.#", "O.#", Trust::Known),
    ("zuma.in.#a", "zuma.out.#a", Trust::Known),
    ("in/*.txt", "out/*.txt", Trust::Known),
    ("input/input#.txt", "output/output#.txt", Trust::Known),
    ("#/in.txt", "#/expected.txt", Trust::Known),
    ("in/easy/*.txt", "out/easy/*.txt", Trust::Known),
    ("input/g#/deep/*.in", "output/g#/deep/*.out", Trust::Known),
    ("input/*.txt", "expected_output/*.txt", Trust::Known),
    ("in/test*.in", "ref/test*.ref", Trust::Known),
    ("*.in", "*.sol", Trust::Guessed),
    ("0#.dat", "0#.ans", Trust::Guessed),
    ("#.stdin", "#.stdout", Trust::Guessed),
    ("in/*.txt", "out/*.res", Trust::Guessed),
    ("in#.csv", "out#.csv", Trust::Guessed),
    ("i/#.txt", "o/#.txt", Trust::Guessed),
    ("example.0#", "example.0#.a", Trust::Guessed),
    ("input/*.txt", "wanted/*.txt", Trust::Unknown),
    ("input/case*.txt", "output/result*.txt", Trust::Unknown),
    ("cases/a/*.json", "keys/a/*.json", Trust::Unknown),
    ("question#", "reply#", Trust::Unknown),
];

/// Sources, binaries and notes, which are no test and fail none. Their paths start at the top of the repository.
const HARMLESS: [&[(&str, &str)]; 9] = [
    &[("I/gen_input.py", "import sys"), ("I/gen_output.py", "import sys")],
    &[("I/statement/input.tex", "Two words."), ("I/statement/output.tex", "One number.")],
    &[("I/input_validators/check.py", "import sys"), ("I/output_validators/check.py", "import sys")],
    &[("I/main.cpp", "int main() {}"), ("O/main.cpp", "int main() { return 0; }")],
    &[("I/a.out", "\x7fELF\x02\0"), ("I/sol.i", "int main() {}"), ("I/sol.o", "\x7fELF\x02\0")],
    &[("I/README.md", "# Zuma"), ("I/in/README.txt", "These tests are small.")],
    &[("I/notes-in.md", "What goes in"), ("I/notes-out.md", "What comes out")],
    &[("I/timelimit", "2\n"), ("I/1.score", "10\n"), ("I/1.rc", "0\n"), ("I/1.actual", "7\n")],
    &[("I/.cache/1.in", "RR R"), ("I/.cache/1.out", "7")],
];

/// Files that may be taken for a failing test, but must keep their bytes.
const CONFUSING: [&[(&str, &str)]; 4] = [
    &[("I/input.log", "RR R"), ("I/output.log", "started")],
    &[("I/zoom-in.txt", "RR R"), ("I/zoom-out.txt", "RR Y")],
    &[("I/I.txt", "RR R"), ("I/O.txt", "3 5")],
    &[("I/try/in.txt", "RR R"), ("I/try/out.txt", "1\n"), ("I/try/answer.txt", "7")],
];

/// A contest's repository, of which the folder `I` is tested.
struct Repository {
    files: Files,
    /// The right text of each true answer, stored or not.
    answers: Files,
    trust: Trust,
    is_confusing: bool,
}

impl Repository {
    fn random(random: &mut Random) -> Repository {
        let (input, answer, trust) = pick(random, &SCHEMES);
        let mut repository = Repository { files: Files::new(), answers: Files::new(), trust, is_confusing: false };
        for number in 1..=between(random, 1, 4) {
            let word = ["small", "big", "edge", "zoom"][number - 1];
            let number = number.to_string();
            let label = pick(random, &[&*number, word]);
            let [input, answer] = [input, answer].map(|path| path.replace('#', &number).replace('*', label));
            // The first test has its answer, which shows how the others are named.
            repository.add_test(&input, &answer, number == "1", random);
        }
        for clutter in HARMLESS.iter().filter(|_| random.below(4) == 0) {
            repository.add(clutter);
        }
        for clutter in CONFUSING.iter().filter(|_| random.below(12) == 0) {
            repository.add(clutter);
            repository.is_confusing = true;
        }
        repository
    }

    /// Adds a test whose answer is right, outdated or missing, and perhaps other files that are named after it.
    fn add_test(&mut self, input: &str, answer: &str, needs_answer: bool, random: &mut Random) {
        let (game, right) = pick(random, &GAMES);
        self.add(&[(&format!("I/{input}"), game)]);
        self.answers.insert(format!("I/{answer}"), right.into());
        match random.below(6) {
            0 if !needs_answer => {}
            1 => self.add(&[(&format!("I/{answer}"), "7\n")]),
            _ => self.add(&[(&format!("I/{answer}"), right)]),
        }
        match random.below(12) {
            0 | 1 => self.add(&[(&format!("O/{input}"), "3 5\n"), (&format!("O/{answer}"), "8\n")]),
            2 => self.add(&[(&format!("O/{input}"), "3 5\n")]),
            3 => {
                let suffix = pick(random, &[".bak", "~", ".orig"]);
                self.add(&[(&format!("I/{input}{suffix}"), game), (&format!("I/{answer}{suffix}"), "9\n")]);
            }
            _ => {}
        }
    }

    fn add(&mut self, files: &[(&str, &str)]) {
        self.files.extend(files.iter().map(|&(path, text)| (path.into(), text.into())));
    }

    fn all_pass_in(&self, files: &Files) -> bool {
        self.answers.iter().all(|(path, right)| files.get(path) == Some(right))
    }
}

fn read_tree(top: &Path, folder: &str, files: &mut Files) {
    for entry in fs::read_dir(top.join(folder)).unwrap() {
        let path = format!("{folder}{}", entry.unwrap().file_name().to_str().unwrap());
        if top.join(&path).is_dir() {
            read_tree(top, &format!("{path}/"), files);
        } else {
            files.insert(path.clone(), fs::read_to_string(top.join(path)).unwrap());
        }
    }
}

#[test]
fn update_changes_only_true_answers_and_test_passes_only_if_they_all_do() {
    let random = &mut Random::new(1);
    let (mut passes, mut updates) = (0, 0);
    for _ in 0..300 {
        let repository = Repository::random(random);
        let before = &repository.files;
        let folder = Folder::holding("repositories", before);

        let run = folder.test("I --mode zuma");
        let may_pass = repository.all_pass_in(before) && repository.trust != Trust::Unknown;
        assert!(run.status != 0 || may_pass, "{before:#?} {run:?}");
        passes += usize::from(run.status == 0);

        let update = folder.test("I --mode zuma --update");
        let mut after = Files::new();
        read_tree(&folder.0, "", &mut after);
        for path in before.keys().chain(after.keys()).filter(|&path| before.get(path) != after.get(path)) {
            assert!(after.contains_key(path) && after.get(path) == repository.answers.get(path), "{path} {before:#?}");
            assert!(repository.trust == Trust::Known || !before.contains_key(path), "{path} {before:#?}");
            updates += 1;
        }
        assert!(update.status != 0 || repository.all_pass_in(&after), "{before:#?} {update:?}");
        if repository.trust == Trust::Known {
            assert!(repository.all_pass_in(&after), "{before:#?} {update:?}");
            assert!(update.status == 0 || repository.is_confusing, "{before:#?} {update:?}");
        }
    }
    assert!(passes > 15 && updates > 50, "{passes} {updates}");
}
