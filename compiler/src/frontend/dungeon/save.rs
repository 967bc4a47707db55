//! Keeps a player's progress in the dungeon's own file, and takes it out again.
//!
//! Saving and resetting go from bytes to bytes and change no byte of what the author wrote.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mapc_media::Encoding;
use mapc_spec::dungeon::{Language, Lock, Room, Side, State};

use super::draft::Door;
use super::grammar::is_space;
use super::saved_game::SavedGame;
use super::scan::MARKER;
use super::write::Writer;
use super::{OTHER_LINE_ENDS, explored, read};
use crate::diagnostic::Span;
use crate::{Format, Source};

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
/// the file's encoding and line ends, and a line of advice in `language`.
pub fn save_dungeon(file: &[u8], state: &State, language: Language) -> Result<Vec<u8>, SaveError> {
    save_dungeon_with_map(file, state, &[], language)
}

/// The same, keeping also the rooms that the player has `seen`, for [`explored_rooms`].
pub fn save_dungeon_with_map(
    file: &[u8],
    state: &State,
    seen: &[Room],
    language: Language,
) -> Result<Vec<u8>, SaveError> {
    let mut text = RawText::decode(file)?;
    let authored = read::read(&as_source(file), &mut |_| {}).authored;
    let is_open = |side| state.doors.get(&side) == Some(&Lock::Open);
    let map = explored::write(seen, authored.player.value.0, state.room, is_open);
    let mut writer = Writer::default();
    let mut block = vec![
        format!("{MARKER}: {}{map}", advice(language)),
        writer.location(state.room, Some(state.facing)),
        writer.backpack(&state.backpack),
        writer.items(&state.items),
    ];
    block.extend(changed_doors(&authored.doors.value, state, &writer));
    if !writer.changed.is_empty() {
        return Err(SaveError::Name);
    }

    text.remove_blocks();
    let lines = text.lines();
    let end = SavedGame::find(&lines).end;
    if end.as_ref().is_none_or(|end| &lines[end.clone()] != "<end>") {
        block.push("<end>".to_owned());
    }
    let mut at = end.map_or(lines.len(), |end| end.start);
    match line_start(&lines, at) {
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
    let older_save = SavedGame::find(&lines).unmarked.map(|runs| line(runs.start)..=line(runs.end));
    Ok(Reset { bytes: text.encode()?, older_save })
}

/// The rooms that the player of the saved game in `file` has seen, sorted. A save that does not list
/// them gives those on the way from the author's start. A file with no save gives the start alone.
pub fn explored_rooms(file: &[u8]) -> Vec<Room> {
    let source = as_source(file);
    let marker = SavedGame::find(source.text()).blocks.pop();
    let listed = marker.and_then(|block| explored::read(source.text()[block].lines().next()?));
    listed.unwrap_or_else(|| {
        let draft = read::read(&source, &mut |_| {});
        let (doors, here) =
            (draft.latest(|setup| &setup.doors), draft.latest(|setup| &setup.player).0);
        let is_open = |side| doors.get(&side).is_some_and(|door| door.lock == Lock::Open);
        explored::way(draft.authored.player.value.0, here, is_open)
    })
}

fn as_source(file: &[u8]) -> Source {
    Source::with_format("", file, Some(Format::Dungeon))
}

fn advice(language: Language) -> &'static str {
    match language {
        Language::Spanish => {
            "para empezar de nuevo, borra esta línea y las líneas l, i, u y d de abajo"
        }
        Language::French => {
            "pour recommencer, efface cette ligne et les lignes l, i, u et d en dessous"
        }
        Language::Portuguese => {
            "para começar de novo, apague esta linha e as linhas l, i, u e d abaixo"
        }
        // A file in a code page could not hold advice in Arabic or Hindi.
        _ => "to start again, delete this line and the l, i, u and d lines below it",
    }
}

/// A whole `d` in the author's order, if any side differs from the author's.
fn changed_doors(
    authored: &BTreeMap<Side, Door>,
    state: &State,
    writer: &Writer,
) -> Option<String> {
    let mut doors: Vec<_> = state.doors.iter().map(|(&side, &lock)| (side, lock)).collect();
    let as_written = authored.iter().map(|(&side, door)| (side, door.lock));
    if as_written.filter(|&(_, lock)| lock != Lock::Wall).eq(doors.iter().copied()) {
        return None;
    }
    doors.sort_by_key(|(side, _)| authored.get(side).map_or(usize::MAX, |door| door.span.start));
    Some(writer.doors(doors))
}

/// The start of the line that holds `offset`, if there are only spaces between.
fn line_start(lines: &str, offset: usize) -> Option<usize> {
    let before = lines[..offset].trim_end_matches(is_space);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// A file's text exactly as it stands, so that it encodes to the same bytes.
struct RawText {
    encoding: Encoding,
    text: String,
    has_ctrl_z: bool,
}

impl RawText {
    fn decode(file: &[u8]) -> Result<RawText, SaveError> {
        if super::refuse_document(file).is_some() || mapc_spec::Pack::has_magic(file) {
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
        for Span { start, end } in SavedGame::find(&lines).blocks {
            kept += &self.text[from..line_start(&lines, start).unwrap_or(start).max(from)];
            let next_line = lines[end..].trim_start_matches(is_space).strip_prefix('\n');
            from = next_line.map_or(end, |rest| lines.len() - rest.len());
        }
        self.text = kept + &self.text[from..];
    }
}
