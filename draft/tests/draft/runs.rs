//! Each level keeps its runs.

use mapc_draft::{Draft, LevelAt, Shown};
use mapc_testing::{compile, corpus};

use crate::{CORRIDOR, FIRST, named, open, read, record, set};

/// Each run's name, and its input.
fn listed(draft: &Draft, at: LevelAt) -> Vec<String> {
    let runs = draft.runs(at, None).unwrap();
    runs.iter().map(|run| format!("{} {}", run.name, run.input.trim())).collect()
}

#[test]
fn a_worse_run_never_takes_the_place_of_a_better() {
    let (mut draft, _) = open([named("c.emdl", CORRIDOR), named("slow.input", "...RR")]);
    for input in ["..RR", "RR", ".RR"] {
        draft.keep_found(FIRST, &compile(CORRIDOR), "Found", input);
    }
    draft.open_runs(&[named("slower.input", "....RR"), named("lost.input", "L")], Some(FIRST));
    let wanted = ["Found RR", "slow.input ...RR", "slower.input ....RR", "lost.input L"];
    assert_eq!(listed(&draft, FIRST), wanted);
    let runs = draft.runs(FIRST, None).unwrap();
    assert!(runs[0].is_best_time && runs[0].is_best_score && !runs[3].is_win);
}

#[test]
fn the_run_is_the_one_in_the_player_unless_that_is_a_stray_try() {
    let chosen = |draft: &Draft, in_player| {
        let runs = draft.runs(FIRST, Some(in_player)).unwrap();
        runs.into_iter().find(|run| run.is_chosen).unwrap().input.trim().to_owned()
    };
    let (mut draft, _) = open([named("c.emdl", CORRIDOR), named("lost.input", "L")]);
    assert_eq!(chosen(&draft, "D"), "D");
    draft.keep_found(FIRST, &compile(CORRIDOR), "Found", "RR");
    assert_eq!(["D", ".RR", "L"].map(|run| chosen(&draft, run)), ["RR", ".RR", "L"]);
}

#[test]
fn a_run_stays_with_its_level_through_a_new_name_a_change_and_a_move() {
    let (mut draft, _) = open([named("two.txt", record("one", 30) + &record("two", 60))]);
    let second = LevelAt { file: 0, level: 1 };
    draft.open_runs(&[named("try.txt", "8:34|0")], Some(second));
    let show = |draft: &mut Draft| {
        let program = &draft.compiled(0, None).unwrap().build.level(1).unwrap();
        draft.show(Shown { at: second, is_alone: false, program });
    };
    show(&mut draft);
    assert!(set(&mut draft, 1, "Name", "renamed"));
    show(&mut draft);
    draft.set_text(0, &(record("new", 90) + &draft.text(0).unwrap().replace("5^60", "5^66")));

    let counts = [0, 1, 2].map(|level| listed(&draft, LevelAt { file: 0, level }).len());
    assert_eq!(counts, [0, 0, 1]);
    let run = &draft.runs(LevelAt { file: 0, level: 2 }, None).unwrap()[0];
    assert_eq!(run.warning.as_deref(), Some("made before the level was changed"));
    let listings = draft.cards().unwrap().1;
    assert_eq!(Vec::from_iter(listings.iter().map(|it| it.demo.is_some())), [false, false, true]);
}

#[test]
fn movies_and_a_save_are_all_listed_and_a_damaged_one_is_told() {
    let (Some(levels), Some(runs)) = (corpus("n/levels.txt"), corpus("n/containers")) else {
        return;
    };
    let names = ["00-0.ltm", "00-0_rta.ltm", "three-episodes.sol"];
    let files = names.map(|name| read(&runs.join(name)));
    let cut = [named("01-0.ltm", &files[0].1[..200]), named("cut.sol", &files[2].1[..5])];
    let (mut draft, faults) = open([read(&levels)].into_iter().chain(files).chain(cut));
    assert!(!draft.is_class());
    let is_told = |fault: &String| fault.contains("this run is damaged");
    assert!(faults.len() == 2 && faults.iter().all(is_told), "{faults:?}");
    let listed = draft.runs(FIRST, None).unwrap().into_iter().map(|run| run.name);
    assert_eq!(Vec::from_iter(listed.filter(|name| name.contains('.'))), names);

    let stranger = [read(&runs.join("12-3.ltm"))];
    assert_ne!(draft.open_runs(&stranger, Some(FIRST)).runs[0].0, FIRST);
    let (mut alone, _) = open([draft.source(0, Some(0)).unwrap()]);
    let opened = alone.open_runs(&stranger, Some(FIRST));
    assert_eq!(opened.faults, ["12-3.ltm: this run is for level 12-3"]);
    assert!(alone.runs(FIRST, None).unwrap().iter().any(|run| run.warning.is_some()));
}

#[test]
fn a_run_that_tells_no_level_waits_for_one() {
    let (mut draft, _) = open([named("two.txt", record("one", 30) + &record("two", 60))]);
    let opened = draft.open_runs(&[named("try.txt", "8:34|0")], None);
    assert_eq!((opened.runs, opened.strays), (vec![], vec!["try.txt".to_owned()]));
}
