//! The examples in the README and in `--help` do what they say.
#![cfg(unix)]

use crate::support::pumpkin;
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

/// The README's code blocks in one language.
fn blocks(language: &str) -> Vec<String> {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let blocks = readme.split("```").skip(1).step_by(2);
    let in_language = |block: &str| Some(block.strip_prefix(language)?.strip_prefix('\n')?.into());
    blocks.filter_map(in_language).collect()
}

#[test]
fn the_readmes_console_examples_print_what_it_shows() {
    let folder = scratch("manual-console");
    for name in ["tests", "scripts"] {
        symlink(project(name), folder.join(name)).unwrap();
    }
    let mut count = 0;
    for block in blocks("console") {
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run =
                shell(&folder).args(["-c", &format!("exec 2>&1; {command}")]).output().unwrap();
            let printed = String::from_utf8(run.stdout).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
            count += 1;
        }
    }
    assert!(count >= 10, "{count}");
}

#[test]
fn the_readmes_wrapper_exits_42_or_43() {
    let folder = scratch("manual-wrapper");
    let blocks = blocks("sh");
    let wrapper = blocks.iter().find(|block| block.starts_with("#!")).unwrap();
    assert_eq!(wrapper.lines().count(), 3);
    for (name, text) in
        [("wrapper", &**wrapper), ("input", "RR R"), ("bad", "x"), ("answer", "1\n")]
    {
        fs::write(folder.join(name), text).unwrap();
    }
    for (input, output, status, says) in [
        ("input", "1\n", 42, "accepted"),
        ("input", "garbage", 43, "rejected"),
        ("bad", "1\n", 2, "line 1"),
    ] {
        shell(&folder)
            .args(["wrapper", input, "answer", "./"])
            .write_stdin(output)
            .assert()
            .code(status);
        assert!(fs::read_to_string(folder.join("judgemessage.txt")).unwrap().contains(says));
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
