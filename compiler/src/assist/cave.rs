//! Help with caves.

use mapc_spec::tile::CaveTile::{self, *};
use mapc_spec::{Property, Rules};

use super::answers::{Colour, Coloured, Completion, Completions, Hover, Symbol};
use super::language::Language;
use crate::diagnostic::{Span, excerpt};
use crate::frontend::emdl::drawing::{gem_points, grid};
use crate::frontend::emdl::shape::SIDE;
use crate::frontend::emdl::syntax::{
    Effect, Kind, Role, SETTINGS, Statement, Token, sound_statements, statements, template,
};

pub(super) struct Cave;

impl Language for Cave {
    fn is_level(&self, text: &str) -> bool {
        let is_telling =
            |it: Statement| it.drawing().is_some() || it.value().is_some() && it.has_semicolon();
        statements(text).any(is_telling)
    }

    fn complete(&self, text: &str, at: usize) -> Option<Completions> {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let start = text[..at].trim_end_matches(is_in_word).len();
        let end = text.len() - text[at..].trim_start_matches(is_in_word).len();
        // A list that opened at the end of a statement would take the Enter that follows.
        if text[..at].ends_with(';') {
            return None;
        }
        // What a word would be here, if one were typed.
        let probe = format!("{}x", &text[..start]);
        let word = tokens(&probe).find(|token| token.start == start && token.kind == Kind::Word)?;
        let items = match word.role {
            Role::Command => {
                let command = |name| Completion::new(name, about_command(name));
                ["put", "line", "rect", "set"].map(command).into()
            }
            Role::Object => {
                let object = |&tile: &CaveTile| Completion::new(tile.name(), about_tile(tile));
                CaveTile::ALL.iter().map(object).collect()
            }
            Role::Setting => {
                SETTINGS.map(|it| Completion::new(it.name(), about_setting(it))).into()
            }
            Role::MinScore => {
                vec![Completion { text: "\"auto\"".into(), ..Completion::new("auto", AUTO) }]
            }
            _ => return None,
        };
        Some(Completions { span: start..end, items })
    }

    fn hover(&self, text: &str, at: usize) -> Option<Hover> {
        let (token, statement) = token_at(text, at)?;
        let text = match token.role {
            Role::Command => about_command(token.command()?),
            Role::Object => format!("{}: {}", token.tile()?.name(), about_tile(token.tile()?)),
            Role::Setting => {
                format!("{}: {}", token.setting()?.name(), about_setting(token.setting()?))
            }
            _ if token.is_auto() => {
                let before = statements(&text[..token.start]).filter_map(|it| it.drawing());
                format!("auto: {AUTO}; here that is {}", gem_points(&grid(before)))
            }
            role if SETTINGS.contains(&role) => format!("{}: {}", role.name(), about_setting(role)),
            _ => about_number(&token, &statement)?,
        };
        Some(Hover { span: token.span(), text })
    }

    fn colours(&self, text: &str, _within: Span) -> Vec<Coloured> {
        let mut colours = Vec::new();
        for token in tokens(text) {
            colours.extend(token.comments().map(|span| Coloured { span, colour: Colour::Comment }));
            let colour = match (token.kind, token.role) {
                (Kind::String | Kind::OpenString, _) => Colour::Text,
                (Kind::Number, _) => Colour::Number,
                _ if token.kind != Kind::Word || !token.is_sound() => continue,
                (_, Role::Command) => Colour::Keyword,
                (_, Role::Object) => Colour::Kind,
                (_, Role::Setting) => Colour::Property,
                _ => Colour::Choice,
            };
            colours.push(Coloured { span: token.span(), colour });
        }
        colours
    }

    /// Statements that draw one object, one after another, are one entry.
    fn outline(&self, text: &str) -> Vec<Symbol> {
        let tile = |statement: &Statement| statement.drawing().map(|(tile, _)| tile);
        let symbol = |run: &[Statement]| {
            let span = run.first()?.span().start..run.last()?.span().end;
            let (name, detail) = match run[0].effect {
                Effect::Draw(tile, _) if run.len() > 1 => {
                    (tile.name(), format!("{} statements", run.len()))
                }
                Effect::Draw(tile, _) => (tile.name(), excerpt(&text[span.clone()])),
                Effect::Set(value) => (value.role.name(), excerpt(value.value())),
                _ => return None,
            };
            Some(Symbol { name: name.into(), detail, span })
        };
        let statements = Vec::from_iter(sound_statements(text));
        statements
            .chunk_by(|a, b| tile(a).is_some() && tile(a) == tile(b))
            .filter_map(symbol)
            .collect()
    }

    /// The uses of an object. A key and the doors of its colour count as one.
    fn references(&self, text: &str, at: usize) -> Vec<Span> {
        let family = |token: &Token| {
            (token.role == Role::Object).then(|| token.tile())??.name().split('_').next()
        };
        let Some(wanted) = token_at(text, at).and_then(|(token, _)| family(&token)) else {
            return Vec::new();
        };
        tokens(text).filter(|it| family(it) == Some(wanted)).map(|it| it.span()).collect()
    }
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    statements(text).flat_map(|statement| statement.tokens)
}

/// The token under the cursor or just before it, unless that is punctuation, with its statement.
fn token_at(text: &str, at: usize) -> Option<(Token<'_>, Statement<'_>)> {
    let is_wanted = |token: &&Token| {
        let is_sign = matches!(token.kind, Kind::Sign | Kind::Missing | Kind::End);
        !is_sign && token.role != Role::Skipped && (token.start..=token.span().end).contains(&at)
    };
    let begun = statements(text).take_while(|statement| statement.tokens[0].start <= at);
    begun.filter_map(|it| Some((*it.tokens.iter().rfind(is_wanted)?, it))).last()
}

const AUTO: &str = "the worth of the gems drawn so far";

fn about_command(command: &str) -> String {
    let meaning = match command {
        "put" => "draws one cell",
        "line" => "draws a line that runs right, down, or between down and 45° to the right",
        "rect" => "fills a block, from its top left cell",
        "set" => "gives the name, the author, maxtime or minscore",
        _ => "does nothing; old map editors left it",
    };
    format!("`{}` {meaning}", template(command))
}

pub(crate) fn about_setting(role: Role) -> String {
    let (meaning, property) = match role {
        Role::MaxTime => ("the time allowed, in seconds", Property::MaxTime),
        Role::MinScore => ("the score that opens the exit, in points", Property::MinScore),
        _ => return format!("the cave's {}, in double quotes; empty if not set", role.name()),
    };
    let (least, most) = role.range().into_inner();
    let default = Rules::Cave.level_kind().default(property);
    format!("{meaning}, from {least} to {most}; {} if not set", default.unwrap_or_default())
}

fn about_number(number: &Token, Statement { tokens, .. }: &Statement) -> Option<String> {
    let command = tokens[0].command()?;
    let is_first = tokens.iter().find(|token| token.role == number.role)?.span() == number.span();
    let cell = match command {
        "line" if is_first => "its first cell",
        "line" => "its last cell",
        "rect" => "its top left cell",
        _ => "its cell",
    };
    let inside = format!("1 to {} are inside the border", SIDE - 2);
    Some(match number.role {
        Role::Row => format!("{command}: row of {cell}, from 0 at the top; {inside}"),
        Role::Column => format!("{command}: column of {cell}, from 0 at the left; {inside}"),
        Role::Height => format!("{command}: its height, in rows; a size, not a corner"),
        _ => format!("{command}: its width, in columns; a size, not a corner"),
    })
}

pub(crate) fn about_tile(tile: CaveTile) -> String {
    let meaning = match tile {
        Grass => "holds things up until it is dug",
        Steel => "a wall that nothing destroys",
        Empty => "nothing; things fall through it",
        Boulder => "falls and rolls, and can be pushed sideways",
        Emerald | Sapphire => {
            return format!("a gem that falls and rolls; it scores {}", tile.points());
        }
        Brick => "a wall that a blast destroys",
        Wood => "a wall that a blast destroys, and that things roll off",
        Flintstone => "a bomb that falls, rolls and can be pushed; it goes off when it lands",
        Player => "where the player starts; a cave has exactly one",
        Exit => "opens at `minscore`; a cave has exactly one",
        PeperonUp | PeperonRight | PeperonDown | PeperonLeft => {
            "a monster that keeps a wall on its right, and goes off next to the player"
        }
        TomatoUp | TomatoRight | TomatoDown | TomatoLeft => {
            "a monster that keeps a wall on its right, and bursts into gems"
        }
        RedKey | BlueKey | GreenKey | YellowKey => "opens every door of its colour, for good",
        RedDoor | BlueDoor | GreenDoor | YellowDoor => {
            "passed in one step, with its key, if the cell behind it is empty"
        }
        _ => "blocks its cell for two ticks",
    };
    meaning.into()
}
