//! The timeline, and changes to a run's inputs.

use mapc_player::Event;
use mapc_player::Key::*;
use mapc_vm::{Machine, Outcome};

use crate::support::*;

#[test]
fn a_frame_is_changed_repeated_and_deleted_and_the_rest_is_kept() {
    let mut desk = Desk::replay(CAVE, "R.RR");
    desk.tap(&[T, Right]);
    for (keys, text) in [
        (&[Down, Enter][..], "RDRR"),
        (&[Down, Down, Down, Enter], "RdRR"),
        (&[Insert], "RddRR"),
        (&[Delete, Delete], "RRR"),
        (&[U, U], "RddRR"),
        (&[Y], "RdRR"),
        (&[U, U, U, U, U], "R.RR"),
    ] {
        desk.tap(keys);
        desk.wait(CAVE_TICK, 2);
        assert_eq!((&*desk.text(), desk.machine().ticks()), (text, 1), "after {keys:?}");
    }
}

#[test]
fn what_becomes_of_an_edited_run_shows_at_once_and_is_recorded() {
    let mut desk = Desk::replay(CAVE, "RDRR");
    let green = |desk: &mut Desk| desk.picture().count(0x7fe08f);
    desk.tap(&[T, Right]);
    assert_eq!(green(&mut desk), 0);
    desk.tap(&[X]);
    assert!(green(&mut desk) > 30, "the verdict is a win");
    desk.app.close().unwrap();
    assert_eq!(*desk.offers.0.borrow(), ["RRR\n"]);
}

#[test]
fn a_jump_starts_where_its_key_goes_down() {
    // Each hexadecimal digit is a tick, from the right: 4 holds jump, and c starts one.
    let mut desk = Desk::replay(&n_level("a", "", ""), &format!("6:{}", 0x44c00));
    desk.tap(&[T, Right, Down, Down]);
    for (keys, demo) in [
        (&[Enter][..], format!("6:{}", 0x444c0)),
        (&[Insert], format!("7:{}|0", 0x4444c0)),
        (&[Delete], format!("6:{}", 0x444c0)),
        (&[Right, Enter], format!("6:{}", 0x4c0c0)),
    ] {
        desk.tap(keys);
        assert_eq!(desk.text(), demo, "after {keys:?}");
    }
}

#[test]
fn a_dungeon_s_command_is_retyped() {
    let mut desk = Desk::replay(DUNGEON, "p lump\nf");
    desk.tap(&[T, Enter, Backspace, Backspace, Backspace]);
    desk.command("amp");
    desk.tap(&[End]);
    assert_eq!((desk.result(), desk.text()), ((Outcome::Won, 2), "p lamp\nf".into()));
}

#[test]
fn the_timeline_is_dragged_and_its_cells_are_clicked() {
    let mut desk = Desk::replay(CAVE, &".".repeat(100));
    desk.picture();
    desk.app.handle(Event::PointerDown((400.0, 590.0)));
    assert_eq!(desk.machine().ticks(), 50);
    desk.app.handle(Event::PointerMove((-30.0, 10.0)));
    desk.app.handle(Event::PointerUp((-30.0, 10.0)));
    desk.app.handle(Event::PointerMove((700.0, 590.0)));
    desk.wait(CAVE_TICK, 3);
    assert_eq!(desk.machine().ticks(), 0);

    desk.tap(&[T]);
    desk.picture();
    // The fourth column, in the row of "down".
    desk.app.handle(Event::PointerDown((98.0, 508.0)));
    assert!(desk.text().starts_with("...D.."), "{}", desk.text());
}

#[test]
fn taking_over_from_a_paused_replay_stays_paused_and_can_be_undone() {
    let mut desk = Desk::replay(CAVE, "RDRR");
    desk.tap(&[Right, Enter]);
    desk.app.handle(Event::Down(Right));
    desk.wait(CAVE_TICK, 5);
    assert_eq!(desk.result(), (Outcome::Running, 1));
    desk.tap(&[Period, Period]);
    assert_eq!(desk.result(), (Outcome::Won, 3));
    desk.tap(&[U]);
    assert_eq!((&*desk.text(), desk.machine().ticks()), ("RDRR", 1));
}

#[test]
fn slots_keep_runs_across_restarts() {
    let mut desk = Desk::play(CAVE);
    desk.walk(&[Down, Down]);
    desk.tap(&[F6, R]);
    desk.walk(&[Right]);
    desk.tap(&[Digit2, F6, Digit1, F7]);
    assert_eq!((&*desk.text(), desk.machine().ticks()), ("DD", 2));
    desk.tap(&[Digit3, F7]);
    assert_eq!(desk.app.notice(), Some("Slot 3 is empty"));
    desk.tap(&[Digit2, F7]);
    assert_eq!(desk.text(), "R");
}

/// The level is large enough for checkpoints to be thinned on the way.
#[test]
fn seeking_gives_the_state_that_playing_gives() {
    let level = n_level("a", "", &"!6^300,300,2,0,0,0".repeat(700));
    let levels = Levels::replaying(&level, &rightwards(5000));
    let mut desk = Desk::open(levels, |options| options.no_clock = true);
    for tick in [35_020, 1, 64, 20_001, 0, 33] {
        desk.app.seek(tick);
        let mut plain = Machine::new(desk.machine().program());
        plain.disable_clock();
        (0..tick).for_each(|tick| plain.tick(desk.app.tape().unwrap().input(tick, &plain)));
        assert_eq!(
            (desk.machine().ticks(), desk.machine().state_key()),
            (plain.ticks(), plain.state_key())
        );
    }
}
