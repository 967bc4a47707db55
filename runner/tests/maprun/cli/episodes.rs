//! Movies of several levels.

use std::collections::BTreeSet;

use serde_json::Value;

use super::containers::movie;
use super::{Desk, n_level, rightwards};

/// The first and the last level are alike.
fn desk() -> Desk {
    let desk = Desk::new();
    let left = format!("{}|5^700,566!11^600,564,660,564", "0".repeat(713));
    let levels = [n_level(60), left, n_level(30), n_level(60)];
    let record = |(index, level)| format!("$04-{index}#a##{level}#\n");
    desk.write("levels", levels.iter().enumerate().map(record).collect::<String>());
    desk
}

/// Each part takes 102 frames: Space, a wait, 90 of one key, and the Space that leaves the level.
fn episode(keys: &[&str], markers: &[(usize, &str)]) -> Vec<u8> {
    let part =
        |key| format!("|K20|\n{}{}|K20|\n|\n", "|\n".repeat(9), format!("|K{key}|\n").repeat(90));
    let marker = |&(part, text): &(usize, &str)| {
        format!("{part}\\frame={}\n{part}\\text={text}\n", 102 * part + 1)
    };
    let editor = format!("[markers]\n{}", markers.iter().map(marker).collect::<String>());
    movie(&[("inputs", &keys.iter().map(part).collect::<String>()), ("editor.ini", &editor)])
}

/// The level and the ticks of each win in a movie.
fn wins(desk: &Desk, name: &str) -> Vec<(u64, u64)> {
    let lines = desk.run(&format!("batch levels {name} --json"), "").done().lines();
    let won = lines.iter().filter(|line| line["outcome"] == "won");
    won.map(|line| (line["level"].as_u64().unwrap(), line["ticks"].as_u64().unwrap())).collect()
}

#[test]
fn markers_name_the_runs_and_a_lost_level_hides_no_later_one() {
    let desk = desk();
    let levels = |name| wins(&desk, name).iter().map(|win| win.0).collect::<Vec<_>>();
    desk.write("marked.ltm", episode(&["ff53", "ff51"], &[(0, "04-2"), (1, "04-1 again")]));
    assert_eq!(levels("marked.ltm"), [2, 1]);
    desk.write("04-0.ltm", episode(&["ff51", "ff51"], &[]));
    assert_eq!(levels("04-0.ltm"), [1]);

    let inputs = format!("|K20|\n|\n|K20|\n{}", "|Kff53|\n".repeat(90));
    let editor = "[markers]\n1\\frame=3\n1\\text=04-0\n";
    desk.write("04-0_menu.ltm", movie(&[("inputs", &inputs), ("editor.ini", editor)]));
    assert!(desk.run("batch levels 04-0_menu.ltm", "").done().out.ends_with("1 demo, 1 won\n"));
}

#[test]
fn an_episode_is_improved_a_level_at_a_time() {
    let desk = desk();
    desk.write("base.ltm", episode(&["ff53", "ff51", "ff53", "ff53"], &[(0, "04-0")]));
    let mut expected = wins(&desk, "base.ltm");
    assert_eq!(expected.len(), 4);
    for level in [3, 0, 2] {
        let command = format!("levels --level {level} --input - --json --movie base.ltm");
        let ran = desk.run(&format!("{command} --record out.ltm"), rightwards(200)).done();
        let ticks = ran.lines()[0]["ticks"].as_u64().unwrap();
        assert!(ticks < std::mem::replace(&mut expected[level].1, ticks));
        assert_eq!(wins(&desk, "out.ltm"), expected, "after level {level}");
    }
    assert!(!desk.path("out.ltm.~1~").exists());
}

/// Five levels of an episode, out of order and among others.
fn whole_episode() -> Desk {
    let desk = Desk::new();
    let numbers = ["03-4", "04-1", "04-0", "04-2", "05-0", "04-3", "04-4"];
    let record = |(index, number)| format!("${number} name#a##{}#\n", n_level(50 + index as u32));
    desk.write("levels", numbers.iter().enumerate().map(record).collect::<String>());
    desk.write("04-0.ltm", episode(&["ff53"; 5], &[]));
    desk
}

const IN_EPISODE: [u64; 5] = [2, 1, 3, 5, 6];

/// The level and the ticks of each answer of a search.
fn answers(desk: &Desk, command: &str) -> Vec<(u64, u64)> {
    let lines = desk.run(&format!("{command} --budget 30k --json"), "").done().lines();
    let answer = |line: &Value| Some((line["level"].as_u64()?, line["ticks"].as_u64()?));
    lines.iter().filter_map(answer).collect()
}

#[test]
fn a_movie_of_an_episode_is_improved_whole_and_the_table_adds_up() {
    let desk = whole_episode();
    let (given, mut found) =
        (wins(&desk, "04-0.ltm"), answers(&desk, "improve levels --input 04-0.ltm -o 04-0_b.ltm"));
    found.sort_by_key(|found| IN_EPISODE.iter().position(|&level| level == found.0));
    assert_eq!((found.len(), &wins(&desk, "04-0_b.ltm")), (5, &found));

    let table = desk.run("improve levels --episode 4 --input 04-0.ltm --budget 30k", "").done().out;
    let frames = |wins: &[(u64, u64)]| wins.iter().map(|win| win.1 - 1).sum::<u64>();
    let (frames, gain) = (frames(&found), frames(&given) - frames(&found));
    let seconds = |frames: u64| format!("{:.3}", frames as f64 / 40.0);
    let total: Vec<&str> = table.lines().nth(6).unwrap().split_whitespace().collect();
    let expected =
        format!("total {frames} +{gain} {} +{}", seconds(5 * 3600 - frames), seconds(gain));
    assert!(gain >= 45 && total[..5].join(" ") == expected, "{table}");
}

#[test]
fn each_level_of_an_episode_or_a_folder_gets_a_movie() {
    let desk = whole_episode();
    desk.write("03-4.ltm", episode(&["ff53"], &[]));
    let solved = answers(&desk, "solve levels --episode 04 --movie 03-4.ltm --movies solved");
    assert_eq!(solved.iter().map(|answer| answer.0).collect::<Vec<_>>(), IN_EPISODE);
    assert_eq!(wins(&desk, "solved"), solved);
    assert_eq!(wins(&desk, "solved/04-1.ltm"), [solved[1]]);

    // A movie keeps its name, and a demo borrows the first movie.
    desk.write("05-0.txt", rightwards(200));
    let command = "improve levels --input 03-4.ltm --input 04-0.ltm --input 05-0.txt --movies new";
    for _ in 0..2 {
        let (found, mut kept) = (answers(&desk, command), wins(&desk, "new"));
        kept.sort();
        assert_eq!((found.len(), kept), (7, found));
        let names = desk.path("new").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(
            BTreeSet::from_iter(names),
            ["03-4.ltm", "04-0.ltm", "05-0.ltm"].map(Into::into).into()
        );
    }

    desk.run("solve levels --episode 4 --movie 03-4.ltm -o all.ltm", "")
        .refused(2, "--movies FOLDER");
    desk.run("solve levels --episode 4 --movies none", "").refused(2, "--movie BASE.ltm");
    desk.run("improve levels --input new --movies new", "").refused(2, "is being read");
    desk.run("improve levels --input new --movies levels", "").refused(2, "needs a folder");
    desk.run("solve levels --episode 5", "").refused(1, "no level's name starts with 05-1");
    desk.run("solve levels --episode 4 --level 0", "").refused(2, "cannot be used with");
    assert!(!desk.path("none").exists());
}

#[test]
fn a_run_that_only_meets_a_goal_is_kept_as_a_movie() {
    let desk = whole_episode();
    desk.write("slow", format!("100:0|0|{}", &rightwards(86)["86:".len()..]));
    let solve = "solve levels --level 0 --reach 100,566 --movie 04-0.ltm -o short.ltm";
    let [(_, ticks)] = answers(&desk, solve)[..] else { panic!() };
    let movie = std::fs::read(desk.path("short.ltm")).unwrap();
    let end = &desk.run(&format!("levels --input short.ltm --level 0 --ticks {ticks} --json"), "");
    assert!(end.lines()[0]["x"].as_f64().unwrap() >= 88.0, "{end:?}");

    assert!(answers(&desk, &format!("{solve} --input slow --from 14"))[0].1 > ticks);
    assert!(std::fs::read(desk.path("short.ltm")).unwrap() == movie);
    assert!(!desk.path("short.ltm.~1~").exists());
}
