//! `maprun generate` as a command. What it makes is tested in the generator.

use std::fs;
use std::path::Path;

use crate::support::maprun;

fn generate(folder: &Path, words: &str) -> assert_cmd::assert::Assert {
    maprun().current_dir(folder).arg("generate").args(words.split(' ')).assert()
}

#[test]
fn each_record_wins_by_its_demo_and_depends_on_neither_count_nor_jobs() {
    let folder = tempfile::tempdir().unwrap();
    generate(folder.path(), "n --difficulty 1 --count 4 --jobs 3 -o four.txt").success();
    let three = generate(folder.path(), "n --difficulty 1 --count 3 --jobs 1 -o -").success();
    let (three, four) =
        (&three.get_output().stdout, fs::read(folder.path().join("four.txt")).unwrap());
    assert!(three.len() > 3 * 713 && four.starts_with(three));

    let mut batch = maprun();
    let results =
        batch.current_dir(&folder).args(["batch", "four.txt", "--json"]).assert().success();
    let results = String::from_utf8_lossy(&results.get_output().stdout);
    assert_eq!(results.matches(r#""won""#).count(), 4, "{results}");

    // Not even its own levels are replaced: they may have been edited.
    generate(folder.path(), "n --difficulty 1 --count 1 -o four.txt").code(2);
    assert_eq!(fs::read(folder.path().join("four.txt")).unwrap(), four);
}

#[test]
fn caves_and_dungeons_go_into_a_folder_with_their_wins() {
    for game in ["cave", "dungeon"] {
        let folder = tempfile::tempdir().unwrap();
        generate(folder.path(), &format!("{game} --difficulty 1 --count 2 -o new")).success();
        let files = fs::read_dir(folder.path().join("new")).unwrap().map(|it| it.unwrap().path());
        let sources = Vec::from_iter(files.filter(|file| file.extension().unwrap() != "input"));
        assert_eq!(sources.len(), 2);
        for source in sources {
            let run = source.with_extension("input");
            let played = maprun().arg("batch").args([source, run]).arg("--json").assert().success();
            assert!(String::from_utf8_lossy(&played.get_output().stdout).contains(r#""won""#));
        }
    }
}

#[test]
fn a_slip_is_refused_before_the_work_starts() {
    let folder = tempfile::tempdir().unwrap();
    for words in ["--count 0", "--count 10001", "--difficulty 0", "--difficulty 11"] {
        generate(folder.path(), &format!("n {words} -o new.txt")).code(2);
    }
    for output in ["new.png", "new.emdl", "missing/new.txt", "."] {
        generate(folder.path(), &format!("n --count 10000 -o {output}")).failure();
    }
    generate(folder.path(), "dungeon -o new.png").code(2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
