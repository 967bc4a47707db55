//! Reading a cave's moves and a dungeon's commands.

use std::sync::LazyLock;

use mapc_media::is_blank;
use mapc_vm::Rules;
use mapc_vm::cave::Action;
use mapc_vm::dungeon::{Dungeon, Language, Phrasebook, Request, Typed};

use crate::remark::check_length;
use crate::{Remark, TICKS, Tape};

/// Each of these ends a dungeon's command.
pub(crate) const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{b}', '\u{2028}', '\u{2029}'];

pub(crate) fn parse_moves(text: &str) -> Result<Tape, Remark> {
    /// By ASCII code: moves come in no order that a processor could predict a branch by.
    static SYMBOLS: LazyLock<[Option<Option<Action>>; 128]> = LazyLock::new(|| {
        std::array::from_fn(|code| match char::from(code as u8) {
            '.' => Some(None),
            symbol => Action::from_symbol(symbol).map(Some),
        })
    });
    let (symbols, mut moves) = (&*SYMBOLS, Vec::with_capacity(text.len().min(TICKS.max)));
    for (offset, symbol) in text.char_indices() {
        match (symbols.get(symbol as usize), symbol) {
            (Some(&Some(action)), _) => moves.push(action),
            // What a word processor makes of three waits.
            (_, '…') => moves.extend([None; 3]),
            _ if is_blank(symbol) => {}
            _ => {
                let cause = format!(
                    "`{symbol}` is no move; a cave's input has `.` to wait, `U D L R` to move and \
                     `u d l r` to snap"
                );
                return Err(Remark::at(text, offset, &cause));
            }
        }
    }
    check_length(moves.len())?;
    Ok(Tape::Moves(moves))
}

/// `save` and `reset` are for a player at the keyboard, and are passed over.
pub(crate) fn parse_commands(
    text: &str,
    dungeon: &Dungeon,
    language: Option<Language>,
) -> Result<Tape, Remark> {
    let other = language.map(|_| Phrasebook::new(&dungeon.plan().wording, language));
    let mut tape = Tape::new(Rules::Dungeon);
    let lines = text.split(LINE_ENDS);
    let lines = lines.map(|line| line.trim_matches(is_blank));
    // Counting the lines is far quicker than understanding them, so a refusal comes at once.
    if text.len() > 2 * TICKS.max {
        check_length(lines.clone().filter(|line| !line.is_empty()).take(TICKS.max + 1).count())?;
    }
    for line in lines {
        match other.as_ref().unwrap_or(dungeon.phrasebook()).read(line) {
            Typed::Request(Request::Quit) => break,
            Typed::Blank | Typed::Request(_) => {}
            typed if other.is_some() => tape.push_command(&typed.plain().unwrap_or_default()),
            _ => tape.push_command(line),
        }
    }
    Ok(tape)
}
