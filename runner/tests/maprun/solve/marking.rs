//! Many files at once, as a teacher marks them.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{lines, solve};
use crate::support::maprun;

const CASTLE: &str = "<t,Castle,Ann>\n<l,0,0>\n<u,0,0,key>\n<d,0,0,0,1, 0,1,2,0>\n\
                      <r,0,0,0,key,Open.,Shut.,Click.>\n<w,0,1,,Won.>\n<end>\n";

fn class() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("pupil2.txt", CASTLE.to_owned()),
        ("pupil10.txt", CASTLE.replace("Castle", "No key").replace("0,0,key>", "5,5,key>")),
        ("pupil11.txt", CASTLE.replace("Castle", "Slip").replace("<l,0,0>", "<l,0,zero>")),
        ("shopping.txt", "milk and eggs".into()),
        ("picture.png", String::new()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// What is printed for the class, in which some files are faulty.
fn marks(class: &TempDir, args: &[&str]) -> Vec<u8> {
    let run = maprun().current_dir(class.path()).args(["solve", "."]).args(args).assert();
    run.code(1).stderr("").get_output().stdout.clone()
}

#[test]
fn every_file_keeps_its_row() {
    let table = String::from_utf8(marks(&class(), &[])).unwrap();
    insta::assert_snapshot!(table.replace('\\', "/"));
}

#[test]
fn every_file_has_one_line_of_json() {
    let answers = lines(&marks(&class(), &["--json"]));
    let column = |name: &str| answers.iter().map(|line| line[name].clone()).collect::<Value>();
    assert_eq!(column("level"), json!([0, 1, 2, 3]));
    assert_eq!(column("verdict"), json!(["solved", "impossible", "unknown", "unknown"]));
    assert_eq!(column("title"), json!(["Castle", "No key", "Slip", ""]));
    assert_eq!(column("rooms"), json!([2, 3, null, null]));
    assert_eq!(column("errors"), json!([0, 0, 1, 1]));
    assert_eq!(column("ticks"), json!([3, null, null, null]));
    assert!(answers[3]["file"].as_str().unwrap().ends_with("shopping.txt"));
}

#[test]
fn a_level_is_chosen_among_all_files() {
    let answers = solve(class().path(), &["--level", "No key"]);
    assert_eq!((answers.len(), &answers[0]["level"]), (1, &1.into()));
}

#[test]
fn a_file_that_cannot_be_read_keeps_its_line() {
    let class = class();
    let files = ["missing.txt", "pupil2.txt"];
    let run = maprun().current_dir(class.path()).args(["solve", "--json"]).args(files).assert();
    let answers = lines(&run.code(1).get_output().stdout);
    assert!(answers[0]["error"].as_str().unwrap().starts_with("cannot read it"));
    assert_eq!((&answers[1]["file"], &answers[1]["verdict"]), (&files[1].into(), &"solved".into()));
}

#[test]
fn the_wins_of_many_files_have_no_output_file() {
    maprun().arg("solve").arg(class().path()).args(["-o", "-"]).assert().code(2).stdout("");
}

#[test]
fn fresh_ignores_a_saved_game() {
    let class = class();
    let path = class.path().join("pupil2.txt");
    maprun().arg(&path).arg("--terminal").write_stdin("p key\nsave\n").assert().success();
    assert_eq!(solve(&path, &[])[0]["ticks"], 2);
    assert_eq!(solve(&path, &["--fresh"])[0]["ticks"], 3);
}
