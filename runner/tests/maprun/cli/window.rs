//! The real window on a virtual display, with real key events.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{CAVE, Desk, brief, rightwards};

/// A process that ends with the test, however that ends.
pub(super) struct Process(pub(super) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub(super) struct Display {
    pub(super) name: String,
    /// Takes the place of the user's folders, and holds the socket of any sound server.
    pub(super) home: TempDir,
    _server: Process,
}

/// Says that a test is skipped, unless the programs that it needs must be there.
pub(super) fn skip(programs: &str) {
    assert!(std::env::var_os("MAPC_REQUIRE_CORPUS").is_none(), "{programs} are needed");
    // Not `eprintln!`, which the harness hides when a test passes.
    let _ = writeln!(std::io::stderr(), "skipped the real window: it needs {programs}");
}

#[track_caller]
pub(super) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    let mut tries = std::iter::repeat(()).take_while(|()| Instant::now() < deadline);
    let came = tries.any(|()| is_so() || (sleep(Duration::from_millis(50)), false).1);
    assert!(came, "waited in vain for {what}");
}

impl Display {
    pub(super) fn start() -> Option<Display> {
        Display::start_with_depth(24)
    }

    pub(super) fn start_with_depth(bits: u32) -> Option<Display> {
        let start = || {
            Command::new("xdotool").arg("version").output().ok()?;
            let mut server = Command::new("Xvfb");
            // `-r`: a key that a stall leaves down must not repeat.
            server.args(
                format!("-displayfd 1 -noreset -nolisten tcp -r -screen 0 1280x900x{bits}")
                    .split(' '),
            );
            let mut server =
                Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?);
            let number = BufReader::new(server.0.stdout.take()?).lines().next()?.ok()?;
            Some(Display {
                name: format!(":{number}"),
                home: tempfile::tempdir().ok()?,
                _server: server,
            })
        };
        start().or_else(|| (skip("Xvfb and xdotool"), None).1)
    }

    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.name)
            .env("MAPRUN_HOME", self.home.path())
            // So the game finds no cookie for the sound server, as on a new desktop.
            .env("HOME", self.home.path().join("nobody"))
            .env("PULSE_SERVER", format!("unix:{}", self.home.path().join("sound").display()))
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XDG_RUNTIME_DIR");
        command
    }

    pub(super) fn xdotool(&self, arguments: &[&str]) -> bool {
        self.command("xdotool").args(arguments).output().unwrap().status.success()
    }

    /// Waits for a window with such a title, and gives it the keyboard.
    pub(super) fn focus(&self, title: &str) {
        let is_there =
            || self.xdotool(&["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"]);
        wait_until(&format!("a window called {title:?}"), is_there);
    }

    /// Starts `maprun`, and waits for its window.
    pub(super) fn open(&self, desk: &Desk, arguments: &str, title: &str) -> Process {
        let mut maprun = self.command(env!("CARGO_BIN_EXE_maprun"));
        let maprun =
            Process(maprun.current_dir(&desk.0).args(arguments.split(' ')).spawn().unwrap());
        self.focus(title);
        maprun
    }

    /// Gives xdotool some commands, and waits for the title that they should lead to.
    pub(super) fn send(&self, commands: &str, title: &str) {
        assert!(self.xdotool(&Vec::from_iter(commands.split(' '))));
        self.focus(title);
    }

    /// In the middle of a run, the game asks first.
    pub(super) fn quit(&self, mut maprun: Process, key: &str) {
        assert!(self.xdotool(&["key", key, "y"]));
        assert!(maprun.0.wait().unwrap().success());
    }
}

#[test]
fn real_keys_win_an_example_and_the_recording_replays() {
    let Some(display) = Display::start() else { return };
    let (desk, example) = (Desk::new(), mapc_examples::ALL[0]);
    desk.write("example", example.source);
    let maprun = display.open(&desk, "example --record played", "maprun");

    // However slow or fast the machine, each move must fall on its own tick, so the level is paused
    // and all but the last are stepped with `.`. For the last, the clock runs.
    assert!(display.xdotool(&["key", "p"]));
    display.focus(r"\(paused\)");
    let moves: Vec<char> = example.win.split_whitespace().flat_map(str::chars).collect();
    for (index, symbol) in moves.iter().enumerate() {
        let arrow = ["Up", "Down", "Left", "Right"]
            .into_iter()
            .find(|key| key.starts_with(symbol.to_ascii_uppercase()));
        let held: Vec<&str> =
            symbol.is_lowercase().then_some("Control_L").into_iter().chain(arrow).collect();
        let each = |verb| held.iter().flat_map(move |&key| [verb, key]);
        let keys: Vec<&str> = match index + 1 < moves.len() {
            true => each("keydown").chain(["key", "period"]).chain(each("keyup")).collect(),
            false => each("keydown").chain(["key", "p"]).collect(),
        };
        assert!(display.xdotool(&keys));
    }
    display.focus(r"\(won\)");
    display.quit(maprun, "q");

    assert_eq!(desk.result("example", desk.read("played")), desk.result("example", example.win));
}

#[test]
fn a_win_is_marked_the_next_day_and_the_campaign_goes_on_after_it() {
    let Some(display) = Display::start() else { return };
    let desk = Desk::new();
    std::fs::create_dir(desk.path("caves")).unwrap();
    desk.write("caves/level2", CAVE);
    desk.write("caves/level10", CAVE.replace("(2,5)", "(2,6)"));
    desk.write("caves/level11", "no level at all");

    let maprun = display.open(&desk, "caves", "^3 levels");
    display.send("key Return", "^level2 -");
    display.send("keydown Right", r"\(won\)");
    display.send("keyup Right", "level2");
    display.quit(maprun, "q");

    let maprun = display.open(&desk, "caves", "^1 of 3 won.* 3 ticks");
    display.send("key Return", "^level10 -");
    display.quit(maprun, "q");
}

#[test]
fn a_death_is_rewound_and_the_cave_is_won() {
    let Some(display) = Display::start() else { return };
    let desk = Desk::new();
    desk.write(
        "deadly",
        "set minscore 0; put player (5,5); put boulder (4,5); put exit (5,3); put steel (7,5);",
    );
    let maprun = display.open(&desk, "deadly --record played", "^deadly -");
    display.send("keydown Down", r"\(dead\)");
    display.send("keyup Down key BackSpace", "^deadly -");
    display.send("keydown Left", r"\(won\)");
    display.quit(maprun, "q");
    assert_eq!(desk.read("played"), "LL\n");
}

#[test]
fn an_unfinished_try_is_recorded_before_a_signal_ends_the_program() {
    let Some(display) = Display::start() else { return };
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let desk = Desk::new();
        let mut maprun = display.open(&desk, "cave --record played", "^cave -");
        display.send("key p", r"\(paused\)");
        display.send("keydown Right key period keyup Right key F10", "^Settings");
        let kill = format!("kill -{signal} {}", maprun.0.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(maprun.0.wait().unwrap().code(), Some(status));
        assert_eq!(desk.read("played"), "R\n");
    }
}

#[test]
fn a_frame_in_the_middle_of_a_demo_is_edited_and_the_result_is_recorded() {
    let Some(display) = Display::start() else { return };
    let desk = Desk::new();
    // The ninth frame holds left, which costs a moment.
    let slip = rightwards(69).replacen("|35791394", &format!("|{}", 0x2222212), 1);
    desk.write("slip", &slip);
    let maprun = display.open(&desk, "n --input slip --record mended", "maprun");
    let to_the_frame = ["Right"; 8].join(" ");
    display.send(&format!("key t Home {to_the_frame} Return Down Return End"), r"\(won\)");
    display.quit(maprun, "q");

    let mended = desk.result("n", desk.read("mended"));
    assert_eq!(mended, desk.result("n", rightwards(69)));
    assert!(brief(&mended) < brief(&desk.result("n", slip)));
}
