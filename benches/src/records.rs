//! The real N levels with their records, which the searches are measured against.

use std::collections::BTreeMap;
use std::fs;

use mapc_replay::Tape;
use mapc_solver::{Goal, Point};
use mapc_vm::{Input, Machine, Program, View};

use crate::{Result, shared};

/// A level with its records.
pub struct Level {
    /// Such as `04-1`.
    pub name: String,
    /// The compiled level.
    pub program: Program,
    /// By the end of their ids: `sr`, `hs` or `tas-sr`.
    pub records: BTreeMap<String, Record>,
}

impl Level {
    /// Whether the human high score takes all the gold. The level must have one.
    pub fn people_take_all_gold(&self) -> bool {
        let all_gold = Goal { all_gold: true, ..Goal::default() };
        all_gold.replay(&self.program, &self.records["hs"].inputs).is_some()
    }
}

/// A run that people have recorded.
pub struct Record {
    /// One for each tick.
    pub inputs: Vec<Input>,
    /// Where the ninja is after each tick.
    pub path: Vec<Point>,
    /// The machine that has played it.
    pub end: Machine,
}

/// A file of the N corpus.
pub fn corpus(file: &str) -> Result<String> {
    let folder = shared("corpus/n").ok_or("the corpus is not beside the checkout")?;
    Ok(fs::read_to_string(folder.join(file))?)
}

/// The first level of a text.
pub fn compile(source: &str) -> Result<Program> {
    Ok(mapc::compile(&[mapc::Source::new("level", source)], &Default::default()).level(0)?)
}

/// One half of the levels that have a speedrun and the record `kind`, in a fixed order that looks random.
pub fn recorded(tuning: bool, kind: &str) -> Result<impl Iterator<Item = Result<Level>> + use<>> {
    let (sources, table) = (corpus("levels.txt")?, corpus("runs.tsv")?);
    let sources: Vec<String> = sources.lines().map(str::to_owned).collect();
    let mut demos = BTreeMap::<usize, BTreeMap<String, (String, String)>>::new();
    for line in table.lines().skip(1) {
        if let [id, level, "speedrun" | "highscore" | "tas", demo, ..] =
            line.split('\t').collect::<Vec<_>>()[..]
        {
            let kind = id.splitn(3, '-').last().unwrap_or(id);
            demos.entry(level.parse()?).or_default().insert(kind.into(), (id.into(), demo.into()));
        }
    }
    let mut demos: Vec<_> =
        demos.into_iter().filter(|(index, _)| (index % 2 == 0) == tuning).collect();
    demos.retain(|(_, demos)| demos.contains_key("sr") && demos.contains_key(kind));
    demos.sort_by_key(|(index, _)| (*index as u32 + 1).wrapping_mul(0x9e37_79b9));

    Ok(demos.into_iter().map(move |(index, demos)| {
        let program = compile(&sources[index])?;
        let name = demos["sr"].0.rsplit_once('-').unwrap_or_default().0.into();
        let mut records = BTreeMap::new();
        for (kind, (_, demo)) in demos {
            let mut end = Machine::new(&program);
            let inputs = Tape::parse(&demo, &end, None)?.tape.inputs(&end);
            let mut path = Vec::new();
            for &input in &inputs {
                end.tick(input);
                let View::Platform(platform) = end.view() else { continue };
                path.extend(platform.ninja().map(|ninja| [ninja.position.x, ninja.position.y]));
            }
            records.insert(kind, Record { inputs, path, end });
        }
        Ok(Level { name, program, records })
    }))
}

/// The middle one of some values.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
