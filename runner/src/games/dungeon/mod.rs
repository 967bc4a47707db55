//! Dungeons on the screen and in a terminal.

mod host;
mod map;
mod prompt;
mod save_file;
mod screen;
mod terminal;
mod transcript;

use std::collections::BTreeSet;
use std::time::Duration;

use mapc_vm::dungeon::{Dungeon, Room, Typed};
use mapc_vm::{Machine, View};

use super::{Context, Ending, Frame, Game, Request, Stroke};
use crate::canvas::Canvas;
use crate::keyboard::Key;
use host::{Answer, Host};
use prompt::Prompt;
pub(crate) use terminal::play_in_terminal;
use transcript::{Tone, Transcript};

/// How many of a saved game's last commands are told again when it is resumed.
const RETOLD: usize = 3;

pub(super) fn start(machine: &Machine, context: &Context) -> Box<dyn Game> {
    let mut game = DungeonGame {
        host: Host::new(machine, context),
        transcript: Transcript::default(),
        prompt: Prompt::default(),
        seen: BTreeSet::new(),
        echo: None,
        untold: 0,
    };
    game.tell(machine, &Typed::Blank);
    if let Some(remark) = game.host.older_save() {
        game.transcript.push(Tone::Trouble, &remark);
    }
    Box::new(game)
}

fn view(machine: &Machine) -> Option<&Dungeon> {
    match machine.view() {
        View::Dungeon(dungeon) => Some(dungeon),
        _ => None,
    }
}

struct DungeonGame {
    host: Host,
    transcript: Transcript,
    prompt: Prompt,
    seen: BTreeSet<Room>,
    /// The coming tick's line, as the player typed it.
    echo: Option<String>,
    /// The coming ticks that are part of a saved game, and too long ago to tell.
    untold: usize,
}

impl DungeonGame {
    fn tell(&mut self, machine: &Machine, typed: &Typed) {
        let Some(dungeon) = view(machine) else { return };
        self.seen.insert(dungeon.room());
        if self.untold > 0 {
            self.untold -= 1;
            return;
        }
        for line in dungeon.narrate(self.host.phrasebook(), typed) {
            self.transcript.push(Tone::Told(line.voice), &line.text);
        }
    }

    fn enter(&mut self, machine: &Machine) -> Option<Request> {
        let line = self.prompt.take();
        let (tone, remark) = match self.host.answer(&line, view(machine)?) {
            Answer::Play(command) => {
                self.echo = Some(line);
                return Some(Request::Command(command));
            }
            Answer::Restart => return Some(Request::Reload),
            Answer::Quit => return Some(Request::Quit),
            Answer::Remark(remark) => (Tone::Remark, remark),
            Answer::Trouble(remark) => (Tone::Trouble, remark),
        };
        self.transcript.push(Tone::Typed, &line);
        self.transcript.push(tone, &remark);
        None
    }
}

impl Game for DungeonGame {
    fn size(&self) -> (u32, u32) {
        screen::SIZE
    }

    fn tick_length(&self) -> Option<Duration> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        if let Some(dungeon) = view(frame.machine) {
            screen::draw(canvas, self, dungeon);
        }
    }

    fn draw_thumbnail(&mut self, canvas: &mut Canvas, machine: &Machine) {
        if let Some(dungeon) = view(machine) {
            map::draw_whole(canvas, dungeon);
        }
    }

    fn ticked(&mut self, machine: &Machine, command: &str) {
        self.host.played(command);
        let echo = self.echo.take();
        if self.untold == 0 {
            self.transcript.push(Tone::Typed, echo.as_deref().unwrap_or(command));
        }
        self.tell(machine, &self.host.phrasebook().read(command));
    }

    fn typed(&mut self, stroke: Stroke, machine: &Machine) -> Option<Request> {
        match stroke {
            Stroke::Key(Key::Enter | Key::NumPadEnter) => return self.enter(machine),
            Stroke::Key(Key::PageUp) => self.transcript.scroll_pages(1),
            Stroke::Key(Key::PageDown) => self.transcript.scroll_pages(-1),
            _ => self.prompt.edit(stroke),
        }
        None
    }

    fn saved_commands(&mut self) -> Vec<String> {
        let commands = self.host.resume().unwrap_or_else(|trouble| {
            self.transcript.push(Tone::Trouble, &trouble);
            Vec::new()
        });
        self.untold = commands.len().saturating_sub(RETOLD);
        commands
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Enter", "do what you typed; h lists the commands"),
            ("Up, Down", "bring back an earlier command"),
            ("PgUp, PgDn", "read back through the story"),
        ]
    }

    fn ending(&self, _machine: &Machine) -> Option<Ending> {
        None
    }
}
