//! Which glyphs the levels of a pack can come to draw.

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Message, Phrasebook, Plan};
use mapc_spec::{Op, Pack, Program, Property, Rules};

use super::Font;
use crate::text::shape;

/// What the player's own screens have besides ASCII.
const SIGNS: &str = "🔑▏✓\u{fffd}«»·×°±−–—‘’“”•…←↑→↓▲▶▼◀●○★✓✗";

type Needs = BTreeSet<(Font, char)>;

pub(super) fn of<'a>(pack: &Pack, texts: impl IntoIterator<Item = &'a str>) -> Needs {
    let mut needs: Needs = (' '..='~').chain(SIGNS.chars()).map(|c| (Font::Dots, c)).collect();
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
                    needs.extend(shown.chars().map(|character| (font, character)));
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
    let mut drawn: Vec<char> = text.split('\n').flat_map(shape).chain(text.chars()).collect();
    // An Arabic letter takes another form where a line is broken or cut short after it.
    if drawn.iter().any(|character| ('\u{600}'..'\u{700}').contains(character)) {
        drawn.extend(('\u{fb50}'..='\u{fbff}').chain('\u{fe80}'..='\u{fefc}'));
    }
    needs.extend(drawn.into_iter().map(|character| (Font::Dots, character)));
}
