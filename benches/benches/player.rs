//! `cargo bench --bench player`: the slowest seek in a long run, and the time of a frame on real
//! levels. Each figure is the best of a few tries, which leaves out what other processes take.

use std::hint::black_box;
use std::time::{Duration, Instant};

use mapc::{Options, Source};
use mapc_benches::{Result, Workload};
use mapc_player::{Action, App, Canvas, Event, Library, Listing, Tape};
use mapc_vm::{Input, Machine, Program, Rules};

const LONG_RUN: usize = 100_000;
const SEEKS: usize = 100;
const LEVELS: usize = 60;
const FRAMES: usize = 12;
const TRIES: usize = 5;
const FRAME: Duration = Duration::from_micros(16_667);

fn main() -> Result<()> {
    let workloads = [Workload::of(Rules::Cave)?, Workload::of(Rules::Platform)?];
    seeks("cave", idle(compile(&Source::new("cave", IDLE_CAVE))?));
    seeks("N, the busiest level that an idle ninja survives", busiest(&workloads[1])?);
    seeks("dungeon", wandering()?);
    if let Ok(status) = std::fs::read_to_string("/proc/self/status") {
        println!(
            "peak memory: {}",
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("").trim()
        );
    }
    workloads.iter().try_for_each(frames)
}

/// Monsters that never come to rest.
const IDLE_CAVE: &str = "set maxtime 20000; put player (1,1); put exit (1,3);
    rect empty (4,4)(24,24); rect tomato_up (4,4)(1,24); rect peperon_up (27,4)(1,24);";

/// One level, with a run to replay and another to race.
struct Race {
    program: Program,
    run: Tape,
    ghost: Tape,
}

impl Library for Race {
    fn title(&self) -> String {
        String::new()
    }

    fn len(&self) -> usize {
        1
    }

    fn listing(&self, _: usize) -> Listing {
        Listing::default()
    }

    fn program(&self, _: usize) -> std::result::Result<Program, String> {
        Ok(self.program.clone())
    }

    fn input(&self, _: usize, _: &Machine) -> std::result::Result<Option<Tape>, String> {
        Ok(Some(self.run.clone()))
    }

    fn ghosts(&self, _: usize, _: &Machine) -> Vec<(String, Tape)> {
        vec![("ghost".into(), self.ghost.clone())]
    }
}

impl Race {
    fn open(self) -> App {
        let mut options = mapc_player::Options::default();
        (options.level, options.no_clock) = (Some(0), true);
        let mut app = App::new(Box::new(self), options);
        app.handle(Event::Press(Action::Inspector));
        app
    }
}

fn compile(source: &Source) -> Result<Program> {
    Ok(mapc::compile(std::slice::from_ref(source), &Options::default()).level(0)?)
}

fn idle(program: Program) -> Race {
    let mut run = Tape::new(program.rules());
    (0..LONG_RUN).for_each(|_| run.push(Input::None));
    Race { program, ghost: run.clone(), run }
}

fn busiest(workload: &Workload) -> Result<Race> {
    let mut programs = workload.sources.iter().map(compile).collect::<Result<Vec<_>>>()?;
    programs.sort_by_key(|program| std::cmp::Reverse(Machine::new(program).fork_size()));
    let survives = |program: &Program| {
        let mut machine = Machine::new(program);
        machine.disable_clock();
        machine.play(&vec![Input::None; LONG_RUN]);
        machine.ticks() as usize == LONG_RUN
    };
    Ok(idle(programs.into_iter().find(survives).ok_or("every level kills an idle ninja")?))
}

fn wandering() -> Result<Race> {
    let program = compile(&Source::new("dungeon", "<l,0,0>\n<d,0,0,0,0,0,1,2,0>\n<end>\n"))?;
    let mut run = Tape::new(Rules::Dungeon);
    ["f", "r", "r"].iter().cycle().take(LONG_RUN).for_each(|line| run.push_command(line));
    Ok(Race { program, ghost: run.clone(), run })
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn seeks(name: &str, race: Race) {
    let mut app = race.open();
    // A second of frames, in which the run is worked out ahead.
    (0..60).for_each(|_| app.advance(FRAME));
    let seek = |index: usize| {
        let tick = LONG_RUN - index * 7919 % LONG_RUN;
        let once = |_| {
            app.seek(0);
            timed(|| app.seek(tick))
        };
        (0..TRIES).map(once).min()
    };
    let slowest = (0..SEEKS).filter_map(seek).max().unwrap_or_default();
    app.seek(LONG_RUN);
    let ticks = app.machine().map_or(0, Machine::ticks);
    println!("{name}: the slowest of {SEEKS} seeks in {ticks} ticks takes {slowest:.2?}");
}

/// A frame is its ticks, its picture, and turning that into the window's pixels.
fn frames(workload: &Workload) -> Result<()> {
    let (mut times, mut pixels) = (Vec::new(), Vec::new());
    for run in workload.runs.iter().step_by(workload.runs.len().div_ceil(LEVELS)) {
        let program = compile(&workload.sources[run.level])?;
        let run = Tape::parse(&run.input, &Machine::new(&program), None)?.tape;
        let (mut ghost, length) = (run.clone(), run.len());
        (0..8).for_each(|_| ghost.insert(0, Input::None));
        let mut app = Race { program, run, ghost }.open();
        let mut canvas = Canvas::new(app.size().0, app.size().1);
        for place in 0..FRAMES {
            let once = |_| {
                app.seek(length * place / FRAMES);
                app.handle(Event::Press(Action::Continue));
                timed(|| {
                    app.advance(FRAME);
                    app.draw(&mut canvas);
                    pixels.clear();
                    pixels.extend(canvas.pixels());
                    black_box(&pixels);
                })
            };
            times.extend((0..TRIES).map(once).min());
        }
    }
    times.sort();
    let at =
        |percent: usize| times.get((times.len() - 1) * percent / 100).copied().unwrap_or_default();
    let (name, count) = (&workload.name, times.len());
    println!(
        "{name}: {count} frames, median {:.2?}, 99% {:.2?}, slowest {:.2?}",
        at(50),
        at(99),
        at(100)
    );
    Ok(())
}
