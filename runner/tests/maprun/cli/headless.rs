//! Results, traces, recordings and pictures.

use std::fs::{self, File};

use mapc_testing::{bytes, compile};
use serde_json::json;

use super::{CAVE, Desk, brief, n_level, rightwards};

#[test]
fn a_run_stops_when_it_is_decided_or_its_input_ends_or_at_the_tick_asked_for() {
    let desk = Desk::new();
    for (level, input, expected) in [
        ("cave", "", ("running", 0)),
        ("cave", "RR", ("running", 2)),
        ("cave", "RRRLLL", ("won", 3)),
        ("cave --ticks 2", "RRR", ("running", 2)),
        ("cave --ticks 9", "R", ("running", 9)),
        ("n", "20:0", ("running", 21)),
        ("n --ticks 5000", "0:0", ("timeout", 3600)),
        ("dungeon", "r\n\nsave\ndance\nquit\nl\n", ("running", 2)),
        ("dungeon --ticks 4", "r\n", ("running", 4)),
    ] {
        assert_eq!(brief(&desk.result(level, input)), expected, "{level} {input:?}");
    }
}

#[test]
fn each_game_has_its_own_fields() {
    let desk = Desk::new();
    let start = json!({"outcome": "running", "ticks": 0, "score": 3600, "gold": 0, "x": 60.0, "y": 566.0, "cause": ""});
    assert_eq!(desk.run("n --headless --json", "").done().lines(), [start]);
    assert_eq!(&desk.result("cave", "R")["grid"].as_str().unwrap()[64..71], "#:.P:X:");
    let dungeon = json!({
        "outcome": "running", "ticks": 2, "score": 0, "room": [0, 0], "facing": 1,
        "inventory": ["piña"], "items": [[0, 0, "lamp"]], "open": [],
    });
    assert_eq!(desk.result("dungeon", "p piña\nr"), dungeon);
    assert_eq!(desk.result("dungeon --language es", "tomar piña\nderecha"), dungeon);
}

#[test]
fn a_trace_has_one_line_a_tick() {
    let desk = Desk::new();
    let lines = desk.run("cave --input - --headless --trace --json", "RRR").done().lines();
    assert_eq!(
        lines.iter().map(brief).collect::<Vec<_>>(),
        [("running", 1), ("running", 2), ("won", 3)]
    );
}

#[test]
fn people_get_seconds_and_frames() {
    let ran = Desk::new().run("n --input - --headless", "10:0").done();
    assert_eq!(ran.out, "still running after 10 frames: 89.725 seconds, 0 gold\n");
}

#[test]
fn a_recording_replays_to_the_same_result() {
    let desk = Desk::new();
    for (level, input) in [
        ("cave", ".rRRRL"),
        ("n", &rightwards(200)),
        ("n", "9:107374190|34"),
        ("dungeon", "p lamp\nr"),
    ] {
        let result = desk.result(&format!("{level} --record again"), input);
        assert_eq!(desk.result(level, desk.read("again")), result, "{level}");
        std::fs::remove_file(desk.path("again")).unwrap();
    }
    let won = desk.result("n --record again", rightwards(200));
    let (count, demo) = (brief(&won).1 as usize - 1, desk.read("again"));
    assert_eq!(won["outcome"], "won");
    assert!(demo.starts_with(&format!("{count}:")), "the winning tick is not counted: {demo}");
    assert_eq!(demo.split('|').count(), count / 7 + 1);
}

#[test]
fn a_level_may_be_compiled_piped_named_or_beside_a_faulty_one() {
    let desk = Desk::new();
    desk.write("cave.bin", bytes(&compile(CAVE)));
    assert_eq!(desk.result("cave.bin", "RRR"), desk.result("cave", "RRR"));
    assert_eq!(desk.run("- --headless --json", CAVE).done().out, desk.run("cave --json", "").out);

    desk.write("pack", format!("$bad#a##{}|5^1,1#\n$good#a##{}#\n", "0".repeat(50), n_level(72)));
    assert_eq!(desk.result("pack --level 1", "0:0")["x"], 72.0);
    assert_eq!(desk.result("pack --level good", "0:0")["x"], 72.0);
    desk.run("pack --level 0 --headless", "").refused(1, "level 0 did not compile");
    desk.run("pack --level 2 --headless", "").refused(1, "there is no level `2`");
}

#[test]
fn a_damaged_pack_gets_a_one_line_reason() {
    let (desk, good) = (Desk::new(), bytes(&compile(CAVE)));
    let changed = |at: usize| [&good[..at], &[good[at] ^ 4], &good[at + 1..]].concat();
    for (bytes, cause) in
        [(good[..9].to_vec(), "cut short"), (changed(8), "altered"), (changed(3), "format 5")]
    {
        assert_eq!(desk.run("- --headless", bytes).refused(1, cause).err.lines().count(), 1);
    }
}

#[test]
fn every_game_is_drawn_and_the_gif_of_an_unfinished_run_ends_on_the_screenshot() {
    let desk = Desk::new();
    for (level, input, frames) in [("cave", "RR", 3), ("n", "3:8738", 3), ("dungeon", "p lamp", 2)]
    {
        desk.result(&format!("{level} --screenshot still.png --gif film.gif"), input);
        let still = image::open(desk.path("still.png")).unwrap().into_rgb8();
        assert!(still.pixels().any(|pixel| pixel != still.get_pixel(0, 0)), "{level} is blank");

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(File::open(desk.path("film.gif")).unwrap()).unwrap();
        let (mut film, mut count) =
            (image::RgbImage::new(decoder.width().into(), decoder.height().into()), 0);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let (left, top, width) =
                (u32::from(frame.left), u32::from(frame.top), u32::from(frame.width));
            for (index, rgba) in (0..).zip(frame.buffer.chunks(4)).filter(|(_, rgba)| rgba[3] > 0) {
                film.put_pixel(
                    left + index % width,
                    top + index / width,
                    [rgba[0], rgba[1], rgba[2]].into(),
                );
            }
            count += 1;
        }
        let wrong = film.iter().zip(still.iter()).filter(|(a, b)| a.abs_diff(**b) > 48).count();
        assert_eq!((count, film.dimensions()), (frames, still.dimensions()), "{level}");
        assert!(wrong < still.len() / 1000, "{level}: {wrong} channels differ");
    }
}

#[test]
fn no_output_overwrites_a_level_or_an_input() {
    let desk = Desk::new();
    desk.write("cave.bin", bytes(&compile(CAVE)));
    desk.write("moves", "RRR");
    for option in ["--record", "--screenshot", "--gif"] {
        for victim in ["./cave", "n", "cave.bin", "moves"] {
            let before = fs::read(desk.path(victim)).unwrap();
            desk.run(&format!("cave --input moves --headless {option} {victim}"), "")
                .refused(2, "never overwritten");
            assert_eq!(fs::read(desk.path(victim)).unwrap(), before);
        }
    }
    desk.run("cave --screenshot one --gif ./one", "").refused(2, "named twice");
    desk.run("cave --screenshot nowhere/a.png", "").refused(1, "folder does not exist");
}
