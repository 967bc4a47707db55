//! The player on files, driven by made-up events and time.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, iter};

use mapc_player::Key::{self, *};
use mapc_player::{Action, App, Arcade, Canvas, Event, Library, Options, Severity, Storage};
use mapc_replay::Objective;
use mapc_vm::{Machine, Outcome};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::arcade::Bundled;
use super::home::{ProgressFolder, SettingsFile};
use super::library::{Files, Given, Purpose};
use super::watch::Watch;
use crate::files::{self, Reader};
use crate::run_file::{Base, RunFile, Wanted};

const CAVE_TICK: Duration = Duration::from_millis(mapc_vm::cave::TICK_MILLIS as u64);

/// A cave that is won by so many steps to the right.
fn corridor(steps: usize) -> String {
    format!("set minscore 0;\nput player (2,2);\nput exit (2,{});\n", 2 + steps)
}

/// An N level with the ninja on the floor, and the switch and the exit to its right.
fn record(name: &str) -> String {
    format!("${name}#mapc##{}|5^60,566!11^200,564,120,564#\n", "0".repeat(713))
}

#[derive(Default)]
struct Settings {
    level: Option<usize>,
    input: Option<&'static str>,
    record: Option<PathBuf>,
    watch: bool,
}

struct Desk {
    folder: TempDir,
    app: App,
    watch: Option<Watch>,
}

fn open(paths: &[PathBuf]) -> Files {
    let reader = Reader::default();
    Files { levels: reader.levels(paths).unwrap().into(), reader: Some(reader), ..Files::default() }
}

impl Desk {
    fn open(source: &str, settings: impl FnOnce(&Path) -> Settings) -> Desk {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level");
        fs::write(&path, source).unwrap();
        let mut files = open(&[path]);
        let (settings, mut options) = (settings(folder.path()), Options::default());
        let (levels, objective) = (files.levels.clone(), Objective::Score);
        let purpose = Purpose { language: None, objective, is_episode: false };
        let given = |text| Given::new(&levels, vec![mapc::Source::new("-", text)], purpose);
        files.input = settings.input.map(given);
        (options.level, options.shows_diagnostics, options.can_quit) =
            (settings.level, settings.watch, true);
        files.record = settings.record.as_deref().map(|path| {
            let (option, base) = ("--record", Base::new(None, &[]).unwrap());
            let wanted = Wanted { option, path, levels: &[0], is_single: true, objective, base };
            let file = RunFile::claim(&mut files::guard(&levels, iter::empty()), &levels, wanted);
            RefCell::new(file.unwrap()).into()
        });
        let watch = settings.watch.then(|| Watch::new(files.paths()));
        Desk { app: App::new(Box::new(files), options), watch, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn tap(&mut self, keys: &[Key]) {
        keys.iter()
            .flat_map(|&key| [Event::Down(key), Event::Up(key)])
            .for_each(|event| self.app.handle(event));
    }

    fn wait(&mut self, cave_ticks: usize) {
        for tick in iter::repeat_n(CAVE_TICK, cave_ticks) {
            if self.watch.as_mut().is_some_and(|watch| watch.is_saved(tick)) {
                self.app.reload();
            }
            self.app.advance(tick);
        }
    }

    /// Saves as vim does: a new file, renamed over the old one.
    fn save(&mut self, source: &str) {
        fs::write(self.path("new"), source).unwrap();
        fs::rename(self.path("new"), self.path("level")).unwrap();
        self.wait(20);
    }

    fn machine(&self) -> &Machine {
        self.app.machine().unwrap()
    }

    fn result(&self) -> (Outcome, u32) {
        (self.machine().outcome(), self.machine().ticks())
    }

    fn recorded(&self) -> String {
        fs::read_to_string(self.path("best")).unwrap()
    }

    fn picture(&mut self) -> Vec<u32> {
        let mut canvas = Canvas::new(260, 190);
        self.app.draw(&mut canvas);
        canvas.pixels().collect()
    }
}

fn playing(folder: &Path) -> Settings {
    Settings { level: Some(0), record: Some(folder.join("best")), ..Settings::default() }
}

fn replaying(input: &'static str) -> Settings {
    Settings { level: Some(0), input: Some(input), ..Settings::default() }
}

#[test]
fn the_clock_waits_for_a_key_and_no_tap_is_lost() {
    let mut desk = Desk::open(&corridor(2), playing);
    desk.wait(5);
    assert_eq!(desk.result(), (Outcome::Running, 0));
    desk.tap(&[Down, Right, Up, Right]);
    desk.wait(5);
    assert_eq!(desk.result(), (Outcome::Won, 4));
    assert_eq!(desk.recorded(), "DRUR\n");
}

#[test]
fn a_level_that_is_paused_before_it_starts_is_stepped_from_its_first_tick() {
    let mut desk = Desk::open(&corridor(2), playing);
    desk.tap(&[P]);
    desk.app.handle(Event::Down(Right));
    for ticks in 0..2 {
        desk.wait(5);
        assert_eq!(desk.result(), (Outcome::Running, ticks));
        desk.tap(&[Period]);
    }
    assert_eq!(desk.result(), (Outcome::Won, 2));
}

#[test]
fn the_best_win_is_kept_across_restarts() {
    let mut desk = Desk::open(&corridor(2), playing);
    for (keys, best) in [
        (&[Down, Right, Up, Right][..], "DRUR\n"),
        (&[Right, Right], "RR\n"),
        (&[Up, Right, Down, Right], "RR\n"),
        (&[Left], "RR\n"),
    ] {
        desk.tap(keys);
        desk.wait(5);
        desk.tap(&[R]);
        assert_eq!(desk.recorded(), best);
    }
}

#[test]
fn a_platform_level_ticks_forty_times_a_second_and_its_demo_replays() {
    let mut desk = Desk::open(&record("a"), playing);
    [Right, Z].into_iter().for_each(|key| desk.app.handle(Event::Down(key)));
    (0..30).for_each(|_| desk.app.advance(Duration::from_micros(16_667)));
    assert_eq!(desk.result(), (Outcome::Running, 21), "one at once, and 20 in half a second");
    desk.tap(&[P]);
    desk.wait(5);
    assert_eq!(desk.machine().ticks(), 21);
    desk.tap(&[P, K]);
    desk.wait(1);
    assert_eq!(desk.app.title(), "a (gave up) - maprun");
    // Right with a fresh jump, and then both held.
    assert_eq!(desk.recorded(), "20:107374190|107374182|6710886\n");
}

#[test]
fn a_replay_steps_rewinds_speeds_up_and_is_taken_over() {
    let mut desk = Desk::open(&corridor(20), |_| replaying("RRRRRRRRRRRRRRRRRRRR"));
    desk.wait(3);
    for (keys, ticks) in [
        (&[Space][..], 3),
        (&[Right, Right], 5),
        (&[Left], 4),
        (&[End], 20),
        (&[Backspace], 13),
        (&[Home], 0),
        (&[Up, Up, Space], 5),
        (&[Enter], 5),
    ] {
        desk.tap(keys);
        desk.wait(1);
        assert_eq!(desk.machine().ticks(), ticks, "after {keys:?}");
    }
    desk.tap(&[Left]);
    desk.wait(1);
    assert_eq!(desk.app.tape().unwrap().text(desk.machine()), "RRRRRL.\n");
}

#[test]
fn a_watched_source_is_edited_broken_and_mended() {
    let mut desk =
        Desk::open(&corridor(2), |_| Settings { watch: true, ..replaying("RRRRRRRRRRRR") });
    desk.wait(5);
    assert_eq!(desk.result(), (Outcome::Won, 2));

    desk.save(&corridor(9));
    assert_eq!((desk.result(), desk.app.library().diagnostics()), ((Outcome::Won, 9), vec![]));
    desk.wait(40);
    let sound = desk.picture();

    desk.save(&format!("{}put saphire (5,5);", corridor(3)));
    desk.wait(40);
    assert_eq!(desk.result(), (Outcome::Won, 9), "the last good level stays");
    let shown = desk.app.library().diagnostics();
    assert!(
        matches!(&shown[..], [(Severity::Error, text)] if text.starts_with("line 4") && text.contains("sapphire")),
        "{shown:?}"
    );
    assert!(desk.picture() != sound);

    desk.save(&corridor(3));
    assert_eq!((desk.result(), desk.app.library().diagnostics()), ((Outcome::Won, 3), vec![]));
}

#[test]
fn a_watched_source_may_start_out_broken() {
    let mut desk = Desk::open("put plyer (2,2);", |_| Settings { watch: true, ..replaying("RR") });
    assert!(desk.app.level().is_none());
    desk.save(&corridor(2));
    assert_eq!(desk.result(), (Outcome::Won, 2));
}

#[test]
fn the_picker_searches_and_levels_are_turned() {
    let mut desk =
        Desk::open(&["alpha", "beta", "gamma"].map(record).concat(), |_| Settings::default());
    "bet".chars().for_each(|character| desk.app.handle(Event::Character(character)));
    for (key, title) in [(Enter, "beta"), (N, "gamma"), (N, "gamma"), (B, "beta"), (B, "alpha")] {
        desk.tap(&[key]);
        assert_eq!(desk.app.title(), format!("{title} - maprun"));
    }
    desk.tap(&[Escape, Escape]);
    assert!(desk.app.level().is_none() && desk.app.is_open(), "back in the picker, with no search");
    desk.tap(&[Escape]);
    assert!(!desk.app.is_open());
}

#[test]
fn every_shelf_has_levels_and_each_is_won_by_its_demo() {
    let arcade = Bundled { home: None };
    for (index, shelf) in arcade.shelves().into_iter().enumerate() {
        let levels = arcade.open(index);
        assert!(levels.len() >= 10, "{}", shelf.name);
        for level in 0..levels.len() {
            let mut machine = Machine::new(&levels.program(level).unwrap());
            levels.demo(level, &machine).unwrap().play(&mut machine);
            assert_eq!(machine.outcome(), Outcome::Won, "{}", levels.listing(level).name);
        }
    }
}

#[test]
fn a_new_level_is_played_and_is_on_a_shelf_the_next_day() {
    let folder = tempfile::tempdir().unwrap();
    let arcade = || Bundled { home: Some(folder.path().join("home")) };
    let shelves = arcade().shelves().len();
    let mut app = App::with_title(Box::new(arcade()), Options::default());
    for key in [End, Up, Enter, Right, Right, Enter] {
        [Event::Down(key), Event::Up(key)].into_iter().for_each(|event| app.handle(event));
    }
    assert_eq!(app.title(), "Making a level: Dungeon, difficulty 3 - maprun");
    while app.level().is_none() && app.notice().is_none() {
        std::thread::sleep(Duration::from_millis(10));
        app.advance(CAVE_TICK);
    }
    assert!(app.takes_text(), "{:?}", app.notice());
    let listed = app.card(0).unwrap().name;
    ["l", "save", "l"].into_iter().for_each(|line| app.enter_line(line));
    let kept = arcade().open(shelves);
    assert_eq!(kept.saves(0).unwrap().resume().unwrap(), ["l"]);
    assert_eq!((arcade().shelves().len(), kept.len()), (shelves + 1, 1));
    assert!(kept.listing(0).has_demo && kept.listing(0).name == listed);
}

#[test]
fn a_dungeon_of_the_campaign_is_saved_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let mut options = Options::default();
        options.level = Some(0);
        App::new(Bundled { home: Some(folder.path().join("home")) }.open(2), options)
    };
    let mut app = open();
    ["l", "save", "l"].into_iter().for_each(|line| app.enter_line(line));
    assert_eq!(open().machine().unwrap().ticks(), 1);
}

#[test]
fn settings_that_are_changed_in_the_game_keep_the_rest_of_their_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let change = |text: &str| {
        fs::write(&path, text).unwrap();
        let mut options = Options::default();
        options.settings = SettingsFile(path.clone()).read().0;
        options.preferences = Some(Box::new(SettingsFile(path.clone())));
        let mut app = App::new(Box::new(mapc_vm::Pack::default()), options);
        for key in [F10, Enter, Down, Enter, A, Down, Enter, D] {
            [Event::Down(key), Event::Up(key)].into_iter().for_each(|event| app.handle(event));
        }
        fs::read_to_string(&path).unwrap()
    };
    assert_eq!(change(""), "mute = true\n\n[keys]\nleft = [\"A\"]\nright = [\"D\"]\n");
    assert_eq!(
        change("# Mine\n[keys]\nleft = 'J' # for now\njmup = 'W'\n"),
        "mute = true\n# Mine\n[keys]\nleft = [\"A\"] # for now\njmup = 'W'\nright = [\"D\"]\n"
    );
    assert_eq!(change("[keys\nleft = J"), "[keys\nleft = J");
}

#[test]
fn levels_with_one_title_are_listed_by_their_files() {
    let cave = |title: &str| format!("set name \"{title}\"; {}", corridor(2));
    let files = [
        ("a.emdl", cave("foo")),
        ("b.emdl", cave("foo")),
        ("c.emdl", cave("bar")),
        ("04-1.txt", record("up")),
    ];
    let files = Files::bundled("", files.iter().map(|(name, text)| (*name, &**text)));
    let names = Vec::from_iter((0..files.len()).map(|level| files.listing(level).name));
    assert_eq!(names, ["foo (a)", "foo (b)", "bar", "04-1: up"]);
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_keys_and_no_size_upset_it(
        keys in prop::collection::vec(prop::sample::select(&[
            Up, Down, Left, Right, Space, Enter, Tab, Escape, Backspace, Home, End, Comma, Period,
            Equal, PageDown, F1, F2, F5, P, R, N, B, L, K, Z, LeftCtrl,
        ][..]), 60),
        size in (0..200u32, 0..150u32),
    ) {
        let mut app = App::with_title(Box::new(Bundled { home: None }), Options::default());
        let mut canvas = Canvas::new(size.0, size.1);
        for (index, key) in keys.into_iter().enumerate() {
            [Event::Down(key), Event::Up(key)].into_iter().for_each(|event| app.handle(event));
            app.advance(CAVE_TICK);
            if index % 10 == 9 {
                app.draw(&mut canvas);
            }
            prop_assert!(app.machine().zip(app.tape()).is_none_or(|(machine, tape)| machine.ticks() as usize <= tape.len()));
        }
    }
}

#[test]
fn a_collection_numbers_its_levels_straight_through_and_keeps_faulty_files() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("pack", record("alpha") + &record("beta")),
        ("essay", "Dear teacher".into()),
        ("last", corridor(2)),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let paths = ["pack", "essay", "missing", "last"].map(|name| folder.path().join(name));
    let files = open(&paths);
    let listed = |level| (files.listing(level).name, files.program(level).is_ok());
    let expected =
        [("alpha", true), ("beta", true), ("essay", false), ("missing", false), ("last", true)];
    assert_eq!(
        Vec::from_iter((0..files.len()).map(listed)),
        expected.map(|(name, is_good)| (name.into(), is_good))
    );
    assert_eq!(["4", "bet", "last"].map(|wanted| files.levels.choose(wanted).unwrap()), [4, 1, 4]);
}

#[test]
fn a_dungeon_that_is_won_from_its_saved_source_is_marked_with_no_best() {
    let dungeon = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n";
    let mut desk = Desk::open(dungeon, playing);
    ["p lamp", "save"].into_iter().for_each(|line| desk.app.enter_line(line));
    desk.tap(&[Escape, R]);
    desk.app.enter_line("f");
    desk.wait(1);
    assert_eq!(desk.result(), (Outcome::Won, 1));
    desk.app.enter_line("reset");
    let record = desk.app.record(0).unwrap();
    assert!(record.won && record.bests().is_none(), "{record:?}");
}

/// A dungeon's file, which is opened again and again with the same progress.
struct Visits(TempDir);

impl Visits {
    const DUNGEON: &str = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n";

    fn to(contents: impl AsRef<[u8]>) -> Visits {
        let visits = Visits(tempfile::tempdir().unwrap());
        fs::write(visits.file(), contents).unwrap();
        visits
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("dungeon")
    }

    /// Puts other text in the place of the record of the win.
    fn edit(&self, win: &str) {
        let text = fs::read_to_string(self.file()).unwrap();
        fs::write(self.file(), text.replace("<w,0,1,lamp>", win)).unwrap();
    }

    fn open(&self) -> App {
        let mut options = Options::default();
        (options.level, options.can_quit) = (Some(0), true);
        options.storage = Some(Box::new(ProgressFolder(self.0.path().join("progress"))));
        App::new(Box::new(open(&[self.file()])), options)
    }

    fn play(&self, lines: &[&str]) -> App {
        let mut app = self.open();
        lines.iter().for_each(|line| app.enter_line(line));
        app
    }

    /// The commands that a new window has played after undo has been pressed so many times.
    fn after_undo(&self, times: usize) -> String {
        let mut app = self.open();
        (0..times).for_each(|_| press(&mut app, Action::Undo));
        commands(&app)
    }
}

fn commands(app: &App) -> String {
    let tape = app.tape().unwrap();
    Vec::from_iter((0..tape.len()).map(|tick| tape.command(tick))).join(",")
}

fn press(app: &mut App, action: Action) {
    [Event::Press(action), Event::Release(action)].into_iter().for_each(|it| app.handle(it));
}

#[test]
fn undo_brings_back_the_game_of_each_window_that_was_closed_unasked() {
    let visits = Visits::to(Visits::DUNGEON);
    let (first, second) = (visits.play(&["p lamp"]), visits.play(&["l", "r"]));
    let mut asked = visits.play(&["b"]);
    press(&mut asked, Action::Quit);
    assert!(asked.question().is_some());
    asked.answer(true);
    [first, second, asked].into_iter().for_each(|app| app.close().unwrap());
    assert_eq!([0, 1, 2].map(|times| visits.after_undo(times)), ["", "l,r", "p lamp"]);
    assert!(visits.open().notice().unwrap().starts_with("Ctrl+U brings back"));
    assert_eq!(fs::read_to_string(visits.file()).unwrap(), Visits::DUNGEON);
}

#[test]
fn neither_a_typed_quit_nor_undo_loses_the_game_on_show() {
    let visits = Visits::to(Visits::DUNGEON);
    visits.play(&["p lamp", "quit"]).close().unwrap();
    let mut app = visits.play(&["l"]);
    press(&mut app, Action::Undo);
    app.close().unwrap();
    assert_eq!([1, 2].map(|times| visits.after_undo(times)), ["l", "p lamp"]);
}

#[test]
fn neither_a_slot_nor_redo_loses_the_game_on_show() {
    let visits = Visits::to(Visits::DUNGEON);
    let mut app = visits.play(&["l"]);
    press(&mut app, Action::SaveSlot);
    app.enter_line("p lamp");
    press(&mut app, Action::LoadSlot);
    app.close().unwrap();
    assert_eq!(visits.after_undo(1), "l,p lamp");

    let mut app = visits.play(&["r"]);
    press(&mut app, Action::Undo);
    app.enter_line("b");
    app.advance(Duration::from_millis(20));
    press(&mut app, Action::Redo);
    app.enter_line("r");
    app.close().unwrap();
    assert_eq!([1, 2].map(|times| visits.after_undo(times)), ["r,r", "l,p lamp,b"]);
}

#[test]
fn undo_with_nothing_to_undo_keeps_no_game() {
    let visits = Visits::to(Visits::DUNGEON);
    let mut app = visits.play(&["l"]);
    press(&mut app, Action::Undo);
    app.enter_line("r");
    app.close().unwrap();
    assert_eq!([1, 2].map(|times| visits.after_undo(times)), ["l,r", "l,r"]);
}

#[test]
fn a_game_that_an_edit_of_its_source_has_ended_comes_back_in_that_window() {
    for win in ["<w,0,1,lamp> A note", "<w,0,1,rope>"] {
        let visits = Visits::to(Visits::DUNGEON);
        let mut app = visits.play(&["p lamp"]);
        visits.edit(win);
        app.reload();
        assert_eq!(commands(&app), "");
        assert!(app.notice().unwrap().starts_with("Ctrl+U brings back"));
        press(&mut app, Action::Undo);
        assert_eq!(commands(&app), "p lamp", "{win}");
    }
}

#[test]
fn after_a_save_and_an_edit_only_what_followed_that_save_comes_back() {
    let visits = Visits::to(Visits::DUNGEON);
    for (before, win) in [("p lamp", "<w,0,1,lamp><w,7,7,lamp>"), ("r", "<w,0,1,rope>")] {
        let mut app = visits.play(&[before]);
        press(&mut app, Action::SaveSlot);
        ["save", "l"].into_iter().for_each(|line| app.enter_line(line));
        visits.edit(win);
        app.reload();
        press(&mut app, Action::LoadSlot);
        assert_eq!(commands(&app), "");
        press(&mut app, Action::Undo);
        assert_eq!(commands(&app), "l");
    }
}

#[test]
fn a_slot_outlasts_an_edit_of_a_saved_source() {
    let visits = Visits::to(Visits::DUNGEON);
    visits.play(&["p lamp", "save"]).close().unwrap();
    let mut app = visits.play(&["l"]);
    press(&mut app, Action::SaveSlot);
    visits.edit("<w,0,1,rope>");
    app.reload();
    assert_eq!(commands(&app), "");
    press(&mut app, Action::LoadSlot);
    assert_eq!(commands(&app), "l");
}

#[test]
fn undoing_many_edits_pushes_out_no_earlier_game() {
    let visits = Visits::to(Visits::DUNGEON);
    visits.play(&["p lamp"]).close().unwrap();
    let mut app = visits.play(&["l"]);
    [Action::Edit, Action::StepBack].into_iter().for_each(|action| press(&mut app, action));
    for (action, length) in [(Action::InsertFrame, 31), (Action::Undo, 1)] {
        for _ in 0..30 {
            press(&mut app, action);
            app.advance(Duration::from_millis(20));
        }
        assert_eq!(app.tape().unwrap().len(), length);
    }
    app.close().unwrap();
    assert_eq!([1, 2].map(|times| visits.after_undo(times)), ["l", "p lamp"]);
}

#[test]
fn a_game_from_the_beginning_is_not_offered_on_top_of_a_save() {
    let visits = Visits::to(Visits::DUNGEON);
    visits.play(&["l", "l"]).close().unwrap();
    let mut app = visits.play(&["p lamp", "save"]);
    press(&mut app, Action::Restart);
    press(&mut app, Action::Undo);
    assert_eq!((commands(&app).as_str(), app.notice()), ("", Some("Nothing to undo")));
}

#[test]
fn what_was_typed_after_a_save_is_not_offered_on_top_of_another_game() {
    let visits = Visits::to(Visits::DUNGEON);
    let first = visits.play(&["p lamp", "save", "r"]);
    visits.play(&["l", "save"]).close().unwrap();
    first.close().unwrap();
    assert_eq!(visits.after_undo(1), "");
}

#[test]
fn what_was_typed_after_a_save_comes_back_on_top_of_that_save() {
    let compiled = mapc_testing::bytes(&mapc_testing::compile(Visits::DUNGEON));
    for (file, commands) in [(Visits::DUNGEON.into(), "l"), (compiled, "p lamp,l")] {
        let visits = Visits::to(file);
        visits.play(&["p lamp", "save", "l"]).close().unwrap();
        assert_eq!(visits.after_undo(1), commands);

        let mut app = visits.open();
        press(&mut app, Action::Undo);
        ["r", "f"].into_iter().for_each(|line| app.enter_line(line));
        assert_eq!(app.machine().unwrap().outcome(), Outcome::Won);
    }
}

#[test]
fn a_save_keeps_an_edit_that_plays_alike_but_replaces_no_other_game() {
    let visits = Visits::to(Visits::DUNGEON);
    let text = || fs::read_to_string(visits.file()).unwrap();
    let saves = |app: &mut App| {
        app.enter_line("save");
        app.transcript().unwrap().last().unwrap().1.contains("is saved in")
    };
    let (mut app, mut other) = (visits.open(), visits.open());
    app.enter_line("p lamp");
    // The second time, the editor also writes over the saved game.
    for note in ["# Mine\n", "<p,0,0,A hall>\n"] {
        fs::write(visits.file(), format!("{note}{}", Visits::DUNGEON)).unwrap();
        assert!(saves(&mut app) && text().starts_with(note) && text().contains("<i,lamp>"));
    }
    fs::write(visits.file(), format!("# Ours\n{}", text())).unwrap();
    assert!(saves(&mut app) && text().starts_with("# Ours") && !saves(&mut other));
    for edit in ["<i,rope>\n", "<l,x>\n"] {
        let edited = format!("{edit}{}", Visits::DUNGEON);
        fs::write(visits.file(), &edited).unwrap();
        assert!(!saves(&mut app) && text() == edited);
    }
}

#[test]
fn threads_that_share_a_progress_folder_take_turns() {
    let folder = tempfile::tempdir().unwrap();
    let open = || ProgressFolder(folder.path().join("progress"));
    let count_up = || {
        for mut storage in iter::repeat_with(open).take(20) {
            let _lock = storage.lock().unwrap();
            let before = storage.read("count").unwrap().unwrap_or_default();
            storage.write("count", &[&before[..], b"."].concat()).unwrap();
        }
    };
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(count_up)));
    assert_eq!(open().read("count").unwrap().unwrap().len(), 60);
}
