//! Warns of dungeons that are well written but cannot be played as their author hoped.

mod findings;
mod reach;

use std::collections::{BTreeMap, HashMap, HashSet};

use mapc_spec::dungeon::{Lock, Room, Side, closest, fold};

use super::model::Dungeon;
use super::syntax::chars::{is_blank, is_closer, is_comma, is_quote};
use super::syntax::{Entry, Letter, Role, SavedGames, all_records};
use super::texts::Words;
use crate::diagnostic::{Diagnostic, Diagnostics, Span, TextEdit, excerpt};
use crate::frontend::line_index::LineIndex;
use findings::Finding;
use reach::Maze;

/// Each suggestion compares a name with every item. After this many comparisons there are no more.
const COMPARISONS: usize = 200_000;

/// With more fixes than this, a file is too far gone to guess what it means.
const MOST_FIXES: usize = 1000;

/// `dungeon` is the author's, without a saved game. `said` holds the slips of its text so far.
pub(super) fn run(dungeon: &Dungeon, words: Words, lines: &LineIndex, said: &mut Diagnostics) {
    let mut maze = Maze::new(dungeon);
    let mut found = findings::find(dungeon, &mut maze);
    if !found.is_empty() && !said.kept.is_empty() {
        // What goes away when the slips in the text are mended has had its message.
        let lasting = find_as_meant(lines.text(), &said.kept);
        found.retain(|finding| lasting.contains(finding));
    }
    let (lints, report) = (Lints { dungeon, lines, words, maze: &maze }, &mut |it| said.report(it));
    found.iter().filter_map(|finding| lints.of_one_side(finding)).for_each(&mut *report);
    lints.unknown_items(&found, report);
    lints.unreachable_rooms(&found, report);
    lints.unreachable_items(&found, report);
}

/// The findings in the dungeon that the author probably meant: with the fixes of `slips` made,
/// repeated lists joined, and the records after the end read too.
fn find_as_meant(text: &str, slips: &[Diagnostic]) -> HashSet<Finding> {
    let slips = slips.iter().filter(|slip| slip.code != "replaced-record");
    let fixes = Vec::from_iter(slips.filter_map(|slip| slip.fix.as_ref()));
    if fixes.len() > MOST_FIXES {
        return HashSet::new();
    }
    let mut edits = Vec::from_iter(fixes.iter().flat_map(|fix| fix.edits.clone()));
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let text = TextEdit::apply(&edits, text).unwrap_or_else(|| text.into());
    let saved = SavedGames::find(&text);
    let authored = all_records(&text).filter(|it| it.is_closed && saved.around(it).is_none());
    let is_whole =
        |it: &Entry| it.letter != Letter::Riddle || it.field(Role::OpeningText).is_some();
    let meant = Dungeon::of(authored.flat_map(|record| record.entries()).filter(is_whole));
    findings::find(&meant, &mut Maze::new(&meant)).into_iter().collect()
}

/// Words the findings.
struct Lints<'a> {
    dungeon: &'a Dungeon<'a>,
    lines: &'a LineIndex,
    words: Words,
    maze: &'a Maze,
}

impl Lints<'_> {
    fn warn(&self, code: &'static str, span: &Span, message: String, hint: String) -> Diagnostic {
        self.words.warning(code, message).label(span.clone(), "").hint(hint)
    }

    /// The warning for a finding that is not told together with others.
    fn of_one_side(&self, finding: &Finding) -> Option<Diagnostic> {
        let (words, Dungeon { doors, riddles, .. }) = (self.words, self.dungeon);
        Some(match *finding {
            Finding::RiddleOnWall(side) => {
                let (message, hint) =
                    (words.riddle_on_wall(words.side(side)), words.add_door(format!("{side},1")));
                self.warn("riddle-without-door", &riddles.get(&side)?.heading(), message, hint)
            }
            Finding::RiddleOnOpenDoor(side) => self.riddle_on_open_door(side)?,
            Finding::RiddleOnWrongSide { given, meant } => {
                let riddle = riddles.get(&given)?;
                let is_open = doors.get(&given).is_some_and(|door| door.lock == Lock::Open);
                let code = if is_open { "riddle-on-open-door" } else { "riddle-without-door" };
                let message = words.riddle_on_wrong_side(words.side(given), words.side(meant));
                let warning =
                    self.warn(code, &riddle.heading(), message, words.change(given, meant));
                let warning = warning.label(doors.get(&meant)?.span.clone(), words.the_door());
                let numbers = riddle.span().start..riddle.span_of(Role::Direction).end;
                words.replace(warning, numbers, &meant.to_string())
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
                let message = words.key_behind_door(excerpt(&riddle.name()?), room);
                self.warn(
                    "key-behind-door",
                    &riddle.heading(),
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
                let first_door = doors.values().map(|door| &door.span).min_by_key(|it| it.start);
                let span =
                    self.dungeon.start.as_ref().map(Entry::heading).or(first_door.cloned())?;
                let message = words.start_without_door(self.dungeon.start_room());
                self.warn("start-without-door", &span, message, words.start_without_door_hint(room))
            }
            _ => return None,
        })
    }

    fn riddle_on_open_door(&self, side: Side) -> Option<Diagnostic> {
        let (words, riddle) = (self.words, self.dungeon.riddles.get(&side)?);
        let door = self.dungeon.doors.get(&side)?;
        let message = words.riddle_on_open_door(words.side(side), excerpt(&riddle.name()?));
        let hint = words.lock_it(format!("{side},0"), format!("{side},1"));
        let warning = self.warn("riddle-on-open-door", &riddle.heading(), message, hint);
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
        let (words, Dungeon { riddles, goal, .. }) = (self.words, self.dungeon);
        let asking = found.iter().filter_map(|finding| match finding {
            Finding::UnknownKey(side) => riddles.get(side),
            Finding::UnknownPrize => goal.as_ref(),
            _ => None,
        });
        let mut asked: BTreeMap<String, Vec<&Entry>> = BTreeMap::new();
        for entry in asking {
            asked.entry(entry.name().unwrap_or_default()).or_default().push(entry);
        }
        let suggestions = 1 + COMPARISONS / self.maze.names.iter().len().max(1);
        for (index, (name, mut places)) in asked.into_iter().enumerate() {
            places.sort_by_key(|entry| entry.record.start);
            let (name, first) = (&name, places[0]);
            let (is_goal, key) = (first.letter == Letter::Goal, first.span_of(Role::Key).start);
            let shown = excerpt(name);
            let message =
                if is_goal { words.unknown_prize(shown) } else { words.unknown_key(shown) };
            let warn = |hint| self.warn("unknown-item", &first.heading(), message, hint);
            let is_sentence = is_goal
                && first.get(Role::Text).is_empty()
                && (name.ends_with(['.', '!']) || name.split(is_blank).count() > 2);
            report(match (index < suggestions).then(|| self.item_like(name)).flatten() {
                Some(meant) => {
                    let warning = warn(words.did_you_mean(format!("\"{}\"", excerpt(meant))));
                    let edits = places.iter().map(|entry| (entry.span_of(Role::Key), meant));
                    match meant.contains(|c| is_closer(c) || is_quote(c) || is_comma(c)) {
                        true => warning,
                        false => warning.fix(words.change_to(excerpt(meant)), edits),
                    }
                }
                None if is_sentence => words.replace(warn(words.text_for_prize()), key..key, ","),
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
        let (words, Dungeon { doors, riddles, goal, descriptions, .. }) =
            (self.words, self.dungeon);
        let island = |finding: &Finding| match *finding {
            Finding::UnreachableRoom { room, island } => Some((room, island)),
            _ => None,
        };
        let mut lost: HashMap<Room, Room> = found.iter().filter_map(island).collect();
        let mut mentions =
            Vec::from_iter(doors.iter().map(|(side, it)| (side.room, it.span.clone())));
        let others = riddles.values().chain(goal).chain(descriptions.values());
        mentions.extend(others.filter_map(|entry| Some((entry.room()?, entry.heading()))));
        mentions.retain(|(room, _)| lost.contains_key(room));
        // The doors are where the way is missing, so they come before any riddle.
        let first_door = doors.values().map(|door| door.span.start).min();
        mentions.sort_by_key(|(_, span)| (Some(span.start) < first_door, span.start));
        let mut islands: BTreeMap<Room, Vec<(Room, Span)>> = BTreeMap::new();
        for (room, span) in mentions {
            if let Some(island) = lost.remove(&room) {
                islands.entry(island).or_default().push((room, span));
            }
        }
        for rooms in islands.values() {
            let message =
                words.unreachable(words.listed(rooms.iter().map(|(room, _)| words.room(room))));
            let hint = words.unreachable_room_hint(self.dungeon.start_room());
            report(self.warn("unreachable-room", &rooms[0].1, message, hint));
        }
    }

    /// One warning for each line.
    fn unreachable_items(&self, found: &[Finding], report: &mut dyn FnMut(Diagnostic)) {
        let (words, lines) = (self.words, self.lines);
        let found: HashSet<&Finding> = found.iter().collect();
        let items = self.dungeon.items.iter();
        let lost: Vec<_> =
            items.filter(|it| found.contains(&Finding::UnreachableItems(it.room))).collect();
        for line in lost.chunk_by(|a, b| lines.line(a.span.start) == lines.line(b.span.start)) {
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
