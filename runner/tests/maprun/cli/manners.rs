//! What any command owes its shell.

use std::process::{Command, Stdio};

use super::Desk;

#[test]
fn it_describes_itself() {
    let desk = Desk::new();
    for (arguments, part) in [
        ("--help", "Examples:"),
        ("batch --help", "Examples:"),
        ("--version", env!("CARGO_PKG_VERSION")),
        ("completions bash", "--screenshot"),
        ("man", ".TH maprun"),
    ] {
        assert!(desk.run(arguments, "").done().out.contains(part), "{arguments}");
    }
}

#[test]
fn wrong_usage_is_2_and_a_faulty_input_is_1() {
    let desk = Desk::new();
    for (arguments, status, cause) in [
        ("--headless", 2, "FILE"),
        ("cave --ticks many", 2, "many"),
        ("cave --watch --headless", 2, "--watch"),
        ("cave --terminal", 2, "only a dungeon"),
        ("dungeon --language xx", 2, "en, es, fr, pt"),
        ("- --input - --headless", 2, "standard input"),
        ("batch - -", 2, "standard input"),
        ("batch cave runs --jobs 0", 2, "--jobs"),
        ("nothing --headless", 1, "nothing: cannot read it"),
        ("batch cave nothing", 1, "nothing: cannot read it"),
    ] {
        desk.run(arguments, "").refused(status, cause);
    }
}

#[test]
fn diagnostics_have_no_colour_in_a_pipe() {
    let ran = Desk::new().run("- --headless", "put plyer (2,2);").refused(1, "player");
    assert!(!ran.err.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::new();
    desk.write("runs", "{\"id\": 0, \"level\": 0, \"input\": \"R\"}\n".repeat(5000));
    for arguments in ["n --trace --ticks 3000 --record kept", "batch cave runs"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maprun"));
        command
            .current_dir(&desk.0)
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert!(desk.read("kept").starts_with("2999:"));
}

/// Elsewhere there always is one.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_there_is_still_a_way() {
    let desk = Desk::new();
    desk.run("cave", "").refused(1, "--headless");
    assert!(desk.run("dungeon --record typed", "p lamp\n").done().out.contains("lamp"));
    assert_eq!(desk.read("typed"), "p lamp\n");
    assert!(desk.run("", "").done().out.contains("won"));
    assert!(image::open(desk.path("maprun-example.png")).is_ok());
}
