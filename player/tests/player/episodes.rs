//! Five N levels on one clock.

use mapc_player::Key::*;
use mapc_vm::Outcome;

use crate::support::*;

/// An episode whose levels have from none to four pieces of gold on the way, and a mine behind the ninja.
pub(crate) fn records(episode: u32) -> String {
    let others = "!12^34,570".to_owned() + &"!12^700,100".repeat(episode as usize);
    let level = |place| {
        n_level(
            &format!("{episode:02}-{place} x"),
            "",
            &(others.clone() + &"!0^90,564".repeat(place)),
        )
    };
    (0..5).map(level).collect()
}

fn grid(disk: &Disk) -> Desk {
    let levels = Levels { demo: Some(rightwards(0)), ..Levels::of(&[&(records(0) + &records(1))]) };
    Desk::on(disk, levels, None)
}

/// What the five levels gain or lose by themselves, over the 90 seconds that each starts with.
fn sum_of_single_levels() -> u32 {
    let mut desk = grid(&Disk::default());
    let score = |level| {
        desk.app.play(level);
        desk.run_right();
        desk.machine().score()
    };
    (0..5).map(score).sum::<u32>() - 4 * 3600
}

fn win_levels(desk: &mut Desk, count: usize) {
    for _ in 0..count {
        desk.run_right();
        desk.tap(&[Z]);
    }
}

#[test]
fn the_clock_is_carried_on_a_retry_gets_it_back_and_the_best_is_there_the_next_day() {
    let disk = Disk::default();
    let mut desk = grid(&disk);
    desk.tap(&[Enter]);
    win_levels(&mut desk, 2);
    let clock = desk.machine().score();
    assert!(desk.app.level() == Some(2) && clock != 3600);

    desk.app.handle(mapc_player::Event::Down(Left));
    desk.wait(N_TICK, 60);
    assert_eq!(desk.machine().outcome(), Outcome::Dead);
    desk.tap(&[Left, Z]);
    assert_eq!((desk.result(), desk.machine().score()), ((Outcome::Running, 0), clock));

    win_levels(&mut desk, 2);
    desk.run_right();
    let total = mapc_replay::seconds(sum_of_single_levels());
    let caption = desk.app.caption().unwrap();
    assert_eq!(
        [caption.title, caption.detail],
        ["Episode 00 complete".into(), format!("{total} seconds left")]
    );
    desk.tap(&[Space]);
    assert_eq!(desk.app.title(), "Episode 01 - maprun");

    let mut desk = grid(&disk);
    assert_eq!(desk.app.title(), "Episode 01 - maprun");
    desk.tap(&[Left]);
    assert_eq!(desk.app.title(), format!("Episode 00, best {total} - maprun"));
    // A level's own best is that of the usual clock.
    desk.app.play_best(4);
    desk.tap(&[End]);
    assert_eq!(desk.machine().score(), desk.app.record(4).unwrap().clean.unwrap().score.score);
}

#[test]
fn demos_and_the_best_run_play_through_by_themselves_and_only_the_user_s_own_counts() {
    let (disk, total) = (Disk::default(), sum_of_single_levels());
    let mut desk = grid(&disk);
    desk.tap(&[Tab]);
    desk.wait(N_TICK, 1000);
    assert_eq!((desk.app.level(), desk.machine().score()), (Some(4), total));
    assert!(disk.0.borrow().is_empty());

    desk.tap(&[Escape, Enter]);
    desk.tap(&[Period, P]);
    win_levels(&mut desk, 5);
    let card = &desk.app.episodes()[0];
    assert!(card.is_assisted && card.best.is_some(), "{card:?}");
    desk.tap(&[Left]);
    desk.app.handle(mapc_player::Event::Down(LeftShift));
    desk.tap(&[Enter]);
    desk.wait(N_TICK, 1000);
    assert_eq!(Some(mapc_replay::seconds(desk.machine().score())), card.best);
}

#[test]
fn looking_back_at_a_win_costs_neither_its_medal_nor_a_clean_episode() {
    let mut desk = grid(&Disk::default());
    desk.tap(&[Enter]);
    for _ in 0..5 {
        desk.run_right();
        desk.tap(&[Home, End]);
        desk.wait(N_TICK, 20);
        assert!(desk.app.caption().unwrap().progress.contains("gold medal"));
        desk.tap(&[Space]);
    }
    let card = &desk.app.episodes()[0];
    assert!(card.best.is_some() && !card.is_assisted, "{card:?}");
}

#[test]
fn a_worse_run_leaves_the_best_alone() {
    let mut desk = grid(&Disk::default());
    for idle in [0, 20] {
        desk.app.play_episode(0);
        desk.tap(&[Space]);
        desk.wait(N_TICK, idle);
        win_levels(&mut desk, 5);
        let best = desk.app.episodes()[0].best.clone();
        assert_eq!(best, Some(mapc_replay::seconds(sum_of_single_levels())));
    }
}

#[test]
fn an_episode_is_neither_skipped_through_nor_left_unasked() {
    let mut desk = grid(&Disk::default());
    desk.tap(&[Enter]);
    win_levels(&mut desk, 1);
    let clock = desk.machine().score();
    desk.tap(&[N, B]);
    for key in [Escape, L, Q] {
        desk.tap(&[key]);
        assert!(
            desk.app.question().is_some() && desk.app.question() == desk.app.episode_question()
        );
        desk.tap(&[Escape]);
    }
    // Neither does looking at a run, nor reading the levels again, cost its wins.
    desk.app.watch(1, tape(&rightwards(0), desk.machine()));
    desk.wait(N_TICK, 400);
    desk.tap(&[Space]);
    desk.app.set_library(Box::new(Levels::of(&[&records(0)])));
    assert_eq!(
        (desk.app.episode(), desk.app.level(), desk.machine().score()),
        (Some(0), Some(1), clock)
    );
    desk.tap(&[L, Y]);
    assert_eq!(desk.app.level(), None);
}

#[test]
fn a_win_that_only_the_episode_s_clock_allows_marks_its_level_and_sets_no_best() {
    let rich = records(0).replacen("!12^34,570", &"!0^90,564".repeat(10), 1);
    let mut desk = Desk::on(&Disk::default(), Levels::of(&[&rich]), None);
    desk.tap(&[Enter]);
    win_levels(&mut desk, 1);
    desk.tap(&[Space]);
    desk.wait(N_TICK, 3700);
    desk.run_right();
    let record = desk.app.record(1).unwrap();
    assert!(record.won && record.bests().is_none(), "{record:?}");
}

#[test]
fn n_s_own_episodes_run_down_ten_columns_and_single_levels_can_be_chosen() {
    let own: String = [0, 1, 4, 10, 14, 99, 100].into_iter().map(records).collect();
    let mut desk = Desk::on(&Disk::default(), Levels::of(&[&own]), None);
    for (key, episode) in [(Down, 1), (Down, 4), (Right, 14), (Up, 10), (End, 100), (Up, 4)] {
        desk.tap(&[key]);
        assert_eq!(desk.app.title(), format!("Episode {episode:02} - maprun"));
    }
    desk.tap(&[Space, Right, Enter]);
    assert_eq!((desk.app.title(), desk.app.episode()), ("04-1 x - maprun".into(), None));
    desk.tap(&[Escape, Escape]);
    desk.type_text("99-3");
    desk.tap(&[Enter]);
    assert_eq!(desk.app.title(), "99-3 x - maprun");
}
