//! The `mapc` command, as people and scripts run it.

use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::Stdio;

use assert_cmd::cargo::cargo_bin;
use serde_json::{Value, json};
use tempfile::TempDir;

const CAVE: &str = "set name \"Tiny\";\nput player (1,1);\nput exit (1,3);\n";
const BAD_CAVE: &str = "put player (1,1);\nput saphire (1,2);\n";

fn n_record(name: &str) -> String {
    format!("${name}#me##{}|5^36,564!11^756,564,396,564#\n", "0".repeat(713))
}

/// An empty folder to run `mapc` in.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(cargo_bin!("mapc"));
        command.args(line.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    fn feed(&self, line: &str, input: &[u8]) -> Ran {
        let output =
            assert_cmd::Command::from_std(self.command(line)).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            status: output.status.code().unwrap(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Ran {
        let ran = self.feed(line, b"");
        assert_eq!(ran.status, status, "mapc {line}\n{}{}", ran.out, ran.err);
        ran
    }

    fn names(&self, pack: &str) -> Vec<Value> {
        let listed = self.run(&format!("list {pack} --json"), 0).out;
        listed
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["name"].clone())
            .collect()
    }
}

#[test]
fn a_compile_says_in_one_line_what_it_wrote() {
    let desk = Desk::with(&[("tiny.map", CAVE)]);
    let ran = desk.run("tiny.map", 0);
    let size = desk.read("tiny.bin").len();
    assert_eq!(
        (ran.out, ran.err),
        (String::new(), format!("wrote tiny.bin: 1 level, {size} bytes\n"))
    );
}

#[test]
fn standard_input_gives_the_same_bytes_as_a_file() {
    let desk = Desk::with(&[("tiny.map", CAVE)]);
    desk.run("tiny.map", 0);
    assert_eq!(desk.feed("- -o piped.bin", CAVE.as_bytes()).status, 0);
    assert_eq!(desk.read("piped.bin"), desk.read("tiny.bin"));
    assert!(desk.feed("disasm -", &desk.read("tiny.bin")).out.contains("put      player"));
}

#[test]
fn a_failed_compile_leaves_the_old_output_and_no_litter() {
    let desk = Desk::with(&[("bad.emdl", BAD_CAVE), ("bad.bin", "old")]);
    let ran = desk.run("bad.emdl", 1);
    assert!(
        ran.err.contains("bad.emdl:2:5") && ran.err.contains(" 2 │ put saphire"),
        "{}",
        ran.err
    );
    assert!(!ran.err.contains('\x1b'), "colour in a pipe");
    assert_eq!(desk.read("bad.bin"), b"old");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn several_sources_make_one_pack_in_order() {
    let desk =
        Desk::with(&[("a", CAVE), ("b", &(n_record("one") + &n_record("two"))), ("c", "<l,0,0>")]);
    desk.run("a b c -o all.bin", 0);
    assert_eq!(desk.names("all.bin"), ["Tiny", "one", "two", ""]);
    for (level, name) in [("2", "two"), ("one", "one")] {
        desk.run(&format!("a b c --level {level} -o one.bin"), 0);
        assert_eq!(desk.names("one.bin"), [name]);
    }
    assert!(desk.run("disasm all.bin --level 4", 1).err.contains("from 0 to 3"));
    assert!(desk.run("decompile all.bin", 2).err.contains("--level"));
    assert!(desk.run("decompile all.bin --level Tiny", 0).out.contains("put exit (1,3);"));
}

#[test]
fn keep_going_writes_the_good_levels_and_still_fails() {
    let levels = n_record("good") + "$cut#me##00000000000000000000000|5^1,1#\n" + &n_record("fine");
    let desk = Desk::with(&[("levels.txt", &levels)]);
    assert!(desk.run("levels.txt", 1).err.contains("--keep-going"));
    assert!(!desk.path("levels.bin").exists());
    desk.run("levels.txt --keep-going", 1);
    assert_eq!(desk.names("levels.bin"), ["good", "fine"]);
}

#[test]
fn diagnostics_come_as_json_on_standard_output() {
    let desk = Desk::with(&[("bad.emdl", BAD_CAVE), ("prose.txt", "Dear diary")]);
    let ran = desk.run("check bad.emdl prose.txt --message-format json", 1);
    let place = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        json!([line["severity"], line["code"], line["file"], line["line"], line["column"]])
    };
    let expected = [
        json!(["error", "unknown-object", "bad.emdl", 2, 5]),
        json!(["error", "unknown-format", "prose.txt", 0, 0]),
    ];
    assert_eq!(ran.out.lines().map(place).collect::<Vec<_>>(), expected);
    assert!(ran.out.contains("did you mean `sapphire`?") && ran.err.is_empty());
}

#[test]
fn warnings_fail_a_check_only_when_denied() {
    let desk = Desk::with(&[("w.emdl", &format!("{CAVE}put red_door (5,5);\n"))]);
    desk.run("check w.emdl", 0);
    desk.run("check w.emdl --deny-warnings", 1);
    assert!(!desk.path("w.bin").exists());
}

#[test]
fn of_very_many_errors_the_first_hundred_are_shown() {
    let desk = Desk::with(&[("many.emdl", &"put saphire (1,2);\n".repeat(5000))]);
    let err = desk.run("check many.emdl", 1).err;
    assert_eq!(err.matches("error[unknown-object]").count(), 100);
    assert!(err.contains("many.emdl:100:5") && err.contains("4900 more not shown"), "{err}");
}

#[test]
fn a_long_line_is_shown_only_around_the_fault() {
    let gold = "!0^100,100".repeat(1000);
    let level = format!("{}|5^36,564{gold}!77^1,2{gold}", "0".repeat(713));
    let err = Desk::with(&[("long", &level)]).run("check long", 0).err;
    assert!(err.contains("long:1:10724") && err.contains("77^1,2") && err.len() < 2000, "{err}");
}

#[test]
fn no_output_replaces_a_source() {
    let desk = Desk::with(&[("a.emdl", CAVE), ("b.emdl", BAD_CAVE), ("source.bin", CAVE)]);
    desk.run("a.emdl", 0);
    desk.run("a.emdl -o other.bin", 0);
    for line in [
        "a.emdl -o ./a.emdl",
        "a.emdl -o b.emdl",
        "source.bin",
        "decompile a.bin -o b.emdl",
        "decompile a.bin -o a.bin",
        "decompile a.bin -o other.bin",
    ] {
        desk.run(line, 2);
    }
    desk.run("new cave a.emdl", 1);
    assert_eq!(desk.read("other.bin"), desk.read("a.bin"));
    assert_eq!(
        [desk.read("a.emdl"), desk.read("source.bin"), desk.read("b.emdl")],
        [CAVE, CAVE, BAD_CAVE].map(Vec::from)
    );
}

#[test]
fn a_read_only_output_is_left_whole() {
    let desk = Desk::with(&[("a.emdl", CAVE), ("a.bin", "old")]);
    let mut permissions = fs::metadata(desk.path("a.bin")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("a.bin"), permissions).unwrap();
    assert!(desk.run("a.emdl", 1).err.contains("read-only"));
    assert_eq!(desk.read("a.bin"), b"old");
}

/// A limit on the size of files fails a write in the middle, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_old_file_whole() {
    let desk =
        Desk::with(&[("levels", &n_record(&"long name ".repeat(500))), ("levels.bin", "old")]);
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" levels";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script]).arg(cargo_bin!("mapc")).current_dir(&desk.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("levels.bin: cannot write it"));
    assert_eq!(desk.read("levels.bin"), b"old");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn a_damaged_or_later_pack_gets_a_reason_in_one_line() {
    let desk = Desk::with(&[("a.emdl", CAVE)]);
    desk.run("a.emdl", 0);
    let bytes = desk.read("a.bin");
    let changed = |at: usize| [&bytes[..at], &[bytes[at] + 1], &bytes[at + 1..]].concat();
    let cases = [
        (bytes[..12].to_vec(), "cut short"),
        (bytes[..2].to_vec(), "cut short"),
        (changed(9), "altered"),
        ([&bytes[..3], &[3], &bytes[4..]].concat(), "format 3"),
        (changed(0), "magic number"),
    ];
    for (damaged, reason) in cases {
        let ran = desk.feed("disasm -", &damaged);
        assert_eq!((ran.status, ran.err.lines().count()), (1, 1), "{}", ran.err);
        assert!(ran.err.contains(reason), "{}", ran.err);
    }
}

#[test]
fn wrong_usage_is_told_from_a_faulty_input() {
    let desk = Desk::with(&[("a.emdl", CAVE)]);
    for line in [
        "",
        "--fast a.emdl",
        "a.emdl -O7",
        "a.emdl --assets a.emdl",
        "check",
        "messages tlh",
        "a.emdl -o - --message-format json",
    ] {
        desk.run(line, 2);
    }
    assert!(desk.run("missing.emdl", 1).err.contains("missing.emdl: cannot read it"));
    desk.run("a.emdl --format dungeon", 1);
    desk.run("a.emdl -O0", 0);
}

#[test]
fn each_starter_compiles_without_a_warning() {
    let desk = Desk::with(&[]);
    for (game, rules) in [("cave", "cave"), ("n", "platform"), ("dungeon", "dungeon")] {
        desk.run(&format!("new {game} {game}.txt"), 0);
        desk.run(&format!("check {game}.txt --deny-warnings"), 0);
        assert!(desk.run(&format!("list {game}.txt"), 0).out.contains(rules));
    }
}

#[test]
fn no_escape_sequence_in_a_level_reaches_the_terminal() {
    let name = "a\x1b[2J\u{9b}31m\x07";
    let desk = Desk::with(&[
        ("n", &n_record(name).replace("5^36,564", "77^1")),
        ("cave", &format!("put {name} (1,1);\n{BAD_CAVE}")),
    ]);
    for line in [
        "n",
        "list n.bin",
        "list n.bin --json",
        "disasm n.bin",
        "check n cave",
        "check n cave --message-format json",
    ] {
        let ran = desk.feed(line, b"");
        let printed = ran.out + &ran.err;
        assert!(
            !printed.is_empty() && printed.chars().all(|c| c == '\n' || !c.is_control()),
            "{line}: {printed:?}"
        );
    }
    assert_eq!(desk.names("n.bin"), [name]);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::with(&[("levels", &n_record("level").repeat(1000))]);
    let mut child = desk
        .command("disasm levels")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn it_describes_itself() {
    let desk = Desk::with(&[]);
    assert!(desk.run("--help", 0).out.contains("Examples:"));
    assert_eq!(desk.run("--version", 0).out, format!("mapc {}\n", env!("CARGO_PKG_VERSION")));
    assert!(desk.run("completions bash", 0).out.contains("--keep-going"));
    assert!(desk.run("man", 0).out.contains(".TH mapc 1"));
}
