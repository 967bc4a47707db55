//! Warns of dungeons that are well written but cannot be played as their author hoped.

use std::collections::HashSet;

use mapc_spec::dungeon::{Language, Lock, Message, Room, Side, closest};

use super::draft::Draft;
use super::reach::{Maze, Reach};
use crate::diagnostic::{Span, excerpt};
use crate::{Diagnostic, Source};

/// Each suggestion compares a name with every item. After this many comparisons there are no more.
const COMPARISONS: usize = 200_000;

/// How many rooms or items one message names.
const LISTED: usize = 12;

pub(super) fn run(draft: &Draft, source: &Source, report: &mut dyn FnMut(Diagnostic)) {
    let maze = Maze::new(draft);
    let reach = maze.reach(draft.authored.player.value.0);
    let mut lints = Lints { draft, source, maze: &maze, reach: &reach, report, comparisons: 0 };
    lints.riddles();
    lints.keys_behind_doors();
    lints.unreachable_rooms();
    lints.unreachable_items();
    lints.doors();
}

struct Lints<'a> {
    draft: &'a Draft,
    source: &'a Source,
    maze: &'a Maze<'a>,
    reach: &'a Reach,
    report: &'a mut dyn FnMut(Diagnostic),
    comparisons: usize,
}

impl Lints<'_> {
    fn warn(&mut self, code: &'static str, span: &Span, message: String, hint: impl Into<String>) {
        (self.report)(Diagnostic::warning(code, message).label(span.clone(), "").hint(hint));
    }

    fn riddles(&mut self) {
        for (&side, riddle) in
            self.draft.riddles.iter().filter(|(_, riddle)| !riddle.key.is_empty())
        {
            match self.maze.lock(side) {
                Lock::Open => {}
                Lock::Locked => self.check_item(&riddle.key, &riddle.span, "This door opens with"),
                Lock::Wall => self.warn(
                    "riddle-without-door",
                    &riddle.span,
                    format!("This riddle has a key, but there is no door on {}.", described(side)),
                    format!("Add {side},1 to your list of doors."),
                ),
            }
        }
        if let Some(goal) = self.draft.goal.as_ref().filter(|goal| !goal.item.is_empty()) {
            self.check_item(&goal.item, &goal.span, "To win you must bring");
        }
    }

    fn check_item(&mut self, name: &str, span: &Span, need: &str) {
        let names = &self.maze.names;
        if !names.find(name).is_empty() {
            return;
        }
        let candidates = names.iter().map(|(name, _)| &**name);
        let meant = (self.comparisons < COMPARISONS).then(|| closest(name, candidates)).flatten();
        self.comparisons = self.comparisons.saturating_add(names.iter().len());
        let hint = match meant {
            Some(meant) => format!("Did you mean \"{meant}\"?"),
            None => "Add it to your list of items, with the room that it lies in.".to_owned(),
        };
        let message =
            format!("{need} \"{}\", but there is no such thing in the dungeon.", excerpt(name));
        self.warn("unknown-item", span, message, hint);
    }

    fn keys_behind_doors(&mut self) {
        for (side, room) in self.maze.keys_behind_doors(self.reach) {
            let riddle = &self.draft.riddles[&side];
            let key = excerpt(&riddle.key);
            let message = format!(
                "This door opens with \"{key}\", which is in room {room}, behind the very same door!"
            );
            let hint =
                format!("Move it to a room that the player can get to first, like {}.", side.room);
            self.warn("key-behind-door", &riddle.span, message, hint);
        }
    }

    fn doors(&mut self) {
        let doors = &self.draft.authored.doors.value;
        for (&side, door) in doors.iter().filter(|(_, door)| door.lock != Lock::Wall) {
            let riddle = self.draft.riddles.get(&side);
            if door.lock == Lock::Locked && riddle.is_none_or(|riddle| riddle.key.is_empty()) {
                let message =
                    format!("The door on {} is locked, and nothing can open it.", described(side));
                let hint = format!(
                    "Give it a riddle with a key, like <r,{side},key,It is open,It is locked,Click!>."
                );
                self.warn("door-without-riddle", &door.span, message, hint);
            }
            let (message, hint) = match side.way_back() {
                Some(back) if self.maze.lock(back) != Lock::Wall => continue,
                Some(back) => (
                    format!(
                        "You can walk from room {} to room {}, but not back.",
                        side.room, back.room
                    ),
                    format!("If that is not a trap, add {back},0 to your list of doors."),
                ),
                None => (
                    format!("The door on {} leads off the edge of the world.", described(side)),
                    "Nobody can walk through it. Take it out of your list of doors.".to_owned(),
                ),
            };
            self.warn("one-way-door", &door.span, message, hint);
        }
    }

    fn unreachable_rooms(&mut self) {
        let Draft { authored, riddles, goal, .. } = self.draft;
        let mut mentions: Vec<(Room, &Span)> =
            authored.doors.value.iter().map(|(side, door)| (side.room, &door.span)).collect();
        mentions.extend(riddles.iter().map(|(side, riddle)| (side.room, &riddle.span)));
        mentions.extend(goal.iter().map(|goal| (goal.room, &goal.span)));
        mentions.sort_by_key(|(_, span)| span.start);
        let mut seen = HashSet::new();
        mentions.retain(|(room, _)| !self.reach.rooms.contains(room) && seen.insert(*room));
        let source = self.source;
        for line in mentions.chunk_by(|a, b| source.line(a.1.start) == source.line(b.1.start)) {
            let rooms = listed(line.iter().map(|(room, _)| format!("room {room}")));
            let hint = format!(
                "You start in room {}. Is a door missing on the way, or a key?",
                authored.player.value.0
            );
            self.warn("unreachable-room", line[0].1, format!("Nobody can get to {rooms}."), hint);
        }
    }

    fn unreachable_items(&mut self) {
        let items = self.draft.authored.items.value.iter();
        let lost: Vec<_> = items.filter(|item| !self.reach.rooms.contains(&item.room)).collect();
        let source = self.source;
        for line in lost.chunk_by(|a, b| source.line(a.span.start) == source.line(b.span.start)) {
            let items = line
                .iter()
                .map(|item| format!("\"{}\" in room {}", excerpt(&item.name), item.room));
            let message = format!("Nobody can get to {}.", listed(items));
            let hint = "Check the numbers of the room, or make a way to it.";
            self.warn("unreachable-item", &line[0].span, message, hint);
        }
    }
}

fn described(side: Side) -> String {
    format!(
        "the {} side of room {}",
        Message::from(side.direction).text(Language::English),
        side.room
    )
}

/// `a, b or c`, cut short if it is long.
fn listed(things: impl ExactSizeIterator<Item = String>) -> String {
    let more = things.len().saturating_sub(LISTED);
    let mut shown: Vec<_> = things.take(LISTED).collect();
    let last = if more > 0 { format!("{more} more") } else { shown.pop().unwrap_or_default() };
    if shown.is_empty() { last } else { format!("{} or {last}", shown.join(", ")) }
}
