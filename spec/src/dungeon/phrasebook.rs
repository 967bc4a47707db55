//! The words of one dungeon: the built-in ones, overlaid with its author's.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::talk::{ends_with_article, without_article};
use super::{Language, Message, Verb, fold, tidy_name};

/// What an author has changed about the game's words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wording {
    /// The language of everything that is not replaced.
    pub language: Language,
    /// The messages that are replaced.
    pub messages: BTreeMap<Message, Arc<str>>,
    /// Further words for commands. Of two that are the same, the later counts.
    pub words: Vec<(Verb, Arc<str>)>,
}

/// What a typed line asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typed {
    /// Nothing: the line is blank.
    Blank,
    /// Something of the program that runs the game. It takes no tick.
    Request(Request),
    /// A command, and the tidied name of its item, which is empty if it has none.
    Command(Verb, String),
    /// Nothing that the game knows. This is the tidied line.
    Unknown(String),
}

impl Typed {
    /// The line in a form that means the same in every language, if it takes a tick.
    pub fn plain(&self) -> Option<String> {
        match self {
            Typed::Blank | Typed::Request(_) => None,
            Typed::Command(verb, item) => {
                let word = verb.letter().or_else(|| verb.words(Language::English).next())?;
                Some(if item.is_empty() { word.to_owned() } else { format!("{word} {item}") })
            }
            Typed::Unknown(line) => Some(line.clone()),
        }
    }
}

/// Something asked of the program that runs the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Keep the game for later.
    Save,
    /// Forget the saved game, and start again.
    Reset,
    /// Stop playing.
    Quit,
}

impl Request {
    pub(super) const ALL: [Request; 3] = [Request::Save, Request::Reset, Request::Quit];

    /// Its word in a language. Only the prompt knows any but the English one.
    pub fn word(self, language: Language) -> &'static str {
        const WORDS: [[&str; 6]; 3] = [
            ["save", "guardar", "enregistrer", "salvar", "حفظ", "सहेजो"],
            ["reset", "reiniciar", "recommencer", "reiniciar", "إعادة", "रीसेट"],
            ["quit", "salir", "quitter", "sair", "خروج", "बंद"],
        ];
        WORDS[self as usize][language as usize]
    }

    fn help(self) -> Message {
        [Message::HelpSave, Message::HelpReset, Message::HelpQuit][self as usize]
    }
}

/// Reads typed lines and words messages, for one dungeon in one language.
#[derive(Clone, Debug)]
pub struct Phrasebook {
    wording: Wording,
    /// The language in force, the author's, and English.
    pub(super) languages: [Language; 3],
    /// By folded word.
    verbs: BTreeMap<String, Verb>,
    /// The bytes in the longest of those words.
    longest: usize,
}

impl Phrasebook {
    /// `language` overrides the author's choice, whose command words still work.
    pub fn new(wording: &Wording, language: Option<Language>) -> Phrasebook {
        // Input files from before Arabic and Hindi were built in must still be read as they were,
        // so those words count only at the prompt, or if the player asks for the language.
        let authored = Some(wording.language)
            .filter(|language| !matches!(language, Language::Arabic | Language::Hindi));
        // Later entries replace earlier ones.
        let mut verbs = BTreeMap::new();
        for language in [Some(Language::English), authored, language].into_iter().flatten() {
            for &verb in Verb::ALL {
                verbs.extend(verb.words(language).map(|word| (word.to_owned(), verb)));
            }
        }
        verbs.extend(wording.words.iter().map(|(verb, word)| (fold(word), *verb)));
        verbs.extend(Verb::ALL.iter().filter_map(|&verb| Some((verb.letter()?.to_owned(), verb))));
        let longest = verbs.keys().map(String::len).max().unwrap_or(0);
        let language = language.unwrap_or(wording.language);
        let languages = [language, wording.language, Language::English];
        Phrasebook { wording: Wording { language, ..wording.clone() }, languages, verbs, longest }
    }

    /// The language of the messages that are not replaced.
    pub fn language(&self) -> Language {
        self.wording.language
    }

    /// What a line of an input file or a save asks for. The longest command word that it starts
    /// with counts. This never changes, so that a recording always plays the same.
    pub fn read(&self, line: &str) -> Typed {
        let line = tidy_name(line);
        if line.is_empty() {
            return Typed::Blank;
        }
        let folded = fold(&line);
        // Folding keeps the spaces, so both texts have the same words.
        let word_ends = folded.match_indices(' ').map(|(end, _)| end).chain([folded.len()]);
        let starts = word_ends.take_while(|&end| end <= self.longest).enumerate();
        let known =
            starts.filter_map(|(index, end)| Some((index, *self.verbs.get(&folded[..end])?)));
        if let Some((last_word, verb)) = known.last() {
            let item = line.splitn(last_word + 2, ' ').nth(last_word + 1);
            return Typed::Command(
                verb,
                item.filter(|_| verb.takes_item()).unwrap_or("").to_owned(),
            );
        }
        // Only alone on its line: "reset the trap" must not cost a child the saved game.
        match Request::ALL.into_iter().find(|request| request.word(Language::English) == folded) {
            Some(request) => Typed::Request(request),
            None => Typed::Unknown(line),
        }
    }

    /// A message with its blanks filled, in the order of [`Message::blanks`].
    pub fn say(&self, message: Message, values: &[&str]) -> String {
        let replaced = self.wording.messages.get(&message);
        let mut said = String::new();
        let mut blanks: Vec<_> = message.blanks().iter().zip(values).collect();
        for piece in pieces(replaced.map_or(message.text(self.language()), |text| text)) {
            match piece {
                Piece::Text(text) => said += text,
                Piece::Blank(name) => match blanks.iter().find(|(blank, _)| **blank == name) {
                    Some((_, value)) if name == "item" => self.add_item(&mut said, message, value),
                    Some((_, value)) => said += value,
                    None => said.extend(["{", name, "}"]),
                },
            }
            // A long list in each of a million blanks would fill any memory.
            if said.len() > crate::limits::TEXT_BYTES.max {
                blanks.clear();
            }
        }
        said
    }

    /// Keeps a name such as "the bell" from giving "the the bell" or "no the bell".
    fn add_item(&self, said: &mut String, message: Message, name: &str) {
        let bare = without_article(name, self.language());
        let is_absent = matches!(message, Message::NotHere | Message::NotCarried);
        let drops_article = is_absent || ends_with_article(said, self.language());
        *said += bare.filter(|_| drops_article).unwrap_or(name);
    }

    /// Names as prose, for the blank of `message`: `lamp, rope and key`.
    pub fn list(&self, names: &[&str], message: Message) -> String {
        let comma = if self.language() == Language::Arabic { "، " } else { ", " };
        match names {
            [others @ .., last] if names.len() > 1 && self.matches(Message::And, message) => {
                format!("{} {} {last}", others.join(comma), self.say(Message::And, &[]))
            }
            _ => names.join(comma),
        }
    }

    /// Whether `extra` can be said along with `message` without mixing two languages: it cannot
    /// where the author has replaced `message` alone.
    pub fn matches(&self, extra: Message, message: Message) -> bool {
        let is_replaced = |message| self.wording.messages.contains_key(&message);
        is_replaced(extra) || !is_replaced(message)
    }

    /// A line of help for each command: the ways to type it, and what it does.
    pub fn help(&self) -> Vec<String> {
        let line = |words: &str, help| format!("{words} - {}", self.say(help, &[]));
        let of_verb = |&verb: &Verb| {
            let own = self.wording.words.iter().filter(|(own, _)| *own == verb);
            let mut words: Vec<&str> = verb.letter().into_iter().collect();
            words.extend(own.map(|(_, word)| &**word));
            words.extend(verb.words(self.language()).map(|word| -> &str { word }));
            let mut listed = std::collections::BTreeSet::new();
            let is_free = |word| self.verbs.get(&fold(word)).is_none_or(|&meant| meant == verb);
            words.retain(|word| is_free(word) && listed.insert(*word));
            line(&words.join(", "), verb.help())
        };
        let requests = Request::ALL.map(|request| {
            // The author may have given the translated word to a command.
            let word = Some(request.word(self.language()));
            let word = word.filter(|word| matches!(self.read(word), Typed::Unknown(_)));
            line(word.unwrap_or(request.word(Language::English)), request.help())
        });
        Verb::ALL.iter().map(of_verb).chain(requests).collect()
    }
}

/// A part of a message's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Shown as it is.
    Text(&'a str),
    /// What stands between `{` and `}`.
    Blank(&'a str),
}

/// Cuts a message's text at its blanks.
pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let parts = text.split_inclusive('}').map(|part| {
        match part.strip_suffix('}').and_then(|part| part.rsplit_once('{')) {
            Some((before, name)) => [Some(Piece::Text(before)), Some(Piece::Blank(name))],
            None => [Some(Piece::Text(part)), None],
        }
    });
    parts.flatten().flatten()
}
