//! Slots and edited runs last from day to day.

use mapc_player::Key::*;
use mapc_player::Storage;

use crate::support::{CAVE, DEADLY_CAVE, Desk, Disk, Levels};

fn replaying(disk: &Disk, source: &str, input: &str) -> Desk {
    let levels = Levels {
        input: Some(input.into()),
        ..Levels::of(&[source, &CAVE.replace("(2,5)", "(2,9)")])
    };
    Desk::open(levels, |options| options.storage = Some(Box::new(disk.clone())))
}

#[test]
fn a_slot_is_there_on_another_day_with_the_frames_after_a_death() {
    let disk = Disk::default();
    let mut first = replaying(&disk, DEADLY_CAVE, "RD.UUU");
    first.tap(&[Digit3, F6]);
    assert_eq!(first.app.notice(), Some("Saved in slot 3"));

    let mut second = replaying(&disk, DEADLY_CAVE, "L");
    second.tap(&[Digit3, F7]);
    assert_eq!(second.app.tape(), first.app.tape());
    assert_eq!(second.app.tape().unwrap().len(), 6);
}

#[test]
fn an_edited_run_outlasts_every_way_of_leaving_it() {
    for leave in [Q, N, L, R] {
        let disk = Disk::default();
        let mut first = replaying(&disk, CAVE, "DDDD");
        first.tap(&[T, X, X, Escape, leave]);
        first.app.close().unwrap();

        let mut second = replaying(&disk, CAVE, "UUUU");
        assert_eq!(second.app.notice(), Some("U brings back the run that you last edited"));
        second.tap(&[U]);
        assert_eq!(second.text(), "DD", "{leave:?}");
    }
}

#[test]
fn going_back_through_old_runs_costs_none_of_them() {
    let disk = Disk::default();
    for input in ["DDD", "UUU", "LLL"] {
        let mut desk = replaying(&disk, CAVE, input);
        desk.tap(&[T, X]);
        desk.app.close().unwrap();
    }
    for _ in 0..2 {
        let mut desk = replaying(&disk, CAVE, ".");
        let mut back = || {
            desk.tap(&[U]);
            desk.app.advance(Default::default());
            desk.text()
        };
        let mut seen = [back(), back(), back()];
        seen.sort();
        assert_eq!(seen, ["DD", "LL", "UU"]);
    }
}

#[test]
fn a_slot_is_called_saved_only_if_it_is() {
    struct Full;
    impl Storage for Full {
        fn read(&self, _: &str) -> Result<Option<Vec<u8>>, String> {
            Ok(None)
        }

        fn write(&mut self, _: &str, _: &[u8]) -> Result<(), String> {
            Err("the disk is full".into())
        }
    }
    for (storage, said) in
        [(None, "until you quit"), (Some(Box::new(Full) as _), "not saved: the disk is full")]
    {
        let mut desk =
            Desk::open(Levels::replaying(CAVE, "DD"), |options| options.storage = storage);
        desk.tap(&[F6]);
        assert!(desk.app.notice().unwrap().ends_with(said), "{:?}", desk.app.notice());
    }
}

#[test]
fn work_of_the_first_version_is_read() {
    let stored = r#"{"version": 1, "level": "Level 0", "progress": {
        "slots": {"1": {"input": "DR\n", "ticks": 2, "position": 1, "is_live": false}},
        "edited": [{"input": "UU.\n", "ticks": 3, "position": 0, "is_live": false}]}}"#;
    let (disk, level) = (Disk::default(), mapc_spec::Identity::of(&mapc_testing::compile(CAVE)));
    disk.0.borrow_mut().insert(format!("{level}.work.json"), stored.into());
    let mut desk = replaying(&disk, CAVE, "L");
    desk.tap(&[U]);
    assert_eq!(desk.text(), "UU.");
    desk.tap(&[F7]);
    assert_eq!((desk.text().as_str(), desk.machine().ticks()), ("DR", 1));
}
