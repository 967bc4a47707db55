//! What a new picture, pack or page does to the file that was there.

use std::fs;

use super::{CAVE, Desk, Ran, n_level};
use crate::support::program;

impl Desk {
    /// Runs a command twice, and tells whether it backed up the file that is its last word.
    #[track_caller]
    pub(super) fn backs_up(&self, line: &str) -> bool {
        let name = line.rsplit(' ').next().unwrap();
        let old = fs::read(self.path(name)).ok();
        let (command, arguments) = line.split_once(' ').unwrap();
        let [first, second] = [(); 2].map(|()| {
            let mut command = assert_cmd::Command::new(program(command));
            Ran::of(command.current_dir(&self.0).args(arguments.split(' '))).done();
            let backup = self.path(&format!("{name}.~1~"));
            fs::read(&backup).ok().inspect(|_| fs::remove_file(backup).unwrap())
        });
        assert!(second.is_none() && (first.is_none() || first == old));
        first.is_some()
    }
}

/// A picture of one pixel, from another program.
fn photo() -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[0; 12]).unwrap();
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[b"maprun"]).unwrap();
    encoder.write_frame(&gif::Frame::from_rgb(1, 1, &[0; 3])).unwrap();
    encoder.into_inner().unwrap()
}

/// N levels, each written as its name and a digit that stands for its contents.
fn records(levels: &str) -> String {
    let record = |level: &str| {
        let (name, digit) = level.split_at(level.len() - 1);
        format!("${name}#me##{}#\n", n_level(60 + digit.parse::<u32>().unwrap()))
    };
    levels.split(' ').map(record).collect()
}

#[test]
fn only_our_own_pictures_are_replaced_with_no_backup() {
    let desk = Desk::new();
    for (option, name) in [("--screenshot", "a.png"), ("--gif", "a.gif")] {
        let draw = |level| desk.backs_up(&format!("maprun {level} {option} {name}"));
        desk.write(name, photo());
        assert_eq!([draw("cave"), draw("n")], [true, false]);

        let mut other = fs::read(desk.path(name)).unwrap();
        let mark = other.windows(6).position(|word| word == b"maprun").unwrap();
        other[mark] = b'c';
        desk.write(name, other);
        assert!(draw("cave"));
    }
}

#[test]
fn a_level_s_image_is_an_input() {
    let desk = Desk::new();
    fs::create_dir(desk.path("art")).unwrap();
    desk.write("level", n_level(60) + "|http://example.com/dot.png");
    desk.write("dot.png", photo());
    desk.run("level --screenshot ./dot.png", "").refused(2, "is being read");
    assert_eq!(fs::read(desk.path("dot.png")).unwrap(), photo());
    desk.run("cave --screenshot art/dot.png", "").done();
    desk.run("cave level --assets art --screenshot art/dot.png", "").refused(2, "is being read");
}

#[test]
fn a_pack_is_backed_up_if_a_level_would_be_lost() {
    let desk = Desk::new();
    for (old, new, is_loss) in [
        ("a1 b2", "a3 b4", false),
        ("a1 b2", "c3 b2 a4", false),
        ("1", "2", false),
        ("1 2", "3 4", false),
        ("1 2", "4 1 3", false),
        ("a1 b2 c3", "a1", true),
        ("a1", "b2", true),
        ("1", "a1", true),
        ("a1 b1", "a1", true),
        ("a1 b2", "c2 d1", true),
        ("a1 a2", "a3", true),
        ("1 2", "2", true),
        ("1 2", "2 a3", true),
        ("1", "2 3", true),
    ] {
        desk.write("before", records(old));
        desk.write("after", records(new));
        _ = fs::remove_file(desk.path("out.bin"));
        assert!(!desk.backs_up("mapc before -o out.bin"));
        assert_eq!(desk.backs_up("mapc after -o out.bin"), is_loss, "{old} to {new}");
        assert!(!desk.backs_up("mapc after -O0 -o out.bin"), "{new}");
    }
    assert!(!desk.backs_up("mapc n -o game.bin") && desk.backs_up("mapc cave -o game.bin"));
}

#[test]
fn a_pack_or_a_page_that_cannot_be_read_is_backed_up() {
    let desk = Desk::new();
    let cut: fn(&mut Vec<u8>) = |bytes| bytes.truncate(bytes.len() - 1);
    let later: fn(&mut Vec<u8>) = |bytes| bytes[3] = u8::MAX;
    let garbled: fn(&mut Vec<u8>) = |bytes| {
        let part = bytes.windows(7).rposition(|tag| tag == b"\"pack\">").unwrap();
        bytes[part + 7] = b'!';
    };
    for (line, damage) in
        [("mapc cave -o a", cut), ("mapc cave -o b", later), ("maprun export cave -o c", garbled)]
    {
        assert!(!desk.backs_up(line));
        let name = &line[line.len() - 1..];
        let mut bytes = fs::read(desk.path(name)).unwrap();
        damage(&mut bytes);
        desk.write(name, bytes);
        assert!(desk.backs_up(line), "{line}");
    }
}

#[test]
fn a_page_is_backed_up_if_a_level_or_its_run_would_be_lost() {
    let desk = Desk::new();
    desk.write("win", "RRR");
    desk.write("other", CAVE.replace("(2,3)", "(3,3)"));
    for (edit, (command, is_loss)) in [
        ("export cave", false),
        ("export cave --input win", false),
        ("export cave --input win", false),
        ("export cave", true),
        ("export other", true),
        ("export other cave", false),
        ("review other cave --budget 1k", true),
        ("review other cave --budget 2k", false),
        ("review cave --budget 1k", true),
        ("studio cave", true),
        ("studio cave other", false),
        ("studio other", true),
        ("export other", true),
    ]
    .into_iter()
    .enumerate()
    {
        desk.write("cave", format!("{CAVE}put emerald (4,{});", edit + 2));
        assert_eq!(desk.backs_up(&format!("maprun {command} -o a.html")), is_loss, "{command}");
    }
}

#[test]
fn a_page_is_backed_up_if_it_would_lose_its_demos() {
    let desk = Desk::new();
    for (demo, is_loss) in [("", false), ("7:0#", false), ("", true)] {
        desk.write("levels", format!("$a#b##{}#{demo}\n", super::n_level(60)));
        assert_eq!(desk.backs_up("maprun export levels -o a.html"), is_loss, "{demo}");
    }
}
