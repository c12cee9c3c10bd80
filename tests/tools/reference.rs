//! `scripts/toolbox reference` solves tidy input, and refuses the rest.

use crate::script;
use assert_cmd::assert::Assert;
use predicates::str::contains;

fn reference(name: &str, input: &str) -> Assert {
    script("toolbox").args(["reference", name]).write_stdin(input).assert()
}

#[test]
fn tidy_input_is_solved() {
    let games = "\"RRWWRRBBRR\", \"WB\"\nRR R\n\"\", \"\"\n";
    reference("zuma", games).success().stdout("2\n1\n0\n");
    reference("zuma-tutorial", games).success().stdout("-1\n1\n0\n");
    reference("drift", "1\r\n1 4 1\r\nA... .A.. ..A.").success().stdout("...A\n");
}

#[test]
fn other_input_is_refused() {
    for (name, input) in [
        ("drift", "Input\n1\n1 4 1\nA... .A.. ..A.\n"),
        ("drift", "2\n1 4 1\nA... .A.. ..A.\n"),
        ("drift", "1\n1 4 1\nA... .A. ..A.\n"),
        ("drift", "1\n1 4 1\na... .a.. ..a.\n"),
        ("drift", "1\n1 4 27\nA... .A.. ..A.\n"),
        ("drift", "1\n0 4 1\n"),
        ("zuma", "RR\nR\n"),
        ("zuma", "board = \"RR\", hand = \"R\"\n"),
        ("pumpkin", "n = 3\n"),
        ("pumpkin", "0\n"),
    ] {
        let refusal = contains("not in the judge's format");
        reference(name, input).code(2).stdout("").stderr(refusal);
    }
}
