//! `maprun review` as a command. What it finds in a level is tested in the solver.

use std::fs;
use std::path::Path;

use mapc_media::page::{Contents, read_part};
use mapc_testing::platform::level;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::lines;
use crate::support::maprun;

/// A cave with a key that is of no use and a gem in steel, an N level with a door that bars
/// nothing, and a cave with an error.
fn folder() -> TempDir {
    let cave =
        "set name \"<b>Vault\"; rect steel (1,1)(30,30); rect empty (1,1)(2,6); put player (1,2);
        put exit (1,6); put red_key (2,1); put red_door (1,4); put emerald (9,8); set minscore 0;";
    let n = level("|5^400,566!11^520,564,460,564!0^340,564!9^300.5,564,0,0,4,23,1,0,0");
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.emdl", cave), ("b.txt", &n), ("c.emdl", "put playr (1,1);")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn review(folder: &Path, words: &str) -> assert_cmd::assert::Assert {
    maprun()
        .current_dir(folder)
        .args(["review", "--budget", "300k"])
        .args(words.split(' '))
        .assert()
}

#[test]
fn each_level_has_its_line_for_any_jobs_and_each_run_wins() {
    let folder = folder();
    let output = |words| review(folder.path(), words).code(1).get_output().stdout.clone();
    let stdout = output(". --json --jobs 1");
    assert!(stdout == output(". --json --jobs 3"));
    let [cave, n, faulty] = &lines(&stdout)[..] else { panic!() };

    assert_eq!((&cave["gold_unreached"], &cave["all_gold"]), (&json!([[9, 8]]), &Value::Null));
    assert_eq!((&cave["skippable"][0]["x"], &cave["skippable"][0]["y"]), (&json!(2), &json!(1)));
    assert_eq!((&n["gold_total"], &n["skippable"][0]["x"]), (&json!(1), &json!(300.5)));
    assert_eq!((&faulty["level"], &faulty["difficulty"]), (&json!(2), &json!(10.0)));
    assert!(faulty["error"].is_string() && faulty["input"].is_null());

    let runs = [
        &cave["input"],
        &cave["skippable"][0]["input"],
        &n["all_gold"],
        &n["skippable"][0]["input"],
    ];
    for (run, file) in runs.into_iter().zip(["a.emdl", "a.emdl", "b.txt", "b.txt"]) {
        let mut replay = maprun();
        replay.current_dir(folder.path()).args([file, "--headless", "--json", "--input", "-"]);
        let done = replay.write_stdin(run.as_str().unwrap()).assert().success();
        assert_eq!(lines(&done.get_output().stdout)[0]["outcome"], "won");
    }
}

#[test]
fn the_table_tells_proofs_apart() {
    let done = review(folder().path(), "a.emdl").success();
    insta::assert_snapshot!(String::from_utf8_lossy(&done.get_output().stdout));
}

#[test]
fn the_page_has_a_report_for_each_level_and_replaces_no_source() {
    let folder = folder();
    review(folder.path(), "a.emdl -o b.txt").failure();
    review(folder.path(), ". -o all.html").code(1);
    let page = fs::read(folder.path().join("all.html")).unwrap();
    let contents: Contents =
        serde_json::from_slice(&read_part(&page, "contents").unwrap()).unwrap();
    let is_reviewed = contents.reports.iter().map(|report| report.difficulty.is_some());
    assert_eq!(Vec::from_iter(is_reviewed), [true, true, false]);
    assert_eq!(contents.listings[0].name, "<b>Vault");
}
