//! Other runs beside the one on show, and the inspector.

use mapc_player::Key::*;
use mapc_player::{PictureOptions, animation, screenshot};
use mapc_vm::{Machine, View};

use crate::support::*;

const LEAD: u32 = 0x7fe08f;
const LAG: u32 = 0xff8577;

fn ninja(machine: &Machine) -> (f32, f32) {
    let View::Platform(platform) = machine.view() else { panic!() };
    platform.ninja().map(|ninja| (ninja.position.x as f32, ninja.position.y as f32)).unwrap()
}

#[test]
fn a_picture_shows_the_ghost_and_the_lead_or_lag_at_the_switch() {
    let fresh = Machine::new(&program(&n_level("a", "", "")));
    let [early, late] = [0, 2].map(|weeks| tape(&rightwards(weeks), &fresh));
    let picture = |own, ghosts: &[&mapc_player::Tape]| {
        let mut options = PictureOptions::default();
        options.ghosts = ghosts.iter().map(|&ghost| (String::new(), ghost.clone())).collect();
        (Picture::decode(&screenshot(&fresh, own, 45, &options).unwrap()), options)
    };
    let mut ghost = fresh.clone();
    (0..45).for_each(|tick| ghost.tick(late.input(tick, &ghost)));

    let ((alone, _), (ahead, options)) = (picture(&early, &[]), picture(&early, &[&late]));
    assert!(alone.around(ninja(&ghost), 4) != ahead.around(ninja(&ghost), 4));
    assert!(ahead.count(LEAD) > 20 && ahead.count(LAG) == 0);
    let behind = picture(&late, &[&early]).0;
    assert!(behind.count(LAG) > 20 && behind.count(LEAD) == 0);
    let gif = |options| animation(&fresh, &early, 8, options).unwrap();
    assert!(gif(&options) != gif(&PictureOptions::default()));
}

#[test]
fn the_ghost_key_goes_through_the_ghosts_that_there_are() {
    let mut levels = Levels::of(&[CAVE]);
    (levels.demo, levels.ghosts) = (Some(".RRR".into()), vec!["DD".into()]);
    levels.runs = vec![("the ghost again", "DD"), ("Ana's", "..RRR")];
    let mut desk = Desk::open(levels, |_| {});
    desk.walk(&[Right, Right, Right]);
    desk.tap(&[R]);
    desk.walk(&[Down, Right, Up, Right, Right]);
    desk.tap(&[R]);
    for notice in
        ["your best run", "your fastest run", "level's demo", "Ana's", "No ghost", "rival"]
    {
        desk.tap(&[G]);
        assert!(desk.app.notice().unwrap().ends_with(notice), "{:?}", desk.app.notice());
    }
}

#[test]
fn a_ghost_keeps_pace_through_seeks() {
    let open = || {
        Desk::open(
            Levels { ghosts: vec!["DDDRRR".into()], ..Levels::replaying(CAVE, "........") },
            |_| {},
        )
    };
    let (mut stepped, mut sought, mut alone) = (open(), open(), Desk::replay(CAVE, "........"));
    stepped.tap(&[Right; 4]);
    [8, 4].into_iter().for_each(|tick| sought.app.seek(tick));
    alone.app.seek(4);
    assert!(stepped.picture() == sought.picture() && sought.picture() != alone.picture());
}

#[test]
fn the_inspector_shows_numbers_hitboxes_lines_of_sight_and_the_path() {
    let mut desk = Desk::replay(&n_level("a", "", "!12^600,300!3^400,100"), &rightwards(0));
    desk.app.seek(1);
    let before = desk.picture();
    desk.tap(&[I]);
    let after = desk.picture();
    let spots = [
        ("numbers", (200.0, 70.0)),
        ("mine", (604.0, 300.0)),
        ("sight", (315.0, 216.0)),
        ("path", (160.0, 566.0)),
    ];
    for (what, spot) in spots {
        assert!(before.around(spot, 1) != after.around(spot, 1), "{what}");
    }
    assert!(before.around((600.0, 450.0), 40) == after.around((600.0, 450.0), 40));
}
