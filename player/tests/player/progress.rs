//! Marks and bests, from one day to the next.

use std::path::Path;

use mapc::Source;
use mapc_player::Bests;
use mapc_player::Key::{self, *};
use mapc_spec::Identity;
use mapc_vm::{Pack, Program};

use crate::support::*;

const QUICK: &[Key] = &[Right, Right, Right];
const RICH: &[Key] = &[Down, Right, Up, Right, Right];

fn on(disk: &Disk, sources: &[&str], level: Option<usize>) -> Desk {
    Desk::on(disk, Levels::of(sources), level)
}

fn identity(program: &Program) -> String {
    Identity::of(program).to_string()
}

fn runs(bests: Option<Bests>) -> Option<[String; 2]> {
    bests.map(|bests| [bests.score.input, bests.time.input])
}

#[test]
fn the_best_score_and_the_best_time_are_kept_with_their_runs() {
    let disk = Disk::default();
    for keys in [RICH, QUICK, &[Up, Right, Right, Right, Down]] {
        on(&disk, &[CAVE], Some(0)).walk(keys);
    }
    let mut desk = on(&disk, &[CAVE, DEADLY_CAVE], None);
    let record = desk.app.record(0).unwrap();
    assert_eq!(runs(record.clean), Some(["DRURR\n".into(), "RRR\n".into()]));
    assert_eq!(desk.app.totals(), "1 of 2 won  |  1 pt · 3 ticks");
    desk.app.play_best(0);
    assert_eq!(desk.text(), "DRURR");
}

#[test]
fn the_list_marks_what_is_won_and_resumes_after_it() {
    let (disk, campaign) = (Disk::default(), [CAVE, DEADLY_CAVE, DUNGEON]);
    let marks = |desk: &mut Desk| desk.picture().count(0x7fe08f);
    assert_eq!(marks(&mut on(&disk, &campaign, None)), 0);
    on(&disk, &campaign, Some(0)).walk(QUICK);
    let mut desk = on(&disk, &campaign, None);
    assert!(marks(&mut desk) > 300);
    desk.tap(&[Enter]);
    assert_eq!(desk.app.level(), Some(1));
}

#[test]
fn categories_are_searched() {
    let records = n_level("one", "Race", "") + &n_level("two", "Puzzle", "!0^99,99");
    let mut desk = on(&Disk::default(), &[&records], None);
    desk.type_text("puzz");
    desk.wait(N_TICK, 1);
    desk.tap(&[Enter]);
    assert_eq!((desk.app.level(), desk.app.search("RACE")), (Some(1), vec![0]));
}

#[test]
fn stepping_slow_motion_and_taking_over_are_assisted_but_pausing_is_not() {
    for (keys, is_assisted) in [(&[P, P][..], false), (&[Period, P], true), (&[Minus], true)] {
        let mut desk = Desk::play(CAVE);
        desk.tap(keys);
        desk.tap(QUICK);
        desk.wait(CAVE_TICK, 8);
        let record = desk.app.record(0).unwrap();
        assert_eq!(
            (record.clean.is_none(), record.assisted.is_some()),
            (is_assisted, is_assisted),
            "{keys:?}"
        );
    }
    let mut desk = Desk::replay(CAVE, "RRR");
    desk.wait(CAVE_TICK, 5);
    assert!(!desk.app.record(0).unwrap().won, "a run that is only watched is not the user's");
    desk.tap(&[Left, Enter, P]);
    desk.walk(&[Right]);
    assert_eq!(runs(desk.app.record(0).unwrap().assisted).unwrap()[1], "RRR\n");
}

#[test]
fn a_demo_that_coasts_into_the_exit_after_its_end_is_not_the_user_s() {
    let level = n_level("a", "", "");
    let mut whole = Desk::replay(&level, &rightwards(0));
    whole.tap(&[End]);
    let count = whole.machine().ticks() as usize - 3;
    let mut desk =
        Desk::replay(&level, &format!("{count}:{}", vec!["35791394"; count / 7 + 1].join("|")));
    desk.wait(N_TICK, 100);
    assert!(desk.app.title().contains("(won)") && !desk.app.record(0).unwrap().won);
}

#[test]
fn two_open_windows_keep_each_other_s_bests() {
    let disk = Disk::default();
    let [mut one, mut other] = [(); 2].map(|()| on(&disk, &[CAVE], Some(0)));
    one.walk(RICH);
    other.walk(QUICK);
    assert_eq!(runs(one.app.record(0).unwrap().clean), Some(["DRURR\n".into(), "RRR\n".into()]));
}

#[test]
fn a_damaged_record_is_set_aside_and_a_newer_one_is_left_alone() {
    let name = format!("{}.json", identity(&program(CAVE)));
    let win_over = |stored: &str| {
        let disk = Disk::default();
        disk.0.borrow_mut().insert(name.clone(), stored.into());
        let mut desk = on(&disk, &[CAVE], Some(0));
        desk.walk(QUICK);
        let kept: Vec<_> = disk
            .0
            .borrow()
            .iter()
            .filter(|file| file.1 == stored.as_bytes())
            .map(|file| file.0.clone())
            .collect();
        (kept, desk.app.record(0).unwrap().won, desk.app.notice().unwrap().to_owned())
    };
    let (kept, is_won, notice) = win_over(r#"{"version":1,"progress":{"won":tr"#);
    assert!(
        kept[0].starts_with(&format!("{name}.damaged-")) && is_won && notice.contains(&kept[0])
    );
    let (kept, is_won, notice) = win_over(r#"{"version":2}"#);
    assert!(kept == [name.clone()] && !is_won && notice.contains("later release"));
}

#[test]
fn a_record_of_the_first_version_is_read() {
    let win = r#"{"score":1,"ticks":5,"input":"DRURR\n"}"#;
    let stored = format!(
        r#"{{"version":1,"progress":{{"won":true,"clean":{{"score":{win},"time":{win}}}}}}}"#
    );
    let disk = Disk::default();
    disk.0.borrow_mut().insert(format!("{}.json", identity(&program(CAVE))), stored.into());
    assert_eq!(on(&disk, &[CAVE], None).app.card(0).unwrap().bests, "1 pt · 5 ticks");
}

#[test]
fn a_level_is_known_by_its_content() {
    let known = |source: &str| identity(&program(source));
    assert_eq!(known(&n_level("a", "Race", "")), known(&n_level("renamed", "", "")));
    assert_eq!(known(DUNGEON), known(&format!("<t,Title,Author>\n{DUNGEON}")));
    assert_ne!(known(&n_level("a", "", "")), known(&n_level("a", "", "!0^99,99")));
    let mine = |mods: &str| known(&n_level("a", "", &format!("!12^300,300||||{mods}")));
    assert_eq!(mine(""), mine("15,_alpha,50"));
    assert_ne!(mine(""), mine("15,r,50"));
    assert_ne!(known(CAVE), known(&CAVE.replace("999", "998")));
    assert_ne!(known(DUNGEON), known(&DUNGEON.replace("<l,0,0>", "<l,0,1>")));
}

/// Players' progress is stored under these names, so they must never change.
#[test]
fn frozen_levels_keep_their_identities() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runner/tests/frozen/format-1");
    let known = ["cave", "platform", "mods", "dungeon"].map(|name| {
        let bytes = std::fs::read(folder.join(name).with_extension("bin")).unwrap();
        let program = Pack::decode(&bytes).unwrap().level(0).unwrap();
        // Only this one sets looks, which are no part of an identity.
        assert_eq!(Identity::of(&program) != Identity::with_looks(&program), name == "mods");
        Identity::with_looks(&program).to_string()
    });
    assert_eq!(
        known,
        [
            "ecf57915de4b485147c9225627a0decb",
            "dbd375456dd79a368b7b6c0a4de516cd",
            "d0609ffcdde976af01a0d9a1dc2ed578",
            "8dfb08dc69efdc21622fa1fa23d6a050"
        ]
    );
}

#[test]
fn a_record_that_was_stored_by_a_level_s_looks_is_found_and_carried_over() {
    let level = n_level("a", "", "!12^300,300||||15,_alpha,50");
    assert_ne!(Identity::of(&program(&level)), Identity::with_looks(&program(&level)));
    let win = r#"{"score": 9999, "ticks": 999, "input": "5:0"}"#;
    let stored = format!(
        r#"{{"version": 1, "progress": {{"won": true, "clean": {{"score": {win}, "time": {win}}}, "assisted": null}}}}"#
    );
    let disk = Disk::default();
    disk.0
        .borrow_mut()
        .insert(format!("{}.json", Identity::with_looks(&program(&level))), stored.into());
    let mut desk = on(&disk, &[&level], Some(0));
    assert_eq!(desk.app.record(0).unwrap().clean.unwrap().time.ticks, 999);
    desk.app.handle(mapc_player::Event::Down(Right));
    desk.wait(N_TICK, 100);

    let restyled = on(&disk, &[&level.replace("_alpha,50", "_alpha,20")], None);
    let bests = restyled.app.record(0).unwrap().clean.unwrap();
    assert_eq!((bests.score.score, bests.time.ticks), (9999, desk.machine().ticks()));
}

#[test]
fn optimising_a_level_does_not_change_its_identity() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for path in [
        "examples/n/showcase.txt",
        "examples/n/first-steps.txt",
        "examples/caves/powder-room.emdl",
        "examples/dungeons/dragon-egg.txt",
        "runner/tests/frozen/format-1/mods.txt",
    ] {
        let source = [Source::new(path, std::fs::read(root.join(path)).unwrap())];
        let [plain, optimised] = [false, true].map(|optimise| {
            let mut options = mapc::Options::default();
            options.optimise = optimise;
            let pack = mapc::compile(&source, &options).pack;
            (0..pack.len()).map(|level| identity(&pack.level(level).unwrap())).collect::<Vec<_>>()
        });
        assert!(!plain.is_empty() && plain == optimised, "{path}");
    }
}
