//! What is the same for every game: budgets, order, output files and Ctrl-C.

use std::path::PathBuf;

use mapc_testing::platform::level;
use mapc_testing::root;
use tempfile::TempDir;

use super::{lines, solve};
use crate::support::maprun;

const EASY: &str = "|5^60,566!11^200,564,120,564";
const LONGER: &str = "|5^400,566!11^600,540,300,520";
const NO_EXIT: &str = "|5^60,566";
const OUT_OF_REACH: &str = "|5^60,566!11^400,60,100,564!12^30,400!12^762,400";

/// A userlevels file in a folder of its own. `None` is a faulty level.
fn pack(levels: &[Option<&str>]) -> (TempDir, PathBuf) {
    let record = |(index, data): (usize, &Option<&str>)| {
        format!("$level {index}#mapc##{}#\n", data.map_or("0101|5^1,1".into(), level))
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.txt");
    std::fs::write(&path, levels.iter().enumerate().map(record).collect::<String>()).unwrap();
    (folder, path)
}

fn stdout(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn the_answer_depends_on_the_seed_and_not_on_the_jobs_or_the_other_levels() {
    let (_folder, path) = pack(&[OUT_OF_REACH, LONGER, NO_EXIT, EASY].map(Some));
    let with = |args: &[&str]| solve(&path, &[&["--budget", "20k"], args].concat());
    let answers = with(&["--jobs", "1"]);
    let verdicts: Vec<_> = answers.iter().map(|line| line["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["unknown", "solved", "impossible", "solved"]);
    assert!(answers[2]["reason"].as_str().unwrap().contains("exit"), "{}", answers[2]);
    assert_eq!(with(&["--jobs", "4"]), answers);
    assert_eq!(with(&["--level", "level 1"]), answers[1..2]);
    assert_ne!(with(&["--level", "1", "--seed", "7"]), answers[1..2]);
}

#[test]
fn no_game_goes_over_its_budget() {
    let (_folder, path) = pack(&[Some(EASY)]);
    let examples = ["caves/first-dig.emdl", "dungeons/dragon-egg.txt"];
    for path in examples.map(|name| root().join("examples").join(name)).iter().chain([&path]) {
        for budget in [0, 1, 30, 100, 300, 1000, 3000] {
            let answer = solve(path, &["--budget", &budget.to_string()]).remove(0);
            assert!(answer["searched"].as_u64().unwrap() <= budget, "{answer}");
            assert_ne!(answer["verdict"], "impossible");
        }
    }
}

#[test]
fn the_input_that_is_written_wins_in_every_game() {
    let (folder, path) = pack(&[Some(LONGER)]);
    let win = folder.path().join("win");
    let examples = ["caves/first-dig.emdl", "dungeons/dragon-egg.txt"];
    for path in examples.map(|name| root().join("examples").join(name)).iter().chain([&path]) {
        let answer = solve(path, &["--budget", "300k", "-o", win.to_str().unwrap()]).remove(0);
        assert_eq!(answer["input"], std::fs::read_to_string(&win).unwrap().trim_end());
        let result = stdout(maprun().arg(path).arg("--input").arg(&win).arg("--json"));
        let result = lines(result.as_bytes()).remove(0);
        assert_eq!((&result["outcome"], &result["ticks"]), (&"won".into(), &answer["ticks"]));
    }
}

#[test]
fn the_wins_of_an_n_pack_are_records_with_demos() {
    let (folder, path) = pack(&[EASY, NO_EXIT, LONGER].map(Some));
    let wins = folder.path().join("wins.txt");
    // The second time, the file is in the way, and holds levels.
    for _ in 0..2 {
        solve(&path, &["--budget", "20k", "-o", wins.to_str().unwrap()]);
    }
    assert!(stdout(maprun().arg("batch").arg(&wins)).ends_with("2 demos, 2 won\n"));
    let result = stdout(maprun().arg(&path).args(["--level", "2", "--json", "--input"]).arg(&wins));
    assert_eq!(lines(result.as_bytes())[0]["outcome"], "won");
}

#[test]
fn the_wins_of_another_pack_are_a_runs_file() {
    let (folder, path) = pack(&[Some(EASY)]);
    let sources = [path, root().join("examples/dungeons/dragon-egg.txt")]
        .map(|path| mapc::Source::new(&path, std::fs::read(&path).unwrap()));
    let [bin, runs] = ["pack.bin", "runs.jsonl"].map(|name| folder.path().join(name));
    let build = mapc::compile(&sources, &mapc::Options::default());
    std::fs::write(&bin, build.pack.encode().unwrap()).unwrap();
    solve(&bin, &["--budget", "100k", "-o", runs.to_str().unwrap()]);
    let results = lines(stdout(maprun().arg("batch").args([&bin, &runs])).as_bytes());
    assert_eq!(results.iter().map(|line| &line["outcome"]).collect::<Vec<_>>(), ["won", "won"]);
}

#[test]
fn no_level_and_no_earlier_win_is_lost_to_the_output() {
    let (folder, path) = pack(&[Some(NO_EXIT)]);
    let source = std::fs::read(&path).unwrap();
    maprun().arg("solve").arg(&path).arg("-o").arg(&path).assert().code(2);
    assert_eq!(std::fs::read(&path).unwrap(), source);

    let win = folder.path().join("win");
    std::fs::write(&win, "9:0").unwrap();
    solve(&path, &["-o", win.to_str().unwrap()]);
    assert_eq!(std::fs::read(&win).unwrap(), b"9:0");
}

#[test]
fn a_faulty_level_keeps_its_place_and_stops_no_other() {
    let (_folder, path) = pack(&[Some(NO_EXIT), None, Some(EASY)]);
    let run = maprun().arg("solve").arg(&path).args(["--json", "--budget", "5k"]).assert().code(1);
    let answers = lines(&run.get_output().stdout);
    assert_eq!(answers[1]["error"], "level 1 did not compile");
    assert_eq!((&answers[2]["level"], &answers[2]["verdict"]), (&2.into(), &"solved".into()));
}

#[test]
fn the_table_has_a_row_for_each_level_and_the_totals() {
    let (_folder, path) = pack(&[EASY, NO_EXIT, OUT_OF_REACH].map(Some));
    let table = stdout(maprun().arg("solve").arg(&path).args(["--budget", "50k"]));
    // What the win has cost changes whenever the search is tuned.
    let searched = table.lines().nth(1).unwrap().split_whitespace().nth(4).unwrap();
    insta::assert_snapshot!(table.replacen(&format!("{searched:>5}"), "#####", 1));
}

#[test]
fn wrong_usage_is_refused() {
    let (_folder, path) = pack(&[Some(EASY)]);
    let budgets = ["lots", "1.5M", "99999999999G"].map(|budget| vec!["--budget", budget]);
    for args in budgets.into_iter().chain([vec!["--jobs", "0"], vec!["--json", "-o", "-"]]) {
        maprun().arg("solve").arg(&path).args(args).assert().code(2).stdout("");
    }
    maprun().arg("solve").arg(&path).args(["--level", "1"]).assert().code(1).stdout("");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    // The first is won at once, and the second would be searched for days.
    let levels = ["|5^300,566!11^300,564,300,564", "|5^-900,60!11^400,60,100,564", EASY];
    let (folder, path) = pack(&levels.map(Some));
    let wins = folder.path().join("wins.txt");
    let mut child = Command::new(env!("CARGO_BIN_EXE_maprun"))
        .args(["solve", "--json", "--jobs", "1", "--budget", "1000G", "-o"])
        .args([&wins, &path])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut text).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    output.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    let answers = lines(text.as_bytes());
    assert_eq!(answers[0]["verdict"], "solved");
    assert!(answers[1]["reason"].as_str().unwrap().starts_with("interrupted"));
    assert_eq!(answers[2]["reason"], "interrupted before its turn");
    assert!(stdout(maprun().arg("batch").arg(&wins)).ends_with("1 demo, 1 won\n"));
}
