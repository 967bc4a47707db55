//! The Rust names that the manual and the crates' opening examples show, used as they show them. That
//! this compiles is the test.

#![allow(dead_code)]

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use mapc_vm::cave::{Action, Cave, Direction};
use mapc_vm::dungeon::Dungeon;
use mapc_vm::platform::{Keys, Platform};
use mapc_vm::{Input, Machine, Outcome, Pack, Program, View};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn compiler(images: BTreeMap<String, Vec<u8>>) -> Result<(Vec<u8>, [String; 2])> {
    let (sources, options) = ([mapc::Source::new("tiny.emdl", "")], mapc::Options::default());
    let _: Vec<mapc::Diagnostic> =
        mapc::compile_with_images(&sources, &options, &images).diagnostics;
    let _: Option<mapc::assist::Document> = None;
    let build = mapc::compile(&sources, &options);
    let (_errors, program): (usize, Program) = (build.errors, build.level(0)?);
    Ok((build.pack.encode()?, [mapc::decompile(&program).text, mapc::disassemble(&program)]))
}

fn format(bytes: &[u8]) -> std::result::Result<mapc_spec::Program, mapc_spec::Error> {
    mapc_spec::Pack::decode(bytes)?.level(0)
}

fn machine(bytes: &[u8], mut inputs: Vec<Input>) -> Result<impl Send + Sync + Copy> {
    fn is_shared(_: &(impl Send + Sync + Clone)) {}
    let mut machine = Machine::new(&Pack::decode(bytes)?.level(0)?);
    is_shared(&machine);
    machine.tick(Action::Move(Direction::Right));
    machine.legal_inputs(&mut inputs);
    machine.play(&inputs);
    machine.clone().clone_from(&machine);
    machine.record_events(true);
    machine.begin_tick();
    let _ = (machine.events().len(), machine.program().scene().entities.len());
    let _ = machine.preview(Keys::LEFT).map(|ninja| ninja.velocity.x);
    let _: (u64, u128) = (machine.state_key(), machine.state_key_128());
    match machine.view() {
        View::Cave(cave) => _ = cave as &Cave,
        View::Platform(platform) => _ = platform as &Platform,
        View::Dungeon(dungeon) => _ = Dungeon::command(dungeon, "f").map(Input::from),
        _ => {}
    }
    let figures: (u32, u32) = (machine.ticks(), machine.score());
    Ok((machine.outcome() == Outcome::Won, figures, inputs[0]))
}

fn replay(bytes: &[u8], mut machine: Machine, out: &mut Vec<u8>) -> Result<String> {
    let tape: mapc_replay::Tape = mapc_replay::RunFile::read(bytes)?.tape(&machine, None)?.tape;
    tape.play(&mut machine);
    mapc_replay::write_json(out, &machine, Default::default())?;
    Ok(mapc_replay::describe(&machine))
}

fn solver(program: &Program) -> Result<(String, u32)> {
    use mapc_solver::{Host, Objective, Options, Verdict, improve, solve};
    let (mut options, host): (_, &dyn Host) = (Options::default(), &());
    (options.budget, options.objective) = (Some(100_000), Objective::Score);
    let Verdict::Solved(win) = solve(program, &options, host).verdict else { unreachable!() };
    Ok((win.text, improve(program, &win.inputs, &options, host)?.win.score))
}

fn player(pack: Pack) -> (Option<u32>, usize) {
    use mapc_player::{App, Canvas, Event, Key, Library, Options, Painter, animation, screenshot};
    let _ = (Painter::new, screenshot, animation);
    let mut options = Options::default();
    options.level = Some(0);
    let (mut app, mut canvas) =
        (App::new(Box::new(pack) as Box<dyn Library>, options), Canvas::new(4, 3));
    app.handle(Event::Down(Key::Right));
    app.advance(Duration::from_millis(16));
    app.draw(&mut canvas);
    (app.machine().map(Machine::ticks), canvas.rgba().len())
}
