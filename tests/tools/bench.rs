//! `scripts/bench` prints every row, and times no wrong answer. Both tests build the solver twice.

use crate::{script, stdout};
use predicates::prelude::*;
use predicates::str::contains;

#[test]
#[ignore = "takes minutes"]
fn every_row_is_printed() {
    let table = stdout(&mut script("bench"));
    for work in [
        "largest cases",
        "judge cases",
        "hidden cases",
        "tiny cases",
        "wide cases",
        "geometric mean of those 5",
        "CRLF",
        "trailing spaces",
        "empty Rust program",
        "Zuma 16/5",
        "Zuma 100/30",
        "slowest game",
        "Pumpkin n = 255",
        "Pumpkin n = 10000",
        "right drift answers",
        "right zuma answers",
        "right pumpkin answers",
    ] {
        assert!(table.contains(work), "no {work} in\n{table}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn a_wrong_rival_is_not_timed() {
    for (mode, rival, complaint) in [
        ("drift", r#""$SOLVER" --message Many"#, "differ at line"),
        ("zuma", r#""$TOOLBOX" reference zuma-tutorial"#, "differ at line"),
        ("pumpkin", "cat", "the rival did not draw 100 valid patches"),
    ] {
        let run = script("bench").args([mode, "--against", rival]).assert();
        run.code(2).stderr(contains(complaint)).stdout(contains("rival").not());
    }
}
