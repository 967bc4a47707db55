//! What a GIF and a video show after the run's end.

use mapc_player::{PictureOptions, Tape, Video, animation};
use mapc_testing::cave::cave;
use mapc_testing::compile;
use mapc_vm::Machine;

/// Levels that end with some inputs: by a mine, under a boulder, and at a cave's exit.
fn endings() -> [(Machine, Tape, usize); 3] {
    let mine = compile(&format!("$###{}|12^400,570!5^396,566#", "0".repeat(713)));
    [(mine, "1:0"), (cave("O: P: :X", ""), "D.."), (cave("PX", ""), ".R")].map(|(level, text)| {
        let fresh = Machine::new(&level);
        let (tape, mut end) = (crate::support::tape(text, &fresh), fresh.clone());
        (0..tape.len()).for_each(|tick| end.tick(tape.input(tick, &end)));
        (fresh, tape, end.ticks() as usize)
    })
}

#[test]
fn a_video_goes_on_moving_until_all_is_still() {
    for (fresh, tape, ticks) in endings() {
        let mut video = Video::new(&fresh, &tape, ticks, &PictureOptions::default()).unwrap();
        let (end, last) = (ticks * 4, video.frames() - 1);
        let [early, later, still, closing, again] =
            [end + 2, end + 9, last - 15, last, end + 2].map(|frame| video.frame(frame).concat());
        assert!(early != later && later != still && still == closing && again == early);
    }
}

#[test]
fn so_does_a_gif() {
    for (fresh, tape, ticks) in endings() {
        let bytes = animation(&fresh, &tape, ticks, &PictureOptions::default()).unwrap();
        let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
        assert!(frames.filter(|frame| frame.width > 1).count() > ticks + 12);
    }
}
