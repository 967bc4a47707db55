//! The title screen, new levels and the settings.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use mapc_player::Key::*;
use mapc_player::{App, Arcade, Library, Options, Order, Preferences, Settings, Shelf};
use mapc_vm::Rules;

use crate::support::*;

/// It notes what it is asked for.
#[derive(Clone, Default)]
struct Shelves(Rc<RefCell<Vec<String>>>);

struct Slow(usize);

impl Arcade for Shelves {
    fn shelves(&self) -> Vec<Shelf> {
        ["Caves", "Dungeons"].map(|name| Shelf { name: name.into(), blurb: String::new() }).into()
    }

    fn open(&self, shelf: usize) -> Box<dyn Library> {
        self.0.borrow_mut().push(format!("shelf {shelf}"));
        Box::new(Levels::of(&[[CAVE, DUNGEON][shelf], DEADLY_CAVE]))
    }

    fn order(&self, rules: Rules, difficulty: u8) -> Box<dyn Order> {
        self.0.borrow_mut().push(format!("{} {difficulty}", rules.name()));
        Box::new(Slow(3))
    }
}

impl Order for Slow {
    fn poll(&mut self) -> Poll<Result<Box<dyn Library>, String>> {
        self.0 -= 1;
        if self.0 > 0 { Poll::Pending } else { Poll::Ready(Ok(Box::new(Levels::of(&[CAVE])))) }
    }
}

fn title_screen(disk: &Disk) -> (Desk, Shelves) {
    let (shelves, mut options) = (Shelves::default(), Options::default());
    (options.can_quit, options.storage) = (true, Some(Box::new(disk.clone()) as _));
    (
        Desk {
            app: App::with_title(Box::new(shelves.clone()), options),
            offers: Offers::default(),
        },
        shelves,
    )
}

#[test]
fn the_title_is_drawn_before_any_level_is_read_and_escape_leads_back_to_it() {
    let (mut desk, shelves) = title_screen(&Disk::default());
    desk.wait(CAVE_TICK * 9, 1);
    desk.picture();
    assert!(shelves.0.borrow().is_empty());
    for (key, title) in [
        (Down, "Title: Dungeons"),
        (Up, "Title: Caves"),
        (Enter, "2 levels"),
        (Enter, "Level 0"),
        (Escape, "2 levels"),
        (Escape, "Title: Caves"),
        (Escape, "Title: Quit"),
    ] {
        desk.tap(&[key]);
        assert_eq!((desk.app.title(), desk.app.is_open()), (format!("{title} - maprun"), true));
    }
    desk.tap(&[Escape]);
    assert_eq!((desk.app.is_open(), &shelves.0.borrow()[..]), (false, &["shelf 0".to_owned()][..]));
}

#[test]
fn a_bundled_dungeon_goes_on_the_next_day() {
    let disk = Disk::default();
    for (line, ticks) in [("p lamp", 1), ("f", 2)] {
        let (mut desk, _) = title_screen(&disk);
        desk.tap(&[Down, Enter, Enter]);
        desk.command(line);
        assert_eq!(desk.machine().ticks(), ticks);
        desk.tap(&[Escape, Q]);
        assert!(!desk.app.is_open());
    }
}

#[test]
fn a_new_level_is_made_as_chosen_can_be_stopped_and_its_win_leads_to_another() {
    let (mut desk, shelves) = title_screen(&Disk::default());
    desk.tap(&[Down, Down, Enter, Right, Down, Right, Right, Enter, Escape]);
    desk.wait(CAVE_TICK, 5);
    assert_eq!(desk.app.title(), "A new level: Cave, difficulty 5 - maprun");
    desk.tap(&[Enter]);
    desk.wait(CAVE_TICK, 3);
    desk.walk(&[Right, Right, Right]);
    desk.wait(CAVE_TICK, 5);
    desk.tap(&[Space]);
    desk.wait(CAVE_TICK, 3);
    assert_eq!((desk.app.level(), desk.machine().ticks()), (Some(0), 0));
    assert_eq!(*shelves.0.borrow(), ["cave 5"; 3]);
}

struct Kept(Rc<RefCell<String>>);

impl Preferences for Kept {
    fn save(&mut self, _: &Settings, after: &Settings) -> Result<(), String> {
        self.0.replace(after.text());
        Ok(())
    }
}

#[test]
fn a_key_and_the_sound_are_changed_in_the_middle_of_a_run() {
    let kept = Rc::new(RefCell::new(String::new()));
    let mut desk =
        Desk::open(Levels::of(&[CAVE]), |it| it.preferences = Some(Box::new(Kept(kept.clone()))));
    desk.walk(&[Right]);
    desk.tap(&[F10, Enter, Down, Down, Enter, Escape, Enter, Q]);
    desk.wait(CAVE_TICK, 3);
    desk.tap(&[Escape, Space]);
    desk.app.advance(Default::default());
    desk.tap(&[Q, Q]);
    desk.wait(CAVE_TICK, 2);
    assert_eq!((desk.text(), desk.app.is_muted()), ("R.RR".into(), true));
    assert_eq!(*kept.borrow(), "mute = true\n\n[keys]\nquit = []\nright = [\"Q\"]\n");
}

/// It fails once, and then notes the settings that it is told were saved before.
struct Flaky(Rc<RefCell<Vec<Settings>>>);

impl Preferences for Flaky {
    fn save(&mut self, before: &Settings, _: &Settings) -> Result<(), String> {
        self.0.borrow_mut().push(before.clone());
        if self.0.borrow().len() == 1 { Err("the disk is full".into()) } else { Ok(()) }
    }
}

#[test]
fn a_change_that_was_not_saved_is_saved_with_the_next_and_putting_keys_back_is_asked_twice() {
    let told = Rc::new(RefCell::new(Vec::new()));
    let mut desk =
        Desk::open(Levels::of(&[CAVE]), |it| it.preferences = Some(Box::new(Flaky(told.clone()))));
    desk.tap(&[F10, Down, Enter, A, Enter, A, End, Enter]);
    assert_eq!(*told.borrow(), [Settings::default(), Settings::default()]);
    desk.tap(&[Enter]);
    assert_eq!(told.borrow()[2].keys(mapc_player::Action::Left), [A]);
}
