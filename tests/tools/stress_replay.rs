//! `scripts/stress` prints a command that fails for as long as the user's program has the fault.

use crate::{contestant, path_with_solver, scratch, script};
use assert_cmd::Command;
use std::fs;
use std::path::Path;

/// The last line of a failing run in this folder.
fn replay_command(folder: &Path, path: &str, args: &[&str]) -> String {
    let mut stress = script("stress");
    stress.args(args).args(["--timeout=60", "--save", "it's saved"]).current_dir(folder).env("PATH", path);
    let report = String::from_utf8(stress.assert().code(1).get_output().stdout.clone()).unwrap();
    report.split_once("to run your program on it again:\n    ").unwrap().1.into()
}

#[test]
fn the_command_fails_until_the_program_is_mended() {
    let message = "it's $many";
    let zuma = |arguments| contestant("zuma", arguments);
    for (args, fault, right) in [
        (&["zuma", "--against", "sh mine", "--form=quoted"][..], "echo 7", "puzzles --mode zuma"),
        (
            &["zuma", "--against", "true; sh mine", "--form=quoted"],
            "puzzles --mode zuma | grep -v 2",
            "puzzles --mode zuma",
        ),
        (&["zuma", "--against", "sh mine"], &zuma("wrong-on-g plain"), &zuma("right plain")),
        (&["zuma", "--against", "sh mine"], &zuma("keeps-seen count-lines"), &zuma("right count-lines")),
        (&["pumpkin", "--against", "sh mine"], "echo pq", "puzzles --mode pumpkin"),
        // A right answer, and then a crash.
        (&["drift", "--against", "sh mine"], "puzzles | tee seen && ! grep -q B seen", "puzzles"),
        (
            &["drift", "--against", "sh mine", "--loose", "--message", message],
            "puzzles --message A... | tr -d '\\n'",
            r#"puzzles --message "it's \$many"; echo"#,
        ),
    ] {
        let folder = &scratch("replay-command");
        fs::write(folder.join("mine"), fault).unwrap();
        let command = replay_command(folder, &path_with_solver(), args);
        let replay =
            || Command::new("sh").args(["-c", &command]).current_dir(folder).env("PATH", path_with_solver()).assert();
        replay().code(1);
        fs::write(folder.join("mine"), right).unwrap();
        replay().success();
    }
}

#[test]
fn without_an_installed_solver_the_command_uses_the_clone() {
    let path = std::env::var("PATH").unwrap();
    let is_installed = path.split(':').any(|folder| Path::new(folder).join("puzzles").exists());
    let command = replay_command(&scratch("replay-clone"), &path, &["zuma", "--against", "echo 7", "--form=quoted"]);
    let solver = if is_installed { "| puzzles " } else { "| cargo run --release --quiet --manifest-path " };
    assert!(command.starts_with("echo 7 < ") && command.contains(solver), "{command}");
}
