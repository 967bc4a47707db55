//! Warns of dungeons that are well written but cannot be played as their author hoped.

mod findings;
mod reach;

use std::collections::{BTreeMap, HashMap, HashSet};

use mapc_spec::dungeon::{Lock, Room, Side, closest, fold};

use super::draft::Draft;
use super::grammar::{is_blank, is_comma, is_quote};
use super::read;
use super::scan::is_closer;
use super::words::Words;
use crate::diagnostic::{Span, excerpt};
use crate::{Diagnostic, Source};
use findings::Finding;
use reach::Maze;

/// Each suggestion compares a name with every item. After this many comparisons there are no more.
const COMPARISONS: usize = 200_000;

pub(super) fn run(
    draft: &Draft,
    source: &Source,
    words: Words,
    report: &mut dyn FnMut(Diagnostic),
) {
    if draft.doubts.is_garbled {
        return;
    }
    let mut maze = Maze::new(draft);
    let mut found = findings::find(draft, &mut maze);
    // What goes away when the slips in the text are mended has had its message.
    if let Some(meant) = (!found.is_empty()).then(|| read::as_meant(draft, source)).flatten() {
        let lasting: HashSet<_> =
            findings::find(&meant, &mut Maze::new(&meant)).into_iter().collect();
        found.retain(|finding| lasting.contains(finding));
    }
    let lints = Lints { draft, source, words, maze: &maze };
    found.iter().filter_map(|finding| lints.of_one_side(finding)).for_each(&mut *report);
    lints.unknown_items(&found, report);
    lints.unreachable_rooms(&found, report);
    lints.unreachable_items(&found, report);
}

/// Words the findings.
struct Lints<'a> {
    draft: &'a Draft,
    source: &'a Source,
    words: Words,
    maze: &'a Maze,
}

impl Lints<'_> {
    fn warn(&self, code: &'static str, span: &Span, message: String, hint: String) -> Diagnostic {
        self.words.warning(code, message).label(span.clone(), "").hint(hint)
    }

    /// The warning for a finding that is not told together with others.
    fn of_one_side(&self, finding: &Finding) -> Option<Diagnostic> {
        let (words, Draft { authored, riddles, .. }) = (self.words, self.draft);
        let doors = &authored.doors.value;
        Some(match *finding {
            Finding::RiddleOnWall(side) => {
                let (message, hint) =
                    (words.riddle_on_wall(words.side(side)), words.add_door(format!("{side},1")));
                self.warn("riddle-without-door", &riddles.get(&side)?.span, message, hint)
            }
            Finding::RiddleOnOpenDoor(side) => self.riddle_on_open_door(side)?,
            Finding::RiddleOnWrongSide { given, meant } => {
                let riddle = riddles.get(&given)?;
                let is_open = doors.get(&given).is_some_and(|door| door.lock == Lock::Open);
                let code = if is_open { "riddle-on-open-door" } else { "riddle-without-door" };
                let message = words.riddle_on_wrong_side(words.side(given), words.side(meant));
                let warning = self.warn(code, &riddle.span, message, words.change(given, meant));
                let warning = warning.label(doors.get(&meant)?.span.clone(), words.the_door());
                words.replace(warning, riddle.side_span.clone(), &meant.to_string())
            }
            Finding::DoorWithoutRiddle(side) => {
                let (message, hint) = (
                    words.door_without_riddle(words.side(side)),
                    words.door_without_riddle_hint(side),
                );
                self.warn("door-without-riddle", &doors.get(&side)?.span, message, hint)
            }
            Finding::KeyBehindDoor(side, room) => {
                let riddle = riddles.get(&side)?;
                let message = words.key_behind_door(excerpt(&riddle.key), room);
                self.warn(
                    "key-behind-door",
                    &riddle.span,
                    message,
                    words.key_behind_door_hint(side.room),
                )
            }
            Finding::OneWay(side) => self.one_way(side, &doors.get(&side)?.span),
            Finding::MistypedDoor { given, meant } => {
                let (door, other) = (doors.get(&given)?, doors.get(&meant.way_back()?)?);
                let message = words.mistyped_door(given.room, given.beyond().unwrap_or(given.room));
                let hint = words.did_you_mean(format!("{meant},{}", door.lock as u8));
                let warning = self.warn("one-way-door", &door.span, message, hint);
                warning.label(other.span.clone(), words.lacks_way_back())
            }
            Finding::StartWithoutDoor(room) => {
                let span = authored.player.span.as_ref().or(authored.doors.span.as_ref())?;
                let message = words.start_without_door(authored.player.value.0);
                self.warn("start-without-door", span, message, words.start_without_door_hint(room))
            }
            _ => return None,
        })
    }

    fn riddle_on_open_door(&self, side: Side) -> Option<Diagnostic> {
        let (words, riddle) = (self.words, self.draft.riddles.get(&side)?);
        let door = self.draft.authored.doors.value.get(&side)?;
        let message = words.riddle_on_open_door(words.side(side), excerpt(&riddle.key));
        let hint = words.lock_it(format!("{side},0"), format!("{side},1"));
        let warning = self.warn("riddle-on-open-door", &riddle.span, message, hint);
        let warning = warning.label(door.span.clone(), words.the_door());
        Some(match door.lock_span.clone() {
            Some(lock) => warning.fix(words.change_to(format!("{side},1")), [(lock, "1")]),
            None => warning,
        })
    }

    fn one_way(&self, side: Side, span: &Span) -> Diagnostic {
        let words = self.words;
        let Some(back) = side.way_back() else {
            let message = words.off_the_edge(words.side(side));
            return self.warn("one-way-door", span, message, words.off_the_edge_hint());
        };
        let (message, door) = (words.one_way(side.room, back.room), format!("{back},0"));
        let warning = self.warn("one-way-door", span, message, words.one_way_hint(&door));
        warning.fix(words.add(&door), [(span.end..span.end, format!(", {door}"))])
    }

    /// One warning for each name, however many riddles ask for it.
    fn unknown_items(&self, found: &[Finding], report: &mut dyn FnMut(Diagnostic)) {
        let (words, Draft { riddles, goal, .. }) = (self.words, self.draft);
        // By name: each record that asks for it, the name's place there, and whether it is the goal.
        let mut asked: BTreeMap<&str, Vec<(&Span, &Span, bool)>> = BTreeMap::new();
        for finding in found {
            match (finding, goal) {
                (Finding::UnknownKey(side), _) => {
                    let riddle = &riddles[side];
                    asked.entry(&riddle.key).or_default().push((
                        &riddle.span,
                        &riddle.key_span,
                        false,
                    ));
                }
                (Finding::UnknownPrize, Some(goal)) => {
                    asked.entry(&goal.item).or_default().push((&goal.span, &goal.item_span, true));
                }
                _ => {}
            }
        }
        let suggestions = 1 + COMPARISONS / self.maze.names.iter().len().max(1);
        for (index, (name, mut places)) in asked.into_iter().enumerate() {
            places.sort_by_key(|(record, ..)| record.start);
            let (record, name_span, is_goal) = places[0];
            let shown = excerpt(name);
            let message =
                if is_goal { words.unknown_prize(shown) } else { words.unknown_key(shown) };
            let warn = |hint| self.warn("unknown-item", record, message, hint);
            let is_sentence = is_goal
                && goal.as_ref().is_some_and(|goal| goal.text.is_empty())
                && (name.ends_with(['.', '!']) || name.split(is_blank).count() > 2);
            report(match (index < suggestions).then(|| self.item_like(name)).flatten() {
                Some(meant) => {
                    let warning = warn(words.did_you_mean(format!("\"{}\"", excerpt(meant))));
                    let edits = places.iter().map(|&(_, span, _)| (span.clone(), meant));
                    match meant.contains(|c| is_closer(c) || is_quote(c) || is_comma(c)) {
                        true => warning,
                        false => warning.fix(words.change_to(excerpt(meant)), edits),
                    }
                }
                None if is_sentence => words.replace(
                    warn(words.text_for_prize()),
                    name_span.start..name_span.start,
                    ",",
                ),
                None => warn(words.unknown_item_hint()),
            });
        }
    }

    /// The item that `name` is a misspelling of, or the only one that it is a part of or holds.
    fn item_like(&self, name: &str) -> Option<&str> {
        /// Nobody types a longer name, and comparing takes time in its length.
        const LONGEST: usize = 120;
        let names = self.maze.names.iter().map(|(name, _)| &**name);
        let spaced = |name: &str| format!(" {} ", fold(name));
        let wanted = (name.len() <= LONGEST && !name.ends_with(['.', '!'])).then(|| spaced(name));
        closest(name, names).or_else(|| {
            let wanted = wanted?;
            let names = self.maze.names.iter().map(|(name, _)| &**name);
            let short = names.filter(|other| other.len() <= LONGEST);
            let mut alike =
                short.filter(|&it| spaced(it).contains(&wanted) || wanted.contains(&spaced(it)));
            let first = alike.next()?;
            alike.all(|other| other == first).then_some(first)
        })
    }

    /// One warning for each group of rooms that are joined to each other, at its first mention.
    fn unreachable_rooms(&self, found: &[Finding], report: &mut dyn FnMut(Diagnostic)) {
        let (words, Draft { authored, riddles, goal, descriptions, .. }) = (self.words, self.draft);
        let island = |finding: &Finding| match *finding {
            Finding::UnreachableRoom { room, island } => Some((room, island)),
            _ => None,
        };
        let mut lost: HashMap<Room, Room> = found.iter().filter_map(island).collect();
        let mut mentions: Vec<(Room, &Span)> =
            authored.doors.value.iter().map(|(side, door)| (side.room, &door.span)).collect();
        mentions.extend(riddles.iter().map(|(side, riddle)| (side.room, &riddle.span)));
        mentions.extend(goal.iter().map(|goal| (goal.room, &goal.span)));
        mentions.extend(descriptions.iter().map(|(&room, description)| (room, &description.span)));
        mentions.retain(|(room, _)| lost.contains_key(room));
        // The doors are where the way is missing, so they come before any riddle.
        let doors = authored.doors.span.clone().unwrap_or_default();
        mentions.sort_by_key(|(_, span)| (span.start < doors.start, span.start));
        let mut islands: BTreeMap<Room, Vec<(Room, &Span)>> = BTreeMap::new();
        for (room, span) in mentions {
            if let Some(island) = lost.remove(&room) {
                islands.entry(island).or_default().push((room, span));
            }
        }
        for rooms in islands.values() {
            let message =
                words.unreachable(words.listed(rooms.iter().map(|(room, _)| words.room(room))));
            let hint = words.unreachable_room_hint(authored.player.value.0);
            report(self.warn("unreachable-room", rooms[0].1, message, hint));
        }
    }

    /// One warning for each line.
    fn unreachable_items(&self, found: &[Finding], report: &mut dyn FnMut(Diagnostic)) {
        let (words, source) = (self.words, self.source);
        let found: HashSet<&Finding> = found.iter().collect();
        let items = self.draft.authored.items.value.iter();
        let lost: Vec<_> =
            items.filter(|it| found.contains(&Finding::UnreachableItems(it.room))).collect();
        for line in lost.chunk_by(|a, b| source.line(a.span.start) == source.line(b.span.start)) {
            let items = line.iter().map(|item| words.item_in(excerpt(&item.name), item.room));
            let message = words.unreachable(words.listed(items));
            report(self.warn(
                "unreachable-item",
                &line[0].span,
                message,
                words.unreachable_item_hint(),
            ));
        }
    }
}
