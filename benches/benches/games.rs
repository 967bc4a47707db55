//! `cargo bench`: each stage of each game, and `maprun batch` as a whole process.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use mapc_benches::{Commands, Result, Workload, cost_of};
use mapc_replay::Tape;
use mapc_vm::{Input, Machine, Pack, Program, Rules};

fn main() -> Result<()> {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = brief.measurement_time(Duration::from_secs(2)).configure_from_args();
    for &rules in Rules::ALL {
        stages(&mut criterion, rules.name(), &Workload::of(rules)?)?;
    }
    stages(&mut criterion, "routes", &Workload::routes())?;
    batch(&mut criterion)?;
    criterion.final_summary();
    Ok(())
}

fn stages(criterion: &mut Criterion, name: &str, workload: &Workload) -> Result<()> {
    let bytes = workload.compile().pack.encode()?;
    let decode = || -> Result<Vec<Program>> {
        let pack = Pack::decode(black_box(&bytes))?;
        (0..pack.len()).map(|index| Ok(pack.level(index)?)).collect()
    };
    let programs = decode()?;
    let fresh: Vec<Machine> = programs.iter().map(Machine::new).collect();
    let runs = runs(workload, &fresh)?;

    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Bytes(
        workload.sources.iter().map(|source| source.bytes().len() as u64).sum(),
    ));
    group.bench_function("compile (source bytes)", |bencher| bencher.iter(|| workload.compile()));

    group.throughput(Throughput::Elements(programs.len() as u64));
    group.bench_function("decode and verify (levels)", |bencher| bencher.iter(decode));
    group.bench_function("start (machines)", |bencher| {
        bencher.iter(|| programs.iter().for_each(|program| drop(black_box(Machine::new(program)))));
    });

    let mut machine = fresh[0].clone();
    group
        .throughput(Throughput::Elements(runs.iter().map(|(_, inputs)| inputs.len() as u64).sum()));
    group.bench_function("tick (ticks)", |bencher| {
        bencher.iter(|| {
            runs.iter().map(|(start, inputs)| play(&mut machine, start, inputs)).sum::<u32>()
        });
    });

    // A search forks one machine many times over, from the middle of a run.
    const FORKS: usize = 100;
    let halfway = |(start, inputs): &(&Machine, Vec<Input>)| {
        play(&mut machine, start, &inputs[..inputs.len() / 2]);
        machine.clone()
    };
    let parents: Vec<Machine> = runs.iter().map(halfway).collect();
    group.throughput(Throughput::Elements((FORKS * parents.len()) as u64));
    group.bench_function("fork (forks)", |bencher| {
        let forks = || parents.iter().flat_map(|parent| std::iter::repeat_n(parent, FORKS));
        bencher.iter(|| forks().for_each(|parent| black_box(&mut machine).clone_from(parent)));
    });
    group.finish();
    Ok(())
}

/// Each run's fresh machine, and its inputs up to the tick that decides it.
fn runs<'a>(workload: &Workload, fresh: &'a [Machine]) -> Result<Vec<(&'a Machine, Vec<Input>)>> {
    let mut runs = Vec::new();
    for run in &workload.runs {
        let start = &fresh[run.level];
        let tape = Tape::parse(&run.input, start, None)?.tape;
        let mut inputs: Vec<Input> = (0..tape.len()).map(|tick| tape.input(tick, start)).collect();
        inputs.truncate(play(&mut start.clone(), start, &inputs) as usize);
        runs.push((start, inputs));
    }
    Ok(runs)
}

fn play(machine: &mut Machine, start: &Machine, inputs: &[Input]) -> u32 {
    machine.clone_from(start);
    for &input in inputs {
        machine.tick(input);
    }
    machine.ticks()
}

fn batch(criterion: &mut Criterion) -> Result<()> {
    const REPEAT: usize = 4;
    let (workload, folder) = (Workload::of(Rules::Platform)?, tempfile::tempdir()?);
    let (commands, files) = (Commands::build()?, workload.write_batch(folder.path(), REPEAT)?);
    let mut group = criterion.benchmark_group("batch");
    group
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements((REPEAT * workload.runs.len()) as u64));
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    for (name, jobs) in [("one core (runs)", 1), ("all cores (runs)", cores)] {
        cost_of(&mut commands.batch(&files, jobs))?;
        group.bench_function(name, |bencher| {
            bencher.iter(|| cost_of(&mut commands.batch(&files, jobs)))
        });
    }
    group.finish();
    Ok(())
}
