//! What `-o` and `--record` do to a file that holds runs already.

use super::containers::{members, movie};
use super::{CAVE, Desk, brief, n_level, rightwards};

/// Won in 2 ticks by `RR`, or in 4 with a point by `DRUR`.
const RICH_CAVE: &str = "set minscore 0; put player (2,2); put emerald (3,2); put exit (2,4);";

impl Desk {
    fn backups(&self) -> Vec<String> {
        let names = std::fs::read_dir(self.path(""))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut backups: Vec<String> = names.filter(|name| name.ends_with('~')).collect();
        backups.sort();
        backups
            .iter()
            .map(|name| String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into())
            .collect()
    }

    fn record(&self, level: &str, input: &str) -> String {
        self.run(&format!("{level} --input - --headless --record best"), input).done();
        self.read("best")
    }
}

#[test]
fn a_better_run_stays_and_a_beaten_one_leaves_no_backup() {
    let desk = Desk::new();
    desk.write("best", "..RRR\n");
    desk.run("solve cave -o best", "").done();
    let ran = desk.run("improve cave --input - --budget 0 -o best", ".RRR").done();
    assert!(ran.err.contains("best keeps the better run"), "{ran:?}");
    assert_eq!((desk.read("best"), desk.backups()), ("RRR\n".into(), vec![]));
}

#[test]
fn a_run_that_is_better_by_the_other_objective_is_backed_up() {
    let desk = Desk::new();
    desk.write("rich", RICH_CAVE);
    assert_eq!([desk.record("rich", "DRUR"), desk.record("rich", "RR")], ["DRUR\n"; 2]);
    let ran = desk.run("rich --input - --headless --objective time --record best", "RR").done();
    assert_eq!(ran.err, "what best held is kept as best.~1~\n");
    assert_eq!((desk.read("best"), desk.backups()), ("RR\n".into(), vec!["DRUR\n".into()]));
}

#[test]
fn a_loop_of_editing_and_solving_keeps_each_version_s_win() {
    let desk = Desk::new();
    for exit in ["(2,5)", "(2,6)", "(4,2)"] {
        desk.write("level", CAVE.replace("(2,5)", exit));
        desk.run("solve level -o best", "").done();
        assert_eq!(brief(&desk.result("level", desk.read("best"))).0, "won");
    }
    assert_eq!(desk.backups(), ["RRR\n", "RRRR\n"]);
}

#[test]
fn a_try_displaces_no_win_that_can_be_seen_and_any_other_is_backed_up() {
    let desk = Desk::new();
    let noted = format!("my best:\n{}\nwith no jump", rightwards(200));
    desk.write("best", &noted);
    assert_eq!(desk.record("n", "5:0"), noted);
    assert_eq!((desk.record("cave", "L"), desk.backups()), ("L\n".into(), vec![noted]));

    desk.write("quest", "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n");
    assert_eq!(desk.record("quest", "p lamp\nf"), "p lamp\nf\n");
    desk.run("quest --terminal", "r\nsave\n").done();
    assert_eq!(
        [desk.record("quest", "r"), desk.record("quest", "p lamp\nl\nf")],
        ["p lamp\nf\n"; 2]
    );
}

#[test]
fn a_file_of_wins_is_merged_by_level_and_keeps_another_collection_s() {
    let desk = Desk::new();
    let records = |xs: [u32; 2]| xs.map(|x| format!("$at {x}#a##{}#\n", n_level(x))).concat();
    desk.write("ours", records([60, 72]));
    desk.write("theirs", records([30, 48]));
    desk.run("solve ours --budget 20k -o wins", "").done();
    let first = desk.read("wins");
    desk.run("solve ours --budget 1500 -o wins", "").done();
    assert_eq!(desk.read("wins"), first);
    desk.run("solve theirs --budget 20k -o wins", "").done();
    desk.run("solve ours --budget 30k --seed 1 -o wins", "").done();
    assert!(
        desk.run("batch wins", "").done().out.ends_with("4 demos, 4 won\n")
            && desk.backups().is_empty()
    );
}

#[test]
fn a_runs_file_stays_one_and_takes_a_single_level() {
    let desk = Desk::new();
    let sources = [CAVE, RICH_CAVE].map(|text| mapc::Source::new("level", text));
    desk.write("pack.bin", mapc::compile(&sources, &Default::default()).pack.encode().unwrap());
    desk.run("solve pack.bin -o wins.jsonl", "").done();
    desk.run(
        "improve pack.bin --level 1 --input - --objective score --budget 10k -o wins.jsonl",
        "RR",
    )
    .done();
    let results = desk.run("batch pack.bin wins.jsonl", "").done().lines();
    assert_eq!(results.iter().map(brief).collect::<Vec<_>>(), [("won", 3), ("won", 3)]);
    assert_eq!(results[1]["score"], 1);
}

#[test]
fn an_output_of_another_kind_never_takes_a_run_s_place() {
    let desk = Desk::new();
    for run in ["RRR\n", "take lamp\nf\n", "{\"level\": 0, \"input\": \"R\"}\n"] {
        desk.write("best", run);
        for command in ["cave --screenshot best", "export cave -o best", "studio -o best"] {
            desk.run(command, "").refused(2, "is a run");
        }
    }
    desk.write("best", "coger farol\nadelante\n");
    (0..2).for_each(|_| _ = desk.run("cave --screenshot best", "").done());
    desk.write("best", "\0no text\0");
    desk.run("solve cave -o best", "").done();
    assert_eq!(desk.backups(), ["coger farol\nadelante\n", "\0no text\0"]);
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_refused() {
    let desk = Desk::new();
    for (command, cause) in [
        ("cave --gif x.mp4", "a video"),
        ("cave --screenshot x.gif", "a GIF"),
        ("solve cave -o x.png", "a PNG"),
        ("export cave -o x.bin", "a compiled pack"),
        ("solve n -o x.ltm", "--movie"),
        ("n --headless --record x.ltm", "--movie"),
    ] {
        desk.run(command, "").refused(2, cause);
        assert!(!desk.path(command.rsplit(' ').next().unwrap()).exists());
    }
}

#[test]
fn a_run_goes_into_a_movie_and_all_after_it_moves_up() {
    let desk = Desk::new();
    let frames = brief(&desk.result("n", rightwards(200))).1 as usize - 1;
    let inputs =
        format!("|\n|K20|\n{}{}|M1|\n|\n|K20|\n", "|M2|\n".repeat(10), "|Kff53|\n".repeat(frames));
    let count = inputs.lines().count();
    let config = format!(
        "frame_count={count}\nsavestate_frame_count={count}\nlength_sec=9\nlength_nsec=0\n"
    );
    let editor =
        format!("[markers]\n1\\frame=2\n1\\text=start\n2\\frame={}\n2\\text=won\n", 12 + frames);
    desk.write(
        "base.ltm",
        movie(&[
            ("inputs", &inputs),
            ("config.ini", &config),
            ("editor.ini", &editor),
            ("notes", "hello"),
        ]),
    );
    desk.run("n --input - --headless --movie base.ltm --record out.ltm", rightwards(200)).done();

    let [inputs, config, editor, notes] =
        &members(&std::fs::read(desk.path("out.ltm")).unwrap())[..]
    else {
        panic!()
    };
    let keys = "|Kff53|M2|\n".repeat(10) + &"|Kff53|\n".repeat(frames - 10);
    assert_eq!(*inputs, format!("|\n|K20|\n{keys}|M1|\n|\n|K20|\n"));
    let (count, millis) = (count - 10, (count - 10) * 25);
    let length =
        format!("length_sec={}\nlength_nsec={}\n", millis / 1000, millis % 1000 * 1_000_000);
    assert_eq!(*config, format!("frame_count={count}\nsavestate_frame_count={count}\n{length}"));
    assert_eq!(
        *editor,
        format!("[markers]\n1\\frame=2\n1\\text=start\n2\\frame={}\n2\\text=won\n", 2 + frames)
    );
    assert_eq!(notes, "hello");

    // The slower run of the base does not replace it, and a win of another level is backed up.
    desk.run("improve n --input base.ltm --budget 0 -o out.ltm", "").done();
    assert_eq!(desk.run("n --input out.ltm --json", "").done().lines()[0]["ticks"], frames + 1);
    desk.write("left", format!("{}|5^700,566!11^600,564,660,564", "0".repeat(713)));
    desk.run("solve left --budget 10k --movie base.ltm -o out.ltm", "").done();
    assert_eq!(desk.run("left --input out.ltm --json", "").done().lines()[0]["outcome"], "won");
    assert_eq!(desk.run("n --input out.ltm.~1~ --json", "").done().lines()[0]["ticks"], frames + 1);
}

#[test]
fn a_recompiled_dungeon_keeps_its_saved_game() {
    let desk = Desk::new();
    let compile = |text: &str| {
        desk.write("quest.txt", text);
        let mut mapc = std::process::Command::new(crate::support::program("mapc"));
        String::from_utf8(mapc.arg("quest.txt").current_dir(desk.path("")).output().unwrap().stderr)
            .unwrap()
    };
    let has_lamp = |pack: &str| {
        desk.run(&format!("{pack} --terminal --record /dev/stdout"), "")
            .done()
            .out
            .ends_with("p lamp\n")
    };
    let quest = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n";
    compile(quest);
    desk.run("quest.bin --terminal", "p lamp\nsave\n").done();
    compile(&format!("<p,0,0,A hall>\n{quest}"));
    assert!(has_lamp("quest.bin") && desk.backups().is_empty());
    compile(&format!("<t,A new title>\n{quest}"));
    assert!(has_lamp("quest.bin") && desk.backups().len() == 1);
    assert!(
        compile(&quest.replace("lamp", "torch")).contains("`maprun quest.bin.~2~` goes on with it")
    );
    assert!(has_lamp("quest.bin.~2~"));
}

#[cfg(unix)]
#[test]
fn a_search_that_is_killed_leaves_its_best() {
    use std::process::{Command, Stdio};

    for (signal, status) in [("TERM", Some(143)), ("HUP", None), ("KILL", None)] {
        let desk = Desk::new();
        let levels = [n_level(60), format!("{}|5^-900,60!11^400,60,100,564", "0".repeat(713))];
        desk.write("levels", levels.map(|level| format!("$a#b##{level}#\n")).concat());
        let mut command = Command::new(env!("CARGO_BIN_EXE_maprun"));
        command
            .args("solve levels --jobs 1 --budget 1000G -o wins".split(' '))
            .current_dir(desk.path(""));
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while !desk.path("wins").exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        // The last is in case the tests run under `nohup`.
        let then =
            if status.is_none() { format!("; kill -KILL {}", child.id()) } else { String::new() };
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}{then}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(desk.run("batch levels wins", "").done().out.ends_with("1 demo, 1 won\n"));
    }
}

#[test]
fn a_note_on_the_line_of_a_win_or_in_figures_does_not_hide_it() {
    let desk = Desk::new();
    for noted in [format!("2026\n{}", rightwards(200)), format!("{} my best", rightwards(200))] {
        desk.write("best", &noted);
        assert_eq!(desk.record("n", "5:0"), noted);
    }
}

#[test]
fn a_win_that_survives_an_edit_is_written_with_the_new_level() {
    let desk = Desk::new();
    for more in ["", "!0^400,100"] {
        desk.write(
            "levels",
            [60, 72].map(|x| format!("$at {x}#a##{}{more}#\n", n_level(x))).concat(),
        );
        desk.run("solve levels --budget 20k -o wins", "").done();
    }
    assert_eq!((desk.read("wins").matches("400,100").count(), desk.backups().len()), (2, 1));
}

#[test]
fn a_runs_file_keeps_the_lines_of_other_levels() {
    let desk = Desk::new();
    let line = r#"{"level":0,"title":"Elsewhere","identity":"IDENTITY","input":"UU"}"#;
    let identity = mapc_spec::Identity::of(&mapc_testing::compile(RICH_CAVE)).to_string();
    let line = line.replace("IDENTITY", &identity) + "\n";
    desk.write("wins.jsonl", &line);
    desk.run("solve cave -o wins.jsonl", "").done();
    let wins = desk.read("wins.jsonl");
    assert!(wins.starts_with(&line) && wins.lines().count() == 2 && desk.backups().is_empty());
}
