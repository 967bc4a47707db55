//! Puts any bytes through the whole product. The fuzzers and the seeded tests share these, so that a
//! find of one can be replayed by the other.

use mapc::{Options, Source};
use mapc_player::{Canvas, Painter};
use mapc_replay::{RunFile, Tape};
use mapc_spec::{FORMAT_VERSION, Pack, Program, Rules};
use mapc_vm::dungeon::Typed;
use mapc_vm::{Machine, View};

/// Enough for every enemy to have looked, aimed and fired.
const TICKS: usize = 120;

/// A source file. What compiles must play, and must survive a trip through the decompiler.
pub(crate) fn source(bytes: &[u8]) {
    let sources = [Source::new("no-such-folder/level", bytes)];
    let build = mapc::compile(&sources, &Options::default());
    assert!(is_harmless(&build.report(&sources, false)));
    for diagnostic in build.diagnostics.iter().take(20) {
        assert_ne!(diagnostic.code, "internal", "{diagnostic:?}");
        assert!(is_harmless(&diagnostic.to_json(&sources[0])));
    }
    for fix in build.diagnostics.iter().take(20).filter_map(|found| found.fix.as_ref()) {
        assert!(mapc::TextEdit::apply(&fix.edits, sources[0].text()).is_some(), "{fix:?}");
    }
    assert!(!build.pack.is_empty() || build.errors > 0, "no level, and no reason");
    for slot in 0..build.pack.len().min(3) {
        let program = build.pack.level(slot).unwrap();
        play(&program, bytes);
        let decompiled = mapc::decompile(&program);
        let again = mapc::compile(
            &[Source::new("no-such-folder/again", &*decompiled.text)],
            &Options::default(),
        );
        assert_eq!(
            (again.errors, again.levels.len()),
            (0, 1),
            "{}\n{:?}",
            decompiled.text,
            again.diagnostics
        );
        if decompiled.warnings.is_empty() {
            assert_eq!(again.level(0).unwrap().code(), program.code(), "{}", decompiled.text);
        }
    }
}

/// What stands between the magic number and the checksum of a pack. Any first byte stands for a
/// version that is known, so that no input is wasted.
pub(crate) fn pack(body: &[u8]) {
    let Some((version, rest)) = body.split_first() else { return };
    let version = 1 + version.wrapping_sub(1) % FORMAT_VERSION;
    let mut bytes = [b"\x89MC", &[version][..], rest].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let Ok(pack) = Pack::decode(&bytes) else { return };
    let _ = (pack.title(0), pack.category(0));
    for program in (0..pack.len().min(3)).filter_map(|index| pack.level(index).ok()) {
        assert!(is_harmless(&mapc::disassemble(&program)));
        let names = mapc::decompile(&program).images.into_keys();
        names.for_each(|name| {
            assert_eq!(std::path::Path::new(&name).file_name(), Some(name.as_ref()))
        });
        draw(&play(&program, body), 120, 90);
    }
}

/// An input file, for each of these levels.
pub(crate) fn input(bytes: &[u8], machines: &[Machine]) {
    run_file(bytes, machines);
    // Damage to a movie would stop at gzip's checksum, and never reach the archive inside.
    run_file(&gzip(bytes), machines);
    let Ok(text) = mapc_media::decode(bytes) else { return };
    for machine in machines {
        let mut machine = machine.clone();
        if let View::Dungeon(dungeon) = machine.view() {
            text.lines()
                .take(TICKS)
                .for_each(|line| _ = dungeon.understand(dungeon.phrasebook(), line));
        }
        match Tape::parse(&text, &machine, None) {
            Ok(reading) => play_tape(&reading.tape, &mut machine),
            Err(fault) => assert!(!fault.message.is_empty()),
        }
    }
}

/// Text, a libTAS movie or N's save file. Gives how many runs it holds for these levels.
pub(crate) fn run_file(bytes: &[u8], machines: &[Machine]) -> usize {
    let Ok(file) = RunFile::read(bytes) else { return 0 };
    let mut runs = 0;
    for machine in machines {
        let readings = match &file {
            RunFile::Save(career) if machine.program().rules() == Rules::Platform => {
                career.demos().take(3).map(|(_, demo)| Tape::parse(demo, machine, None)).collect()
            }
            _ => vec![file.tape(machine, None)],
        };
        for tape in readings.into_iter().flatten().map(|reading| reading.tape) {
            let mut machine = machine.clone();
            play_tape(&tape, &mut machine);
            if let RunFile::Movie(movie) = &file {
                let written = mapc_replay::Splice::new(
                    movie.frames(movie.starts()[0], None),
                    &tape,
                    &machine,
                )
                .and_then(|splice| movie.with_run(&splice, None));
                assert!(written.is_err() || RunFile::read(&written.unwrap()).is_ok());
            }
            runs += 1;
        }
    }
    runs
}

/// A gzip file of the first 64 kB of `bytes`, as one stored block.
pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let bytes = &bytes[..bytes.len().min(u16::MAX.into())];
    let length = bytes.len() as u16;
    let head =
        [&b"\x1f\x8b\x08\0\0\0\0\0\0\xff\x01"[..], &length.to_le_bytes(), &(!length).to_le_bytes()];
    let tail = [crc32fast::hash(bytes), length.into()].map(u32::to_le_bytes);
    [&head.concat(), bytes, tail.as_flattened()].concat()
}

/// A level of each game.
pub(crate) fn machines() -> Vec<Machine> {
    let sources =
        mapc_examples::ALL.iter().map(|example| Source::new(example.path, example.source));
    let programs =
        sources.map(|source| mapc::compile(&[source], &Options::default()).level(0).unwrap());
    let mut machines: Vec<Machine> = programs.map(|program| Machine::new(&program)).collect();
    machines.dedup_by_key(|machine| machine.program().rules());
    machines
}

/// Plays with inputs that `choices` picks.
fn play(program: &Program, choices: &[u8]) -> Machine {
    let (mut machine, mut inputs) = (Machine::new(program), Vec::new());
    let held = choices.iter().rev().flat_map(|&choice| [usize::from(choice); 4]);
    // A crowded level is slow, and shows nothing more for being played long.
    for choice in held.cycle().take(TICKS.min(300_000 / (program.scene().entities.len() + 1))) {
        machine.legal_inputs(&mut inputs);
        machine.tick(inputs[choice % inputs.len()]);
        if let View::Dungeon(dungeon) = machine.view() {
            dungeon.narrate(dungeon.phrasebook(), &Typed::Blank);
        }
    }
    machine.state_key();
    machine
}

fn play_tape(tape: &Tape, machine: &mut Machine) {
    for tick in 0..tape.len().min(TICKS) {
        machine.tick(tape.input(tick, machine));
    }
}

/// Draws a machine as the window would.
pub(crate) fn draw(machine: &Machine, width: u32, height: u32) {
    let mut canvas = Canvas::new(width, height);
    Painter::new(machine.program()).draw(&mut canvas, machine);
    assert_eq!(canvas.pixels().count() as u32, width * height);
}

fn is_harmless(printed: &str) -> bool {
    printed.chars().all(|c| c == '\n' || !c.is_control())
}
