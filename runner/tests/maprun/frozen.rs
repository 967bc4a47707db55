//! What a release wrote opens in every later one. The files in `tests/frozen` are never regenerated:
//! a test that fails here has found a broken promise.

use std::fs;

use mapc_spec::FORMAT_VERSION;
use mapc_testing::frozen;
use serde_json::Value;

use crate::support::maprun;

#[test]
fn every_frozen_recording_gives_its_result() {
    for folder in (1..=FORMAT_VERSION).map(frozen) {
        let runs = fs::read_to_string(folder.join("results.jsonl")).unwrap();
        assert!(!runs.is_empty());
        for line in runs.lines() {
            let run: Value = serde_json::from_str(line).unwrap();
            let arguments = run["arguments"].as_str().unwrap().split(' ');
            let printed = maprun()
                .current_dir(&folder)
                .args(arguments)
                .args(["--headless", "--json"])
                .assert()
                .success();
            let result: Value = serde_json::from_slice(&printed.get_output().stdout).unwrap();
            // A later release may add fields.
            run["result"]
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(field, value)| assert_eq!(&result[field], value, "{line}"));
        }
    }
}

/// The page was exported with an empty template, since only its parts are stored data.
#[test]
fn a_frozen_page_opens_as_its_level_and_its_run() {
    let page = frozen(1).with_file_name("page-1").join("run.html");
    let printed = maprun().arg("batch").arg(page).arg("--json").assert().success();
    let result: Value = serde_json::from_slice(&printed.get_output().stdout).unwrap();
    assert_eq!((&result["outcome"], &result["ticks"]), (&"won".into(), &296.into()));
}

/// All these saves were made after taking the lamp, opening the gate and walking through it.
#[test]
fn a_frozen_save_resumes_its_game() {
    for (version, level) in [(1, "dungeon.bin"), (1, "dungeon-saved.txt"), (2, "dungeon.bin")] {
        let mut command = maprun();
        command
            .current_dir(frozen(version))
            .args([level, "--terminal"])
            .write_stdin("backpack\nleft\nleft\nforward\nleft\nleft\n");
        let told =
            String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap();
        assert!(
            told.contains("lamp")
                && told.contains("The gate stands open")
                && !told.contains("bars the way"),
            "{told}"
        );
    }
}
