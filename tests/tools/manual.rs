//! The examples in the manuals that need the scripts, or a contestant's program, do what they say.

use crate::common::examples::{code_blocks, run_examples, shell};
use crate::{contestant, project, scratch, script};
use std::os::unix::fs::symlink;
use std::path::PathBuf;

/// A folder like a clone's top, with the faulty Zuma solvers that the manuals call `./mine` and `./leaky`.
fn readers_folder(test: &str) -> PathBuf {
    script("toolbox").arg("--help").assert().success();
    let folder = scratch(test);
    for name in ["scripts", "tests"] {
        symlink(project(name), folder.join(name)).unwrap();
    }
    for (name, arguments) in [("mine", "never-splits"), ("leaky", "keeps-seen count-plain")] {
        let program = format!("#!/bin/sh\nexec {}\n", contestant("zuma", arguments));
        shell(&folder, &format!("cat > {name} && chmod +x {name}")).write_stdin(program).assert().success();
    }
    folder
}

#[test]
fn the_console_examples_print_what_the_manuals_show() {
    for (document, least) in [("README.md", 15), ("scripts/README.md", 10), ("tests/cases/README.md", 15)] {
        let mut blocks = code_blocks(document, "console");
        blocks.retain(|block| !block.contains("$ oj "));
        assert!(run_examples(&readers_folder("manual"), &blocks) >= least, "{document}");
    }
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
