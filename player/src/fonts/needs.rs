//! Which glyphs the levels of a pack can come to draw.

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Message, Phrasebook, Plan};
use mapc_spec::{Op, Pack, Program, Property, Rules};

use super::shaping::shape;
use super::{Font, Fonts};

/// What the player's own screens have besides ASCII.
const SIGNS: &str = "🔑▏«»·×°±−–—‘’“”•…←↑→↓↵▲▶▷▼◀●○★✓✗";

pub(super) struct Needs<'a> {
    fonts: &'a Fonts,
    pub(super) glyphs: BTreeSet<(Font, char)>,
    /// The texts that may have words to be shaped.
    pub(super) texts: BTreeSet<String>,
}

pub(super) fn of<'a, 'b>(
    fonts: &'a Fonts,
    pack: &Pack,
    texts: impl IntoIterator<Item = &'b str>,
) -> Needs<'a> {
    let mut needs = Needs { fonts, glyphs: BTreeSet::new(), texts: BTreeSet::new() };
    add_characters(&mut needs, (' '..='~').chain(SIGNS.chars()), Font::Sans);
    texts.into_iter().for_each(|text| add(&mut needs, text));
    needs.glyphs.insert((Font::Dots, char::REPLACEMENT_CHARACTER));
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
                for font in [Font::Serif, Font::Typewriter] {
                    add_characters(needs, drawn(needs.fonts, text), font);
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
    add_characters(needs, drawn(needs.fonts, text), Font::Sans);
    needs.texts.insert(text.to_owned());
}

fn drawn(fonts: &Fonts, text: &str) -> impl Iterator<Item = char> {
    text.split('\n').flat_map(|line| shape(fonts, line)).chain(text.chars())
}

/// What the font lacks is drawn in dots.
fn add_characters(needs: &mut Needs, characters: impl Iterator<Item = char>, font: Font) {
    for character in BTreeSet::from_iter(characters) {
        if needs.glyphs.insert((font, character)) && needs.fonts.record(font, character).is_none() {
            needs.glyphs.insert((Font::Dots, character));
        }
    }
}
