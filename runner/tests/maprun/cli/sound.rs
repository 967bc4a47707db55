//! The real window's sound, recorded from a PulseAudio server that each test starts.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use mapc_player::Sound;

use super::Desk;
use super::window::{Display, Process, skip, wait_until};

const FORMAT: &str = "rate=48000 channels=1 format=float32le norewinds=1";

struct Desktop {
    display: Display,
    desk: Desk,
    socket: PathBuf,
}

impl Desktop {
    fn start() -> Option<Desktop> {
        let display = Display::start()?;
        if Command::new("pulseaudio").arg("--version").output().is_err() {
            skip("pulseaudio, pactl and parec");
            return None;
        }
        Some(Desktop { socket: display.home.path().join("sound"), display, desk: Desk::new() })
    }

    fn tool(&self, program: &str) -> Command {
        let (mut tool, home) = (self.display.command(program), self.display.home.path());
        tool.env("HOME", home).env("XDG_RUNTIME_DIR", home).stderr(Stdio::null());
        tool
    }

    fn pactl(&self, line: &str) -> bool {
        self.tool("pactl").args(line.split(' ')).output().unwrap().status.success()
    }

    /// A server with one device, which is called `first`.
    fn server(&self) -> Process {
        let socket = self.socket.display();
        let mut server = self.tool("pulseaudio");
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"]);
        server.args(["--use-pid-file=no", "-L"]);
        server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={socket}"));
        let server = Process(server.spawn().unwrap());
        wait_until("the sound server", || self.pactl("info"));
        self.plug_in("first");
        server
    }

    fn plug_in(&self, device: &str) {
        assert!(self.pactl(&format!("load-module module-null-sink sink_name={device} {FORMAT}")));
        assert!(self.pactl(&format!("set-default-sink {device}")));
    }

    fn game(&self, pulse_server: &str) -> Process {
        let mut maprun = self.display.command(env!("CARGO_BIN_EXE_maprun"));
        maprun.current_dir(&self.desk.0).arg("cave").env("PULSE_SERVER", pulse_server);
        let maprun = Process(maprun.spawn().unwrap());
        self.display.focus("^cave -");
        maprun
    }

    /// Snaps at the emerald, which makes one sound, until the device has played its very samples.
    #[track_caller]
    fn hear_on(&self, device: &str) {
        let (mut recorder, heard) = (self.tool("parec"), self.desk.path("heard"));
        recorder.args(["-d", &format!("{device}.monitor")]);
        recorder.args("--format=float32le --rate=48000 --channels=1 --latency-msec=20".split(' '));
        let _recorder = Process(recorder.stdout(File::create(&heard).unwrap()).spawn().unwrap());
        // Silence is left out, since a stall adds some.
        let audible = |bytes: Vec<u8>| -> Vec<u8> {
            bytes.chunks(4).filter(|sample| **sample != [0; 4]).flatten().copied().collect()
        };
        let coin = audible(Sound::Coin.samples().into_iter().flat_map(f32::to_le_bytes).collect());
        wait_until("the sound of a coin", || {
            self.display.xdotool(&["key", "r", "ctrl+Right", "sleep", "1"]);
            memchr::memmem::find(&audible(fs::read(&heard).unwrap()), &coin).is_some()
        });
    }
}

#[test]
fn sound_follows_a_late_server_a_change_of_device_and_a_restart() {
    let Some(desktop) = Desktop::start() else { return };
    let maprun = desktop.game(&desktop.socket.display().to_string());
    let server = desktop.server();
    desktop.hear_on("first");

    desktop.plug_in("headphones");
    desktop.hear_on("headphones");

    // With no device left, the server ends the stream.
    assert!(desktop.pactl("unload-module module-null-sink"));
    desktop.plug_in("third");
    desktop.hear_on("third");

    drop(server);
    let _server = desktop.server();
    desktop.hear_on("first");
    desktop.display.quit(maprun, "q");
}

#[test]
fn the_first_named_server_that_answers_is_used() {
    let Some(desktop) = Desktop::start() else { return };
    let (_server, mut port) = (desktop.server(), 0);
    wait_until("a free port", || {
        port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let options = format!("auth-anonymous=1 listen=127.0.0.1 port={port}");
        desktop.pactl(&format!("load-module module-native-protocol-tcp {options}"))
    });
    let missing = desktop.desk.path("missing");
    let maprun = desktop.game(&format!("unix:{} tcp:127.0.0.1:{port}", missing.display()));
    desktop.hear_on("first");
    desktop.display.quit(maprun, "q");
}
