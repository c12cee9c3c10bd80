//! `scripts/stress zuma` finds the form that a program reads, whether the program is right or wrong.

use crate::stress::{assert_replays, read, stress};
use crate::{contestant, scratch};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

/// Each form, with a file of one game that takes two moves.
const FORMS: [(&str, &str); 6] = [
    ("quoted", "\"G\", \"GG\"\n"),
    ("plain", "G GG\n"),
    ("lines", "G\nGG\n"),
    ("count-quoted", "1\n\"G\", \"GG\"\n"),
    ("count-plain", "1\nG GG\n"),
    ("count-lines", "1\nG\nGG\n"),
];

fn names_form(form: &str) -> impl Predicate<str> {
    starts_with("the program reads ").and(contains(format!(" (--form {form})\n")))
}

#[test]
fn a_right_program_is_accepted_in_every_form_whether_it_reads_one_game_or_many() {
    for (form, _) in FORMS {
        for (most_games, ending) in [("", " tried too\n"), ("1", " not tried, as two games did not get two answers\n")]
        {
            let program = contestant("zuma", &format!("right {form} {most_games}"));
            stress(&scratch("forms-right"), "zuma", &program, &["--cases=6"])
                .success()
                .stderr(names_form(form))
                .stdout(ends_with(ending));
        }
    }
}

#[test]
fn a_wrong_program_is_blamed_in_its_own_form() {
    for (form, game) in FORMS {
        let folder = &scratch("forms-wrong");
        stress(folder, "zuma", &contestant("zuma", &format!("one-too-few {form}")), &[])
            .code(1)
            .stderr(names_form(form))
            .stdout(contains("found `1`, expected `2`").and(contains("alone").not()));
        assert_eq!(read(folder, "stress-seed-1-input-2.in"), game);
        assert_replays(folder);
    }
}

#[test]
fn what_a_program_prints_for_a_form_that_it_cannot_read_does_not_mislead() {
    let solve = r#"echo "$game" | "$SOLVER" --mode zuma"#;
    let never_right = &format!("echo $(($({solve}) + 5))");
    for (on_quotes, on_plain) in [
        ("echo -1", never_right),
        (r#"echo "cannot read $game""#, never_right),
        // Three different numbers lose to two, of which one is right.
        (r#"echo "$game" | cksum"#, &format!("{solve} | tr 1 2")),
    ] {
        let program = format!("read -r game; case $game in *,*) {on_quotes} ;; *' '*) {on_plain} ;; esac");
        stress(&scratch("forms-junk"), "zuma", &program, &[]).code(1).stderr(names_form("plain"));
    }
}

#[test]
fn the_search_stops_at_the_first_form_that_is_answered_rightly() {
    let folder = &scratch("forms-runs");
    let program = format!("tee -a '{}/inputs' | {}", folder.display(), contestant("zuma", "right plain"));
    stress(folder, "zuma", &program, &["--cases=0"]).success().stdout(ends_with(" were not tried\n"));
    assert_eq!(read(folder, "inputs"), "\"RR\", \"R\"\nRR R\nRRYY RY\nRY R\n");
}

#[test]
fn a_form_that_is_only_a_guess_is_called_one_and_the_flag_replaces_it() {
    let folder = &scratch("forms-flag");
    stress(folder, "zuma", "echo 7", &[]).code(1).stderr(starts_with("cannot tell which form the program reads"));
    stress(folder, "zuma", "echo 7", &["--form=count-lines"])
        .code(1)
        .stderr(contains("form").not())
        .stdout(contains("smallest failing input:\n1\nG\nG\nrejected"));
}
