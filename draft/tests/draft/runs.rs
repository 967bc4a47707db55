//! Each level keeps its runs.

use mapc_draft::{Draft, LevelAt, Shown};
use mapc_testing::{compile, corpus};

use crate::{CORRIDOR, FIRST, named, open, read, record, replace};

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
fn a_run_stays_with_its_level_whatever_is_done_to_the_text() {
    let [a, b, c] = [30, 60, 90].map(|x| record("Untitled", x));
    let (changed, all) = (record("new", 66), [&*a, &b, &c].concat());
    let in_b = |new: &str| vec![("5^60".to_owned(), new.to_owned())];
    let swap = |old: &str, new: &str| vec![(old.to_owned(), new.to_owned())];
    let cases = [
        ([in_b("5^66"), swap(&a, "")].concat(), Some(0)),
        ([swap("", &changed), in_b("5^72"), swap("Untitled", "ñ 🙂")].concat(), Some(2)),
        (swap(b.trim(), changed.trim()), Some(1)),
        ([in_b("5^"), swap("5^,", "5^66,")].concat(), Some(1)),
        ([swap(&b, ""), swap("", &b), in_b("5^66")].concat(), Some(0)),
        ([swap(&all, ""), swap("", &all), in_b("5^66")].concat(), Some(1)),
        ([swap(&b, ""), swap(&c, "")].concat(), None),
    ];
    for (number, (steps, owner)) in cases.into_iter().enumerate() {
        let (mut draft, _) = open([named("pack.txt", &*all)]);
        draft.open_runs(&[named("try.txt", "8:34|0")], Some(LevelAt { file: 0, level: 1 }));
        for (old, new) in steps {
            replace(&mut draft, &old, &new);
            let build = draft.compiled(0, None).unwrap().build;
            for (level, span) in draft.spans(0).unwrap().to_vec().into_iter().enumerate() {
                let Ok(program) = &build.level(level) else { continue };
                draft.show(Shown {
                    at: LevelAt { file: 0, level },
                    span,
                    is_alone: false,
                    program,
                });
            }
        }
        let cards = draft.cards().unwrap().1;
        for (level, card) in cards.iter().enumerate() {
            let has_run = !listed(&draft, LevelAt { file: 0, level }).is_empty();
            assert_eq!(
                [has_run, card.demo.is_some()],
                [owner == Some(level); 2],
                "{number}: {level}"
            );
        }
    }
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
