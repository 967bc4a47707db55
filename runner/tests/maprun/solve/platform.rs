//! The strategy for N.

use std::path::Path;

use mapc_vm::platform::Keys;
use mapc_vm::{Machine, Outcome};
use serde_json::Value;

use super::solve;
use crate::nreality::level;
use crate::platform::demo;
use crate::support::{build_file, corpus, root};

/// The answer for one level, whose win is checked if it has one.
#[track_caller]
fn answer(data: &str, budget: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    std::fs::write(&path, level(data)).unwrap();
    checked_answers(&path, &["--budget", budget]).remove(0)
}

/// Every win must be one that a keyboard can give, and end in the tick that is said.
#[track_caller]
fn checked_answers(path: &Path, args: &[&str]) -> Vec<Value> {
    let (build, answers) = (build_file(path), solve(path, args));
    for answer in answers.iter().filter(|answer| answer["verdict"] == "solved") {
        let index = answer["level"].as_u64().unwrap() as usize;
        let mut machine = Machine::new(&build.level(index).unwrap());
        let mut keys = demo(answer["input"].as_str().unwrap());
        keys.iter().for_each(|&keys| machine.tick(keys));
        assert_eq!((machine.outcome(), machine.ticks() as usize), (Outcome::Won, keys.len()));
        assert_eq!(answer["ticks"], keys.len());

        // The last tick is not in the demo.
        keys.pop();
        for (&now, &before) in keys.iter().zip([Keys::NONE].iter().chain(&keys)) {
            assert_eq!(now, now.after(before), "level {index}");
        }
    }
    answers
}

/// A wall from the ceiling down to the row above `gap`, or to the floor.
fn wall(column: usize, gap: Option<usize>) -> String {
    (1..gap.unwrap_or(24)).map(|row| format!("{column}.{row} ")).collect()
}

#[test]
fn examples_are_solved_with_and_without_mods() {
    for (file, level) in
        [("first-steps", "1"), ("first-steps", "2"), ("showcase", "2"), ("showcase", "4")]
    {
        let path = root().join(format!("examples/n/{file}.txt"));
        let answer = checked_answers(&path, &["--budget", "100k", "--level", level]).remove(0);
        assert_eq!(answer["verdict"], "solved", "{answer}");
    }
}

#[test]
fn a_straight_run_is_within_two_ticks_of_holding_right() {
    let data = "|5^60,566!11^700,564,400,564";
    let mut machine = Machine::new(&crate::support::compile(&level(data)));
    while machine.outcome() == Outcome::Running {
        machine.tick(Keys::RIGHT);
    }
    assert_eq!(machine.outcome(), Outcome::Won);
    assert!(answer(data, "200k")["ticks"].as_u64().unwrap() <= u64::from(machine.ticks()) + 2);
}

#[test]
fn the_key_is_fetched_and_the_trap_is_avoided() {
    let doors = "9^60,564,0,0,20,23,1,0,0!9^400,570,0,1,25,23,0,0,0";
    let data = format!(
        "{}{}|5^300,566!11^740,564,700,564!{doors}",
        wall(20, Some(23)),
        wall(25, Some(23))
    );
    assert_eq!(answer(&data, "100k")["verdict"], "solved");
}

#[test]
fn a_ninja_that_starts_on_the_exit_and_its_switch_wins_at_once() {
    assert_eq!(answer("|5^300,566!11^300,564,300,564", "1000")["ticks"], 2);
}

#[test]
fn what_is_impossible_is_proved() {
    for (data, reason) in [
        ("|5^60,566!0^90,564", "the level has no exit"),
        ("|11^700,564,400,564", "the level has no ninja"),
        ("|5^60,566!11^900,564,400,564", "every exit, or its switch, lies outside the grid"),
        ("|5^60,566!11^700,564,400,-50", "every exit, or its switch, lies outside the grid"),
        (
            "|5^60,566!12^60,566!11^700,564,400,564",
            "the search was exhaustive: whatever the keys, the run is lost by tick 1",
        ),
    ] {
        let answer = answer(data, "1000");
        assert_eq!((&answer["verdict"], &answer["reason"]), (&"impossible".into(), &reason.into()));
    }
}

#[test]
fn a_switch_outside_the_grid_is_no_proof_if_it_has_a_path() {
    assert_ne!(answer("|5^60,566!11^100,564,60,-50^^^60.564", "1000")["verdict"], "impossible");
}

#[test]
fn a_wall_is_no_proof_but_is_named() {
    let answer = answer(&format!("{}|5^60,566!11^700,564,100,564", wall(20, None)), "5000");
    assert_eq!((&answer["verdict"], &answer["searched"]), (&"unknown".into(), &5000.into()));
    assert_eq!(answer["reason"], "walls or doors seem to bar the way to the exit or its switch");
}

#[test]
fn an_unknown_says_how_far_it_got() {
    let answer = answer("|5^60,566!11^400,100,100,564", "5000");
    let reason = answer["reason"].as_str().unwrap();
    assert!(reason.starts_with("got as far as (") && reason.ends_with("the exit open"), "{reason}");
}

#[test]
fn no_real_level_is_called_impossible() {
    let Some(path) = corpus("n/levels.txt") else { return };
    // Only the proof by exhaustion needs ticks, and it is tried on a sample.
    let folder = tempfile::tempdir().unwrap();
    let (sample, text) = (folder.path().join("sample.txt"), std::fs::read(&path).unwrap());
    let records: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').step_by(50).collect();
    std::fs::write(&sample, records.concat()).unwrap();
    for (path, budget, count) in [(&path, "0", 800), (&sample, "2000", 16)] {
        let answers = solve(path, &["--budget", budget]);
        assert_eq!(answers.len(), count);
        assert!(answers.iter().all(|answer| answer["verdict"] != "impossible"));
    }
}
