//! What `improve` promises of its answer, and of its dealings with the host.

use std::cell::{Cell, RefCell};

use mapc_solver::{Error, Host, Improvement, Job, Objective, Options, Win, improve};
use mapc_testing::compile;
use mapc_vm::cave::Action;
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Outcome, Program};

/// An empty N level whose switch and exit lie along the floor to the right.
fn corridor(more_objects: &str) -> Program {
    compile(&format!("{}|5^60,566!11^500,564,200,564{more_objects}", "0".repeat(31 * 23)))
}

/// Holds each of these keys for so many ticks, exactly as given.
fn keys(holds: &[(Keys, usize)]) -> Vec<Input> {
    holds.iter().flat_map(|&(keys, ticks)| vec![keys.into(); ticks]).collect()
}

/// A run of the corridor that stops for a rest.
fn dawdle() -> Vec<Input> {
    keys(&[(Keys::NONE, 10), (Keys::RIGHT, 30), (Keys::NONE, 60), (Keys::RIGHT, 200)])
}

fn moves(text: &str) -> Vec<Input> {
    text.chars().map(|symbol| Action::from_symbol(symbol).into()).collect()
}

fn options(budget: u64, objective: Objective) -> Options {
    let mut options = Options::default();
    (options.budget, options.objective) = (Some(budget), objective);
    options
}

/// The answer, which must win as it says, and within its budget.
#[track_caller]
fn checked(program: &Program, run: &[Input], options: &Options, host: &dyn Host) -> Improvement {
    let answer = improve(program, run, options, host).unwrap();
    let (mut machine, win) = (Machine::new(program), &answer.win);
    machine.play(&win.inputs);
    assert_eq!(
        (machine.outcome(), machine.ticks(), machine.score()),
        (Outcome::Won, win.ticks, win.score)
    );
    assert!(Some(answer.searched) <= options.budget);
    answer
}

/// How many of a run's ticks no keyboard could give.
fn edited_ticks(run: &[Input]) -> usize {
    let keys = |input: &Input| if let Input::Platform(keys) = input { *keys } else { Keys::NONE };
    let before = [Keys::NONE].into_iter().chain(run.iter().map(keys));
    run.iter().map(keys).zip(before).filter(|&(now, before)| now != now.after(before)).count()
}

#[test]
fn a_dawdling_run_becomes_as_fast_as_holding_right() {
    let (program, time) = (corridor(""), options(300_000, Objective::Time));
    let straight =
        checked(&program, &keys(&[(Keys::RIGHT, 300)]), &options(0, Objective::Time), &());
    let win = checked(&program, &dawdle(), &time, &()).win;
    assert!(win.ticks <= straight.was_ticks, "{} > {}", win.ticks, straight.was_ticks);
    assert_eq!(edited_ticks(&win.inputs), 0);
}

#[test]
fn no_budget_makes_a_run_worse() {
    let cave = compile("put player (1,1); put exit (1,4); put emerald (3,1);");
    for (program, run) in [(corridor("!0^300,564"), dawdle()), (cave, moves("DR.RRU"))] {
        for budget in [0, 1, 10, 100, 500, 1000, 3000, 20_000] {
            let answer = checked(&program, &run, &options(budget, Objective::Time), &());
            assert!(answer.win.ticks <= answer.was_ticks);
            let answer = checked(&program, &run, &options(budget, Objective::Score), &());
            assert!(answer.win.score >= answer.was_score);
        }
    }
}

#[test]
fn a_high_score_fetches_gold_that_is_off_the_way() {
    let program = corridor("!0^300,510!0^310,510");
    let answer = checked(&program, &dawdle(), &options(400_000, Objective::Score), &());
    assert_eq!(answer.win.score, 3600 + 2 * 80 - (answer.win.ticks - 1));
}

#[test]
fn a_cave_is_improved_by_time_or_by_score() {
    let cave = compile("put player (1,1); put exit (1,4); put emerald (5,1); put sapphire (5,4);");
    let best =
        |objective| checked(&cave, &moves("DR.RRU"), &options(1_000_000, objective), &()).win;
    assert_eq!(best(Objective::Time).text, "RRR\n");
    assert_eq!(best(Objective::Score).score, 4);
}

#[test]
fn from_and_to_keep_the_rest_of_the_run() {
    let cave = compile("put player (1,1); put exit (1,6);");
    for (program, run, from, to) in
        [(corridor(""), dawdle(), 20, 150), (cave, moves("..DRDRUR..RRU"), 2, 8)]
    {
        let mut options = options(300_000, Objective::Time);
        (options.from, options.to) = (from, Some(to));
        let Improvement { win, was_ticks, .. } = checked(&program, &run, &options, &());
        assert!(win.ticks < was_ticks);
        assert!(win.inputs.starts_with(&run[..from as usize]));
        assert!(win.inputs.ends_with(&run[to as usize..was_ticks as usize]));
    }
}

#[test]
fn an_edited_demo_gets_no_more_edited_ticks() {
    let run = [keys(&[(Keys::NONE, 5), (Keys::TRIGGER, 1)]), dawdle()].concat();
    let answer = checked(&corridor(""), &run, &options(100_000, Objective::Time), &());
    assert!(answer.win.ticks < answer.was_ticks && edited_ticks(&answer.win.inputs) <= 1);
}

#[test]
fn what_cannot_be_improved_says_why() {
    let refusal =
        |program: &Program, run: &[Input]| improve(program, run, &Options::default(), &()).err();
    let lost = refusal(&corridor("!12^150,570"), &dawdle()).map(|error| error.to_string());
    assert!(lost.is_some_and(|text| text.contains("this run ends: dead (mine) after")));
    assert_eq!(refusal(&compile("<l,0,0><d,0,0,0,0><end>"), &[]), Some(Error::OtherGame));
}

/// Runs its jobs backwards, keeps the wins that it hears of, and may cancel after the first.
#[derive(Default)]
struct Contrary {
    cancels: bool,
    wins: RefCell<Vec<Win>>,
    searched: Cell<u64>,
}

impl Host for Contrary {
    fn progress(&self, searched: u64) {
        assert!(self.searched.replace(searched) < searched);
    }

    fn found(&self, win: &Win) {
        self.wins.borrow_mut().push(win.clone());
    }

    fn is_cancelled(&self) -> bool {
        self.cancels && !self.wins.borrow().is_empty()
    }

    fn run_all(&self, jobs: &mut [Job]) {
        jobs.iter_mut().rev().for_each(|job| job());
    }
}

#[test]
fn the_order_of_the_jobs_changes_nothing() {
    let cave = compile("put player (1,1); put exit (1,4); put emerald (5,1);");
    // The N level's beam is several jobs wide.
    let (short, run) =
        (corridor("!11^130,564,90,564"), keys(&[(Keys::NONE, 9), (Keys::RIGHT, 50)]));
    for (program, run) in [(short, run), (cave, moves("DR.RRU"))] {
        let (options, host) = (options(800_000, Objective::Score), Contrary::default());
        let answer = checked(&program, &run, &options, &host);
        assert_eq!(answer, checked(&program, &run, &options, &()));
        assert_eq!(host.wins.borrow().last(), Some(&answer.win));
        assert!(answer.searched - host.searched.get() < 2000);
    }
}

#[test]
fn a_cancelled_search_keeps_what_it_has_found() {
    let host = Contrary { cancels: true, ..Contrary::default() };
    let answer = checked(&corridor(""), &dawdle(), &options(2_000_000, Objective::Time), &host);
    assert_eq!(host.wins.borrow()[..], [answer.win]);
    assert!(answer.searched < 100_000);
}
