//! Puts the last tick into words.

use std::sync::Arc;

use mapc_spec::dungeon::closest;

use super::rules::Reply;
use super::{Dungeon, Lock, Message, Phrasebook, Typed};
use crate::interpreter::{self, Host};

/// One line of what the player is told.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What sort of line it is.
    pub voice: Voice,
    /// The words. Like all text from a level, they may hold control characters.
    pub text: String,
}

/// What sort of thing a [`Line`] tells, so that each sort can look different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Voice {
    /// The game's answer to a command.
    Reply,
    /// The game's description of the room.
    View,
    /// A text of a riddle, or the description of a room.
    Story,
    /// The goal has been met.
    Victory,
    /// The title and the author, at the start.
    Title,
}

impl Dungeon {
    /// What the player is told after the last tick, or before the first. `typed` is the line that
    /// gave that tick: some replies repeat it, and a [`Command`](super::Command) keeps no text.
    pub fn narrate(&self, phrasebook: &Phrasebook, typed: &Typed) -> Vec<Line> {
        let mut narrator = Narrator { dungeon: self, phrasebook, lines: Vec::new() };
        narrator.reply(match typed {
            Typed::Command(_, words) | Typed::Unknown(words) => words,
            _ => "",
        });
        narrator.view();
        if let Some(goal) = self.plan().goal.as_ref().filter(|_| self.player.is_goal_new) {
            narrator.story(Voice::Victory, self.said_by(goal.handler), Message::Won, &[]);
        }
        narrator.lines
    }

    /// A handler has no branches, so running it again gives the texts that it said.
    fn said_by(&self, handler: Option<u32>) -> Vec<Arc<str>> {
        struct Listener(Vec<Arc<str>>);
        impl Host for Listener {
            fn say(&mut self, text: &Arc<str>) {
                self.0.push(text.clone());
            }
        }
        let mut listener = Listener(Vec::new());
        let block = handler.map_or(&[][..], |handler| self.layout.program.handler(handler));
        interpreter::resume(block, 0, &mut listener);
        listener.0
    }
}

struct Narrator<'a> {
    dungeon: &'a Dungeon,
    phrasebook: &'a Phrasebook,
    lines: Vec<Line>,
}

impl Narrator<'_> {
    fn reply(&mut self, typed: &str) {
        let dungeon = self.dungeon;
        match dungeon.player.reply {
            Reply::Nothing => {}
            Reply::Welcome => self.welcome(),
            Reply::Help => self.help(),
            Reply::Moved => self.answer(Message::Moved, &[]),
            Reply::Blocked => self.answer(Message::Blocked, &[]),
            Reply::Backpack => self.backpack(),
            Reply::Picked(item) => self.moved_item(Message::Picked, item),
            Reply::Dropped(item) => self.moved_item(Message::Dropped, item),
            Reply::NotHere => self.missing(Message::NotHere, typed, dungeon.floor()),
            Reply::NotCarried => self.missing(Message::NotCarried, typed, dungeon.backpack()),
            Reply::Opened(item) => {
                let said =
                    dungeon.said_by(dungeon.riddle_ahead().and_then(|riddle| riddle.handler));
                self.story(Voice::Story, said, Message::Opened, &[dungeon.name(item)]);
            }
            Reply::AlreadyOpen => self.answer(Message::AlreadyOpen, &[]),
            Reply::NoUse(item) => self.answer(Message::NoUse, &[dungeon.name(item)]),
            Reply::WhichItem => self.answer(Message::WhichItem, &[]),
            Reply::Unknown => self.answer(Message::Unknown, &[typed]),
        }
    }

    fn welcome(&mut self) {
        if let Some(heading) = self.dungeon.heading() {
            self.push(Voice::Title, &heading);
        }
        self.answer(Message::Welcome, &[]);
    }

    fn view(&mut self) {
        let dungeon = self.dungeon;
        let direction = self.phrasebook.say(dungeon.facing().into(), &[]);
        let description = dungeon.plan().descriptions.get(&dungeon.room());
        description.into_iter().for_each(|text| self.push(Voice::Story, text));
        let is_brief =
            description.is_some() && self.phrasebook.matches(Message::Facing, Message::Look);
        let message = if is_brief { Message::Facing } else { Message::Look };
        self.say(Voice::View, message, &[&direction]);
        self.list(Voice::View, &dungeon.floor(), Message::Floor, Message::FloorEmpty);
        let riddle = dungeon.riddle_ahead();
        let (text, standard) = match dungeon.lock(dungeon.ahead()) {
            Lock::Open => (riddle.map(|riddle| &riddle.open_text), Message::AheadOpen),
            Lock::Locked
                if self.phrasebook.matches(Message::AheadLocked, Message::AheadBlocked) =>
            {
                (riddle.map(|riddle| &riddle.closed_text), Message::AheadLocked)
            }
            _ => (riddle.map(|riddle| &riddle.closed_text), Message::AheadBlocked),
        };
        match text.filter(|text| !text.is_empty()) {
            Some(text) => self.push(Voice::Story, text),
            None => self.say(Voice::View, standard, &[]),
        }
    }

    fn help(&mut self) {
        let commands: String =
            self.phrasebook.help().iter().map(|line| format!("\n  {line}")).collect();
        for line in self.phrasebook.say(Message::Help, &[&commands]).lines() {
            self.push(Voice::Reply, line.trim_end());
        }
    }

    fn moved_item(&mut self, message: Message, item: usize) {
        self.answer(message, &[self.dungeon.name(item)]);
        self.backpack();
    }

    fn backpack(&mut self) {
        self.list(
            Voice::Reply,
            &self.dungeon.backpack(),
            Message::Backpack,
            Message::BackpackEmpty,
        );
    }

    fn missing(&mut self, message: Message, typed: &str, in_reach: Vec<&str>) {
        self.answer(message, &[typed]);
        if self.phrasebook.matches(Message::Suggestion, message)
            && let Some(name) = closest(typed, in_reach)
        {
            self.answer(Message::Suggestion, &[name]);
        }
    }

    fn list(&mut self, voice: Voice, items: &[&str], message: Message, if_empty: Message) {
        match items {
            [] => self.say(voice, if_empty, &[]),
            _ => self.say(voice, message, &[&self.phrasebook.list(items, message)]),
        }
    }

    /// The author's texts, or the standard message if there are none.
    fn story(&mut self, voice: Voice, texts: Vec<Arc<str>>, standard: Message, values: &[&str]) {
        if texts.is_empty() {
            self.say(voice, standard, values);
        }
        texts.iter().for_each(|text| self.push(voice, text));
    }

    fn answer(&mut self, message: Message, values: &[&str]) {
        self.say(Voice::Reply, message, values);
    }

    fn say(&mut self, voice: Voice, message: Message, values: &[&str]) {
        self.lines.push(Line { voice, text: self.phrasebook.say(message, values) });
    }

    fn push(&mut self, voice: Voice, text: &str) {
        self.lines.push(Line { voice, text: text.to_owned() });
    }
}
