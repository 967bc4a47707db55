//! Whole processes of ours beside the original cave game, taking turns so that both meet the same machine.

use std::path::PathBuf;
use std::process::Command;

use mapc_benches::records::median;
use mapc_benches::{Commands, Cost, Result, Workload, cost_of, shared};
use serde_json::Value;

/// Each figure is the median of this many turns.
const TURNS: usize = 7;

/// How often a long batch has each run, so that starting the levels counts for little.
const REPEAT: usize = 20;

struct Batch {
    name: String,
    command: Command,
    ticks: f64,
    /// How many processes a turn takes, so that a short batch is timed for as long as a long one.
    processes: usize,
    costs: Vec<Cost>,
    _files: tempfile::TempDir,
}

impl Batch {
    fn new(commands: &Commands, workload: &Workload, repeat: usize, jobs: usize) -> Result<Batch> {
        let folder = tempfile::tempdir()?;
        let files = workload.write_batch(folder.path(), repeat)?;
        let results = String::from_utf8(commands.batch(&files, jobs).output()?.stdout)?;
        let ticks = |line| serde_json::from_str::<Value>(line).ok()?["ticks"].as_f64();
        let ticks =
            results.lines().map(ticks).sum::<Option<f64>>().ok_or("a run could not be played")?;
        let name = format!("{}: {} runs × {repeat}", workload.name, workload.runs.len());
        Ok(Batch {
            name,
            command: commands.batch(&files, jobs),
            ticks,
            processes: REPEAT / repeat,
            costs: Vec::new(),
            _files: folder,
        })
    }

    /// The median over the turns of a process's mean cost.
    fn median(&self, of: fn(&Cost) -> f64) -> f64 {
        let mean = |turn: &[Cost]| turn.iter().map(of).sum::<f64>() / turn.len() as f64;
        median(self.costs.chunks(self.processes).map(mean).collect())
    }
}

pub(crate) fn report(workloads: &[Workload]) -> Result<()> {
    let (commands, mut original) = (Commands::build()?, original()?);
    let mut batches = Vec::new();
    for (workload, repeat) in
        workloads.iter().flat_map(|workload| [(workload, 1), (workload, REPEAT)])
    {
        batches.push(Batch::new(&commands, workload, repeat, 1)?);
    }
    let platform = &workloads[1];
    let mut cores =
        [Batch::new(&commands, platform, REPEAT, 1)?, Batch::new(&commands, platform, REPEAT, 2)?];
    let mut baselines = Vec::new();
    for _ in 0..TURNS {
        baselines.extend(original.as_mut().map(ticks_per_second).transpose()?);
        for batch in batches.iter_mut().chain(&mut cores) {
            for _ in 0..batch.processes {
                batch.costs.push(cost_of(&mut batch.command)?);
            }
        }
    }

    println!(
        "| `maprun batch --jobs 1` | Ticks | Ticks per CPU second | × the original |\n|---|--:|--:|--:|"
    );
    let baseline = original.map(|_| median(baselines));
    baseline.inspect(|rate| {
        println!("| Epiphany 0.7.0 on the real caves, loading excluded | | {rate:.0} | 1 |")
    });
    for batch in &batches {
        let rate = batch.ticks / batch.median(|cost| cost.cpu.as_secs_f64());
        let times = baseline
            .map_or("no original here".into(), |baseline| format!("{:.0}", rate / baseline));
        println!("| {} | {} | {rate:.0} | {times} |", batch.name, batch.ticks);
    }
    let [one, two] = cores.each_ref().map(|batch| batch.median(|cost| cost.wall.as_secs_f64()));
    println!(
        "\nTwo jobs replay {} {:.2} times as fast as one, by the clock.",
        cores[0].name,
        one / two
    );
    compile_time(&commands, platform)
}

fn compile_time(commands: &Commands, workload: &Workload) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("levels.txt");
    std::fs::write(
        &path,
        workload.sources.iter().map(mapc::Source::text).collect::<Vec<_>>().join("\n"),
    )?;
    let costs = (0..TURNS)
        .map(|_| cost_of(Command::new(&commands.mapc).arg(&path)))
        .collect::<Result<Vec<_>>>()?;
    let seconds = median(costs.iter().map(|cost| cost.cpu.as_secs_f64()).collect());
    println!(
        "`mapc` compiles the {} {} in {seconds:.2} CPU seconds.",
        workload.sources.len(),
        workload.name
    );
    Ok(())
}

/// The command that times the original game. It is built once, outside the checkout, unless
/// `CAVE_ORACLE` names a build.
fn original() -> Result<Option<Command>> {
    let (Some(script), Some(corpus)) = (shared("peers/epiphany/build.sh"), shared("corpus/cave"))
    else {
        return Ok(None);
    };
    let folder = std::env::temp_dir().join("mapc-epiphany");
    let program = std::env::var_os("CAVE_ORACLE").map_or(folder.join("cave-oracle"), PathBuf::from);
    if !program.exists() {
        eprintln!("building the original game in {}", folder.display());
        cost_of(Command::new("sh").arg(script).arg(folder))?;
    }
    let mut command = Command::new(program);
    command.arg("time").arg(corpus);
    Ok(Some(command))
}

fn ticks_per_second(original: &mut Command) -> Result<f64> {
    let line = String::from_utf8(original.output()?.stdout)?;
    Ok(line.split_whitespace().nth_back(1).ok_or("the original printed no figure")?.parse()?)
}
