//! `--video`, with the real ffmpeg, with none, and with one that fails.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::{Desk, Ran, rightwards};
use crate::support::maprun;

/// The start of an MP4 file.
const OLD_VIDEO: &[u8] = b"\0\0\0\x20ftypisom old";

/// Without ffmpeg the test says that it is skipped, or fails where nothing may be.
fn has_ffmpeg() -> bool {
    let is_there = Command::new("ffmpeg").arg("-version").output().is_ok();
    if !is_there {
        assert!(std::env::var_os("MAPC_REQUIRE_CORPUS").is_none(), "no ffmpeg on the path");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        // Not `eprintln!`, which the harness hides when a test passes.
        let line = format!("skipped {test}: no ffmpeg on the path\n");
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    is_there
}

impl Desk {
    /// What `ffmpeg` or `ffprobe` prints for a video, given some more arguments.
    fn probe(&self, program: &str, video: &str, arguments: &str) -> Vec<u8> {
        let mut command = Command::new(program);
        command.args(["-v", "error", "-i"]).arg(self.path(video)).args(arguments.split(' '));
        let output = command.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        output.stdout
    }

    fn streams(&self, video: &str) -> Vec<Value> {
        let json = self.probe("ffprobe", video, "-show_streams -of json");
        serde_json::from_slice::<Value>(&json).unwrap()["streams"].as_array().unwrap().clone()
    }

    /// A `maprun` that films the cave, and finds only this script as its `ffmpeg`.
    fn with_ffmpeg(&self, script: Option<&str>) -> Command {
        let [programs, temporary] = ["programs", "temporary"].map(|name| self.path(name));
        [&programs, &temporary].iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
        if let Some(script) = script {
            let text =
                format!("#!/bin/sh\nPATH=/usr/bin:/bin\n[ $1 = -version ] && exit\n{script}\n");
            self.write("programs/ffmpeg", text);
            fs::set_permissions(programs.join("ffmpeg"), fs::Permissions::from_mode(0o755))
                .unwrap();
        }
        self.write("old.mp4", OLD_VIDEO);
        let mut command = Command::new(env!("CARGO_BIN_EXE_maprun"));
        command.current_dir(&self.0).env("PATH", programs).env("TMPDIR", temporary);
        command.args(["cave", "--video", "old.mp4"]);
        command
    }

    fn assert_untouched(&self) {
        assert_eq!(fs::read(self.path("old.mp4")).unwrap(), OLD_VIDEO);
        assert_eq!(fs::read_dir(self.path("temporary")).unwrap().count(), 0);
    }
}

#[test]
fn every_tick_is_a_frame_and_a_sound_starts_with_its_frame() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.write("run", rightwards(200));
    // It stands still, and then jumps in the tick that frame 15 shows.
    desk.write("jump", "20:0|0|12");
    desk.run("n --input jump --ghost run --video out.mp4", "").done();
    let [picture, sound] = &desk.streams("out.mp4")[..] else { panic!() };
    assert_eq!((&picture["r_frame_rate"], &picture["nb_frames"]), (&"40/1".into(), &"102".into()));
    assert_eq!((&picture["width"], &picture["height"]), (&792.into(), &624.into()));
    assert_eq!(sound["duration"], picture["duration"]);

    let sound = desk.probe("ffmpeg", "out.mp4", "-f s16le -");
    let samples = sound.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
    // The ninja's first landing has died away by frame 10.
    let start = samples.enumerate().skip(10 * 1200).find(|(_, sample)| sample.abs() > 1000);
    assert_eq!(start.unwrap().0 / 120, 150, "in tenths of a frame");
}

#[test]
fn each_game_is_filmed_in_real_time_under_any_name() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.write("slow", "..RRR");
    // Three ticks, two in which the ghost finishes, and two seconds.
    desk.run("cave --input - --ghost slow --video=-y:a.mp4", "RRR").done();
    let picture = &desk.streams("-y:a.mp4")[0];
    assert_eq!((&picture["r_frame_rate"], &picture["nb_frames"]), (&"500/17".into(), &"80".into()));

    desk.run("dungeon --input - --mute --video=-y:a.mp4", "l").done();
    let [picture] = &desk.streams("-y:a.mp4")[..] else { panic!() };
    assert_eq!((&picture["r_frame_rate"], &picture["nb_frames"]), (&"25/1".into(), &"81".into()));
    assert!(!desk.path("-y:a.mp4.~1~").exists());

    desk.run("cave --video n", "").refused(2, "never overwritten");
    desk.run("cave --video out.gif", "").refused(2, "is a name for a GIF");
    desk.run("cave --video out.webm", "").refused(2, "this is a video (MP4)");
    let long = Ran::of(
        maprun()
            .current_dir(&desk.0)
            .args("n --no-clock --ticks 144001 --video long.mp4".split(' ')),
    );
    assert!(long.status == 1 && long.err.contains("at most 60 minutes"), "{long:?}");
}

#[test]
fn a_video_that_another_program_has_edited_is_backed_up() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.run("cave --mute --video ours.mp4", "").done();
    let edited = desk.probe("ffmpeg", "ours.mp4", "-t 0.5 -c copy -movflags empty_moov -f mp4 -");
    desk.write("edited.mp4", edited);
    assert!(desk.backs_up("maprun cave --mute --video edited.mp4"));
}

#[test]
fn a_missing_or_failing_ffmpeg_is_told_and_leaves_the_old_file() {
    let desk = Desk::new();
    let run = |script| Ran::of(&mut desk.with_ffmpeg(script).into());
    run(None).refused(1, "needs ffmpeg, which is not on the path");
    for (script, cause) in [
        ("echo Unknown encoder >&2; exit 1", "ffmpeg failed: Unknown encoder"),
        ("cat >/dev/null; exit 3", "ffmpeg failed: exit status: 3"),
        ("exit 0", "ffmpeg stopped reading"),
    ] {
        let ran = run(Some(script));
        assert!(ran.status == 1 && ran.err.contains(cause), "{ran:?}");
        desk.assert_untouched();
    }
}

#[test]
fn ctrl_c_leaves_the_old_file() {
    let desk = Desk::new();
    let mut command = desk.with_ffmpeg(Some("kill -INT $PPID; exec cat >/dev/null"));
    assert_eq!(command.stdout(Stdio::null()).status().unwrap().code(), Some(130));
    desk.assert_untouched();
}
