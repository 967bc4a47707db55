//! `maprun improve`: where its runs come from, and where they go.

use std::path::{Path, PathBuf};

use mapc_testing::platform::level;
use mapc_testing::{corpus, root};
use serde_json::Value;
use tempfile::TempDir;

use super::lines;
use crate::support::maprun;

const FLAT: &str = "|5^60,566!11^300,564,120,564";

/// Waits for 14 frames, and then holds right.
const SLOW: &str = "140:0|0|35791394|35791394|35791394|35791394|35791394|35791394|35791394|35791394|\
                    35791394|35791394|35791394|35791394|35791394|35791394|35791394|35791394|35791394|\
                    35791394|0";

/// Records of the same level with these demos, of which an empty one is no demo.
fn records(demos: &[&str]) -> (TempDir, PathBuf) {
    let record = |(index, demo)| format!("$run {index}#mapc##{}#{demo}#\n", level(FLAT));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.txt");
    std::fs::write(&path, demos.iter().enumerate().map(record).collect::<String>()).unwrap();
    (folder, path)
}

fn improve(path: &Path) -> assert_cmd::Command {
    let mut command = maprun();
    command.arg("improve").arg(path).args(["--budget", "100k"]);
    command
}

#[track_caller]
fn json(command: &mut assert_cmd::Command, status: i32) -> Vec<Value> {
    lines(&command.arg("--json").assert().code(status).get_output().stdout)
}

/// Asserts that `input` wins as a line of `improve` says.
#[track_caller]
fn assert_plays_as_told(path: &Path, input: &Path, line: &Value) {
    let level = line["level"].to_string();
    let result = json(maprun().arg(path).args(["--level", &level, "--input"]).arg(input), 0);
    assert_eq!(result[0]["outcome"], "won");
    assert_eq!((&result[0]["ticks"], &result[0]["score"]), (&line["ticks"], &line["score"]));
}

fn number(line: &Value, name: &str) -> u64 {
    line[name].as_u64().unwrap()
}

#[test]
fn each_record_has_its_line_and_the_wins_are_written_as_records() {
    let (folder, path) = records(&[SLOW, "", "9:0|0", SLOW]);
    let better = folder.path().join("better.txt");
    let answers = json(improve(&path).arg("-o").arg(&better), 1);
    assert_eq!(answers.iter().map(|line| number(line, "level")).collect::<Vec<_>>(), [0, 1, 2, 3]);
    assert!(number(&answers[0], "ticks") + 14 <= number(&answers[0], "was_ticks"));
    assert_eq!(answers[1]["error"], "there is no run for this level");
    assert!(answers[2]["error"].as_str().unwrap().contains("still running after 9 frames"));
    assert_plays_as_told(&path, &better, &answers[3]);
}

#[test]
fn the_table_shows_the_gains() {
    let (_folder, path) = records(&[SLOW, "", "9:0|0"]);
    let table = improve(&path).assert().code(1).get_output().stdout.clone();
    let table = String::from_utf8(table).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["level", "frames", "gain", "seconds", "gain", "searched", "name"]);
    assert!(rows[1][2].starts_with("+1") && rows[1][4].starts_with("+0.3"), "{table}");
    assert!(table.ends_with("3 levels: 1 improved, 1 refused, 1 with no run\n"), "{table}");
}

#[test]
fn the_answer_is_the_same_for_any_jobs() {
    let (_folder, path) = records(&[SLOW]);
    let with =
        |jobs| json(maprun().arg("improve").arg(&path).args(["--budget", "1M", "--jobs", jobs]), 0);
    assert_eq!(with("1"), with("4"));
}

#[test]
fn a_cave_is_improved_from_its_input_file() {
    let folder = tempfile::tempdir().unwrap();
    let [path, slow, fast] = ["cave.emdl", "slow", "fast"].map(|name| folder.path().join(name));
    std::fs::write(&path, "put player (1,1); put exit (1,4);").unwrap();
    std::fs::write(&slow, "DR.RRU").unwrap();
    let line = json(improve(&path).arg("--input").arg(&slow).arg("-o").arg(&fast), 0).remove(0);
    assert_eq!((&line["input"], &line["was_ticks"]), (&"RRR".into(), &6.into()));
    assert_plays_as_told(&path, &fast, &line);
}

#[test]
fn a_movie_finds_its_level_and_is_written_back() {
    let Some(n) = corpus("n") else { return };
    let names = std::fs::read_dir(n.join("containers")).unwrap().map(|entry| entry.unwrap().path());
    let movie = names.filter(|path| path.extension().is_some_and(|it| it == "ltm")).min().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [levels, new] = ["levels.txt", "new.ltm"].map(|name| folder.path().join(name));
    let text = std::fs::read(n.join("levels.txt")).unwrap();
    let first: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').take(20).collect();
    std::fs::write(&levels, first.concat()).unwrap();
    let answers = json(improve(&levels).arg("--input").arg(movie).arg("-o").arg(&new), 0);
    assert_eq!(answers.len(), 1);
    assert!(std::fs::read(&new).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_plays_as_told(&levels, &new, &answers[0]);
}

#[test]
fn what_cannot_be_done_is_refused_and_nothing_is_written() {
    let (folder, path) = records(&[SLOW, ""]);
    let (source, movie) = (std::fs::read(&path).unwrap(), folder.path().join("new.ltm"));
    improve(&path).args(["--from", "9", "--to", "9"]).assert().code(2).stdout("");
    improve(&path).arg("-o").arg(&movie).assert().code(2).stdout("");
    improve(&path).arg("-o").arg(&path).assert().code(2).stdout("");
    let run = improve(&path).args(["--level", "1"]).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("no run to start from"));
    let line = json(improve(&path).args(["--level", "0", "--from", "9000"]), 1).remove(0);
    assert!(line["error"].as_str().unwrap().starts_with("nothing is left to change"));
    assert!(!movie.exists() && std::fs::read(&path).unwrap() == source);
}

#[test]
fn no_win_is_lost_from_a_file_of_records() {
    let (folder, path) = records(&[SLOW, SLOW]);
    let better = folder.path().join("better.txt");
    // Both end before this tick.
    let answers = json(improve(&path).args(["--from", "9000", "-o"]).arg(&better), 0);
    assert_eq!(answers[1]["ticks"], answers[1]["was_ticks"]);
    improve(&path).args(["--level", "0", "-o"]).arg(&better).assert().code(2).stdout("");
    answers.iter().for_each(|line| assert_plays_as_told(&path, &better, line));
}

#[test]
fn a_demo_that_ends_a_tick_before_its_win_is_improved() {
    let (_folder, path) = records(&[SLOW]);
    let ticks = number(&json(&mut improve(&path), 0)[0], "was_ticks");
    let words: Vec<&str> = SLOW["140:".len()..].split('|').collect();
    let short = |by: u64| {
        let count = (ticks - 1 - by) as usize;
        records(&[&format!("{count}:{}", words[..=count / 7].join("|"))])
    };
    assert_eq!(json(&mut improve(&short(1).1), 0)[0]["was_ticks"], ticks);
    improve(&short(2).1).assert().code(1);
}

#[test]
fn the_reason_why_there_is_no_run_is_told() {
    let (_folder, path) = records(&[SLOW, SLOW]);
    let complaint = |command: &mut assert_cmd::Command| {
        String::from_utf8_lossy(&command.assert().code(1).get_output().stderr).into_owned()
    };
    let others = root().join("examples/n/first-steps.txt");
    assert!(complaint(improve(&others).arg("--input").arg(&path)).contains("any of these levels"));
    let dungeon = root().join("examples/dungeons/dragon-egg.txt");
    assert!(complaint(&mut improve(&dungeon)).contains("only runs of N levels and caves"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_a_run_for_every_level() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    // The first has no run, so its line comes at once, and the second is searched until Ctrl-C.
    let (folder, path) = records(&["", SLOW, SLOW]);
    let better = folder.path().join("better.txt");
    let mut child = Command::new(env!("CARGO_BIN_EXE_maprun"))
        .args(["improve", "--json", "--jobs", "1", "--budget", "1000G", "-o"])
        .args([&better, &path])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut text).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    output.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let answers = lines(text.as_bytes());
    assert_eq!((number(&answers[2], "searched"), answers.len()), (0, 3));
    assert_plays_as_told(&path, &better, &answers[1]);
}
