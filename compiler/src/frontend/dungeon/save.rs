//! Keeps a player's progress in the dungeon's own file, and takes it out again.
//!
//! Saving and resetting go from bytes to bytes and change no byte of what the author wrote.

use std::ops::RangeInclusive;

use mapc_media::Encoding;
use mapc_spec::dungeon::{Language, Lock, Room, State, tidy_name};

use super::document::refuse_document;
use super::model::Dungeon;
use super::syntax::chars::{OTHER_LINE_ENDS, blank_line_start, is_banned_in_names, is_space};
use super::syntax::{Entry, Letter, MARKER, SavedGames};
use super::texts::Words;
use super::{explored, write};
use crate::diagnostic::Span;

/// Why progress cannot be kept in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file is no dungeon in plain text.
    #[error("it is not the text of a dungeon")]
    NotADungeon,
    /// The state has an item that the file cannot hold, so it is not from this file.
    #[error("the name of an item cannot be written in it")]
    Name,
}

/// A dungeon's file without its saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reset {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// The lines, from 1, of a save that the original game made. It is left in the file, since an
    /// author might have typed it.
    pub older_save: Option<RangeInclusive<usize>>,
}

/// The dungeon's `file` with `state` as its saved game, in place of any that it had. The block has
/// the file's encoding and line ends, and a line of advice in `language`. It also keeps the rooms
/// that the player has `seen`, for [`explored_rooms`].
pub fn save_dungeon(
    file: &[u8],
    state: &State,
    seen: &[Room],
    language: Language,
) -> Result<Vec<u8>, SaveError> {
    let mut names = state.backpack.iter().chain(state.items.iter().map(|(_, name)| name));
    let mut text = RawText::decode(file)?;
    if names.any(|name| {
        name.is_empty()
            || name.contains(is_banned_in_names)
            || name.contains('\0')
            || **name != tidy_name(name)
    }) {
        return Err(SaveError::Name);
    }
    let lines = text.lines();
    let authored = Dungeon::authored(&lines, &SavedGames::find(&lines));
    let is_open = |side| state.doors.get(&side) == Some(&Lock::Open);
    let map = explored::write(seen, authored.start_room(), state.room, is_open);
    let mut block = vec![format!("{MARKER}: {}{map}", Words(language).save_advice())];
    let lists = [
        (Letter::Location, write::start(state.room, Some(state.facing))),
        (Letter::Backpack, write::backpack(&state.backpack)),
        (Letter::Items, write::items(&state.items)),
    ];
    let doors = changed_doors(&authored, state).map(|doors| (Letter::Doors, doors));
    for (letter, entries) in lists.into_iter().chain(doors) {
        block.push(write::record(letter, &entries).ok_or(SaveError::Name)?);
    }

    text.remove_blocks();
    let lines = text.lines();
    let end = SavedGames::find(&lines).end;
    if end.as_ref().is_none_or(|end| &lines[end.clone()] != "<end>") {
        block.push("<end>".to_owned());
    }
    let mut at = end.map_or(lines.len(), |end| end.start);
    match blank_line_start(&lines, at) {
        Some(start) => at = start,
        None => block.insert(0, String::new()),
    }
    let line_end = text.line_end();
    text.text.insert_str(at, &(block.join(line_end) + line_end));
    text.encode()
}

/// The dungeon's `file` without the saved game that [`save_dungeon`] put in it.
pub fn reset_dungeon(file: &[u8]) -> Result<Reset, SaveError> {
    let mut text = RawText::decode(file)?;
    text.remove_blocks();
    let lines = text.lines();
    let line = |offset: usize| lines[..offset].matches('\n').count() + 1;
    let older_save =
        SavedGames::find(&lines).unmarked.map(|runs| line(runs.start)..=line(runs.end));
    Ok(Reset { bytes: text.encode()?, older_save })
}

/// The rooms that the player of the saved game in `file` has seen, sorted. A save that does not list
/// them gives those on the way from the author's start. A file with no save gives the start alone.
pub fn explored_rooms(file: &[u8]) -> Vec<Room> {
    let lines = RawText::decode(file).map(|text| text.lines()).unwrap_or_default();
    let saved = SavedGames::find(&lines);
    let listed =
        saved.blocks.last().and_then(|it| explored::read(lines[it.clone()].lines().next()?));
    listed.unwrap_or_else(|| {
        let (start, played) =
            (Dungeon::authored(&lines, &saved).start_room(), Dungeon::played(&lines));
        explored::way(start, played.start_room(), |side| played.lock(side) == Lock::Open)
    })
}

/// A whole `d` in the author's order, if any side differs from the author's.
fn changed_doors(authored: &Dungeon, state: &State) -> Option<Vec<Entry<'static>>> {
    let as_written = authored.doors.iter().map(|(side, door)| (side, &door.lock));
    if as_written.filter(|(_, lock)| **lock != Lock::Wall).eq(&state.doors) {
        return None;
    }
    let mut doors = Vec::from_iter(&state.doors);
    doors.sort_by_key(|(side, _)| authored.doors.get(side).map_or(usize::MAX, |it| it.span.start));
    Some(doors.into_iter().map(write::door).collect())
}

/// A file's text exactly as it stands, so that it encodes to the same bytes.
struct RawText {
    encoding: Encoding,
    text: String,
    has_ctrl_z: bool,
}

impl RawText {
    fn decode(file: &[u8]) -> Result<RawText, SaveError> {
        if refuse_document(file).is_some() || mapc_spec::Pack::has_magic(file) {
            return Err(SaveError::NotADungeon);
        }
        let encoding = Encoding::of(file);
        let mut text = encoding.decode(file).map_err(|_| SaveError::NotADungeon)?.into_owned();
        let has_ctrl_z = text.ends_with('\x1a') && text.pop().is_some();
        Ok(RawText { encoding, text, has_ctrl_z })
    }

    fn encode(mut self) -> Result<Vec<u8>, SaveError> {
        self.text.extend(self.has_ctrl_z.then_some('\x1a'));
        self.encoding.encode(&self.text).ok_or(SaveError::Name)
    }

    /// The text with every line end made spaces and a `\n`, so that all offsets stay as they are.
    fn lines(&self) -> String {
        let lines = self.text.replace("\r\n", " \n").replace('\r', "\n");
        OTHER_LINE_ENDS
            .iter()
            .fold(lines, |lines, &end| lines.replace(end, &"  \n"[3 - end.len_utf8()..]))
    }

    /// The commonest line end.
    fn line_end(&self) -> &'static str {
        let count = |end| self.text.matches(end).count();
        let both = count("\r\n");
        let others = ["\u{2029}", "\u{2028}", "\u{b}"].map(|end| (count(end).min(1), end));
        let usual = [(count("\r") - both, "\r"), (both, "\r\n"), (count("\n") - both, "\n")];
        others.into_iter().chain(usual).max_by_key(|&(count, _)| count).map_or("\n", |(_, end)| end)
    }

    fn remove_blocks(&mut self) {
        let lines = self.lines();
        let (mut kept, mut from) = (String::with_capacity(self.text.len()), 0);
        for Span { start, end } in SavedGames::find(&lines).blocks {
            kept += &self.text[from..blank_line_start(&lines, start).unwrap_or(start).max(from)];
            let next_line = lines[end..].trim_start_matches(is_space).strip_prefix('\n');
            from = next_line.map_or(end, |rest| lines.len() - rest.len());
        }
        self.text = kept + &self.text[from..];
    }
}
