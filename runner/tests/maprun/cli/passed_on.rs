//! Files as people pass them on: movies, folders, and a class's hand-ins.

use serde_json::Value;

use super::{Ran, brief};
use crate::support::maprun;
use mapc_testing::corpus;

/// Runs `maprun` in a folder of the corpus. `None` without the corpus.
fn run_in(folder: &str) -> Option<impl Fn(&str) -> Ran> {
    let folder = corpus("as-passed-on")?.join(folder);
    Some(move |line: &str| Ran::of(maprun().current_dir(&folder).args(line.split(' '))))
}

fn marks(lines: &[Value]) -> Vec<(&str, u64)> {
    lines
        .iter()
        .map(|line| (line["verdict"].as_str().unwrap(), line["ticks"].as_u64().unwrap_or(0)))
        .collect()
}

#[test]
fn movies_are_read_as_libtas_plays_them() {
    let Some(run) = run_in("runs") else { return };
    for (input, ticks) in [
        ("00-0_episode.ltm", 84),
        ("00-0_episode.ltm --level 00-1", 120),
        ("00-1_blank.ltm", 120),
        ("00-1_early.ltm", 122),
        ("00-1_keys.ltm", 120),
        ("optim.ltm", 120),
        ("movies --level 1", 120),
    ] {
        let ran = run(&format!("levels.txt --json --input {input}")).done();
        assert_eq!((brief(&ran.lines()[0]), ran.err.as_str()), (("won", ticks), ""), "{input}");
    }
    let early = run("improve levels.txt --input 00-1_early.ltm --budget 0 --json").done();
    assert_eq!(early.lines()[0]["was_ticks"], 122);
}

#[test]
fn a_batch_has_a_row_for_each_level_of_a_movie_and_each_movie_of_a_folder() {
    let Some(run) = run_in("runs") else { return };
    for (runs, files) in
        [("00-0_episode.ltm", ["00-0_episode.ltm"; 2]), ("movies", ["00-0.ltm", "00-1.ltm"])]
    {
        let table = run(&format!("batch levels.txt {runs}")).done().out;
        let rows: Vec<&str> = table.lines().skip(1).collect();
        assert!(rows[0].contains(" 83 ") && rows[0].contains(files[0]), "{table}");
        assert!(rows[1].contains(" 119 ") && rows[1].contains(files[1]), "{table}");
        assert_eq!(rows[2..], ["2 demos, 2 won"]);
    }
}

#[test]
fn an_improved_episode_keeps_its_later_level() {
    let Some(run) = run_in("runs") else { return };
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.ltm").display().to_string();
    let ran =
        run(&format!("improve levels.txt --input 00-0_episode.ltm --budget 100k --json -o {out}"));
    let improved = ran.done().lines()[0]["ticks"].as_u64().unwrap();
    let results = run(&format!("batch levels.txt {out} --json")).done().lines();
    assert_eq!(results.iter().map(brief).collect::<Vec<_>>(), [("won", improved), ("won", 120)]);
    assert!(improved < 84);
}

#[test]
fn a_class_is_marked_however_it_was_handed_in() {
    let Some(run) = run_in("class") else { return };
    assert_eq!(marks(&run("solve download --json").done().lines()), [("solved", 11); 3]);
    assert_eq!(marks(&run("solve litter --json").done().lines()), [("solved", 11); 2]);
    run("solve download.zip").refused(1, "this is a zip archive");
    assert_eq!(marks(&run("solve link.txt --json").done().lines()), [("solved", 11)]);

    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html").display().to_string();
    run(&format!("export want.txt -o {page}")).done();
    assert_eq!(marks(&run(&format!("solve {page} --json")).done().lines()), [("solved", 11)]);
}
