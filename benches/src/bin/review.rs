//! Measures `review` against the records of the N corpus, on one thread.
//!
//! ```sh
//! cargo run --release -p mapc-benches --bin review -- skips --levels 30
//! ```

use std::collections::BTreeMap;

use clap::{Parser, ValueEnum};
use cpu_time::ThreadTime;
use mapc_benches::Result;
use mapc_benches::records::{Level, compile, corpus, median, recorded};
use mapc_solver::{Goal, ItemKind, Point, Review, difficulty, items, review};

#[derive(Parser)]
struct Args {
    task: Task,
    /// How many levels to review
    #[arg(long, default_value_t = 30)]
    levels: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use the half of the corpus that is for tuning, and not the half that is for reporting
    #[arg(long)]
    tuning: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Task {
    /// The rank correlation of an episode's mean difficulty with its place in N, for all episodes
    Difficulty,
    /// Levels as they come
    Any,
    /// Only levels in which the human speedrun leaves a door's switch
    Skips,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if args.task == Task::Difficulty {
        return rank_episodes(args.seed);
    }
    let suits = |level: &Level| args.task == Task::Any || !skipped(level).is_empty();
    let levels = recorded(args.tuning, "hs")?.filter(|level| level.as_ref().map_or(true, suits));
    let (mut skips, mut gold, mut seconds) = ((0, 0), (0, 0, 0), Vec::new());
    for level in levels.take(args.levels) {
        let (level, started) = (level?, ThreadTime::now());
        let found = review(&level.program, Review::BUDGET, args.seed, &()).ok_or("cancelled")?;
        seconds.push(started.elapsed().as_secs_f64());

        let listed = found.keys.iter().filter_map(|key| Some((key.at, key.without.win()?)));
        let listed: Vec<_> = listed.collect();
        let known = skipped(&level);
        let hits = known.iter().filter(|at| listed.iter().any(|key| key.0 == **at)).count();
        skips = (skips.0 + hits, skips.1 + known.len());
        let people_do = level.people_take_all_gold();
        if people_do {
            let (is_won, is_reached) = (found.all_gold.win().is_some(), found.unreached.is_empty());
            gold = (gold.0 + usize::from(is_won), gold.1 + usize::from(is_reached), gold.2 + 1);
        }
        println!(
            "{:6} {:5.1} s {:3} M  skips {hits} of {} ({} listed)  all gold {} (people: {people_do}), {} unreached",
            level.name,
            started.elapsed().as_secs_f64(),
            found.searched / 1_000_000,
            known.len(),
            listed.len(),
            found.all_gold.name(),
            found.unreached.len(),
        );
    }
    println!("{} of the {} switches that people skip were listed", skips.0, skips.1);
    println!(
        "where people take all the gold: {} won so, and {} all reached, of {}",
        gold.0, gold.1, gold.2
    );
    let most = seconds.iter().copied().fold(0.0, f64::max);
    println!("CPU seconds for a level: median {:.1}, at most {most:.1}", median(seconds));
    Ok(())
}

/// The doors' switches that the human speedrun leaves.
fn skipped(level: &Level) -> Vec<Point> {
    let switches = items(&level.program).into_iter().filter(|it| it.kind == ItemKind::DoorSwitch);
    let is_left = |at: &Point| {
        let goal = Goal { avoid: vec![*at], ..Goal::default() };
        goal.replay(&level.program, &level.records["sr"].inputs).is_some()
    };
    switches.map(|item| item.at).filter(is_left).collect()
}

fn rank_episodes(seed: u64) -> Result<()> {
    let (mut episodes, started) = (BTreeMap::<u32, Vec<f64>>::new(), ThreadTime::now());
    for source in corpus("levels.txt")?.lines() {
        let program = compile(source)?;
        let episode = program.name().split('-').next().unwrap_or_default().parse()?;
        // N's own grid has the first hundred.
        if episode < 100 {
            episodes.entry(episode).or_default().push(difficulty(&program, seed, &()).value);
        }
    }
    let places = episodes.keys().map(|episode| f64::from(episode / 10 + episode % 10)).collect();
    let means = episodes.values().map(|values| mean(values)).collect();
    let values = episodes.values().flatten().copied().collect::<Vec<_>>();
    let each = started.elapsed().as_secs_f64() / values.len() as f64;
    println!("rank correlation of {} episodes: {:.3}", episodes.len(), correlation(places, means));
    println!("median {:.1}; {each:.2} CPU seconds for a level", median(values));
    Ok(())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Spearman's, in which ties share their ranks.
fn correlation(first: Vec<f64>, second: Vec<f64>) -> f64 {
    let [first, second] = [first, second].map(|values| {
        let rank =
            |value: &f64| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum();
        values.iter().map(rank).collect::<Vec<f64>>()
    });
    let product =
        |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    product(&first, &second) / (product(&first, &first) * product(&second, &second)).sqrt()
}
