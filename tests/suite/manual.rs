//! The examples in the README, in the Zuma proof and in `--help` do what they say.
#![cfg(unix)]

use crate::common::{code_blocks, path_with_solver};
use crate::references::pumpkin;
use crate::{output, project, scratch};
use assert_cmd::Command;
use std::os::unix::fs::symlink;
use std::path::Path;

/// A shell in a folder, with `puzzles` installed.
fn shell(folder: &Path) -> Command {
    let mut shell = Command::new("sh");
    shell.current_dir(folder).env("PATH", path_with_solver());
    shell
}

#[test]
fn the_console_examples_print_what_the_docs_show() {
    let folder = scratch("manual-console");
    symlink(project("tests"), folder.join("tests")).unwrap();
    let mut count = 0;
    for block in ["README.md", "src/zuma-proof.md"].into_iter().flat_map(|doc| code_blocks(doc, "console")) {
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run = shell(&folder).args(["-c", &format!("exec 2>&1; {command}")]).output().unwrap();
            let printed = String::from_utf8(run.stdout).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
            count += 1;
        }
    }
    assert!(count >= 10, "{count}");
}

#[test]
fn the_helps_examples_print_what_their_comments_say() {
    let help = output(&["--help"], "");
    let examples: Vec<&str> = help.split_once("Examples:\n").unwrap().1.lines().collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let run = shell(&project("")).args(["-c", example]).assert().success().stderr("");
        let comment = example.rsplit_once("# ").unwrap().1;
        if let Some((_, answer)) = comment.split_once(": ") {
            run.stdout(format!("{answer}\n"));
        } else {
            let count = comment.split(' ').find(|word| word.parse::<u8>().is_ok()).unwrap();
            pumpkin::check_all(count, std::str::from_utf8(&run.get_output().stdout).unwrap());
        }
    }
}
