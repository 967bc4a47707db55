//! Turns what a person types at the prompt into a plain command.

use mapc_spec::dungeon::Wish;

use super::{Direction, Dungeon, Message, Phrasebook, Typed, Verb};

/// What the prompt makes of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Understood {
    /// Act on this. [`Typed::plain`] gives the line to play, to save and to record.
    Typed(Typed),
    /// Tell the player this, and play no tick.
    Remark(String),
}

impl Dungeon {
    /// What a person means by a line: `take the ladder`, `turn left`, `get bell`, `guardar`.
    ///
    /// Use it for a live prompt only. Input files and saves go through [`Dungeon::command`], which
    /// reads a line in the same way in every release.
    pub fn understand(&self, book: &Phrasebook, line: &str) -> Understood {
        let literal = book.read(line);
        let wish = match &literal {
            Typed::Unknown(_) => book.wish(line),
            Typed::Command(verb, words) if !words.is_empty() && !self.is_item(words) => {
                // "take a step forward" and "pick the lamp up" also start with a command's word.
                let is_better = |wish: &Wish| match wish {
                    Wish::Command(other, _) if other.takes_item() => other == verb,
                    _ => !book.namings(words).iter().any(|name| self.is_item(name)),
                };
                let as_typed = || Wish::Command(*verb, words.clone());
                Some(book.wish(line).filter(is_better).unwrap_or_else(as_typed))
            }
            _ => None,
        };
        let understood = match wish {
            Some(Wish::Request(request)) => Some(Understood::Typed(Typed::Request(request))),
            Some(Wish::Command(verb, words)) => Some(self.with_item(book, verb, &words)),
            Some(Wish::Compass(way)) => self.explain_turn(book, way),
            Some(Wish::Back) => self.explain_turn(book, self.facing().turned(2)),
            None => None,
        };
        understood.unwrap_or(Understood::Typed(literal))
    }

    fn is_item(&self, name: &str) -> bool {
        !self.layout.names.find(name).is_empty()
    }

    /// The command for the item that `words` name, in whole or in part.
    fn with_item(&self, book: &Phrasebook, verb: Verb, words: &str) -> Understood {
        let command = |name: &str| Understood::Typed(Typed::Command(verb, name.to_owned()));
        let namings = book.namings(words);
        if let Some(name) = namings.iter().find(|name| self.is_item(name)) {
            return command(name);
        }
        let mut in_reach = if verb == Verb::Pick { self.floor() } else { self.backpack() };
        in_reach.sort_unstable();
        in_reach.dedup();
        for naming in &namings {
            let fitting: Vec<&str> =
                in_reach.iter().copied().filter(|name| book.is_part_of(naming, name)).collect();
            match fitting[..] {
                [] => {}
                [name] => return command(name),
                _ if book.matches(Message::WhichOne, Message::WhichItem) => {
                    let list = book.list(&fitting, Message::WhichOne);
                    return Understood::Remark(book.say(Message::WhichOne, &[&list]));
                }
                _ => return command(""),
            }
        }
        // The game will say that there is no such thing, and suggest a close name.
        command(namings.last().map_or("", String::as_str))
    }

    /// The compass is no command, because working out the turns is the lesson. `None` if the author
    /// has translated the game but not this.
    fn explain_turn(&self, book: &Phrasebook, way: Direction) -> Option<Understood> {
        let messages = [Message::WayAhead, Message::WayRight, Message::WayBehind, Message::WayLeft];
        let message = messages[(way as usize + 4 - self.facing() as usize) % 4];
        let explain = || Understood::Remark(book.say(message, &[&book.say(way.into(), &[])]));
        book.matches(message, Message::Unknown).then(explain)
    }
}
