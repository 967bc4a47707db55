//! Whatever commands are run, on whatever files, no level's best time or best score is lost.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mapc_replay::{RunFile, Win};
use mapc_testing::{compile, seeded};
use mapc_vm::Machine;
use proptest::prelude::*;
use proptest::sample::select;

use super::containers::movie;
use super::{Desk, n_level};
use crate::support::program;

const OUTPUTS: [&str; 3] = ["out", "out.jsonl", "out.ltm"];

/// The first two have gold or a gem that costs time.
static LEVELS: LazyLock<[(&str, String); 4]> = LazyLock::new(|| {
    [
        ("right", n_level(60) + "!0^36,566"),
        ("cave", "set minscore 0; put player (2,2); put emerald (3,2); put exit (2,4);".into()),
        ("left", format!("{}|5^700,566!11^600,564,660,564", "0".repeat(713))),
        ("dungeon", "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n".into()),
    ]
});

/// A demo that holds each of these keys for so many sevens of frames.
fn demo(parts: &[(u32, usize)]) -> String {
    let word = |&(keys, count): &(u32, usize)| vec![(keys * 0x111_1111).to_string(); count];
    let words: Vec<String> = parts.iter().flat_map(word).collect();
    format!("{}:{}", words.len() * 7 - 1, words.join("|"))
}

/// Each level's name with a run of it: fast, slow but rich, slow, or no win.
fn runs() -> Vec<(&'static str, String)> {
    let demos = [
        ("right", demo(&[(2, 12)])),
        ("right", demo(&[(1, 2), (2, 16)])),
        ("right", demo(&[(0, 3), (2, 12)])),
        ("right", demo(&[(2, 2)])),
        ("left", demo(&[(1, 12)])),
        ("left", demo(&[(0, 2), (1, 12)])),
    ];
    let others = [
        ("cave", "RR"),
        ("cave", "DRUR"),
        ("cave", "..RR"),
        ("cave", "L"),
        ("dungeon", "p lamp\nf"),
        ("dungeon", "r"),
    ];
    demos.into_iter().chain(others.map(|(level, run)| (level, run.into()))).collect()
}

fn a_movie(keys: &str) -> Vec<u8> {
    movie(&[("inputs", &format!("|K20|\n{}", format!("|K{keys}|\n").repeat(90)))])
}

/// What an output may hold before the first command.
fn old_file() -> impl Strategy<Value = Option<Vec<u8>>> {
    let text = (select(runs()), select(&["", "\nmy best so far\n"][..]))
        .prop_map(|((_, run), note)| (run + note).into_bytes());
    let line = select(runs()).prop_map(|(level, input)| {
        format!("{}\n", serde_json::json!({"level": level, "input": input}))
    });
    let lines = prop::collection::vec(line, 1..4).prop_map(|lines| lines.concat().into_bytes());
    prop::option::of(
        prop_oneof![3 => text, 1 => lines, 1 => select(&["ff51", "ff53"][..]).prop_map(a_movie)],
    )
}

/// A command's line with `OUT` for its output, and what it reads on standard input.
fn command() -> impl Strategy<Value = (String, String)> {
    let objective = || select(&["time", "score"][..]);
    let files = || {
        select(
            &[
                "right",
                "left",
                "cave",
                "dungeon",
                "both",
                "both --level 1",
                "pack.bin",
                "pack.bin --level 1",
            ][..],
        )
    };
    let plain = |line: String| (line, String::new());
    prop_oneof![
        3 => (files(), select(&["300", "6k"][..])).prop_map(move |(file, budget)| plain(format!("solve {file} --budget {budget} -o OUT"))),
        3 => (select(runs()), objective()).prop_map(|((level, run), objective)| {
            (format!("improve {level} --input - --budget 2k --objective {objective} -o OUT"), run)
        }),
        4 => (select(runs()), objective()).prop_map(|((level, run), objective)| {
            (format!("{level} --input - --headless --objective {objective} --record OUT"), run)
        }),
        1 => select(&["cave --screenshot OUT", "export cave -o OUT", "mapc cave -o OUT", "mapc decompile pack.bin --level 1 -o OUT"][..])
            .prop_map(move |line| plain(line.into())),
    ]
}

/// Every text in a file that could be a run, found without the code that is being tested.
fn texts_in(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let of_line = |line: &str| match serde_json::from_str::<serde_json::Value>(line) {
        Ok(line) => line["input"].as_str().unwrap_or_default().to_owned(),
        Err(_) => line.trim_end_matches('#').rsplit('#').next().unwrap().to_owned(),
    };
    text.lines().map(of_line).chain([text.to_string()]).collect()
}

/// For each level, the fewest ticks and the highest score of any win in the outputs and their backups.
fn bests(desk: &Desk) -> BTreeMap<&'static str, (u32, u32)> {
    let paths = std::fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().path());
    let outputs =
        paths.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("out"));
    let files: Vec<Vec<u8>> = outputs
        .map(|path| std::fs::read(path).unwrap())
        .filter(|bytes| bytes.len() < 100_000)
        .collect();
    let read = |bytes: &Vec<u8>| match RunFile::read(bytes) {
        Ok(movie @ RunFile::Movie(_)) => vec![movie],
        _ => texts_in(bytes).into_iter().map(RunFile::Text).collect(),
    };
    let machines = LEVELS.each_ref().map(|(name, source)| (*name, Machine::new(&compile(source))));
    let mut bests = BTreeMap::new();
    for run in files.iter().flat_map(read) {
        let win = |(name, fresh): &(&'static str, Machine)| {
            Some((*name, Win::of(&run.tape(fresh, None).ok()?.tape, fresh.program())?))
        };
        // A run that wanders may pass another level's exit on its way. It is that of the level that it wins last.
        if let Some((name, Win { ticks, score, .. })) =
            machines.iter().filter_map(win).max_by_key(|(_, win)| win.ticks)
        {
            let best = bests.entry(name).or_insert((ticks, score));
            *best = (best.0.min(ticks), best.1.max(score));
        }
    }
    bests
}

fn desk_with(old: &[Option<Vec<u8>>]) -> Desk {
    let desk = Desk::new();
    let source = |index: usize| match &LEVELS[index] {
        (name, level) if level.contains('|') => format!("${name}#a##{level}#\n"),
        (_, level) => level.clone(),
    };
    (0..LEVELS.len()).for_each(|index| desk.write(LEVELS[index].0, source(index)));
    desk.write("both", source(0) + &source(2));
    let sources: Vec<_> =
        (0..LEVELS.len()).map(|index| mapc::Source::new("level", source(index))).collect();
    desk.write("pack.bin", mapc::compile(&sources, &Default::default()).pack.encode().unwrap());
    desk.write("base.ltm", a_movie("ff53"));
    OUTPUTS
        .iter()
        .zip(old)
        .for_each(|(name, bytes)| bytes.iter().for_each(|bytes| desk.write(name, bytes)));
    desk
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..seeded(24) })]

    #[test]
    fn no_best_is_lost(
        old in prop::collection::vec(old_file(), OUTPUTS.len()),
        commands in prop::collection::vec((command(), select(&["out", "out", "out", "out.jsonl", "out.ltm --movie base.ltm"][..])), 10),
    ) {
        let desk = desk_with(&old);
        let mut before = bests(&desk);
        for ((line, input), output) in commands {
            let line = line.replace("OUT", output);
            let status = match line.strip_prefix("mapc ") {
                Some(rest) => std::process::Command::new(program("mapc")).args(rest.split(' ')).current_dir(desk.path("")).output().unwrap().status.code().unwrap(),
                None => desk.run(&line, input).status,
            };
            let after = bests(&desk);
            let is_kept = |(level, old): (&&str, &(u32, u32))| after.get(level).is_some_and(|new| new.0 <= old.0 && new.1 >= old.1);
            prop_assert!(status <= 2 && before.iter().all(is_kept), "{line}: {before:?} became {after:?}");
            before = after;
        }
    }
}
