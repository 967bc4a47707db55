//! Real dungeons, with the states in which the original game left them.

use std::collections::BTreeSet;
use std::fs;

use mapc::Severity;
use mapc_testing::dungeon::recorded::{check_runs, runs};
use mapc_testing::{assert_decompiles, build_file, corpus};

#[test]
fn every_run_ends_in_the_recorded_state_and_every_dungeon_decompiles() {
    let Some(folder) = corpus("dungeon") else { return };
    let (runs, mut played) = (runs(&folder), 0);
    for entry in fs::read_dir(folder.join("dungeons")).unwrap().map(Result::unwrap) {
        let (name, build) = (entry.file_name().into_string().unwrap(), build_file(&entry.path()));
        let program = build.level(0).unwrap();
        played += check_runs(&runs, &name, &program);
        assert_decompiles(&program);

        let warnings = build.diagnostics.iter().filter(|found| found.severity == Severity::Warning);
        let codes: BTreeSet<_> = warnings.map(|warning| warning.code).collect();
        let expected: &[&str] = match name.trim_end_matches(".txt") {
            "twins" => &["riddle-on-open-door", "second-riddle"],
            "slides" => &["one-way-door", "riddle-without-door"],
            "second-thoughts" => &["after-end", "replaced-record"],
            "wiki-sample-edited" => &[],
            "wiki-brick" => &["door-without-riddle", "unreachable-item"],
            name if name.starts_with("wiki-") => &["door-without-riddle"],
            _ => &[],
        };
        assert_eq!(Vec::from_iter(codes), expected, "{name}");
        let has_note = build.diagnostics.iter().any(|found| found.code == "saved-game");
        assert_eq!(has_note, name.starts_with("sample-saved"), "{name}");
    }
    assert_eq!(played, runs.len());
}
