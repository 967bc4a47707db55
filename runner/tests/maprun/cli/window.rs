//! The real window on a virtual display, with real key events.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::Desk;

/// A process that ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

struct Display {
    name: String,
    _server: Process,
}

impl Display {
    fn start() -> Option<Display> {
        Command::new("xdotool").arg("version").output().ok()?;
        let mut server = Command::new("Xvfb");
        // `-r`: a key that a stall leaves down must not repeat.
        server.args("-displayfd 1 -noreset -nolisten tcp -r -screen 0 1280x900x24".split(' '));
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?);
        let number = BufReader::new(server.0.stdout.take()?).lines().next()?.ok()?;
        Some(Display { name: format!(":{number}"), _server: server })
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XDG_RUNTIME_DIR");
        command
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        self.command("xdotool").args(arguments).output().unwrap().status.success()
    }

    /// Waits for a window with such a title, and gives it the keyboard.
    fn focus(&self, title: &str) {
        let is_there =
            || self.xdotool(&["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"]);
        let found = (0..1200).any(|_| is_there() || (sleep(Duration::from_millis(50)), false).1);
        assert!(found, "no window is called {title:?}");
    }
}

#[test]
fn real_keys_win_an_example_and_the_recording_replays() {
    let Some(display) = Display::start() else {
        assert!(std::env::var_os("MAPC_REQUIRE_CORPUS").is_none(), "Xvfb and xdotool are needed");
        return writeln!(std::io::stderr(), "skipped the real window: no Xvfb or xdotool").unwrap();
    };
    let (desk, example) = (Desk::new(), mapc_examples::ALL[0]);
    desk.write("example", example.source);
    let mut maprun = display.command(env!("CARGO_BIN_EXE_maprun"));
    let mut maprun = Process(
        maprun.current_dir(&desk.0).args(["example", "--record", "played"]).spawn().unwrap(),
    );
    display.focus("maprun");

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
    assert!(display.xdotool(&["key", "q"]));
    assert!(maprun.0.wait().unwrap().success());

    assert_eq!(desk.result("example", desk.read("played")), desk.result("example", example.win));
}
