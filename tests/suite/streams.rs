//! The real process on terminals, pipes, full disks and little memory.

use crate::common::process::while_input_is_open;
use crate::references::{run, solver};
use crate::{project, BINARY};
use std::fs;
use std::io::{self, Read, Write};
use std::process::Command;

#[test]
fn each_answer_comes_before_the_next_case_is_typed() {
    let patch = fs::read_to_string(project("tests/cases/pumpkin/example.out")).unwrap();
    for (args, typed, answer) in [
        (&["--mode=drift"][..], "2\n1 3 1\nA.. .A. ..A\n", "A..\n"),
        (&["--mode=zuma"], "RR R\r", "1\n"),
        (&["--mode=zuma"], "RR\nR\n", "1\n"),
        (&["--mode=pumpkin", "--seed=1"], "3\n", &patch),
    ] {
        let printed = while_input_is_open(Command::new(BINARY).args(args), typed, answer.len());
        assert_eq!(printed, answer);
    }
}

#[test]
fn answers_go_out_before_work_that_may_be_long() {
    /// Keeps each write apart.
    struct Writes(Vec<String>);
    impl Write for Writes {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(String::from_utf8_lossy(bytes).into());
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (judges, long) = (format!("{} B\n", "RY".repeat(8)), format!("{}R B\n", "RY".repeat(8)));
    let input = ["RR R\n", &judges, &long, &long, "RR R\n"].concat();
    for (flag, lines_an_answer) in [("-", 1), ("--explain", 2)] {
        let (args, mut writes) = (vec!["--mode=zuma".into(), flag.into()], Writes(Vec::new()));
        solver::cli::app::run(args, &mut input.as_bytes(), &mut writes, &mut io::sink());
        let answers: Vec<_> = writes.0.iter().map(|it| it.lines().count() / lines_an_answer).collect();
        assert_eq!(answers, [2, 1, 2], "{flag}");
    }
}

#[test]
fn a_failed_read_is_an_error_that_keeps_the_answers() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    let solved = run(&["--mode=zuma"], b"RR R\n".chain(Broken));
    assert_eq!((solved.status, &*solved.stdout), (2, "1\n"));
    assert!(solved.stderr.starts_with("puzzles: cannot read the input"));
    for mode in ["zuma", "pumpkin"] {
        let input = project(&format!("tests/cases/{mode}/example.in"));
        let checked = run(&["--mode", mode, "--check", input.to_str().unwrap(), "-"], b"3\n".chain(Broken));
        assert!(checked.status == 2 && checked.stderr.starts_with("puzzles: cannot read"));
    }
}

/// Runs a shell command in which `puzzles` is the solver with that much address space.
#[cfg(target_os = "linux")]
fn shell(mebibytes: u32, command: &str) -> assert_cmd::assert::Assert {
    let puzzles = format!("puzzles() (ulimit -v {}; exec \"$0\" \"$@\")", mebibytes << 10);
    assert_cmd::Command::new("sh").args(["-c", &format!("{puzzles}; {command}"), BINARY]).assert()
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    shell(64, "yes 255 | { puzzles --mode pumpkin; echo $? >&2; } | head -1").stderr("0\n");
    for command in ["echo RR R | puzzles --mode zuma", "puzzles --help"] {
        shell(64, &format!("{command} > /dev/full"))
            .code(2)
            .stderr(predicates::str::starts_with("puzzles: cannot write"));
    }
    shell(64, "puzzles --nonsense 2> /dev/full").code(2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_printed_stops_no_test() {
    let folder = crate::scratch("streams-pipe");
    // The long names make even the list of what was written overfill a pipe.
    let answer = |number| folder.join(format!("{number:0>200}.out"));
    for (end, flags, status, stored) in [
        ("| head -1", "", "1\n", "2\n"),
        ("| head -1", "--update", "0\n", "1\n"),
        ("> /dev/full", "--update", "2\n", "1\n"),
    ] {
        for number in 0..600 {
            fs::write(answer(number).with_extension("in"), "RR R\n").unwrap();
            fs::write(answer(number), "2\n").unwrap();
        }
        let test = format!("puzzles --mode zuma --test '{}' {flags}", folder.display());
        shell(64, &format!("{{ {test}; echo $? >&2; }} {end}")).stderr(predicates::str::ends_with(status));
        assert_eq!(fs::read_to_string(answer(599)).unwrap(), stored);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn huge_inputs_need_little_memory() {
    let huge = |byte| format!("head -c 100000000 /dev/zero | tr '\\0' '{byte}'");
    for mode in ["drift", "zuma", "pumpkin"] {
        for byte in ['R', '7'] {
            shell(64, &format!("{} | puzzles --mode {mode}", huge(byte))).code(2).stdout("");
        }
    }
    shell(64, &format!("{{ echo -n RR; {}; echo R; }} | puzzles --mode zuma", huge(' '))).success().stdout("1\n");
    shell(64, "echo 4000000000 | puzzles").code(2);
    shell(64, "printf '1\\n99999 99999 1\\n' | puzzles").code(2);
    shell(32, "yes 10000 | head -20 | puzzles --mode pumpkin --seed 1 > /dev/null").success();
    shell(32, "yes 1 | head -2000000 | puzzles --mode pumpkin --check - /dev/null")
        .code(1)
        .stderr(predicates::str::ends_with("the output has 0 of 2000000\n"));
    let batch = "{ echo 2000000; yes '1 6 1\nA..... .A.... ..A...' | head -4000000; }";
    shell(32, &format!("{batch} | puzzles | grep -c A")).stdout("2000000\n").stderr("");
}

#[cfg(target_os = "linux")]
#[test]
fn answers_in_doubt_are_held_back_in_little_memory() {
    let spaced_games = "yes 'RR\n\nR\n' | head -4000000";
    shell(32, &format!("{spaced_games} | puzzles --mode zuma | grep -c 1")).stdout("1000000\n").stderr("");
}

/// A comparison holds back some cases, so as to tell where a wrong answer ends.
#[cfg(target_os = "linux")]
#[test]
fn many_small_answers_and_a_few_huge_ones_are_compared_in_little_memory() {
    let folder = crate::scratch("streams-held");
    for (input, args) in [("R Y\n".repeat(600_000), "--mode zuma"), ("10000\n".repeat(20), "--mode pumpkin --seed 1")] {
        fs::write(folder.join("1.in"), input).unwrap();
        fs::write(folder.join("1.args"), args).unwrap();
        let test = format!("cd '{}' && puzzles {args} 1.in > 1.out && puzzles --test .", folder.display());
        shell(if args.contains("zuma") { 24 } else { 64 }, &test).success().stdout("1 passed, 0 failed\n");
    }
    fs::remove_dir_all(folder).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_output_is_rejected_in_little_memory() {
    use predicates::{prelude::*, str::contains};
    let one_line = "yes | tr -d '\\n'";
    let spaces = "yes ' ' | tr -d '\\n'";
    for (mode, output, says) in [
        ("pumpkin", "yes '(())'", "over 1000000 characters besides spaces"),
        ("pumpkin", "yes ''", "over 1000000 lines"),
        ("pumpkin", "{ puzzles --mode pumpkin $input; yes ''; }", "over 1000000 lines"),
        ("pumpkin", "yes 'pq\n'", "this vine has 0 pumpkins"),
        ("pumpkin", spaces, "over 67108864 characters"),
        ("zuma", "yes ''", "over 1048576 bytes"),
        ("zuma", "{ echo 3; yes ''; }", "over 1048576 bytes"),
        ("zuma", "yes 3", "expected its end"),
        ("zuma", one_line, "over 1048576 bytes"),
        ("zuma", &format!("{{ echo 3; {one_line}; }}"), "over 1048576 bytes"),
        ("drift", "yes '(())'", "found `(())`"),
        ("drift", spaces, "over 1048576 bytes"),
    ] {
        for layout in ["", "--loose"] {
            let check = format!("puzzles --mode {mode} {layout} --check $input -");
            let command = format!("input=tests/cases/{mode}/example.in; {output} | {check}");
            shell(32, &command).code(1).stderr(contains(says).and(contains("hint").not()));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_files_and_many_cases_are_tested_in_little_memory() {
    let folder = crate::scratch("streams-test");
    for number in 0..3000 {
        fs::write(folder.join(format!("{number}.in")), "1 1 3 1 A.. .A. ..A").unwrap();
        fs::write(folder.join(format!("{number}.out")), "A..\n").unwrap();
    }
    let (dots, case) = (".".repeat(63), |row: &str| format!("1 64 1 {row} {row} {row}\n"));
    let large = format!("200000\n{}", case(&format!("A{dots}")).repeat(200_000));
    fs::write(folder.join("large.in"), large).unwrap();
    let test = format!("cd '{}' && puzzles --test .", folder.display());
    shell(64, &format!("{test} --update")).success();
    shell(64, &test).success().stdout("3001 passed, 0 failed\n");
    let answers = vec![format!("A{dots}\n"); 200_000].join("\n");
    assert!(fs::read_to_string(folder.join("large.out")).unwrap() == answers);
    fs::write(folder.join("large.out"), answers.replacen('A', "B", 1000)).unwrap();
    shell(64, &test).code(1).stdout(predicates::str::contains("and 990 more wrong"));
    fs::remove_dir_all(folder).unwrap();
}
