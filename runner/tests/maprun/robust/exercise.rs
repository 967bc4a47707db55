//! Puts any bytes through the whole product. The fuzzers and the seeded tests share these, so that a
//! find of one can be replayed by the other.

use mapc::{Options, Source};
use mapc_spec::{FORMAT_VERSION, Pack, Program};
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
        maprun::draw(&play(&program, body), 120, 90);
    }
}

/// An input file, for each of these levels.
pub(crate) fn input(bytes: &[u8], machines: &[Machine]) {
    let Ok(text) = mapc::text::decode(bytes) else { return };
    for machine in machines {
        let mut machine = machine.clone();
        match maprun::read_input(&text, &machine) {
            Ok(inputs) => inputs.into_iter().take(TICKS).for_each(|input| machine.tick(input)),
            Err(reason) => assert!(!reason.is_empty()),
        }
    }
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

fn is_harmless(printed: &str) -> bool {
    printed.chars().all(|c| c == '\n' || !c.is_control())
}
