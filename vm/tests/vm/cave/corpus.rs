//! Real maps, and what the original game made of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use mapc_spec::{Program, Property};
use mapc_testing::cave::{play, view};
use mapc_testing::{assert_decompiles, build_file, corpus, table};
use mapc_vm::Machine;

/// Every map, by its path from the corpus's folder.
fn maps(folder: &Path) -> BTreeMap<String, Program> {
    let mut maps = BTreeMap::new();
    for part in ["maps", "generated"] {
        for entry in fs::read_dir(folder.join(part)).unwrap().map(Result::unwrap) {
            let name = format!("{part}/{}", entry.file_name().to_str().unwrap());
            maps.insert(name, build_file(&entry.path()).level(0).unwrap());
        }
    }
    assert!(!maps.is_empty());
    maps
}

#[test]
fn every_map_has_the_recorded_grid_and_decompiles() {
    let Some(folder) = corpus("cave") else { return };
    for (name, program) in maps(&folder) {
        let stem = Path::new(&name).file_stem().unwrap();
        let recorded = fs::read_to_string(folder.join("grids").join(stem).with_extension("txt"));
        let number = |property| program.scene().level_number(property).unwrap();
        let (points, seconds) = (number(Property::MinScore), number(Property::MaxTime));
        let grid = view(&Machine::new(&program)).grid();
        let ours = format!("{grid}minscore {points}maxtime {seconds}");
        assert_eq!(ours, recorded.unwrap().replace('\n', ""), "{name}");
        assert_decompiles(&program);
    }
}

#[test]
fn every_run_ends_as_recorded() {
    let Some(folder) = corpus("cave") else { return };
    let (maps, runs) = (maps(&folder), table(&folder.join("runs.tsv")));
    assert!(!runs.is_empty());
    for run in runs {
        let end = play(&maps[&run["map"]], &run["input"]);
        let (ticks, score) = (end.ticks().to_string(), end.score().to_string());
        assert_eq!(
            [end.outcome().name(), &ticks, &score, &view(&end).grid()],
            ["outcome", "ticks", "score", "grid"].map(|column| &run[column]),
            "{}",
            run["id"]
        );
    }
}
