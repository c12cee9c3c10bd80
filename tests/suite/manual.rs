//! The examples in the README and in `--help` do what they say.
#![cfg(unix)]

use crate::common::code_blocks;
use crate::references::pumpkin;
use crate::{output, project, scratch, BINARY};
use assert_cmd::Command;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::{env, fs};

/// A shell in a folder, with `puzzles` installed.
fn shell(folder: &Path) -> Command {
    let installed = Path::new(BINARY).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.current_dir(folder).env("PATH", format!("{installed}:{}", env::var("PATH").unwrap()));
    shell
}

#[test]
fn the_readmes_console_examples_print_what_it_shows() {
    let folder = scratch("manual-console");
    symlink(project("tests"), folder.join("tests")).unwrap();
    let mut count = 0;
    for block in code_blocks("README.md", "console") {
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run = shell(&folder).args(["-c", &format!("exec 2>&1; {command}")]).output().unwrap();
            let printed = String::from_utf8(run.stdout).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
            count += 1;
        }
    }
    assert!(count >= 6, "{count}");
}

#[test]
fn the_readmes_loop_tests_a_program_of_ones_own() {
    let folder = scratch("manual-loop");
    let script = code_blocks("README.md", "sh").into_iter().find(|block| block.contains("./mine")).unwrap();
    fs::create_dir(folder.join("zuma")).unwrap();
    for (name, game) in [("a b.in", "RR R"), ("c.in", "R RR"), ("d.in", "YY Y")] {
        fs::write(folder.join("zuma").join(name), game).unwrap();
    }
    for (program, status, failed) in
        [("puzzles --mode zuma", 0, ""), ("echo 1", 1, "zuma/c.in\n"), ("echo 1; exit 3", 1, "zuma/a b.in\n")]
    {
        fs::write(folder.join("mine"), program).unwrap();
        let run = shell(&folder).args(["-c", &format!("chmod +x mine; {script}")]).assert().code(status);
        let printed = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(printed.ends_with(failed), "{program}: {printed}");
    }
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
