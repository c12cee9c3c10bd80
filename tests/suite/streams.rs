//! The real process on terminals, pipes, full disks and little memory.

use crate::BINARY;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{sync::mpsc, thread};

#[test]
fn each_answer_comes_before_the_next_case_is_typed() {
    for (mode, typed, answer) in [
        ("drift", "2\n1 3 1\nA.. .A. ..A\n", "A.."),
        ("zuma", "RR R\r", "1"),
        ("pumpkin", "1\n", ""),
    ] {
        let mut command = Command::new(BINARY);
        command
            .args(["--mode", mode])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(typed.as_bytes())
            .unwrap();
        let (stdout, (sender, lines)) = (
            BufReader::new(child.stdout.take().unwrap()),
            mpsc::channel(),
        );
        thread::spawn(move || {
            stdout
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        let line = lines.recv_timeout(Duration::from_secs(60));
        child.wait().unwrap();
        assert!(line
            .expect("an answer while the input is open")
            .starts_with(answer));
    }
}

/// Runs a shell command in which `puzzles` is the solver with that much address space.
#[cfg(target_os = "linux")]
fn shell(mebibytes: u32, command: &str) -> assert_cmd::assert::Assert {
    let puzzles = format!(
        "puzzles() (ulimit -v {}; exec \"$0\" \"$@\")",
        mebibytes << 10
    );
    assert_cmd::Command::new("sh")
        .args(["-c", &format!("{puzzles}; {command}"), BINARY])
        .assert()
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    shell(
        64,
        "yes 255 | { puzzles --mode pumpkin; echo $? >&2; } | head -1",
    )
    .stderr("0\n");
    for command in ["echo RR R | puzzles --mode zuma", "puzzles --help"] {
        shell(64, &format!("{command} > /dev/full"))
            .code(2)
            .stderr(predicates::str::starts_with("puzzles: cannot write"));
    }
    shell(64, "puzzles --nonsense 2> /dev/full").code(2);
}

#[cfg(target_os = "linux")]
#[test]
fn huge_inputs_need_little_memory() {
    let huge = |byte| format!("head -c 100000000 /dev/zero | tr '\\0' '{byte}'");
    for mode in ["drift", "zuma", "pumpkin"] {
        for byte in ['R', '7'] {
            shell(64, &format!("{} | puzzles --mode {mode}", huge(byte)))
                .code(2)
                .stdout("");
        }
    }
    shell(
        64,
        &format!(
            "{{ echo -n RR; {}; echo R; }} | puzzles --mode zuma",
            huge(' ')
        ),
    )
    .success()
    .stdout("1\n");
    shell(64, "echo 4000000000 | puzzles").code(2);
    shell(64, "printf '1\\n99999 99999 1\\n' | puzzles").code(2);
    shell(
        32,
        "yes 10000 | head -20 | puzzles --mode pumpkin --seed 1 > /dev/null",
    )
    .success();
    let batch = "{ echo 2000000; yes '1 6 1\nA..... .A.... ..A...' | head -4000000; }";
    shell(32, &format!("{batch} | puzzles | grep -c A"))
        .stdout("2000000\n")
        .stderr("");
}
