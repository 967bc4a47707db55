//! The strategy for N.

use mapc_solver::{Answer, Verdict};
use mapc_testing::platform::{demo, level, run};
use mapc_testing::{build_file, compile, corpus, root};
use mapc_vm::platform::Keys;
use mapc_vm::{Machine, Outcome, Program};

use crate::{proof, solve, win};

/// The answer for some level data, whose win is checked if it has one.
#[track_caller]
fn answer(data: &str, budget: u64) -> Answer {
    checked_answer(&compile(&level(data)), budget)
}

/// A win must be one that a keyboard can give, and end in the tick that is said.
#[track_caller]
fn checked_answer(program: &Program, budget: u64) -> Answer {
    let answer = solve(program, budget);
    if let Verdict::Solved(win) = &answer.verdict {
        let mut keys = demo(win.text.trim_end());
        let machine = run(program, &keys);
        assert_eq!((machine.outcome(), machine.ticks() as usize), (Outcome::Won, keys.len()));
        assert_eq!(win.ticks as usize, keys.len());

        // The last tick is not in the demo.
        keys.pop();
        for (&now, &before) in keys.iter().zip([Keys::NONE].iter().chain(&keys)) {
            assert_eq!(now, now.after(before), "{}", program.name());
        }
    }
    answer
}

/// A wall from the ceiling down to the row above `gap`, or to the floor.
fn wall(column: usize, gap: Option<usize>) -> String {
    (1..gap.unwrap_or(24)).map(|row| format!("{column}.{row} ")).collect()
}

#[test]
fn examples_are_solved_with_and_without_mods() {
    for (file, level) in [("first-steps", 1), ("first-steps", 2), ("showcase", 2), ("showcase", 4)]
    {
        let build = build_file(&root().join(format!("examples/n/{file}.txt")));
        let answer = checked_answer(&build.level(level).unwrap(), 100_000);
        assert_eq!(answer.verdict.name(), "solved", "{answer:?}");
    }
}

#[test]
fn a_straight_run_is_within_two_ticks_of_holding_right() {
    let data = "|5^60,566!11^700,564,400,564";
    let mut machine = Machine::new(&compile(&level(data)));
    while machine.outcome() == Outcome::Running {
        machine.tick(Keys::RIGHT);
    }
    assert_eq!(machine.outcome(), Outcome::Won);
    assert!(win(answer(data, 200_000).verdict).ticks <= machine.ticks() + 2);
}

#[test]
fn the_key_is_fetched_and_the_trap_is_avoided() {
    let doors = "9^60,564,0,0,20,23,1,0,0!9^400,570,0,1,25,23,0,0,0";
    let data = format!(
        "{}{}|5^300,566!11^740,564,700,564!{doors}",
        wall(20, Some(23)),
        wall(25, Some(23))
    );
    assert_eq!(answer(&data, 100_000).verdict.name(), "solved");
}

#[test]
fn a_ninja_that_starts_on_the_exit_and_its_switch_wins_at_once() {
    assert_eq!(win(answer("|5^300,566!11^300,564,300,564", 1000).verdict).ticks, 2);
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
        assert_eq!(proof(answer(data, 1000).verdict), reason);
    }
}

#[test]
fn a_switch_outside_the_grid_is_no_proof_if_it_has_a_path() {
    assert_ne!(answer("|5^60,566!11^100,564,60,-50^^^60.564", 1000).verdict.name(), "impossible");
}

#[test]
fn a_wall_is_no_proof_but_is_named() {
    let answer = answer(&format!("{}|5^60,566!11^700,564,100,564", wall(20, None)), 5000);
    let reason = "walls or doors seem to bar the way to the exit or its switch";
    assert_eq!((answer.verdict, answer.searched), (Verdict::Unknown(reason.into()), 5000));
}

#[test]
fn an_unknown_says_how_far_it_got() {
    let answer = answer("|5^60,566!11^400,100,100,564", 5000);
    let Verdict::Unknown(reason) = answer.verdict else { panic!("{answer:?}") };
    assert!(reason.starts_with("got as far as (") && reason.ends_with("the exit open"), "{reason}");
}

#[test]
fn no_real_level_is_called_impossible() {
    let Some(path) = corpus("n/levels.txt") else { return };
    let build = build_file(&path);
    assert_eq!(build.levels.len(), 800);
    for index in 0..build.levels.len() {
        let program = build.level(index).unwrap();
        // Only the proof by exhaustion needs ticks, and it is tried on a sample.
        let budgets: &[u64] = if index % 50 == 0 { &[0, 2000] } else { &[0] };
        for &budget in budgets {
            assert_ne!(solve(&program, budget).verdict.name(), "impossible", "level {index}");
        }
    }
}
