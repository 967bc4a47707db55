//! Goals, in N and in caves. Each answer is played again from its text, without the solver's help.

use mapc_solver::{Answer, Error, Goal, ItemKind, Objective, Options, Reach, Verdict, Win};
use mapc_solver::{improve, improve_all, items};
use mapc_testing::cave::cave;
use mapc_testing::platform::{level, view};
use mapc_testing::{compile, inputs};
use mapc_vm::platform::{Keys, Phase, Vec2};
use mapc_vm::{Input, Machine, Outcome, Program};

use crate::{proof, win};

/// The ninja, and to its right a switch and the exit, on the floor of an empty level.
fn room(more: &str) -> Program {
    compile(&level(&format!("|5^300,566!11^600,564,450,564{more}")))
}

fn options(goal: Goal) -> Options {
    let mut options = Options::default();
    (options.budget, options.goal) = (Some(300_000), goal);
    options
}

fn solve(program: &Program, options: &Options) -> Answer {
    mapc_solver::solve(program, options, &())
}

fn all_gold() -> Goal {
    Goal { all_gold: true, ..Goal::default() }
}

fn reach(at: [f64; 2]) -> Goal {
    Goal { reach: Some(Reach { at, radius: None }), ..Goal::default() }
}

/// The end of a win's text, which must be as the win says.
#[track_caller]
fn end(program: &Program, win: &Win) -> Machine {
    let mut machine = Machine::new(program);
    machine.play(&inputs(&win.text, &machine));
    assert_eq!((machine.ticks(), machine.score()), (win.ticks, win.score));
    machine
}

fn hold(keys: Keys, ticks: usize) -> Vec<Input> {
    vec![keys.into(); ticks]
}

#[test]
fn all_gold_goes_back_and_through_a_locked_door() {
    let wall: String = (1..23).map(|row| format!("4.{row} ")).collect();
    let things = "!0^50,564!0^200,520!0^700,564!9^520,564,0,0,4,23,1,0,0";
    let program = compile(&level(&format!("{wall}|5^300,566!11^600,564,450,564{things}")));
    let win = win(solve(&program, &options(all_gold())).verdict);
    let end = end(&program, &win);
    assert_eq!((end.outcome(), view(&end).gold()), (Outcome::Won, 3));
    assert_eq!((win.gold, win.gold_total, win.splits.len()), (3, 3, 2));
}

#[test]
fn a_score_takes_only_the_gold_that_pays() {
    let (program, mut options) = (room("!0^250,564!0^240,564!0^400,40"), options(Goal::default()));
    options.objective = Objective::Score;
    assert_eq!(win(solve(&program, &options).verdict).gold, 2);
}

#[test]
fn one_thing_is_touched_and_another_avoided() {
    let program = room("!0^200,564!0^380,564");
    let goal = Goal { touch: vec![[200.0, 564.0]], avoid: vec![[380.0, 564.0]], ..Goal::default() };
    let end = end(&program, &win(solve(&program, &options(goal)).verdict));
    let phases = [2, 3].map(|entity| view(&end).phase(entity));
    assert_eq!((end.outcome(), phases), (Outcome::Won, [Some(Phase::Gone), Some(Phase::Idle)]));
}

#[test]
fn a_run_ends_on_its_first_tick_within_reach_and_needs_no_exit() {
    let program = compile(&level("|5^300,566"));
    for at in [[200.0, 520.0], [300.0, 550.0], [300.0, 566.0], [420.0, 560.0]] {
        let win = win(solve(&program, &options(reach(at))).verdict);
        assert_eq!(end(&program, &win).outcome(), Outcome::Running);
        let mut machine = Machine::new(&program);
        let is_within = |&input: &Input| {
            machine.tick(input);
            (view(&machine).ninja().unwrap().position - Vec2 { x: at[0], y: at[1] }).length()
                <= 12.0
        };
        assert_eq!(win.inputs.iter().position(is_within), Some(win.inputs.len() - 1));
    }
}

#[test]
fn a_search_goes_on_from_an_opening() {
    let moves = |text| inputs(text, &Machine::new(&cave("..P.X", "")));
    for (program, opening) in [(room(""), hold(Keys::LEFT, 40)), (cave("..P.X", ""), moves("LL"))] {
        let mut options = options(Goal::default());
        options.opening = opening;
        let win = win(solve(&program, &options).verdict);
        assert!(win.inputs.starts_with(&options.opening));
        assert_eq!(end(&program, &win).outcome(), Outcome::Won);
    }
}

#[test]
fn an_opening_may_decide_the_goal() {
    let mut options = options(Goal::default());
    options.opening = hold(Keys::RIGHT, 500);
    assert!(win(solve(&room(""), &options).verdict).ticks < 100);
    let lost = proof(solve(&room("!12^400,570"), &options).verdict);
    assert!(lost.starts_with("the kept inputs already fail: dead (mine)"), "{lost}");
}

#[test]
fn an_unmet_goal_says_how_far_it_got_and_where_the_rest_is() {
    let program = compile(&level("3.3|5^300,566!11^600,564,450,564!0^84,84!0^250,564!0^350,564"));
    let Answer { verdict, missed, .. } = solve(&program, &options(all_gold()));
    assert_eq!(verdict, Verdict::Unknown("2 of 3 gold; the rest is at 84,84".into()));
    assert_eq!(missed, [items(&program)[1]]);
}

#[test]
fn a_goal_that_makes_no_sense_says_why() {
    let (n, cave) = (room("!0^200,564"), cave("P.e.X", ""));
    let touch = |at| Goal { touch: vec![at], ..Goal::default() };
    for (program, goal, error) in [
        (
            &n,
            touch([440.0, 560.0]),
            "there is no gold or switch at 440,560; the nearest is the exit's switch at 450,564",
        ),
        (&cave, touch([3.0, 1.0]), "there is no gem or key at 3,1; the nearest is the gem at 1,3"),
        (
            &n,
            Goal { avoid: vec![[200.0, 564.0]], ..all_gold() },
            "the gold at 200,564 cannot be both touched and avoided",
        ),
        (&n, reach([900.0, 5.0]), "900,5 is outside the level, which goes from 0,0 to 792,600"),
        (
            &cave,
            reach([1.5, 2.0]),
            "1.5,2 is no cell of a cave, whose rows and columns go from 1 to 30",
        ),
        (&compile("<l,0,0><d,0,0,0,0><end>"), all_gold(), "only N levels and caves take a goal"),
    ] {
        assert_eq!(goal.check(program).unwrap_err().to_string(), error);
        assert_eq!(solve(program, &options(goal)).verdict, Verdict::Unknown(error.into()));
    }
}

#[test]
fn a_gem_is_known_by_where_it_starts_wherever_it_falls() {
    // The upper gem falls to the left of the player, and the other lies on the way out.
    let program = cave("e#### .#:## .P:eX ##:::", "");
    assert_eq!(
        items(&program).iter().map(|it| (it.kind, it.at)).collect::<Vec<_>>(),
        [(ItemKind::Gem, [1.0, 1.0]), (ItemKind::Gem, [3.0, 4.0])]
    );
    let goal = Goal { touch: vec![[1.0, 1.0]], avoid: vec![[3.0, 4.0]], ..Goal::default() };
    let one = win(solve(&program, &options(goal.clone())).verdict);
    assert_eq!((end(&program, &one).outcome(), one.score, one.gold), (Outcome::Won, 1, 1));
    assert!(one.text.contains(['L', 'l']), "{}", one.text);
    assert_eq!(goal.replay(&program, &inputs("RRR", &Machine::new(&program))), None);
    let both = win(solve(&program, &options(all_gold())).verdict);
    assert_eq!((both.score, both.gold, both.gold_total), (2, 2, 2));
}

#[test]
fn a_cave_is_searched_for_a_cell_and_for_gems_beyond_its_target() {
    // It is too open for the exhaustive search.
    let text = "rect grass (1,1)(30,30); put player (1,1); put exit (1,3); put emerald (20,5); put sapphire (9,25); put red_key (5,5);";
    let program = compile(text);
    assert_eq!(win(solve(&program, &options(reach([25.0, 25.0]))).verdict).ticks, 48);
    let win =
        win(solve(&program, &options(Goal { touch: vec![[5.0, 5.0]], ..all_gold() })).verdict);
    assert_eq!((end(&program, &win).outcome(), win.score, win.splits.len()), (Outcome::Won, 4, 1));
}

#[test]
fn what_a_goal_rules_out_is_proved() {
    let avoid = |at| options(Goal { avoid: vec![at], ..Goal::default() });
    assert_eq!(
        proof(solve(&room(""), &avoid([450.0, 564.0])).verdict),
        "no exit opens without a switch that is to be avoided"
    );
    assert!(proof(solve(&cave("PeX", ""), &avoid([1.0, 2.0])).verdict).contains("exhaustive"));
    assert_eq!(
        proof(solve(&cave("PX#e", ""), &options(all_gold())).verdict),
        "the gem at 1,4 is walled off"
    );
}

#[test]
fn improve_keeps_a_goal_that_is_met_and_meets_one_that_is_not() {
    let program = room("!0^250,564");
    let with_gold = [hold(Keys::LEFT, 40), hold(Keys::RIGHT, 300)].concat();
    for (run, was_met) in [(with_gold, true), (hold(Keys::RIGHT, 300), false)] {
        let better = improve(&program, &run, &options(all_gold()), &()).unwrap();
        assert_eq!((better.was_met, view(&end(&program, &better.win)).gold()), (was_met, 1));
        assert_eq!(better.win.ticks < better.was_ticks, was_met);
    }
    let unmet = improve(&room("!0^-50,-50"), &hold(Keys::RIGHT, 300), &options(all_gold()), &());
    assert!(matches!(unmet, Err(Error::Unmet { reason, .. }) if reason.starts_with("0 of 1 gold")));
}

#[test]
fn the_fast_halves_of_two_runs_are_spliced() {
    let program = cave("P.......X", "");
    let runs = ["RRRR...RRRR", "...RRRRRRRR"].map(|text| inputs(text, &Machine::new(&program)));
    let mut options = options(Goal::default());
    // That is too little for any other way to improve them.
    options.budget = Some(60);
    let ticks = |runs: &[&[Input]]| improve_all(&program, runs, &options, &()).unwrap().win.ticks;
    assert_eq!((ticks(&[&runs[0]]), ticks(&[&runs[0], &runs[1]])), (11, 8));
}

#[test]
fn what_is_missing_is_never_more_than_a_given_run_or_a_beam_that_was_cut_short_lacks() {
    let program = room("!0^330,564!0^360,564!0^-50,-50");
    let mut options = options(all_gold());
    options.budget = Some(10);
    let unmet = improve(&program, &hold(Keys::RIGHT, 300), &options, &());
    assert!(matches!(unmet, Err(Error::Unmet { reason, .. }) if reason.starts_with("2 of 3 gold")));

    let program = room("!0^280,564!0^40,564!0^750,564");
    let budgets = std::iter::successors(Some(5_000), |budget| Some(budget + budget / 20));
    let missed = budgets.take_while(|&budget| budget < 300_000).map(|budget| {
        options.budget = Some(budget);
        solve(&program, &options).missed.len()
    });
    assert!(missed.take_while(|&missed| missed > 0).any(|missed| missed < 3));
}

#[test]
fn improve_tells_a_proof_from_a_search_that_has_failed() {
    let options = options(Goal { avoid: vec![[450.0, 564.0]], ..Goal::default() });
    let unmet = improve(&room(""), &hold(Keys::RIGHT, 300), &options, &());
    assert!(matches!(unmet, Err(Error::Unmet { is_impossible: true, .. })));
}

#[test]
fn many_switches_and_far_off_gold_are_no_obstacle() {
    let doors: String = (0..70).map(|at| format!("!9^{},60,0,0,1,1,1,0,0", 40 + 10 * at)).collect();
    let program = compile(&level(&format!("|5^300,566{doors}!11^600,564,450,564!0^400,564")));
    let mut options = options(all_gold());
    options.budget = Some(2_000_000);
    assert_eq!(win(solve(&program, &options).verdict).gold, 1);
    options.budget = Some(50_000);
    assert_eq!(solve(&room("!0^1e300,1e300"), &options).missed.len(), 1);
}
