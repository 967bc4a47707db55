//! The game through a pipe, with its saves.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use mapc_testing::dungeon::random::{AWKWARD, commands, dungeon};
use mapc_testing::{bytes, compile, seeded};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::support::maprun;

const CAVE: &str = "<u,0,0,lamp>\n<d,0,0,0,0,0,1,2,0>\n<end>\n";

fn file(name: &str, contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    (folder, path)
}

/// What is printed in a game that ends well. With no display, the terminal needs no option.
#[track_caller]
fn game(path: &Path, typed: impl Into<Vec<u8>>) -> String {
    let done = maprun().arg(path).write_stdin(typed).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[test]
fn slips_get_a_kind_reply_and_nothing_is_saved_unasked() {
    let (_folder, path) = file("cave.txt", CAVE);
    let told = game(&path, &b"\nd lamp\n\xff\0\np lamp\nquit\nr\n"[..]);
    for reply in
        ["Type what you want to do", "You have no lamp", "I do not understand", "You pick up"]
    {
        assert!(told.contains(reply), "{reply} in {told}");
    }
    assert!(!told.contains("east"), "{told}");
    assert_eq!(fs::read_to_string(&path).unwrap(), CAVE);
}

#[test]
fn a_source_is_saved_resumed_and_reset() {
    let (_folder, path) = file("cave.txt", CAVE);
    assert_eq!(game(&path, "p lamp\nsave\nf\nr\nsave\n").matches("is saved in").count(), 2);
    assert!(fs::read_to_string(&path).unwrap().ends_with("\n<l,0,1,1>\n<i,lamp>\n<u>\n<end>\n"));
    let told = game(&path, "b\nreset\nb\n");
    let (before, after) = told.split_once("> reset").unwrap();
    assert!(before.contains("backpack: lamp") && after.contains("backpack is empty"), "{told}");
    assert_eq!(fs::read_to_string(&path).unwrap(), CAVE);
}

#[test]
fn a_source_that_was_edited_meanwhile_is_left_alone() {
    let (_folder, path) = file("cave.txt", CAVE);
    let mut child = Command::new(env!("CARGO_BIN_EXE_maprun"));
    child.arg(&path).arg("--terminal").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = child.spawn().unwrap();
    let mut told = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(told.next().unwrap().starts_with("Welcome"));
    fs::write(&path, "<i,edited>").unwrap();
    child.stdin.take().unwrap().write_all(b"save\nf\n").unwrap();
    let told: String = told.collect();
    assert!(child.wait().unwrap().success());
    assert!(told.contains("was edited") && told.contains("You walk on"), "{told}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "<i,edited>");
}

#[test]
fn a_source_that_cannot_be_written_does_not_end_the_game() {
    let (_folder, path) = file("cave.txt", CAVE);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let told = game(&path, "save\nf\n");
    assert!(told.contains("read-only") && told.contains("You walk on"), "{told}");
}

#[test]
fn a_compiled_level_is_saved_beside_itself_in_no_language() {
    let level = bytes(&compile(CAVE));
    let (folder, path) = file("cave.bin", &level);
    let save = folder.path().join("cave.bin.save");
    maprun()
        .arg(&path)
        .args(["--language", "es"])
        .write_stdin("tomar LAMP\n\nmirar\nsave")
        .assert()
        .success();
    let text = fs::read_to_string(&save).unwrap();
    assert!(
        text.starts_with("mapc save 1\nlevel ") && text.ends_with("\np LAMP\nlook\n"),
        "{text}"
    );
    assert!(game(&path, "b").contains("backpack: lamp"));
    assert_eq!(fs::read(&path).unwrap(), level);

    fs::write(&path, bytes(&compile("<i,rope>"))).unwrap();
    let refused = maprun().arg(&path).write_stdin("save\n").assert().code(1);
    let error = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(error.contains("another level") && error.contains("reset"), "{error}");
    assert_eq!(fs::read_to_string(&save).unwrap(), text);
    assert!(game(&path, "reset\nb").contains("backpack: rope"));
    assert!(!save.exists());
}

#[test]
fn commands_are_read_in_any_encoding() {
    let (_folder, path) = file("cave.txt", "<u,0,0,piña>");
    let utf16 = "\u{feff}r\r\np piña\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for typed in ["\u{feff}p piña\r\n".into(), b"r\rp pi\xf1a\r".to_vec(), utf16] {
        assert!(game(&path, typed).contains("backpack: piña"));
    }
}

#[test]
fn no_escape_sequence_reaches_the_terminal() {
    let text =
        "<u,0,0,a\x1b[2J><r,0,0,0,,,\u{9b}31m\x07,><m,welcome,\x1b]0;x><c,f,\x1bc><w,0,0,,\x1b[H>";
    let (_folder, path) = file("cave.txt", text);
    // With colours on, so that nothing is stripped on the way out.
    let mut command = maprun();
    command.arg(&path).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let done = command.write_stdin("h\np a\x1b[2J\n\x1b[A\n").assert().success();
    let told = String::from_utf8_lossy(&done.get_output().stdout);
    let plain = ["0", "1", "36", "1;32"]
        .iter()
        .fold(told.to_string(), |told, style| told.replace(&format!("\x1b[{style}m"), ""));
    assert!(plain.contains("a\u{fffd}[2J"), "{plain:?}");
    assert!(!plain.contains(|c: char| c.is_control() && c != '\n'), "{plain:?}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn saving_and_playing_on_tells_the_same_story(
        text in dungeon(AWKWARD),
        first in commands(AWKWARD),
        second in commands(AWKWARD),
    ) {
        // Only "won" may start afresh after a save, so there is no goal.
        let text = text.replace("<w,", "<v,");
        let (first, second) = (first.join("\n"), format!("look\nb\n{}", second.join("\n")));
        let rest = |told: String| told.split_once("> look").unwrap().1.to_owned();
        for contents in [bytes(&compile(&text)), text.into_bytes()] {
            let (_folder, path) = file("cave", contents);
            let straight = rest(game(&path, format!("{first}\n{second}")));
            game(&path, format!("{first}\nsave"));
            prop_assert_eq!(rest(game(&path, second.as_str())), straight);
        }
    }
}

#[test]
fn everyday_words_are_saved_as_plain_commands() {
    let source = "<t,La cueva,Ana><m,language,es><u,0,0,vela roja><d,0,0,0,0,0,1,2,0>";
    let (folder, path) = file("cueva.bin", bytes(&compile(source)));
    let told = game(&path, "toma la vela\neste\nve hacia adelante\nguardar\nsalir\nr\n");
    assert!(told.contains("gira primero a la derecha") && !told.contains("> r"), "{told}");
    let save = folder.path().join("cueva.bin.save");
    assert!(fs::read_to_string(&save).unwrap().ends_with("\np vela roja\nf\n"));
    assert!(game(&path, "").starts_with("La cueva — Ana\n"));
    fs::write(&save, "junk").unwrap();
    assert!(game(&path, "reiniciar").contains("Empiezas de nuevo") && !save.exists());
}

#[test]
fn each_sitting_adds_to_the_explored_map() {
    let (_folder, path) = file("cave.txt", "<d,0,0,0,0,0,1,2,0,0,0,1,0,1,0,3,0>");
    let explored = || {
        Vec::from_iter(
            mapc::explored_rooms(&fs::read(&path).unwrap()).iter().map(|it| (it.x, it.y)),
        )
    };
    game(&path, "f\nr\nr\nf\nsave");
    assert_eq!(explored(), [(0, 0), (0, 1)]);
    game(&path, "l\nf\nsave");
    assert_eq!(explored(), [(0, 0), (0, 1), (1, 0)]);
}
