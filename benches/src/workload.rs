//! One game's levels and runs: the real ones of the corpus, or without it our examples.

use std::fs;
use std::path::{Path, PathBuf};

use mapc::{Build, Options, Source};
use mapc_spec::Rules;
use serde_json::{Value, json};

use crate::{Result, shared};

/// Levels to compile, and runs to replay on them.
pub struct Workload {
    /// What the levels are, for a heading.
    pub name: String,
    /// Each level's source on its own.
    pub sources: Vec<Source>,
    /// The runs.
    pub runs: Vec<Replay>,
}

/// One replay.
pub struct Replay {
    /// An index into the sources.
    pub level: usize,
    /// The text of an input file.
    pub input: String,
}

impl Workload {
    /// The workload of a game.
    pub fn of(rules: Rules) -> Result<Workload> {
        match (shared("corpus"), rules) {
            (None, _) => Ok(examples(rules)),
            (Some(corpus), Rules::Cave) => caves(&corpus.join("cave")),
            (Some(corpus), Rules::Platform) => n_levels(&corpus.join("n")),
            (Some(corpus), _) => dungeons(&corpus.join("dungeon")),
        }
    }

    /// A modded level in which 600 mines follow routes of every sort, with ten seconds of no keys.
    pub fn routes() -> Workload {
        let paths = [
            "RRDLLU,6,0,2",
            ",7,0,3,0,40",
            "100.60:700.60:400.300,8,0,2",
            ",2,0,0.5",
            ",9,0,0.1",
            ",10,0,0.2",
        ];
        let mine = |index: usize| {
            format!(
                "!12^{},{}^^^{}",
                60 + index % 30 * 22,
                60 + index / 30 * 12,
                paths[index % paths.len()]
            )
        };
        // The chasers are slow, so that the ninja in the far corner outlives the run.
        let level =
            format!("{}|5^36,564{}", "0".repeat(713), (0..600).map(mine).collect::<String>());
        let runs = vec![Replay { level: 0, input: format!("399:{}", "0|".repeat(57) + "0") }];
        Workload { name: "600 routes".into(), sources: vec![Source::new("routes", level)], runs }
    }

    /// All the levels as one pack.
    pub fn compile(&self) -> Build {
        mapc::compile(&self.sources, &Options::default())
    }

    /// Writes the pack and a runs file that has every run `repeat` times, and gives their paths.
    pub fn write_batch(&self, folder: &Path, repeat: usize) -> Result<[PathBuf; 2]> {
        let line = |(id, run): (usize, &Replay)| {
            format!("{}\n", json!({"id": id.to_string(), "level": run.level, "input": run.input}))
        };
        let paths = ["pack.bin", "runs.jsonl"].map(|name| folder.join(name));
        fs::write(&paths[0], self.compile().pack.encode()?)?;
        fs::write(
            &paths[1],
            self.runs.iter().enumerate().map(line).collect::<String>().repeat(repeat),
        )?;
        Ok(paths)
    }
}

fn caves(corpus: &Path) -> Result<Workload> {
    let sources = folder(&corpus.join("maps"))?;
    let table = fs::read_to_string(corpus.join("runs.tsv"))?;
    let run = |cells: Vec<&str>| {
        let level = sources.iter().position(|source| source.path().ends_with(cells[1]))?;
        Some(Replay { level, input: cells[2].into() })
    };
    let runs = rows(&table).filter_map(run).collect();
    Ok(Workload { name: "real caves".into(), sources, runs })
}

/// The runs are the demos that people made, without the generated ones.
fn n_levels(corpus: &Path) -> Result<Workload> {
    let levels = fs::read_to_string(corpus.join("levels.txt"))?;
    let table = fs::read_to_string(corpus.join("runs.tsv"))?;
    let real = rows(&table).filter(|cells| ["highscore", "speedrun", "tas"].contains(&cells[2]));
    let runs = real.map(|cells| Ok(Replay { level: cells[1].parse()?, input: cells[3].into() }));
    let sources = levels.lines().map(|line| Source::new("levels.txt", line)).collect();
    Ok(Workload { name: "real N levels".into(), sources, runs: runs.collect::<Result<_>>()? })
}

fn dungeons(corpus: &Path) -> Result<Workload> {
    let sources = folder(&corpus.join("dungeons"))?;
    let run = |line: &str| {
        let run: Value = serde_json::from_str(line).ok()?;
        let name = run["dungeon"].as_str()?;
        let commands: Vec<&str> =
            run["commands"].as_array()?.iter().filter_map(Value::as_str).collect();
        Some(Replay {
            level: sources.iter().position(|source| source.path().ends_with(name))?,
            input: commands.join("\n"),
        })
    };
    let runs =
        fs::read_to_string(corpus.join("runs.jsonl"))?.lines().map(run).collect::<Option<_>>();
    Ok(Workload {
        name: "corpus dungeons".into(),
        runs: runs.ok_or("a dungeon run cannot be read")?,
        sources,
    })
}

fn examples(rules: Rules) -> Workload {
    let mut workload = Workload {
        name: format!("{} examples", rules.name()),
        sources: Vec::new(),
        runs: Vec::new(),
    };
    for example in mapc_examples::ALL {
        let build =
            mapc::compile(&[Source::new(example.path, example.source)], &Options::default());
        for (index, listing) in build.levels.iter().enumerate() {
            let Some(program) = build.level(index).ok().filter(|program| program.rules() == rules)
            else {
                continue;
            };
            let text = if build.levels.len() == 1 {
                example.source.into()
            } else {
                mapc::decompile(&program).text
            };
            let input = listing.demo.clone().unwrap_or_else(|| example.win.into());
            workload.runs.push(Replay { level: workload.sources.len(), input });
            workload.sources.push(Source::new(example.path, text));
        }
    }
    workload
}

fn folder(path: &Path) -> Result<Vec<Source>> {
    let mut paths =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    paths.into_iter().map(|path| Ok(Source::new(&path, fs::read(&path)?))).collect()
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}
