//! Desktops that minifb alone gets wrong. Keys are given by their codes, which no layout changes.

use std::process::Command;

use super::Desk;
use super::window::{Display, Process};

/// In the places of a US keyboard's Ctrl+Q, and of the Y that agrees to drop the progress.
const QUIT: &str = "keydown 37 key 24 keyup 37 key 29";

fn maprun(display: &Display, desk: &Desk, arguments: &str) -> Command {
    let mut command = display.command(env!("CARGO_BIN_EXE_maprun"));
    command.args(arguments.split(' ')).current_dir(&desk.0).env("MAPRUN_HOME", desk.path("home"));
    command
}

fn xdotool(display: &Display, line: &str) {
    assert!(display.xdotool(&line.split(' ').collect::<Vec<_>>()));
}

fn ends_well(mut game: Process) -> bool {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
    (0..1200)
        .find_map(|_| game.0.try_wait().unwrap().or_else(|| (pause(), None).1))
        .unwrap()
        .success()
}

#[test]
fn shortcuts_and_dead_keys_work_in_any_layout_and_without_the_input_method() {
    let Some(display) = Display::start() else { return };
    for (layout, keys, typed) in [
        ("ru", "38", "ф"),
        ("ara", "38", "ش"),
        ("gr", "47 38", "ά"),
        ("cz(qwerty)", "shift+21 54", "č"),
        ("es", "48 38 47", "áñ"),
    ] {
        assert!(display.command("setxkbmap").arg(layout).status().unwrap().success());
        let desk = Desk::new();
        let mut command = maprun(&display, &desk, "dungeon --record typed");
        let game = Process(command.env("XMODIFIERS", "@im=ibus").spawn().unwrap());
        display.focus("maprun");
        xdotool(&display, &format!("key {keys} 36 {QUIT}"));
        assert!(ends_well(game), "{layout}");
        assert_eq!(desk.read("typed").trim(), typed);
    }
}

#[test]
fn the_shortest_click_opens_a_level() {
    let Some(display) = Display::start() else { return };
    let (desk, level) = (Desk::new(), super::n_level(60));
    desk.write("pack", format!("$Attic#a##{level}#\n").repeat(30));
    let _game = Process(maprun(&display, &desk, "pack").spawn().unwrap());
    display.focus("maprun");
    xdotool(&display, "search --name maprun mousemove --window %1 200 300");
    xdotool(&display, "click --repeat 2 --delay 0 1");
    display.focus("Attic");
}

#[test]
fn a_screen_with_few_colours_gets_a_message() {
    let Some(display) = Display::start_with_depth(16) else { return };
    let output = maprun(&display, &Desk::new(), "cave").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("24-bit colour"));
}
