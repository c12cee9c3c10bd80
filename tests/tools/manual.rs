//! The examples in the manuals that need the scripts, or a contestant's program, do what they say.

use crate::common::examples::{code_blocks, run_examples, shell};
use crate::{contestant, project, scratch, script};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

/// A folder like a clone's top, with the Zuma solvers that the manuals name.
fn readers_folder(test: &str) -> PathBuf {
    script("toolbox").arg("--help").assert().success();
    let folder = scratch(test);
    for name in ["scripts", "tests"] {
        symlink(project(name), folder.join(name)).unwrap();
    }
    for (name, command) in [
        ("mine", contestant("zuma", "never-splits")),
        ("leaky", contestant("zuma", "keeps-seen count-plain")),
        ("chatty", contestant("zuma", "right plain | sed 's/^/Moves: /'")),
        ("commas", r"grep -x '[A-Z]*,[A-Z]*' | puzzles --mode zuma".into()),
    ] {
        let program = format!("#!/bin/sh\n{command}\n");
        shell(&folder, &format!("cat > {name} && chmod +x {name}")).write_stdin(program).assert().success();
    }
    folder
}

#[test]
fn the_console_examples_print_what_the_manuals_show() {
    for (document, least) in [("README.md", 15), ("scripts/README.md", 10), ("tests/cases/README.md", 15)] {
        let mut blocks = code_blocks(document, "console");
        blocks.retain(|block| !block.contains("$ oj ") && !block.contains("./driver"));
        assert!(run_examples(&readers_folder("manual"), &blocks) >= least, "{document}");
    }
}

#[test]
#[ignore = "needs g++ and python3"]
fn both_drivers_run_an_unchanged_leetcode_class() {
    let folder = readers_folder("manual-drivers");
    for (language, extension) in [("cpp", "cpp"), ("python", "py")] {
        let (driver, solution) = (format!("driver.{extension}"), format!("solution.{extension}"));
        fs::write(folder.join(driver), code_blocks("scripts/README.md", language).concat()).unwrap();
        fs::copy(project("tests/tools/programs").join(&solution), folder.join(&solution)).unwrap();
    }
    let mut blocks = code_blocks("scripts/README.md", "console");
    blocks.retain(|block| block.contains("./driver"));
    assert_eq!(run_examples(&folder, &blocks), 3);
}

#[test]
#[ignore = "needs oj"]
fn the_readmes_oj_example_runs_beside_other_files() {
    let mut blocks = code_blocks("README.md", "console");
    blocks.retain(|block| block.contains("games"));
    let folder = readers_folder("manual-oj");
    run_examples(&folder, &blocks);

    let oj = blocks.pop().filter(|block| block.starts_with("$ oj ")).unwrap();
    shell(&folder, "touch games/1.args games/1.ans games/2.err").assert().success();
    run_examples(&folder, &[oj]);
}
