//! Movies of several levels.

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
