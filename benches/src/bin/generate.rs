//! Measures the generator on one thread: its speed, and how near its levels are when measured again.
//!
//! ```sh
//! cargo run --release -p mapc-benches --bin generate -- n --count 300
//! ```

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Parser;
use cpu_time::ThreadTime;
use mapc::Source;
use mapc_benches::Result;
use mapc_generator::{Game, Series};
use mapc_solver::difficulty;
use mapc_vm::{Machine, Outcome};

#[derive(Parser)]
struct Args {
    /// n, cave or dungeon
    game: String,
    #[arg(long, default_value_t = 30)]
    count: u32,
    /// [default: 1 to 10 in turn]
    #[arg(long)]
    difficulty: Option<u8>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also write the sources to this file, one after another
    #[arg(long)]
    keep: Option<PathBuf>,
}

struct Sample {
    seconds: f64,
    /// The difficulty by another seed, less the one that was asked for.
    error: f64,
    /// Whether it has no warning, and its run wins.
    is_sound: bool,
    ticks: u32,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let game = Game::from_name(&args.game).ok_or("no such game")?;
    let series = Series::new(game, args.difficulty, args.seed)?;
    let (mut samples, mut sources) = (BTreeMap::<u8, Vec<Sample>>::new(), String::new());
    for index in 0..args.count {
        let started = ThreadTime::now();
        let level = series.generate(index, &())?;
        let seconds = started.elapsed().as_secs_f64();

        let source = Source::new(format!("new.{}", game.extension()), &*level.source);
        let build = mapc::compile(&[source], &Default::default());
        let (program, wanted) = (build.level(0)?, series.difficulty(index));
        let mut machine = Machine::new(&program);
        machine.play(&level.win.inputs);
        let is_sound = build.warnings == 0 && machine.outcome() == Outcome::Won;
        let again = difficulty(&program, args.seed, &()).value;
        let (first, name) = (level.difficulty, &level.name);
        println!(
            "{index:4} {seconds:5.2} s  asked {wanted:2}, got {first:4.1}, again {again:4.1}  {name}"
        );
        let (error, ticks) = (again - f64::from(wanted), level.win.ticks);
        samples.entry(wanted).or_default().push(Sample { seconds, error, is_sound, ticks });
        sources += &level.source;
    }
    println!("asked  levels  sound  within 1.5  mean error  CPU seconds  ticks of the win");
    for (wanted, samples) in &samples {
        summarise(&wanted.to_string(), &Vec::from_iter(samples));
    }
    summarise("all", &Vec::from_iter(samples.values().flatten()));
    Ok(args.keep.map_or(Ok(()), |path| std::fs::write(path, sources))?)
}

fn summarise(label: &str, samples: &[&Sample]) {
    let mean = |of: fn(&Sample) -> f64| {
        samples.iter().map(|sample| of(sample)).sum::<f64>() / samples.len() as f64
    };
    println!(
        "{label:>5} {:7} {:6} {:10.0}% {:+11.2} {:12.2} {:17.0}",
        samples.len(),
        samples.iter().filter(|sample| sample.is_sound).count(),
        100.0 * mean(|sample| f64::from(sample.error.abs() <= 1.5)),
        mean(|sample| sample.error),
        mean(|sample| sample.seconds),
        mean(|sample| sample.ticks.into()),
    );
}
