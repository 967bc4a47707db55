//! Measures the search against the records of the N corpus, on one thread.
//!
//! ```sh
//! cargo run --release -p mapc-benches --bin search -- high-score --levels 10 --budget 100
//! ```

use std::cell::Cell;

use clap::{Parser, ValueEnum};
use cpu_time::ThreadTime;
use mapc_benches::Result;
use mapc_benches::records::{Level, Record, compile, corpus, median, recorded};
use mapc_solver::{
    Goal, Host, Item, Objective, Options, Reach, Verdict, Win, improve, items, solve,
};
use mapc_vm::Machine;

#[derive(Parser)]
struct Args {
    task: Task,
    /// How many levels to search
    #[arg(long, default_value_t = 10)]
    levels: usize,
    /// How many levels of the sample to pass over first
    #[arg(long, default_value_t = 0)]
    skip: usize,
    /// For each level, in millions of tries
    #[arg(long, default_value_t = 20.0)]
    budget: f64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use the half of the corpus that is for tuning, and not the half that is for reporting
    #[arg(long)]
    tuning: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Task {
    /// Any win from nothing, on both halves of the corpus and with or without records
    Win,
    /// From nothing, against the human speedrun
    Solve,
    /// From the human speedrun, against that run
    Speedrun,
    /// From the human speedrun, against the tool-assisted one
    ToolAssisted,
    /// From the human high score, against that run
    Score,
    /// From nothing, against the human high score
    HighScore,
    /// All the gold, where the human high score takes it all
    AllGold,
    /// A point that the human high score passes
    Reach,
    /// Two pieces of gold that it takes
    Touch,
    /// Two things that the human speedrun passes nearest to, and leaves
    Avoid,
    /// A win from the first half of the human high score
    GoOn,
}

/// What one level's search came to.
struct Trial {
    win: std::result::Result<Win, String>,
    searched: u64,
}

/// A goal is met or not by the first win, so the rest of the budget need not be spent on it.
#[derive(Default)]
struct FirstWin {
    stops: bool,
    has_win: Cell<bool>,
}

impl Host for FirstWin {
    fn found(&self, _: &Win) {
        self.has_win.set(true);
    }

    fn is_cancelled(&self) -> bool {
        self.stops && self.has_win.get()
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    if args.task == Task::Win {
        return count_wins(&args);
    }
    let (mut ratios, mut costs, mut successes) = (Vec::new(), Vec::new(), 0);
    let levels = sample(&args)?;
    for (level, tick) in levels.iter().zip(seconds_per_tick(&levels)) {
        let record = &level.records[args.task.rival()];
        let started = ThreadTime::now();
        let Trial { win, searched } = args.task.run(level, &args);
        let seconds = started.elapsed().as_secs_f64();
        costs.push(seconds / searched as f64 / tick);
        let (ticks, score) = (record.end.ticks(), record.end.score());
        print!(
            "{:6} {seconds:5.1} s {:4} M  record {ticks:4} {score:5}  ",
            level.name,
            searched / 1_000_000
        );
        match win {
            Ok(win) => {
                let objective = args.task.objective();
                let gain =
                    objective.merit(win.ticks, win.score).0 - objective.merit(ticks, score).0;
                successes += usize::from(gain > 0);
                ratios.push(match objective {
                    Objective::Score => f64::from(win.score) / f64::from(score),
                    _ => f64::from(win.ticks) / f64::from(ticks),
                });
                println!(
                    "found {:4} {:5}  gain {gain:+4}  gold {}/{}",
                    win.ticks, win.score, win.gold, win.gold_total
                );
            }
            Err(reason) => println!("{reason}"),
        }
    }
    println!("{} of {} met the goal, and {successes} beat the record", ratios.len(), costs.len());
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    println!("over the record: median {:.4}, mean {mean:.4}", median(ratios));
    println!("CPU time of a try, in plain ticks: median {:.2}", median(costs));
    Ok(())
}

fn count_wins(args: &Args) -> Result<()> {
    let (sources, mut wins, mut count) = (corpus("levels.txt")?, 0, 0);
    for (index, source) in sources.lines().enumerate().skip(args.skip).take(args.levels) {
        let host = FirstWin { stops: true, ..FirstWin::default() };
        match solve(&compile(source)?, &args.options(), &host).verdict {
            Verdict::Solved(_) => wins += 1,
            Verdict::Impossible(reason) | Verdict::Unknown(reason) => println!("{index}: {reason}"),
        }
        count += 1;
    }
    println!("{wins} of {count} won");
    Ok(())
}

impl Args {
    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.budget, options.seed) = (Some((self.budget * 1e6) as u64), self.seed);
        options.objective = self.task.objective();
        options
    }
}

impl Task {
    /// The record that the answer is compared with.
    fn rival(self) -> &'static str {
        match self {
            Task::Solve | Task::Speedrun | Task::Avoid => "sr",
            Task::ToolAssisted => "tas-sr",
            _ => "hs",
        }
    }

    fn objective(self) -> Objective {
        if matches!(self, Task::Score | Task::HighScore) {
            Objective::Score
        } else {
            Objective::Time
        }
    }

    /// Sets a goal that a human record shows to be possible.
    fn ask(self, options: &mut Options, level: &Level) {
        let Record { inputs, path, .. } = &level.records[self.rival()];
        let (goal, items) = (&mut options.goal, items(&level.program));
        let is_left = |item: &&Item| {
            Goal { avoid: vec![item.at], ..Goal::default() }
                .replay(&level.program, inputs)
                .is_some()
        };
        match self {
            Task::AllGold => goal.all_gold = true,
            Task::Reach => goal.reach = Some(Reach { at: path[path.len() * 2 / 3], radius: None }),
            Task::Touch => {
                let taken: Vec<_> =
                    items.iter().filter(|it| it.kind.is_gold() && !is_left(it)).collect();
                goal.touch.extend(
                    [1, 2].iter().filter_map(|third| Some(taken.get(taken.len() * third / 3)?.at)),
                );
            }
            Task::Avoid => {
                let gap = |item: &&Item| {
                    path.iter().map(|[x, y]| (x - item.at[0]).hypot(y - item.at[1]) as u32).min()
                };
                let mut left: Vec<_> = items.iter().filter(is_left).collect();
                left.sort_by_key(gap);
                goal.avoid.extend(left.iter().take(2).map(|item| item.at));
            }
            Task::GoOn => options.opening = inputs[..inputs.len() / 2].to_vec(),
            _ => {}
        }
    }

    fn run(self, level: &Level, args: &Args) -> Trial {
        let mut options = args.options();
        self.ask(&mut options, level);
        let given = match self {
            Task::Speedrun | Task::ToolAssisted => "sr",
            Task::Score => "hs",
            _ => {
                let is_goal = !matches!(self, Task::Solve | Task::HighScore);
                let host = FirstWin { stops: is_goal, ..FirstWin::default() };
                let answer = solve(&level.program, &options, &host);
                let win = match answer.verdict {
                    Verdict::Solved(win) => Ok(win),
                    Verdict::Impossible(reason) | Verdict::Unknown(reason) => Err(reason),
                };
                return Trial { win, searched: answer.searched };
            }
        };
        match improve(&level.program, &level.records[given].inputs, &options, &()) {
            Ok(better) => Trial { win: Ok(better.win), searched: better.searched },
            Err(error) => Trial { win: Err(error.to_string()), searched: 0 },
        }
    }
}

/// The levels that suit the task.
fn sample(args: &Args) -> Result<Vec<Level>> {
    let suits = |level: &Level| args.task != Task::AllGold || level.people_take_all_gold();
    let levels = recorded(args.tuning, args.task.rival())?
        .filter(|level| level.as_ref().map_or(true, suits));
    levels.skip(args.skip).take(args.levels).collect()
}

/// For each level, the processor time of a tick in a plain replay of its records. The levels take turns,
/// since a processor learns the branches of a run that is replayed again and again.
fn seconds_per_tick(levels: &[Level]) -> Vec<f64> {
    const ROUNDS: u32 = 20;
    let fresh: Vec<Machine> = levels.iter().map(|level| Machine::new(&level.program)).collect();
    let mut seconds = vec![0.0; levels.len()];
    for _ in 0..ROUNDS {
        for ((level, fresh), seconds) in levels.iter().zip(&fresh).zip(&mut seconds) {
            let started = ThreadTime::now();
            level
                .records
                .values()
                .for_each(|it| std::hint::black_box(fresh.clone()).play(&it.inputs));
            let ticks: u32 = level.records.values().map(|it| it.end.ticks()).sum();
            *seconds += started.elapsed().as_secs_f64() / f64::from(ROUNDS * ticks);
        }
    }
    seconds
}
