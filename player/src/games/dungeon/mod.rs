//! Dungeons on the screen.

mod conversation;
mod map;
mod prompt;
mod screen;
mod transcript;
mod whole;

use std::collections::BTreeSet;
use std::time::Duration;

use mapc_replay::Tape;
use mapc_vm::dungeon::{Dungeon, Phrasebook, Room, Typed};
use mapc_vm::{Machine, View};

use super::{Context, Ending, Frame, Game, Request, Stroke};
use crate::camera::{Extent, Placement};
use crate::canvas::{Canvas, Point};
use crate::event::Key;
pub use conversation::{Answer, Conversation};
use prompt::Prompt;
pub use transcript::Tone;
use transcript::Transcript;

/// How many of a saved game's last commands are told again when it is resumed.
const RETOLD: usize = 3;

pub(super) fn start(machine: &Machine, context: Context) -> Box<dyn Game> {
    let mut game = DungeonGame {
        conversation: Conversation::new(machine, context.saves, context.language),
        host_shows_text: context.host_shows_text,
        first_commands: context.commands,
        transcript: Transcript::default(),
        prompt: Prompt::default(),
        seen: BTreeSet::new(),
        echo: None,
        untold: 0,
    };
    game.seen.extend(game.conversation.explored());
    game.tell(machine, &Typed::Blank);
    if let Some(remark) = game.conversation.older_save() {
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
    conversation: Conversation,
    host_shows_text: bool,
    /// What the game starts with, if not with its save.
    first_commands: Option<Vec<String>>,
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
        for line in dungeon.narrate(self.conversation.phrasebook(), typed) {
            self.transcript.push(Tone::Told(line.voice), &line.text);
        }
    }
}

impl Game for DungeonGame {
    fn entered(&mut self, line: String, machine: &Machine, tape: &Tape) -> Option<Request> {
        let (tone, remark) = match self.conversation.answer(&line, view(machine)?, tape) {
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

    fn size(&self) -> (u32, u32) {
        screen::SIZE
    }

    fn tick_length(&self) -> Option<Duration> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        match view(frame.machine) {
            Some(dungeon) if frame.marks.is_bare => screen::draw_map(canvas, self, dungeon),
            Some(dungeon) => screen::draw(canvas, self, dungeon),
            None => {}
        }
    }

    fn gauges(&self, machine: &Machine) -> String {
        view(machine).map_or(String::new(), |dungeon| {
            screen::sidebar_in_words(self.conversation.phrasebook(), dungeon)
        })
    }

    fn draw_thumbnail(&mut self, canvas: &mut Canvas, machine: &Machine) {
        if let Some(dungeon) = view(machine) {
            map::draw_thumbnail(canvas, dungeon);
        }
    }

    fn extent(&self, machine: &Machine) -> Extent {
        whole::extent(view(machine))
    }

    fn draw_whole(&mut self, canvas: &mut Canvas, frame: &Frame, placement: Placement) {
        if let Some(dungeon) = view(frame.machine) {
            whole::draw(canvas, dungeon, placement);
        }
    }

    fn describe(&self, machine: &Machine, point: Point) -> Vec<String> {
        view(machine).map_or_else(Vec::new, |dungeon| whole::describe(dungeon, point))
    }

    fn jumped(&mut self, machine: &Machine, seen: BTreeSet<Room>) {
        (self.transcript, self.seen, self.untold) = (Transcript::default(), seen, 0);
        self.seen.extend(self.conversation.explored());
        if machine.ticks() == 0 {
            self.tell(machine, &Typed::Blank);
        }
    }

    fn ticked(&mut self, machine: &Machine, command: &str) {
        let echo = self.echo.take();
        if self.untold == 0 {
            self.transcript.push(Tone::Typed, echo.as_deref().unwrap_or(command));
        }
        self.tell(machine, &self.conversation.phrasebook().read(command));
    }

    fn typed(&mut self, stroke: Stroke, machine: &Machine, tape: &Tape) -> Option<Request> {
        match stroke {
            Stroke::Key(Key::Enter | Key::NumPadEnter) => {
                let line = self.prompt.take();
                return self.entered(line, machine, tape);
            }
            Stroke::Key(Key::PageUp) => self.transcript.scroll_pages(1),
            Stroke::Key(Key::PageDown) => self.transcript.scroll_pages(-1),
            _ => self.prompt.edit(stroke),
        }
        None
    }

    fn transcript(&self) -> Option<Vec<(Tone, &str)>> {
        Some(self.transcript.paragraphs())
    }

    fn prompt(&self) -> (&str, &str) {
        self.prompt.halves()
    }

    fn phrasebook(&self) -> Option<&Phrasebook> {
        Some(self.conversation.phrasebook())
    }

    fn has_unsaved_progress(&self) -> bool {
        self.conversation.has_unsaved_progress()
    }

    fn take_save(&mut self) -> bool {
        std::mem::take(&mut self.conversation.has_new_save)
    }

    fn saved_commands(&mut self) -> Vec<String> {
        let mut commands = self.conversation.resume().unwrap_or_else(|trouble| {
            self.transcript.push(Tone::Trouble, &trouble);
            Vec::new()
        });
        if let Some(first) = self.first_commands.take() {
            self.conversation.has_unsaved_progress = !first.is_empty() && first != commands;
            commands = first;
        }
        self.untold = commands.len().saturating_sub(RETOLD);
        commands
    }

    fn ending(&self, _machine: &Machine) -> Option<Ending> {
        None
    }
}
