//! What differs when the host is a web page.

use mapc_player::Key::*;
use mapc_player::{Action, Canvas, Device, Event, Mood};
use mapc_spec::Identity;

use crate::support::*;

fn page(disk: &Disk, levels: Levels) -> Desk {
    Desk::open(levels, |options| {
        (options.is_page, options.host_shows_text, options.can_quit) = (true, true, false);
        options.storage = Some(Box::new(disk.clone()));
    })
}

fn click(desk: &mut Desk, action: Action) {
    desk.app.handle(Event::Press(action));
    desk.app.handle(Event::Release(action));
}

#[test]
fn a_dungeon_s_game_is_kept_with_its_credit_until_it_is_won() {
    for rewinds in [false, true] {
        let disk = Disk::default();
        let visit = || page(&disk, Levels::of(&[DUNGEON]));
        let mut desk = visit();
        ["p lamp", "b"].into_iter().for_each(|line| desk.command(line));
        if rewinds {
            click(&mut desk, Action::Rewind);
            desk.command("b");
        }
        assert!(!desk.app.would_lose_game());
        let mut desk = visit();
        desk.command("f");
        let record = desk.app.record(0).unwrap();
        assert_eq!((record.clean.is_some(), record.assisted.is_some()), (!rewinds, rewinds));
        assert_eq!(desk.app.caption().unwrap().mood, Mood::Good);
        assert_eq!(visit().machine().ticks(), 0);
    }
}

#[test]
fn undo_brings_back_the_game_that_an_edit_of_its_dungeon_has_ended() {
    let mut desk = page(&Disk::default(), Levels::of(&[DUNGEON]));
    desk.command("p lamp");
    desk.app.set_library(Box::new(Levels::of(&[&DUNGEON.replace("<w,0,1", "<w,0,2")])));
    assert_eq!(desk.machine().ticks(), 0);
    click(&mut desk, Action::Undo);
    assert_eq!(desk.text(), "p lamp");
}

#[test]
fn a_kept_game_is_dropped_only_by_reset_or_after_a_question() {
    type Leave = fn(&mut Desk);
    let ways: [(Leave, bool, u32); 4] = [
        (|desk| click(desk, Action::List), false, 1),
        (|desk| click(desk, Action::Restart), true, 0),
        (|desk| desk.command("quit"), true, 0),
        (|desk| desk.command("reset"), false, 0),
    ];
    for (leave, asks, ticks_left) in ways {
        let disk = Disk::default();
        let visit = || page(&disk, Levels::of(&[DUNGEON, CAVE]));
        visit().command("p lamp");
        let mut desk = visit();
        leave(&mut desk);
        assert_eq!(desk.app.question().is_some(), asks);
        desk.app.answer(true);
        assert_eq!(visit().machine().ticks(), ticks_left);
    }
}

#[test]
fn an_open_game_of_the_first_version_is_read() {
    let disk = Disk::default();
    let stored = r#"{"version":1,"progress":{"commands":["p lamp","r"],"is_assisted":false}}"#;
    let name = format!("{}.game.json", Identity::of(&program(DUNGEON)));
    disk.0.borrow_mut().insert(name, stored.into());
    assert_eq!(page(&disk, Levels::of(&[DUNGEON])).text(), "p lamp\nr");
}

#[test]
fn a_game_that_goes_on_from_a_save_is_assisted() {
    let save = Save(&["p lamp"]);
    let mut desk = Desk::open(Levels { save: Some(save), ..Levels::of(&[DUNGEON]) }, |_| {});
    desk.command("f");
    let record = desk.app.record(0).unwrap();
    assert!(record.clean.is_none() && record.assisted.is_some());
}

#[test]
fn shift_alone_starts_no_clock_but_still_jumps() {
    let mut desk = page(&Disk::default(), Levels::of(&[&n_level("a", "", "")]));
    desk.app.handle(Event::Down(LeftShift));
    desk.wait(N_TICK, 3);
    assert_eq!(desk.machine().ticks(), 0);
    let mut with_z = page(&Disk::default(), Levels::of(&[&n_level("a", "", "")]));
    with_z.app.handle(Event::Down(Z));
    for desk in [&mut desk, &mut with_z] {
        desk.app.handle(Event::Down(Right));
        desk.wait(N_TICK, 20);
    }
    assert_eq!(desk.text(), with_z.text());
}

#[test]
fn hints_name_no_keys_on_a_touch_screen() {
    let (mut desk, mut device) = (page(&Disk::default(), Levels::of(&[CAVE])), Device::default());
    assert!(desk.app.caption().unwrap().hint.contains("Space"));
    device.is_touched = true;
    desk.app.set_device(device);
    assert_eq!(desk.app.caption().unwrap().hint, "A touch on an arrow starts");
    desk.walk(&[Right, Right, Right]);
    desk.wait(CAVE_TICK, 9);
    assert_eq!(desk.app.caption().unwrap().hint, "Continue plays it again");
}

#[test]
fn names_on_a_small_map_keep_their_height() {
    let doors: String = (0..6).map(|y| format!("<d,0,{y},0,0>\n")).collect();
    let item_rows = |item: &str| {
        let dungeon = format!("<l,0,0>\n<u,0,0,{item}>\n{doors}<end>\n");
        let (mut desk, mut canvas) =
            (page(&Disk::default(), Levels::of(&[&dungeon])), Canvas::new(300, 640));
        click(&mut desk, Action::Whole);
        desk.app.draw(&mut canvas);
        let pixels: Vec<u32> = canvas.pixels().collect();
        pixels.chunks(300).map(<[u32]>::to_vec).collect::<Vec<_>>()
    };
    let (one, other) = (item_rows("H"), item_rows("T"));
    let height_of_capital = one.iter().zip(&other).filter(|(one, other)| one != other).count();
    assert!(height_of_capital >= 8, "{height_of_capital}");
}

#[test]
fn a_notice_does_not_outlive_its_level() {
    let mut desk = page(&Disk::default(), Levels::of(&[DUNGEON, CAVE]));
    ["p lamp", "f"].into_iter().for_each(|line| desk.command(line));
    assert!(desk.app.notice().unwrap().ends_with("Your best time"));
    desk.app.play(1);
    assert_eq!(desk.app.notice(), None);
}
