//! The line that the player types in, with its history.

use std::collections::VecDeque;

use super::Stroke;
use crate::event::Key;

/// Bytes in the line. A key that is held down must stop somewhere.
const LONGEST: usize = 1000;

/// Earlier lines that can be brought back.
const REMEMBERED: usize = 100;

#[derive(Default)]
pub(super) struct Prompt {
    before_cursor: String,
    after_cursor: String,
    /// The latest first.
    history: VecDeque<String>,
    /// How many steps back in the history the line came from.
    recalled: usize,
}

impl Prompt {
    /// The text on either side of the cursor.
    pub(super) fn halves(&self) -> (&str, &str) {
        (&self.before_cursor, &self.after_cursor)
    }

    pub(super) fn edit(&mut self, stroke: Stroke) {
        let (before, after) = (&mut self.before_cursor, &mut self.after_cursor);
        let pop_front = |text: &mut String| (!text.is_empty()).then(|| text.remove(0));
        match stroke {
            Stroke::Character(c) if before.len() + after.len() < LONGEST => before.push(c),
            Stroke::Key(Key::Backspace) => _ = before.pop(),
            Stroke::Key(Key::Delete) => _ = pop_front(after),
            Stroke::Key(Key::Left) => before.pop().into_iter().for_each(|c| after.insert(0, c)),
            Stroke::Key(Key::Right) => before.extend(pop_front(after)),
            Stroke::Key(Key::Home) => after.insert_str(0, &std::mem::take(before)),
            Stroke::Key(Key::End) => *before += &std::mem::take(after),
            Stroke::Key(Key::Up) if self.recalled < self.history.len() => {
                self.recall(self.recalled + 1)
            }
            Stroke::Key(Key::Down) if self.recalled > 0 => self.recall(self.recalled - 1),
            _ => {}
        }
    }

    /// The whole line, which leaves the prompt empty.
    pub(super) fn take(&mut self) -> String {
        let line = std::mem::take(&mut self.before_cursor) + &self.after_cursor;
        if !line.trim().is_empty() && self.history.front() != Some(&line) {
            self.history.push_front(line.clone());
            self.history.truncate(REMEMBERED);
        }
        self.recall(0);
        line
    }

    fn recall(&mut self, steps: usize) {
        let line = steps.checked_sub(1).and_then(|index| self.history.get(index));
        self.before_cursor = line.cloned().unwrap_or_default();
        self.after_cursor.clear();
        self.recalled = steps;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(prompt: &mut Prompt, text: &str, keys: &[Key], more: &str) -> String {
        let characters = |text: &str| text.chars().map(Stroke::Character).collect::<Vec<_>>();
        let keys = keys.iter().map(|&key| Stroke::Key(key)).collect();
        [characters(text), keys, characters(more)]
            .concat()
            .into_iter()
            .for_each(|stroke| prompt.edit(stroke));
        prompt.take()
    }

    #[test]
    fn a_line_is_edited_by_characters_and_can_be_brought_back() {
        let prompt = &mut Prompt::default();
        assert_eq!(line(prompt, "p 鍵ñ", &[Key::Left, Key::Backspace], "ж"), "p жñ");
        assert_eq!(line(prompt, "", &[Key::Up, Key::Up, Key::Home, Key::Delete], "u"), "u жñ");
        assert_eq!(line(prompt, "x", &[Key::Up, Key::Up, Key::Down, Key::Right], "!"), "u жñ!");
    }
}
