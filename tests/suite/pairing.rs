//! Which files `--test` takes for an input and its answer, and what it says of the others.

use crate::folders::{Folder, DRIFT};
use std::fs;

const NO_INPUT: &str = "has no input; add one that is named like it, or move it away";
pub const RIGHT: &str = "A..\n";

/// A folder with an input at each of the first paths, and its right answer at each of the second.
pub fn stored(test: &str, inputs: &[&str], answers: &[&str]) -> Folder {
    let folder = Folder::new(test, &[]);
    inputs.iter().for_each(|name| folder.write(name, DRIFT));
    answers.iter().for_each(|name| folder.write(name, RIGHT));
    folder
}

/// The answers that `--update` writes, after which every test must pass.
pub fn written(folder: &Folder) -> Vec<String> {
    let report = folder.test(". --update").stdout;
    let again = folder.test(".");
    assert_eq!((again.status, &*again.stderr), (0, ""), "{report}{again:?}");
    let name = |line: &str| Some(line.strip_prefix("./")?.strip_suffix(": written")?.into());
    report.lines().filter_map(name).collect()
}

#[test]
fn one_word_tells_an_answer_from_its_input() {
    for (input, answer) in [
        ("in1.txt", "ans1.txt"),
        ("I.2", "O.2"),
        ("zuma.in.1a", "zuma.out.1a"),
        ("input_pairs_1.txt", "output_pairs_1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("in/in01", "out/in01"),
        ("in/01", "out/01"),
        ("in/a.in", "out/a.in"),
        ("Inputs/a.in", "EXPECTED/A.ans"),
        ("set/big-in/a", "set/big-outputs/a"),
        ("built-in 2.In.txt", "built-in 2.answer.txt"),
        ("a.inp", "a.out"),
        ("b.in", "b.ok"),
        ("inputs/a.dat", "answers/a.dat"),
        ("in/test1.in", "ref/test1.ref"),
        ("input.txt", "expected_output.txt"),
        ("Input/a.txt", "Expected-Output/a.txt"),
    ] {
        let folder = stored("pair-words", &["1.in", input], &["1.out", answer]);
        let run = folder.test(".");
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "2 passed, 0 failed\n", ""), "{input}");
        folder.write(answer, ".A.\n");
        assert!(folder.test(".").stdout.ends_with("\n1 passed, 1 failed\n"), "{input}");
        assert_eq!(written(&folder), [answer]);
    }
}

#[test]
fn a_guess_is_a_test_only_if_it_reads_as_an_input() {
    for (input, answer) in [("in1.csv", "out1.csv"), ("i/a", "o/a"), ("I.txt", "O.txt")] {
        let folder = stored("pair-guess", &["a.in", input], &["a.out", answer]);
        folder.assert(".", 0, "2 passed, 0 failed\n");
        for text in ["import sys", "0\n"] {
            folder.write(input, text);
            folder.write(answer, text);
            let run = folder.test(".");
            assert_eq!((run.status, &*run.stdout), (0, "1 passed, 0 failed\n"), "{input}");
            assert!(run.stderr.contains("2 files were not used"), "{run:?}");
        }
    }
    let files = [("zuma/in.csv", "RR R"), ("zuma/out.csv", "1\n"), ("in.csv", "RR R"), ("out.csv", "1\n")];
    let folder = Folder::new("pair-guess", &files);
    assert!(folder.test(".").stdout.starts_with("./in.csv: reads as an input, but is in no test"));
    folder.assert(". --mode zuma", 0, "2 passed, 0 failed\n");
    folder.write("in.csv.args", "--mode zuma");
    folder.assert(".", 0, "2 passed, 0 failed\n");
}

#[test]
fn a_bad_input_names_the_file_that_made_it_one() {
    for (bad, answer, partner) in [
        ("in-big.txt", "out-big.txt", "out-big.txt"),
        ("in2.txt", "other", "in1.txt"),
        ("in2.csv", "out2.csv", "out2.csv"),
    ] {
        let folder = stored("pair-partner", &["in1.txt", "in1.csv"], &["out1.txt", "out1.csv", answer]);
        folder.write(bad, "x");
        let run = folder.test(".");
        assert!(run.status == 2 && run.stderr.starts_with(&format!("puzzles: ./{bad}: line 1, case 1: ")), "{run:?}");
        assert!(run.stderr.contains(&format!("(taken for a test because of ./{partner})\n")), "{run:?}");
    }
}

#[test]
fn what_lies_beside_tests_is_not_taken_for_one() {
    for (input, answer, other, text) in [
        ("I_in1.txt", "I_out1.txt", "O_in1.txt", "3 5"),
        ("1.in", "1.out", "a.out", "\x7fELF\0"),
        ("in/a.txt", "out/a.txt", "in/README.txt", "These tests are small."),
        ("1.in", "1.out", "1.cpp", "int main() {}"),
        ("1.in", "1.out", "1.actual", ".A.\n"),
    ] {
        let folder = stored("pair-beside", &[input], &[answer]);
        folder.write(other, text);
        let run = folder.test(". --update");
        assert_eq!((run.status, &*run.stdout), (0, "1 passed, 0 failed\n"), "{other}");
        assert_eq!(run.stderr, format!("puzzles: 1 file was not used: ./{other}\n"));
    }
}

#[test]
fn two_compiled_programs_are_no_test() {
    let files = [("1.in", DRIFT), ("1.out", RIGHT), ("gen_input", "\x7fELF\0"), ("gen_output", "\x7fELF\0")];
    Folder::new("pair-programs", &files).assert(".", 0, "1 passed, 0 failed\n");
    // Only one of these is binary, so they are a test with a damaged file.
    let folder = Folder::new("pair-programs", &[("in_a", DRIFT), ("out_a", "\0")]);
    assert!(folder.test(".").stdout.starts_with("./out_a is not the answer to ./in_a\n"));
}

#[test]
fn another_problems_input_is_no_answer() {
    for (input, answer, lone, new) in
        [("1.in", "1.out", "2.in", "2.out"), ("in_1.txt", "out_1.txt", "in_2.txt", "out_2.txt")]
    {
        let folder = stored("pair-problems", &[&format!("I/{input}"), &format!("I/{lone}")], &[&format!("I/{answer}")]);
        [input, lone].iter().for_each(|name| folder.write(&format!("O/{name}"), "3 5"));
        folder.assert("I --update", 0, &format!("I/{new}: written\n1 passed, 0 failed, 1 updated\n"));
    }
}

#[test]
fn a_guess_takes_a_file_named_as_an_input_if_it_holds_the_right_answer() {
    stored("pair-letters", &["i/1", "i/a.in"], &["o/1", "o/a.in"]).assert(".", 0, "2 passed, 0 failed\n");
}

#[test]
fn either_half_of_a_test_finds_the_other() {
    let folder = stored("pair-halves", &["set/in/1.txt", "set/in/2.txt"], &["set/out/1.txt", "set/out/2.txt"]);
    for paths in ["set/in", "set/out/", "set/in set/out"] {
        folder.assert(paths, 0, "2 passed, 0 failed\n");
    }
    for path in ["set/in/1.txt", "set/out/2.txt"] {
        folder.assert(path, 0, "1 passed, 0 failed\n");
    }
    Folder(folder.0.join("set/in")).assert(".", 0, "2 passed, 0 failed\n");
}

#[test]
fn a_missing_answer_is_named_as_its_neighbours_are() {
    for (input, answer, lone, new) in [
        ("in2.txt", "ans2.txt", "in30.txt", "ans30.txt"),
        ("I.1", "O.1", "I.2", "O.2"),
        ("input1.txt", "expected1.txt", "input2.txt", "expected2.txt"),
        ("input/input00.txt", "output/output00.txt", "input/input01.txt", "output/output01.txt"),
        ("in/01", "out/01", "in/02", "out/02"),
        ("1/in.txt", "1/out.txt", "2/in.txt", "2/out.txt"),
        ("in1/a.txt", "ans1/a.txt", "in2/a.txt", "ans2/a.txt"),
        ("01", "01.a", "02", "02.a"),
        ("1.in", "1.ans", "2.IN", "2.ans"),
        ("1.in", "1.ans", "built-in.in", "built-in.ans"),
        ("1.in", "1.ans", "zoom.in.big.in", "zoom.in.big.ans"),
        ("a.in", "a.ok", "b.in", "b.ok"),
        ("in1.txt", "ans1.txt", "b.in", "b.out"),
        ("in1.txt", "ans1.txt", "BigOne.in", "BigOne.out"),
        ("in/1.in", "out/1.ans", "in/big.in", "out/big.ans"),
        ("i/1.in", "o/1.ans", "i/big.in", "o/big.ans"),
        ("i/1.txt", "o/1.txt", "i/big.in", "i/big.out"),
        ("in1.csv", "out1.csv", "in2.csv", "out2.csv"),
        ("in/small.txt", "out/small.txt", "in/edge.txt", "out/edge.txt"),
        ("input/input00.txt", "output/output00.txt", "input/edge.txt", "output/edge.txt"),
        ("in_small.txt", "ans_small.txt", "in_edge.txt", "ans_edge.txt"),
        ("zuma.in.2a", "zuma.out.2a", "zuma.in.2c", "zuma.out.2c"),
        ("in/zoom-in.txt", "out/zoom-in.txt", "in/zoom-out.txt", "out/zoom-out.txt"),
        ("in/zoom-out.txt", "out/zoom-out.txt", "in/zoom-in.txt", "out/zoom-in.txt"),
        ("in/1.in", "in/1.out", "in/2.in", "in/2.out"),
        ("1.in", "1.sol", "2.in", "2.sol"),
        ("1.stdin", "1.stdout", "2.stdin", "2.stdout"),
        ("1.std", "1.stdout", "2.std", "2.stdout"),
        ("1.i", "1.i.out", "2.i", "2.i.out"),
        ("1.dat", "1.dat.sol", "2.dat", "2.dat.sol"),
        ("example.01", "example.01.a", "example.02", "example.02.a"),
        ("in/test1.in", "ref/test1.ref", "in/big.in", "ref/big.ref"),
        ("1/input.txt", "1/expected_output.txt", "2/input.txt", "2/expected_output.txt"),
        ("input_a.txt", "expected-output_a.txt", "input_b.txt", "expected-output_b.txt"),
        ("input1/a.txt", "expected_output1/a.txt", "input2/a.txt", "expected_output2/a.txt"),
    ] {
        let folder = stored("pair-lone", &[input, lone], &[answer]);
        let report = format!("./{lone}: has no answer, such as ./{new}\n1 passed, 1 failed\n");
        folder.assert(".", 1, &report);
        assert_eq!(written(&folder), [new]);
    }
    for (input, keeper, new) in [
        ("input/input00.txt", "output/.gitkeep", "output/output00.txt"),
        ("in/edge.txt", "out/.gitkeep", "out/edge.txt"),
        ("in/01", "out/.gitkeep", "out/01"),
        ("I/1.in", "O/.gitkeep", "I/1.out"),
    ] {
        assert_eq!(written(&stored("pair-lone", &[input], &[keeper])), [new]);
    }
    let folder = stored("pair-lone", &["in/1.in", "in/2.in", "in/big.in"], &["in/1.out", "out/2.out"]);
    assert_eq!(written(&folder), ["out/big.out"]);
    let folder = stored("pair-lone", &["in/a.in"], &["out/Main.class"]);
    assert!(folder.test(".").stdout.contains("such as ./in/a.out\n"));
}

#[test]
fn an_input_with_an_answer_takes_no_guess_by_a_word() {
    let folder = stored("pair-several", &["a.in", "in1.txt"], &["a.out", "out1.txt"]);
    folder.write("a.o", "\x7fELF\0");
    folder.assert(".", 0, "2 passed, 0 failed\n");
    folder.write("a.o", RIGHT);
    assert_eq!(folder.test(".").stderr, "puzzles: 1 file was not used: ./a.o\n");
    folder.write("ans1.txt", ".A.\n");
    assert!(folder.test(".").stdout.starts_with("./ans1.txt is not the answer to ./in1.txt\n"));
}

#[test]
fn each_input_has_its_own_notes() {
    let folder = stored("pair-notes", &["I.1", "I.2", "in/a.txt"], &["O.1", "out/a.txt"]);
    for (name, text) in [("I.2", "RR R"), ("O.2", "1\n"), ("I.2.args", "--mode zuma"), ("in/a.err", "")] {
        folder.write(name, text);
    }
    folder.assert(".", 0, "3 passed, 0 failed\n");
    folder.write("out/a.err", "");
    folder.assert(".", 1, &format!("./out/a.err: {NO_INPUT}\n3 passed, 1 failed\n"));
}

#[test]
fn an_args_or_err_file_makes_an_input_of_a_file_with_no_valid_case() {
    let error = "puzzles: line 1, case 1: found `?`, expected the case count, a whole number\n";
    for (sidecar, text, totals) in
        [("in/b.err", error, "2 passed, 0 failed\n"), ("in/b.args", "", "1 passed, 0 failed, 1 not tested\n")]
    {
        let folder = Folder::new("pair-sidecar", &[("in/a", DRIFT), ("out/a", RIGHT), ("in/b", "?"), (sidecar, text)]);
        assert!(folder.test(".").stdout.ends_with(totals), "{sidecar}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn folders_that_differ_only_in_letter_case_pair_with_their_like() {
    let files = [("in/a", DRIFT), ("out/a", RIGHT), ("IN/a", "1 1 1 1 A A A"), ("OUT/a", "A\n")];
    Folder::new("pair-folder-case", &files).assert(".", 0, "2 passed, 0 failed\n");
}

#[test]
fn an_answer_is_no_input() {
    let folder = stored("pair-chain", &["in-in"], &["in-out", "out-out"]);
    assert!(folder.test(".").stdout.starts_with("./out-out: reads as an answer, but is in no test"));
}

#[test]
fn an_input_with_no_answer_goes_before_one_that_would_take_a_second() {
    stored("pair-first", &["1.in", "1.inp"], &["1.out", "1.expected"]).assert(".", 0, "2 passed, 0 failed\n");
}

#[test]
fn two_inputs_never_share_an_answer() {
    let folder = stored("pair-shared", &["in1.txt", "input1.txt"], &["output1.txt"]);
    let report = folder.test(". --update").stdout;
    assert!(report.starts_with("./in1.txt: reads as an input, but") && report.ends_with("\n1 passed, 1 failed\n"));

    let folder = stored("pair-shared", &["in1", "input1", "input2"], &["output1", "output2"]);
    folder.write("in3", DRIFT);
    folder.write("output3", RIGHT);
    assert!(folder.test(".").stdout.starts_with("./in1: has no answer of its own: rename it\n"));

    let folder = stored("pair-shared", &["input_a"], &["output_a"]);
    folder.write("in_a", "1 1 1 1 A A A");
    folder.write("out_a", "A\n");
    folder.assert(".", 0, "2 passed, 0 failed\n");

    let folder = stored("pair-shared", &["in1", "i1", "in2", "i2"], &["ans1", "expected1"]);
    folder.test(". --update");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 7, "only one of them gets ans2");
    assert!(folder.test(".").stdout.starts_with("./in1: reads as an input"), "the first by name gets its wishes");
}

#[cfg(target_os = "linux")]
#[test]
fn letter_case_settles_a_tie_whichever_file_came_first() {
    for (inputs, answers, new) in [
        (["input1.txt", "Input1.txt"], &["output1.txt"][..], &["Output1.txt"][..]),
        (["input1.txt", "Input1.txt"], &[], &["Output1.txt", "output1.txt"]),
        (["a.IN", "a.in"], &["a.out"], &["a.OUT"]),
    ] {
        assert_eq!(written(&stored("pair-case", &inputs, answers)), new);
    }
    let neither = stored("pair-case", &["Ab.in", "aB.in"], &["ab.out"]).test(".");
    assert!(neither.stdout.ends_with("\n0 passed, 3 failed\n"), "{neither:?}");
    for answers in [["a.out", "a.OUT"], ["a.OUT", "a.out"]] {
        let folder = stored("pair-case", &["a.in"], &answers);
        folder.write("a.OUT", ".A.\n");
        crate::update::assert_left_alone(&folder, "a.in", "a.OUT", "another answer of its input is right");
    }
}

#[test]
fn one_line_counts_the_files_that_were_not_used() {
    let others = ["ans9.dat", "built-in notes.md", "cin2.txt", "deep/z.txt", ".hidden", ".git/config"];
    let folder = stored("pair-unused", &["in2.txt"], &["ans2.txt"]);
    others.iter().for_each(|name| folder.write(name, "?"));
    for (paths, line) in [
        (".", "4 files were not used: ./ans9.dat, ./cin2.txt, ./deep/z.txt, ..."),
        (". deep/z.txt .hidden", "5 files were not used: ./deep/z.txt, ./.hidden, ./ans9.dat, ..."),
        ("in2.txt cin2.txt", "1 file was not used: cin2.txt"),
        #[cfg(target_os = "linux")]
        ("in2.txt /dev/null", "1 file was not used: /dev/null"),
    ] {
        let run = folder.test(paths);
        assert_eq!((run.status, &*run.stdout), (0, "1 passed, 0 failed\n"));
        assert_eq!(run.stderr, format!("puzzles: {line}\n"));
    }
}

#[test]
fn every_naming_scheme_pairs_in_any_letter_case() {
    let pairs = [
        ("a.in", "a.out"),
        ("b.1.in", "b.1.ans"),
        ("C.IN", "c.Out"),
        ("input7.txt", "output7.txt"),
        ("INPUT_8.TXT", "Output_8.txt"),
        ("input.txt", "output.txt"),
        ("01", "01.a"),
        ("deep/er/02", "deep/er/02.A"),
    ];
    let others = ["notes.txt", "myinput.txt", "lib.a", "Makefile", ".hidden.in", ".git/01"];
    let folder = Folder::new("test-schemes", &others.map(|name| (name, "junk")));
    for (input, answer) in pairs {
        folder.write(input, DRIFT);
        folder.write(answer, "A..\n");
    }
    folder.assert(".", 0, "8 passed, 0 failed\n");
    assert_eq!(folder.test("a.in .hidden.in").status, 2);
    folder.assert("a.in a.out c.Out deep deep/er/02 notes.txt", 0, "3 passed, 0 failed\n");
    for (_, answer) in pairs {
        folder.write(answer, ".A.\n");
    }
    assert!(folder.test(".").stdout.ends_with("\n0 passed, 8 failed\n"));
}

#[test]
fn a_file_without_its_partner_fails_and_no_input_is_trouble() {
    let folder = Folder::new("test-orphans", &[("ok.in", DRIFT), ("ok.out", "A..\n")]);
    for orphan in ["x.out", "x.ANS", "x.args", "x.err", "output3.txt", "07.a"] {
        folder.write(orphan, "");
        folder.assert(&format!("ok.in {orphan}"), 1, &format!("{orphan}: {NO_INPUT}\n1 passed, 1 failed\n"));
        let alone = folder.test(orphan);
        assert!(alone.status == 2 && alone.stderr.contains("found no input"), "{alone:?}");
    }
    Folder::new("test-empty", &[]).assert(".", 2, "0 passed, 0 failed\n");
}

#[cfg(target_os = "linux")]
#[test]
fn links_and_odd_names_do_no_harm() {
    use std::os::unix::fs::symlink;
    let files = [
        ("set/a.in", DRIFT),
        ("set/a.out", "A..\n"),
        ("other/b.in", DRIFT),
        ("other/b.out", "A..\n"),
        ("outside.in", ""),
    ];
    let folder = Folder::new("test-links", &files);
    for (link, target) in [
        ("set/up", ".."),
        ("set/self", "self"),
        ("set/there", "../other"),
        ("other/back", "../set"),
        ("set/c.in", "a.in"),
        ("set/c.out", "a.out"),
    ] {
        symlink(target, folder.0.join(link)).unwrap();
    }
    folder.assert("set", 0, "3 passed, 0 failed\n");
    symlink("gone", folder.0.join("set/d.in")).unwrap();
    assert_eq!(folder.test("set").status, 2);

    let folder = Folder::new("test-names", &[("A.in", DRIFT), ("a.in", DRIFT), ("a.out", "A..\n"), ("\x1b.out", "")]);
    let report = format!("./\\u{{1b}}.out: {NO_INPUT}\n./A.in: has no answer, such as ./A.out\n");
    folder.assert(".", 1, &format!("{report}1 passed, 2 failed\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_unicode_stay_apart() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let folder = Folder::new("test-bytes", &[]);
    for (name, text) in [(&b"\xe0.in"[..], DRIFT), (b"\xe1.out", "A..\n")] {
        fs::write(folder.0.join(OsStr::from_bytes(name)), text).unwrap();
    }
    assert!(folder.test(".").stdout.ends_with("0 passed, 2 failed\n"));
}
