//! Which glyphs the levels of a pack can come to draw.

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Message, Phrasebook, Plan};
use mapc_spec::{Op, Pack, Program, Property, Rules};

use super::Font;
use crate::text::shape;

/// What the player's own screens have besides ASCII.
const SIGNS: &str = "🔑▏✓\u{fffd}«»·×°±−–—‘’“”•…←↑→↓↵▲▶▷▼◀●○★✓✗";

#[derive(Default)]
pub(super) struct Needs {
    pub(super) glyphs: BTreeSet<(Font, char)>,
    /// The texts that may have words to be shaped.
    pub(super) texts: BTreeSet<String>,
}

pub(super) fn of<'a>(pack: &Pack, texts: impl IntoIterator<Item = &'a str>) -> Needs {
    let mut needs = Needs::default();
    needs.glyphs.extend((' '..='~').chain(SIGNS.chars()).map(|c| (Font::Dots, c)));
    texts.into_iter().for_each(|text| add(&mut needs, text));
    for program in (0..pack.len()).filter_map(|index| pack.level(index).ok()) {
        add_level(&mut needs, &program);
    }
    needs
}

fn add_level(needs: &mut Needs, program: &Program) {
    add(needs, program.name());
    add(needs, program.author());
    for op in &program.code().ops {
        let (Op::Set { to: (property, value) } | Op::Define { to: (property, value), .. }) = op
        else {
            continue;
        };
        for text in value.text().into_iter().chain(value.texts()) {
            add(needs, text);
            if *property == Property::Texts {
                let shown = mapc_media::printable(text);
                for font in [Font::Sans, Font::Serif, Font::Typewriter] {
                    needs.glyphs.extend(shown.chars().map(|character| (font, character)));
                }
            }
        }
    }
    if program.rules() == Rules::Dungeon {
        let book = Phrasebook::new(&Plan::of(program.scene()).wording, None);
        Message::ALL.iter().for_each(|&message| add(needs, &book.say(message, &[])));
        book.help().iter().for_each(|line| add(needs, line));
    }
}

fn add(needs: &mut Needs, text: &str) {
    if text.is_ascii() {
        return;
    }
    let drawn = text.split('\n').flat_map(shape).chain(text.chars());
    needs.glyphs.extend(drawn.map(|character| (Font::Dots, character)));
    needs.texts.insert(text.to_owned());
}
