//! Pars, medals, the mark for all gold, and the counts of tries and deaths.

use mapc_player::Key::*;
use mapc_player::{Event, Medal};
use mapc_spec::Identity;

use crate::support::*;

/// Its demo takes three ticks, or 0.408 seconds, so its par is two seconds.
fn cave(disk: &Disk) -> Desk {
    Desk::on(disk, Levels { demo: Some("RRR".into()), ..Levels::of(&[CAVE]) }, Some(0))
}

#[test]
fn a_clean_win_earns_a_medal_by_its_time() {
    for (ticks, medal) in
        [(14, Medal::Gold), (15, Medal::Silver), (29, Medal::Silver), (30, Medal::Bronze)]
    {
        let mut desk = cave(&Disk::default());
        desk.tap(&[Space]);
        desk.app.advance(Default::default());
        desk.wait(CAVE_TICK, ticks - 4);
        desk.tap(&[Right, Right, Right]);
        desk.wait(CAVE_TICK, 12);
        let (card, caption) = (desk.app.card(0).unwrap(), desk.app.caption().unwrap());
        assert_eq!(desk.machine().ticks() as usize, ticks);
        assert_eq!(
            (card.par, card.medal, caption.medal),
            ("par 2 s".into(), Some(medal), Some(medal))
        );
    }
    let mut desk = cave(&Disk::default());
    desk.tap(&[Minus, Right, Right, Right]);
    desk.wait(CAVE_TICK, 30);
    let card = desk.app.card(0).unwrap();
    assert!(card.is_won && card.medal.is_none() && desk.app.caption().unwrap().medal.is_none());
}

#[test]
fn tries_and_deaths_are_counted_from_day_to_day_but_not_for_an_author_or_a_replay() {
    let disk = Disk::default();
    let open = || Desk::on(&disk, Levels::of(&[DEADLY_CAVE]), Some(0));
    let die = |desk: &mut Desk| {
        desk.walk(&[Right, Down]);
        desk.wait(CAVE_TICK, 4);
    };
    let mut desk = open();
    die(&mut desk);
    desk.tap(&[Backspace]);
    die(&mut desk);
    desk.tap(&[R, R]);
    desk.walk(&[Up]);
    desk.app.close().unwrap();

    let mut author = Desk::open(Levels::of(&[DEADLY_CAVE]), |options| {
        (options.is_testing, options.storage) = (true, Some(Box::new(disk.clone()) as _));
    });
    die(&mut author);
    Desk::on(&disk, Levels::replaying(DEADLY_CAVE, "RD...."), Some(0)).wait(CAVE_TICK, 9);
    assert_eq!(open().app.card(0).unwrap().tries, "2 tries · 2 deaths");
}

#[test]
fn all_gold_is_marked_even_if_that_run_is_no_best() {
    let level = n_level("a", "", "!0^90,564!0^36,564");
    let mut desk = Desk::on(&Disk::default(), Levels::of(&[&level]), Some(0));
    desk.run_right();
    assert!(!desk.app.card(0).unwrap().has_all_gold);
    let bests = desk.app.card(0).unwrap().bests;
    desk.tap(&[R]);
    desk.app.handle(Event::Down(Left));
    desk.wait(N_TICK, 200);
    desk.app.handle(Event::Up(Left));
    desk.run_right();
    let card = desk.app.card(0).unwrap();
    assert!(card.has_all_gold && card.bests == bests, "{card:?}");
    assert!(desk.app.caption().unwrap().progress.contains("all gold"));
}

#[test]
fn a_win_of_the_first_release_has_its_medal_and_its_gold_and_counts_as_a_try() {
    let (level, disk) = (n_level("a", "", "!0^90,564"), Disk::default());
    let win = format!(r#"{{"score": 3630, "ticks": 50, "input": "{}"}}"#, rightwards(0));
    let stored = format!(
        r#"{{"version": 1, "progress": {{"won": true, "clean": {{"score": {win}, "time": {win}}}}}}}"#
    );
    disk.0.borrow_mut().insert(format!("{}.json", Identity::of(&program(&level))), stored.into());
    let mut desk =
        Desk::on(&disk, Levels { demo: Some(rightwards(0)), ..Levels::of(&[&level]) }, Some(0));
    let shown =
        |desk: &Desk| desk.app.card(0).map(|card| (card.medal, card.has_all_gold, card.tries));
    assert_eq!(shown(&desk), Some((Some(Medal::Gold), true, "1 try".into())));
    desk.run_right();
    assert_eq!(shown(&desk), Some((Some(Medal::Gold), true, "2 tries".into())));
}

/// Players have these files, so they must always be read.
#[test]
fn a_tally_and_an_episode_of_their_first_version_are_read() {
    let (records, disk) = (crate::episodes::records(0), Disk::default());
    let frozen = [
        (
            "09647e508643473414892abbf7e2d4f5.tally.json",
            r#"{"version": 1, "level": "00-0 x", "progress": {"tries": 7, "deaths": 5, "has_all_gold": true}}"#,
        ),
        (
            "d4d11c53341bf691c1b0dde837920fda.episode.json",
            r#"{"version": 1, "level": "Episode 00", "progress": {"clean": {"score": 4000, "inputs": ["1:2", "1:2", "1:2", "1:2", "1:2"]}, "assisted": null}}"#,
        ),
    ];
    disk.0.borrow_mut().extend(frozen.map(|(name, text)| (name.into(), text.into())));
    let desk = Desk::on(&disk, Levels::of(&[&records]), None);
    let card = desk.app.card(0).unwrap();
    assert_eq!((&*card.tries, card.has_all_gold), ("7 tries · 5 deaths", true));
    assert_eq!(desk.app.episodes()[0].best.as_deref(), Some("100.000"));
}
