//! How children talk to the game: `turn left`, `please pick the lamp up`, `go north`.
//!
//! Only the prompt uses this. It may learn more in any release, because what it understands is
//! turned into a plain command before it is played, saved or recorded.

mod idioms;

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{Direction, Language, Phrasebook, Request, Verb, fold, tidy_name};
use idioms::{IDIOMS, Idioms};

/// Nobody types more bytes than this in one command, and matching takes time in their square.
const LONGEST: usize = 300;

/// What a line may be asking for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    /// To save, reset or quit.
    Request(Request),
    /// A command, with the words that stand for its item, if any do.
    Command(Verb, String),
    /// To go to a point of the compass.
    Compass(Direction),
    /// To go back, or turn round.
    Back,
}

impl Phrasebook {
    /// What a line asks for in everyday words, in any language of this book.
    #[doc(hidden)]
    pub fn wish(&self, line: &str) -> Option<Wish> {
        let line = tidy_name(line);
        let sentence = Sentence::new(&line)?;
        let all = 0..sentence.typed.len();
        self.languages.iter().find_map(|&language| {
            let words = sentence.without_politeness(all.clone(), &IDIOMS[language as usize]);
            let plain = sentence.without_item(words.clone(), language, self);
            plain.or_else(|| sentence.with_item(words, language))
        })
    }

    /// The words that may name an item in `words`, the most literal first: with and without an
    /// article, punctuation, "please" and what follows "on" or "with".
    #[doc(hidden)]
    pub fn namings(&self, words: &str) -> Vec<String> {
        let mut namings = vec![words.to_owned()];
        let Some(sentence) = Sentence::new(words) else { return namings };
        let mut ends = vec![sentence.typed.len()];
        for idioms in self.languages.map(|language| &IDIOMS[language as usize]) {
            let end = sentence.without_endings(0..ends[ends.len() - 1], idioms.polite).end;
            let link = (1..end).find(|&at| has(idioms.links, &sentence.keys[at]));
            ends.extend([end].into_iter().chain(link));
        }
        ends.dedup();
        for end in ends {
            let whole = sentence.typed[..end].join(" ");
            let mut name = whole.trim_matches(is_punctuation).trim();
            namings.push(name.to_owned());
            while let Some(bare) = self.languages.iter().find_map(|&it| without_article(name, it)) {
                name = bare.trim_matches(is_punctuation);
                namings.push(name.to_owned());
            }
        }
        namings.retain(|name| !name.is_empty());
        namings.dedup();
        namings
    }

    /// Whether every word of `part` is a word of `name`, as `bell` is of `the brass bell`. An
    /// article alone is part of no name.
    #[doc(hidden)]
    pub fn is_part_of(&self, part: &str, name: &str) -> bool {
        let words = |text: &str| -> Vec<String> {
            let bare = |word: &str| {
                let glued = self.languages.iter().find_map(|&it| without_article(word, it));
                fold(glued.unwrap_or(word).trim_matches(is_punctuation))
            };
            let is_article = |word: &String| {
                self.languages.iter().any(|&it| has(IDIOMS[it as usize].articles, &key(word)))
            };
            let words = text.split([' ', '-']).map(bare);
            words.filter(|word| !word.is_empty() && !is_article(word)).collect()
        };
        let (part, name) = (words(part), words(name));
        !part.is_empty() && part.iter().all(|word| name.contains(word))
    }
}

/// `name` after its leading article, if it has one and something follows.
pub(super) fn without_article(name: &str, language: Language) -> Option<&str> {
    let Idioms { articles, glued_articles, .. } = &IDIOMS[language as usize];
    let apart = name.split_once(' ').filter(|(first, _)| has(articles, &key(first)));
    let glued = phrases(glued_articles).find_map(|article| {
        let (start, rest) = name.split_at_checked(article.len())?;
        start.eq_ignore_ascii_case(article).then_some(rest)
    });
    apart.map(|(_, rest)| rest).or(glued).filter(|rest| !rest.is_empty())
}

/// Whether `text` ends in an article and a space.
pub(super) fn ends_with_article(text: &str, language: Language) -> bool {
    let last = text.strip_suffix(' ').and_then(|text| text.rsplit(' ').next());
    last.is_some_and(|word| has(IDIOMS[language as usize].articles, &key(word)))
}

/// A typed line, word by word.
struct Sentence<'a> {
    typed: Vec<&'a str>,
    /// The same words, as they are compared.
    keys: Vec<String>,
}

impl Sentence<'_> {
    fn new(line: &str) -> Option<Sentence<'_>> {
        let typed: Vec<&str> = (line.len() <= LONGEST).then(|| line.split(' ').collect())?;
        Some(Sentence { keys: typed.iter().map(|word| key(word)).collect(), typed })
    }

    fn without_politeness(&self, mut words: Range<usize>, idioms: &Idioms) -> Range<usize> {
        while let Some(length) = phrases(idioms.polite)
            .map(|phrase| (phrase, phrase.split(' ').count()))
            .filter(|&(phrase, n)| n < words.len() && self.is(words.start..words.start + n, phrase))
            .map(|(_, length)| length)
            .max()
        {
            words.start += length;
        }
        self.without_endings(words, idioms.polite)
    }

    fn without_endings(&self, mut words: Range<usize>, endings: &'static str) -> Range<usize> {
        while let Some(length) = phrases(endings)
            .map(|phrase| (phrase, phrase.split(' ').count()))
            .filter(|&(phrase, n)| n < words.len() && self.is(words.end - n..words.end, phrase))
            .map(|(_, length)| length)
            .max()
        {
            words.end -= length;
        }
        words
    }

    fn is(&self, words: Range<usize>, phrase: &str) -> bool {
        let given = self.keys[words].iter().filter(|word| !word.is_empty());
        given.map(String::as_str).eq(key(phrase).split(' '))
    }

    /// A request, a command that takes no item, or a way to go.
    fn without_item(
        &self,
        words: Range<usize>,
        language: Language,
        book: &Phrasebook,
    ) -> Option<Wish> {
        let idioms = &IDIOMS[language as usize];
        let keys = self.keys[words].iter().map(String::as_str).filter(|word| !word.is_empty());
        let whole = keys.clone().collect::<Vec<_>>().join(" ");
        let core = keys.filter(|word| !has(idioms.going, word)).collect::<Vec<_>>().join(" ");
        let is_said = |list| has(list, &whole) || has(list, &core);

        // Only a whole line is a request: "reset the trap" must not cost a child the saved game.
        let request = Request::ALL
            .into_iter()
            .zip(idioms.requests)
            .find(|&(request, others)| has(request.word(language), &whole) || has(others, &whole));
        let verb = Verb::ALL.iter().zip(idioms.verbs).find(|&(verb, others)| {
            !verb.takes_item() && (is_said(others) || verb.words(language).any(is_said))
        });
        let compass = Direction::ALL.into_iter().zip(idioms.compass).find(|&(way, others)| {
            is_said(others) || !core.is_empty() && key(&book.say(way.into(), &[])) == core
        });
        (request.map(|(request, _)| Wish::Request(request)))
            .or(verb.map(|(&verb, _)| Wish::Command(verb, String::new())))
            .or(compass.map(|(way, _)| Wish::Compass(way)))
            .or(is_said(idioms.back).then_some(Wish::Back))
    }

    /// A command that takes an item. Of the patterns that fit, the one with the most words wins.
    fn with_item(&self, words: Range<usize>, language: Language) -> Option<Wish> {
        let verbs = Verb::ALL.iter().zip(IDIOMS[language as usize].verbs);
        let fits = verbs.filter(|(verb, _)| verb.takes_item()).flat_map(|(&verb, patterns)| {
            let own = verb.words(language).map(|word| format!("{word} *"));
            let patterns = phrases(patterns).map(str::to_owned).chain(own);
            let words = words.clone();
            patterns.filter_map(move |pattern| {
                let pattern: Vec<String> = pattern.split(' ').map(key).collect();
                Some((pattern.len(), verb, self.item(&pattern, words.clone())?))
            })
        });
        let (_, verb, item) = fits.min_by_key(|&(length, ..)| std::cmp::Reverse(length))?;
        Some(Wish::Command(verb, self.typed[item].join(" ")))
    }

    /// The words that stand for the `*` of a pattern, if the pattern fits. `_` is any words.
    fn item(&self, pattern: &[String], words: Range<usize>) -> Option<Range<usize>> {
        let Range { start, end } = words;
        let Some((first, rest)) = pattern.split_first() else {
            return words.is_empty().then_some(0..0);
        };
        match first.as_str() {
            "*" => (start..=end).find_map(|at| self.item(rest, at..end).map(|_| start..at)),
            "_" => (start..=end).find_map(|at| self.item(rest, at..end)),
            _ if start < end && self.keys[start] == *first => self.item(rest, start + 1..end),
            _ => None,
        }
    }
}

fn phrases(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split(", ").filter(|phrase| !phrase.is_empty())
}

fn has(list: &'static str, wanted: &str) -> bool {
    !wanted.is_empty() && phrases(list).any(|phrase| key(phrase) == wanted)
}

fn is_punctuation(c: char) -> bool {
    matches!(c, '.' | ',' | '!' | '?' | ';' | ':' | '"' | '¡' | '¿' | '«' | '»')
        || matches!(c, '،' | '؟' | '।' | '。' | '！' | '？')
}

/// A word without case, punctuation round it, or the marks that children leave out: accents, Arabic
/// vowels and hamzas, and the Hindi nukta. Hindi's two signs for a nasal vowel count as one.
fn key(word: &str) -> String {
    let word = fold(word.trim_matches(is_punctuation));
    if word.is_ascii() {
        return word;
    }
    let is_optional =
        |c| matches!(c, '\u{300}'..='\u{36f}' | '\u{640}' | '\u{64b}'..='\u{655}' | '\u{93c}');
    let kept = word.nfd().filter(|&c| !is_optional(c));
    kept.map(|c| if c == '\u{901}' { '\u{902}' } else { c }).collect()
}
