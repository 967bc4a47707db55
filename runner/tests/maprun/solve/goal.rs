//! The flags of a goal, and what `-o` does with a run that meets one.

use std::fs;
use std::path::Path;

use mapc_testing::corpus;
use mapc_testing::platform::level;
use serde_json::Value;
use tempfile::TempDir;

use super::lines;
use crate::support::maprun;

/// A folder with `level.txt`, whose gold lies far behind the ninja.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.txt"), level("|5^400,566!11^520,564,460,564!0^100,564"))
        .unwrap();
    folder
}

fn command(folder: &Path, words: &str) -> assert_cmd::assert::Assert {
    maprun().current_dir(folder).args(words.split(' ')).assert()
}

#[track_caller]
fn json(folder: &Path, words: &str) -> Value {
    lines(&command(folder, &format!("{words} --json")).success().get_output().stdout).remove(0)
}

fn stderr(assert: assert_cmd::assert::Assert) -> String {
    String::from_utf8_lossy(&assert.get_output().stderr).into()
}

#[test]
fn a_slower_run_that_meets_the_goal_takes_the_file_and_the_old_one_is_backed_up() {
    let folder = folder();
    let json = |words| json(folder.path(), words);
    let fast = json("solve level.txt --budget 50k -o run.txt");
    let rich = json("solve level.txt --budget 100k --all-gold -o run.txt");
    assert_eq!(
        (&rich["verdict"], &rich["gold"], &rich["gold_total"]),
        (&"solved".into(), &1.into(), &1.into())
    );
    assert_eq!(rich["splits"].as_array().unwrap().len(), 1);
    assert_eq!(json("level.txt --input run.txt")["score"], rich["score"]);
    assert_eq!(json("level.txt --input run.txt.~1~")["ticks"], fast["ticks"]);

    let better = json(
        "improve level.txt --input run.txt --input run.txt.~1~ --all-gold --budget 50k -o new.txt",
    );
    assert_eq!((&better["was_ticks"], &better["gold"]), (&rich["ticks"], &1.into()));
    assert_eq!(json("level.txt --input new.txt")["ticks"], better["ticks"]);
}

#[test]
fn a_run_that_stops_short_is_kept_by_its_goal_but_never_in_place_of_a_win() {
    let folder = folder();
    let json = |words| json(folder.path(), words);
    let short = json("solve level.txt --budget 50k --reach 300,560 -o run.txt");
    let end = json("level.txt --input run.txt");
    assert_eq!((&end["outcome"], &end["ticks"]), (&"running".into(), &short["ticks"]));

    // It waits for ten ticks first.
    fs::write(folder.path().join("wait.txt"), "14:0|0").unwrap();
    let late =
        json("solve level.txt --budget 50k --reach 300,560 --input wait.txt --from 10 -o run.txt");
    assert!(late["ticks"].as_u64() > short["ticks"].as_u64());
    assert_eq!(json("level.txt --input run.txt")["ticks"], short["ticks"]);

    json("solve level.txt --budget 50k -o win.txt");
    let said = stderr(
        command(folder.path(), "solve level.txt --budget 50k --reach 300,560 -o win.txt").success(),
    );
    assert!(
        said.contains("keeps its win") && said.contains(short["input"].as_str().unwrap()),
        "{said}"
    );
    assert_eq!(json("level.txt --input win.txt")["outcome"], "won");
}

#[test]
fn a_point_with_nothing_at_it_names_the_nearest() {
    let folder = folder();
    let said = stderr(command(folder.path(), "solve level.txt --touch 90,560").code(2));
    assert!(said.contains("the nearest is the gold at 100,564"), "{said}");
    assert!(
        stderr(command(folder.path(), "solve level.txt --avoid 90").code(2))
            .contains("two numbers")
    );
}

#[test]
fn a_switch_that_seems_to_be_needed_is_avoided() {
    let Some(path) = corpus("as-passed-on/n") else { return };
    let answer = json(&path, "solve vault.txt --avoid 60,540 --budget 1M");
    assert_eq!(
        (&answer["verdict"], answer["splits"].as_array().unwrap().len()),
        (&"solved".into(), 1)
    );
}

#[test]
fn a_faster_run_by_other_switches_backs_up_the_one_that_met_a_goal() {
    let folder = folder();
    let door = level("|5^400,566!11^520,564,460,564!9^360,564,0,0,5,5,1,0,0");
    fs::write(folder.path().join("door.txt"), door).unwrap();
    let json = |words| json(folder.path(), words);
    let detour = json("solve door.txt --budget 100k --touch 360,564 -o run.txt");
    json("solve door.txt --budget 50k -o run.txt");
    assert_eq!(json("door.txt --input run.txt.~1~")["ticks"], detour["ticks"]);
}
