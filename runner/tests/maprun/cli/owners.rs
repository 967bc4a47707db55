//! No run is played on the wrong level without a word.

use serde_json::json;

use super::containers::movie;
use super::{CAVE, Desk, brief, n_level, rightwards};

fn record(name: &str, level: &str, demo: &str) -> String {
    format!("${name}#a##{level}#{demo}#\n")
}

#[test]
fn levels_that_differ_in_anything_that_affects_play_keep_their_own_demos() {
    let desk = Desk::new();
    let drone = |path: &str| format!("{}!6^300,300,0,0,0,0{path}", n_level(60));
    let modded = |speed: &str| format!("{}|||||maxspeedGround,{speed}", n_level(60));
    for levels in [[drone("^^^RRLL"), drone("^^^DDUU")], [modded("3"), modded("4")]] {
        desk.write("records", record("a", &levels[0], "5:0") + &record("b", &levels[1], "9:0"));
        desk.write("second", &levels[1]);
        let ran = desk.run("second --input records --json", "").done();
        assert_eq!((brief(&ran.lines()[0]), ran.err.as_str()), (("running", 10), ""));
    }
}

#[test]
fn a_movie_finds_its_level_among_files_and_warns_on_another() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("levels")).unwrap();
    desk.write("levels/04-0.txt", n_level(30));
    desk.write("levels/04-1.txt", n_level(60));
    desk.write(
        "04-1_rta.ltm",
        movie(&[("inputs", &format!("|K20|\n{}", "|Kff53|\n".repeat(200)))]),
    );
    let ran = desk.run("levels --input 04-1_rta.ltm --headless", "").done();
    assert!(ran.out.ends_with("(level 1: 04-1)\n") && ran.err.is_empty(), "{ran:?}");
    let other = desk.run("levels/04-0.txt --input 04-1_rta.ltm --headless", "").done();
    assert!(
        other.err.contains("warning[other-level]: 04-1_rta.ltm: this run is for level 04-1"),
        "{other:?}"
    );
}

#[test]
fn a_batch_warns_of_a_record_of_another_level() {
    let desk = Desk::new();
    let run = json!({"input": record("elsewhere", &n_level(72), "5:0")}).to_string();
    let line = desk.run("batch n -", run).done().lines().remove(0);
    assert!(line["warning"].as_str().unwrap().starts_with("other-level"), "{line}");
}

#[test]
fn improve_starts_from_the_best_of_a_level_s_runs() {
    let desk = Desk::new();
    let (fast, slow) = (rightwards(200), rightwards(200).replacen("35791394", "0", 2));
    let ticks = desk.result("n", &fast)["ticks"].clone();
    desk.write(
        "records",
        ["5:0", &slow, &fast, &slow].map(|demo| record("a", &n_level(60), demo)).concat(),
    );
    [("fast", &fast), ("slow", &slow)].iter().for_each(|(name, demo)| desk.write(name, demo));
    for input in ["records", "slow --input fast"] {
        let line = desk
            .run(&format!("improve n --budget 0 --json --input {input}"), "")
            .done()
            .lines()
            .remove(0);
        assert_eq!(line["was_ticks"], ticks, "{input}");
    }
}

#[test]
fn after_an_edit_runs_are_matched_by_name_and_a_batch_tells_which_still_win() {
    let desk = Desk::new();
    let levels = |first: &str, second: &str| {
        record("one", &(n_level(60) + first), "") + &record("two", &(n_level(72) + second), "")
    };
    desk.write("v1", levels("", ""));
    desk.run("solve v1 --budget 20k -o wins", "").done();
    desk.write("v2", levels("!0^400,100", "!12^80,566"));
    let ran = desk.run("v2 --level one --input wins --json", "").done();
    assert!(ran.lines()[0]["outcome"] == "won" && ran.err.contains("another version"), "{ran:?}");
    assert!(desk.run("batch v2 wins", "").done().out.ends_with("2 demos, 1 won\n"));
    let lines = desk.run("batch v2 wins --json", "").done().lines();
    assert_eq!(
        json!([lines[1]["file"], lines[1]["level"], lines[1]["outcome"]]),
        json!(["wins", 1, "dead"])
    );
}

#[test]
fn a_pack_s_wins_follow_their_levels_when_the_pack_changes() {
    let desk = Desk::new();
    let pack = |sources: &[&str]| {
        let sources: Vec<_> =
            sources.iter().map(|&text| mapc::Source::new("level", text)).collect();
        mapc::compile(&sources, &Default::default()).pack.encode().unwrap()
    };
    let left = CAVE.replace("(2,2)", "(2,7)");
    desk.write("old.bin", pack(&[CAVE, &left]));
    desk.write("new.bin", pack(&[&left, &n_level(60), CAVE]));
    desk.run("solve old.bin -o wins.jsonl", "").done();
    let results = desk.run("batch new.bin wins.jsonl", "").done().lines();
    assert_eq!(results.iter().map(brief).collect::<Vec<_>>(), [("won", 3), ("won", 2)]);
    assert_eq!(
        desk.run("improve new.bin --level 2 --input wins.jsonl --json", "").done().lines()[0]["was_ticks"],
        3
    );
}

#[test]
fn a_run_beside_its_level_is_its_demo_and_a_file_s_stem_names_it() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("caves")).unwrap();
    desk.write("caves/a.emdl", CAVE);
    desk.write("caves/b.emdl", CAVE.replace("(2,2)", "(2,7)"));
    desk.write("caves/b.input", ".LL");
    assert_eq!(desk.run("solve caves --json", "").done().lines().len(), 2);
    assert_eq!(
        desk.run("solve caves/a.emdl caves/b.emdl --level b --json", "").done().lines()[0]["level"],
        1
    );
    let table = desk.run("batch caves", "").done().out;
    assert!(table.contains("b.input") && table.ends_with("1 demo, 1 won\n"), "{table}");
    assert!(
        desk.run("caves --input caves/b.input --headless", "")
            .done()
            .out
            .starts_with("won after 3 ticks")
    );
}

#[test]
fn a_studio_page_holds_nothing_but_levels_and_runs() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("class/ada")).unwrap();
    desk.write("class/ada/cave.txt", CAVE);
    desk.write("class/backup.sol.gz", super::containers::gzip(b"\0\xbf\0\0\0\x10TCSO SECRET"));
    desk.write("class/diary.txt", "my SECRET");
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", desk.path("class/link")).unwrap();
    let page = desk.run("studio class -o -", "").done().out;
    let part = |name: &str| {
        String::from_utf8(mapc_media::page::read_part(page.as_bytes(), name).unwrap()).unwrap()
    };
    assert!(
        part("files")
            .replace("\\\\", "/")
            .starts_with(r#"["ada/cave.txt","backup.sol.gz","diary.txt""#)
    );
    assert_eq!([0, 1, 2].map(|index| part(&format!("file-{index}"))), [CAVE, "", ""]);
}

#[test]
fn a_folder_of_runs_may_hold_notes_and_the_sources_that_tell_whose_they_are() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("runs")).unwrap();
    let left = CAVE.replace("(2,2)", "(2,7)");
    let sources = [CAVE, &left].map(|text| mapc::Source::new("level", text));
    desk.write("pack.bin", mapc::compile(&sources, &Default::default()).pack.encode().unwrap());
    desk.write("runs/b.emdl", &left);
    desk.write("runs/b.input", ".LL");
    desk.write("runs/README.md", "My best runs");
    assert!(desk.run("batch pack.bin runs", "").done().out.ends_with("1 demo, 1 won\n"));
    assert!(desk.run("cave --input runs --headless", "").done().err.contains("different level"));

    // A run that does not tell its level has no say in which is played.
    desk.write("runs/try.input", "U");
    let ran = desk.run("pack.bin --input runs --json", "").done();
    assert_eq!(brief(&ran.lines()[0]), ("won", 3));
}

#[test]
fn the_answers_of_a_search_follow_their_levels() {
    let desk = Desk::new();
    let (near, far) = (record("near", &n_level(72), ""), record("far", &n_level(30), ""));
    desk.write("old", format!("{near}{far}"));
    desk.write("new", format!("{far}{near}"));
    let solved = desk.run("solve old --budget 20k --json", "").done();
    let improved = desk.run("improve old --input - --budget 0 --json", &solved.out).done();
    for answers in [solved, improved] {
        let results = desk.run("batch new -", &answers.out).done().lines();
        let ticks = answers.lines().into_iter().map(|line| line["ticks"].as_u64().unwrap());
        assert!(results.iter().map(brief).eq(ticks.map(|ticks| ("won", ticks))), "{results:?}");
    }
}

#[test]
fn a_shared_number_means_the_level_beside_the_run_or_gets_a_warning() {
    let desk = Desk::new();
    for (folder, x) in [("all/a", 30), ("all/b", 60)] {
        std::fs::create_dir_all(desk.path(folder)).unwrap();
        desk.write(&format!("{folder}/04-1.txt"), n_level(x));
    }
    ["all/b/04-1_rta.input", "04-1_rta.input"]
        .iter()
        .for_each(|it| desk.write(it, rightwards(200)));
    let beside = desk.run("all --input all/b/04-1_rta.input --headless", "").done();
    assert!(beside.out.contains("(level 1") && beside.err.is_empty(), "{beside:?}");
    let apart = desk.run("all --input 04-1_rta.input --headless", "").done();
    assert!(apart.err.contains("several levels have the number 04-1"), "{apart:?}");
}

#[test]
fn wins_beside_their_levels_are_demos_and_any_folder_may_be_a_pupil_s() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("class/jin.bak")).unwrap();
    desk.write(
        "class/jin.bak/levels",
        record("a", &n_level(60), "") + &record("b", &n_level(72), ""),
    );
    desk.run("solve class/jin.bak/levels --budget 20k -o class/wins", "").done();
    assert_eq!(desk.run("solve class --budget 0 --json", "").done().lines().len(), 2);
    assert!(desk.run("batch class", "").done().out.ends_with("2 demos, 2 won\n"));
}

#[test]
fn a_page_holds_no_file_that_only_looks_like_a_run() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("class")).unwrap();
    desk.write("class/a.emdl", CAVE);
    desk.write("class/a.input", "my SECRET");
    desk.write("class/config.json", r#"{"input": "SECRET"}"#);
    desk.write("class/pin.txt", "12:34");
    let page = desk.run("studio class -o -", "").done().out;
    let part = |index| mapc_media::page::read_part(page.as_bytes(), &format!("file-{index}"));
    assert_eq!([0, 1, 2, 3].map(|index| part(index).unwrap().len()), [CAVE.len(), 0, 0, 0]);
    desk.run("export class -o class.html", "").done();
    desk.run("batch class.html", "").refused(1, "demo");
}
