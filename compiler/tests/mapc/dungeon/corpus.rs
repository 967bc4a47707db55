//! Real dungeons, as people typed them.

use std::collections::BTreeSet;
use std::fs;

use mapc::Source;
use mapc_testing::dungeon::recorded::{check_runs, runs};
use mapc_testing::dungeon::{load, play, view};
use mapc_testing::{build, corpus, table};
use mapc_vm::dungeon::Language;
use serde_json::Value;

#[test]
fn files_as_people_type_them_give_what_is_expected() {
    let Some(folder) = corpus("dungeon") else { return };
    let runs = runs(&folder);
    for row in table(&folder.join("as-typed/expected.tsv")) {
        let (file, expect) = (&row["file"], &row["expect"]);
        let source = || Source::new(file, fs::read(folder.join("as-typed").join(file)).unwrap());
        let build = build(source(), true);
        if let Some(name) = expect.strip_prefix("same:") {
            assert_eq!(build.errors + build.warnings, 0, "{file}: {:#?}", build.diagnostics);
            assert_ne!(check_runs(&runs, name, &build.level(0).unwrap()), 0, "{file}");
            continue;
        }
        assert_eq!(build.pack.is_empty(), expect == "error", "{file}");
        let is_expected = |found: &mapc::Diagnostic| {
            let json: Value = serde_json::from_str(&found.to_json(&source())).unwrap();
            let start = format!("line {} {}:", json["line"], found.code);
            json["severity"] == **expect && row["detail"].starts_with(&start)
        };
        assert!(build.diagnostics.iter().any(is_expected), "{file}: {:#?}", build.diagnostics);
    }
}

/// Each file is a sound dungeon with one slip, so it gets one message for each line that has it.
#[test]
fn a_class_is_told_of_its_slips_and_of_nothing_that_follows_from_them() {
    let Some(folder) = corpus("as-found/dungeon") else { return };
    let castle = fs::read_to_string(folder.join("castle.txt")).unwrap();
    for entry in fs::read_dir(folder.join("class")).unwrap().map(Result::unwrap) {
        let (name, text) = (entry.file_name(), fs::read_to_string(entry.path()).unwrap());
        let is_sound = ["10", "21", "23"].contains(&&name.to_str().unwrap()[..2]);
        let lines = text.lines().zip(1..).filter(|(line, _)| !castle.lines().any(|it| it == *line));
        let slips: BTreeSet<usize> =
            lines.map(|(_, number)| number).filter(|_| !is_sound).collect();
        let source = Source::new(&name, text.as_str());
        let found = build(Source::new(&name, text.as_str()), true).diagnostics;
        let lines = found.iter().map(|it| source.position(it.labels[0].span.start).0);
        assert_eq!(BTreeSet::from_iter(lines), slips, "{name:?}: {found:#?}");
        assert!(found.len() <= 2, "{name:?}: {found:#?}");
    }
}

#[test]
fn the_sample_is_saved_and_reset_byte_for_byte() {
    let Some(folder) = corpus("dungeon/dungeons") else { return };
    let [sample, saved] =
        ["sample.txt", "sample-saved.txt"].map(|name| fs::read(folder.join(name)).unwrap());
    let machine = play(&load(&sample), ["p lamp", "f", "p key", "r", "u key", "f", "r"]);
    let ours =
        mapc::save_dungeon(&sample, &view(&machine).state(), &[], Language::English).unwrap();
    assert_eq!(String::from_utf8(ours), String::from_utf8(saved.clone()));
    assert_eq!(mapc::reset_dungeon(&saved).unwrap().bytes, sample);
}
