//! The whole level, and what is under the pointer.

use mapc_player::Key::*;
use mapc_player::{Camera, Canvas, Event, Painter, Point};
use mapc_vm::Machine;

use crate::support::*;

/// The picture of a whole level, and its pixels around a level point.
fn whole(source: &str) -> impl Fn(Point) -> Vec<u32> + use<> {
    let program = program(source);
    let mut painter = Painter::new(&program);
    let mut canvas = Canvas::new(painter.whole_size().0, painter.whole_size().1);
    painter.draw_whole(&mut canvas, &Machine::new(&program), Camera::default());
    let (picture, placement) =
        (Picture::of(&canvas), painter.placement(canvas.size(), Camera::default()));
    move |point| picture.around(placement.to_canvas(point), 3)
}

fn describe(source: &str, point: Point) -> Vec<String> {
    let program = program(source);
    Painter::new(&program).describe(&Machine::new(&program), point)
}

#[test]
fn a_whole_cave_has_its_far_corner_and_its_numbers() {
    let (plain, far) = (whole(CAVE), whole(&format!("{CAVE} put sapphire (30,29);")));
    assert!(plain((29.5, 30.5)) != far((29.5, 30.5)) && plain((30.5, 29.5)) == far((30.5, 29.5)));
    assert!(plain((7.5, -0.3)) != plain((8.5, -0.3)), "columns");
    assert_eq!(plain((7.5, -0.32)), plain((-0.32, 7.5)), "rows have the same numbers");
}

#[test]
fn a_whole_platform_level_has_its_wiring_and_its_paths() {
    let empty = whole(&format!("{}|5^60,566", "0".repeat(713)));
    let wired = whole(&n_level("a", "", "!6^300,300,2,0,0,0^^^500.300,8,0,8"));
    for (what, point) in [("switch to exit", (160.0, 564.0)), ("path", (420.0, 300.0))] {
        assert!(empty(point) != wired(point), "{what}");
    }
    assert!(empty((420.0, 340.0)) == wired((420.0, 340.0)));
}

#[test]
fn a_dungeon_s_map_has_rooms_that_were_never_entered() {
    let map = whole(DUNGEON);
    assert_eq!(map((0.25, 0.72)), [0xffe9a8; 49], "the goal");
    assert_eq!(map((0.0, 0.45)), [0xf1eee6; 49], "the passage to it");
    assert_eq!(map((0.45, 0.0)), [0xffffff; 49], "no passage eastwards");
}

#[test]
fn a_point_is_described_as_the_source_writes_it() {
    assert_eq!(describe(CAVE, (5.5, 2.5))[0], "exit (2,5)");
    assert_eq!(describe(CAVE, (3.2, 3.9)), ["emerald (3,3)", "turn 2 of 2"]);
    assert_eq!(describe(CAVE, (-0.5, 3.0)), [""; 0]);
    assert_eq!(
        describe(&n_level("a", "", ""), (122.0, 563.0)),
        ["122,563 · tile 0", "exit 200,564"]
    );
    assert_eq!(describe(DUNGEON, (0.2, 0.9)), ["room 0,1", "★ lamp"]);
}

#[test]
fn the_whole_level_is_at_a_key_and_zooms_and_pans() {
    let mut desk = Desk::play(CAVE);
    let played = desk.picture();
    desk.tap(&[O]);
    let fitted = desk.picture();
    assert!(fitted != played);
    assert!(fitted == Desk::open(Levels::of(&[CAVE]), |options| options.whole = true).picture());

    desk.app.handle(Event::PointerMove((400.0, 300.0)));
    assert!(
        fitted.around((440.0, 330.0), 4) != desk.picture().around((440.0, 330.0), 4),
        "a label"
    );
    (0..4).for_each(|_| desk.app.handle(Event::Scroll(-1)));
    let zoomed = desk.picture();
    let drag = [
        Event::PointerDown((400.0, 300.0)),
        Event::PointerMove((430.0, 310.0)),
        Event::PointerLeft,
    ];
    drag.into_iter().for_each(|event| desk.app.handle(event));
    assert!(desk.picture().around((230.0, 210.0), 30) == zoomed.around((200.0, 200.0), 30));
    desk.tap(&[LeftBracket; 4]);
    assert!(desk.picture() == fitted && zoomed != fitted);
}
