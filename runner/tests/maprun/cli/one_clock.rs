//! `--episode`: five N levels on one clock.

use mapc_replay::seconds;
use mapc_testing::{corpus, table};

use super::window::Display;
use super::{Desk, n_level, rightwards};

/// Five levels with a mine behind the ninja, each with a demo that wins it.
fn desk() -> Desk {
    let desk = Desk::new();
    let record = |place: u32| {
        format!(
            "$04-{place} name#a##{}!12^34,570!0^90,564#{}#\n",
            n_level(60 + place),
            rightwards(90)
        )
    };
    desk.write("levels", [3, 0, 1, 2, 4].map(record).concat());
    desk
}

fn scores(desk: &Desk, command: &str) -> Vec<u64> {
    let lines = desk.run(&format!("{command} --json"), "").done().lines();
    lines.iter().map(|line| line["score"].as_u64().unwrap()).collect()
}

#[test]
fn five_high_score_demos_give_the_sum_of_their_gains_headless_and_in_the_window() {
    let Some(folder) = corpus("n") else { return };
    let (desk, rows) = (Desk::new(), table(&folder.join("runs.tsv")));
    let levels = std::fs::read_to_string(folder.join("levels.txt")).unwrap();
    let (mut records, mut clocks) = (String::new(), vec![3600]);
    for place in 0..5 {
        let row = rows.iter().find(|row| row["id"] == format!("00-{place}-hs")).unwrap();
        let level = levels.lines().find(|line| line.starts_with(&format!("$00-{place}"))).unwrap();
        records += &format!("{}{}#\n", level.trim_end(), row["demo"]);
        clocks.push(clocks[place] + row["score"].parse::<u64>().unwrap() - 3600);
    }
    desk.write("levels", records);
    assert_eq!(scores(&desk, "levels --episode 00 --input levels"), clocks[1..]);

    let Some(display) = Display::start() else { return };
    let maprun = display.open(&desk, "levels --episode 00 --input levels", "^00-0");
    for (place, &clock) in clocks[1..].iter().enumerate() {
        display.focus(&format!("^00-{place}"));
        display.send("key End", &format!("episode 00 at {}", seconds(clock as u32)));
        assert!(place == 4 || display.xdotool(&["key", "n"]));
    }
    display.quit(maprun, "q");
}

#[test]
fn a_save_gives_the_runs_of_its_best_episode() {
    let Some(folder) = corpus("n") else { return };
    let desk = Desk::new();
    let levels = std::fs::read_to_string(folder.join("levels.txt")).unwrap();
    desk.write(
        "levels",
        String::from_iter(levels.split_inclusive('\n').filter(|it| it.starts_with("$01-"))),
    );
    desk.write("save", std::fs::read(folder.join("containers/three-episodes.sol")).unwrap());
    let lines = desk.run("levels --episode 01 --input save --json", "").done().lines();
    assert!(lines.len() == 5 && lines.iter().all(|line| line["outcome"] == "won"));
    let single = desk.run("levels --level 01-2 --input save --json", "").done().lines();
    assert_ne!(lines[2]["ticks"], single[0]["ticks"]);
}

#[test]
fn an_episode_ends_at_its_first_loss_and_its_runs_are_recorded() {
    let desk = desk();
    let whole = scores(&desk, "levels --episode 4 --input levels --record kept");
    assert!(whole.len() == 5 && whole.is_sorted());
    assert_eq!(scores(&desk, "levels --episode 4 --input kept"), whole);

    // A demo that ends one tick before its win still leads on.
    let ticks =
        desk.run("levels --level 04-0 --input levels --json", "").done().lines()[0]["ticks"]
            .as_u64();
    let with_first = |demo: String| {
        let change = |line: &str| {
            if line.starts_with("$04-0") {
                line.replace(&rightwards(90), &demo)
            } else {
                line.into()
            }
        };
        desk.write(
            "other",
            desk.read("levels").split_inclusive('\n').map(change).collect::<String>(),
        );
        scores(&desk, "other --episode 4 --input other")
    };
    assert_eq!(with_first(rightwards(ticks.unwrap() as usize - 2)), whole);
    assert_eq!(with_first(rightwards(9)).len(), 1);
    desk.run("levels --episode 5 --headless", "").refused(1, "no level's name starts with 05-0");
    desk.run("levels --episode 4 --gif a.gif", "").refused(2, "cannot be used with");
}

#[test]
fn real_keys_play_an_episode_with_a_death_and_its_best_is_there_the_next_day() {
    let Some(display) = Display::start() else { return };
    let desk = desk();
    let maprun = display.open(&desk, "levels", "^Episode 04 -");
    display.send("key Return", "^04-0 name -");
    for place in 0..5 {
        if place == 2 {
            display.send("keydown Left", r"\(dead\)");
            display.send("keyup Left key r", "^04-2 name -");
        }
        display.send("keydown Right", &format!(r"^04-{place} name \(won\)"));
        let next = if place < 4 {
            format!("^04-{} name -", place + 1)
        } else {
            "^Episode 04, best".into()
        };
        display.send("keyup Right key n", &next);
    }
    display.quit(maprun, "Escape");
    let maprun = display.open(&desk, "levels", "^Episode 04, best 9");
    display.quit(maprun, "Escape");
}
