//! Help with caves.

use mapc_spec::tile::CaveTile::{self, *};
use mapc_spec::{Property, Rules};

use super::{Colour, Coloured, Completion, Completions, Hover, Language, Symbol};
use crate::diagnostic::excerpt;
use crate::frontend::emdl::drawing::{blank_grid, gem_points};
use crate::frontend::emdl::shape::SIDE;
use crate::frontend::emdl::syntax::{
    Effect, Quantity, SETTINGS, Statement, objects, statements, template,
};
use crate::frontend::emdl::token::{COMMANDS, Kind, Token, each_token};
use crate::{Source, Span};

pub(super) struct Cave;

impl Language for Cave {
    fn is_level(&self, source: &Source) -> bool {
        let text = source.text();
        // Most caves show it at once, which saves parsing all of them.
        let opening = &text[..text.floor_char_boundary(2_000)];
        let is_telling = |statement: &Statement| match statement.effect {
            Effect::Draw(..) => true,
            Effect::Set(_) => statement.has_semicolon,
            Effect::Nothing => false,
        };
        [opening, text].into_iter().any(|text| statements(text).iter().any(is_telling))
    }

    fn complete(&self, source: &Source, at: usize) -> Option<Completions> {
        let text = source.text();
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let start = text[..at].trim_end_matches(is_in_word).len();
        let end = text.len() - text[at..].trim_start_matches(is_in_word).len();
        // What a word would be here, if one were typed.
        let probe = format!("{}x", &text[..start]);
        let mut expected = None;
        each_role(&probe, |token, role| {
            expected = expected.or((token.start == start).then_some(role));
        });
        let items = match expected? {
            Role::Command => {
                let command = |name| Completion::new(name, about_command(name));
                ["put", "line", "rect", "set"].map(command).into()
            }
            Role::Object => {
                let object = |&tile: &CaveTile| Completion::new(tile.name(), about_tile(tile));
                CaveTile::ALL.iter().map(object).collect()
            }
            Role::Setting => SETTINGS.map(|name| Completion::new(name, about_setting(name))).into(),
            Role::Value("minscore") => {
                vec![Completion { text: "\"auto\"".into(), ..Completion::new("auto", AUTO) }]
            }
            _ => return None,
        };
        Some(Completions { span: start..end, items })
    }

    fn hover(&self, source: &Source, at: usize) -> Option<Hover> {
        let (token, role) = token_at(source.text(), at)?;
        let text = match role {
            Role::Command => about_command(named(token, COMMANDS)?),
            Role::Object => {
                let tile = tile_named(token)?;
                format!("{}: {}", tile.name(), about_tile(tile))
            }
            Role::Value("minscore") if token.value().eq_ignore_ascii_case("auto") => {
                let points = gem_points(&grid_after(&source.text()[..token.start]));
                format!("auto: {AUTO}; here that is {points}")
            }
            Role::Setting => {
                let name = named(token, SETTINGS)?;
                format!("{name}: {}", about_setting(name))
            }
            Role::Value(name) => format!("{name}: {}", about_setting(name)),
            Role::Number { command, pair, quantity } => about_number(command, pair, quantity),
            Role::Other => return None,
        };
        Some(Hover { span: token.span(), text })
    }

    fn colours(&self, source: &Source, _within: Span) -> Vec<Coloured> {
        let mut colours = Vec::new();
        each_role(source.text(), |token, role| {
            let mut start = token.start - token.gap.len();
            for line in token.gap.split('\n') {
                let comment = line.find('#').map(|hash| start + hash..start + line.len());
                colours.extend(comment.map(|span| Coloured { span, colour: Colour::Comment }));
                start += line.len() + 1;
            }
            let colour = match (token.kind, role) {
                (Kind::String | Kind::OpenString, _) => Colour::Text,
                (Kind::Number, _) => Colour::Number,
                (_, Role::Command) if named(token, COMMANDS).is_some() => Colour::Keyword,
                (_, Role::Object) if tile_named(token).is_some() => Colour::Kind,
                (_, Role::Setting) if named(token, SETTINGS).is_some() => Colour::Property,
                (_, Role::Value(_)) if token.is("auto") => Colour::Choice,
                _ => return,
            };
            colours.push(Coloured { span: token.span(), colour });
        });
        colours
    }

    /// Statements that draw one object, one after another, are one entry.
    fn outline(&self, source: &Source) -> Vec<Symbol> {
        let is_same_object = |a: &Statement, b: &Statement| matches!((a.effect, b.effect), (Effect::Draw(a, _), Effect::Draw(b, _)) if a == b);
        let symbol = |run: &[Statement]| {
            let span = run.first()?.span.start..run.last()?.span.end;
            let (name, detail) = match run[0].effect {
                Effect::Draw(tile, _) if run.len() > 1 => {
                    (tile.name(), format!("{} statements", run.len()))
                }
                Effect::Draw(tile, _) => (tile.name(), excerpt(&source.text()[span.clone()])),
                Effect::Set(setting) => (SETTINGS[setting.index()], excerpt(&setting.value())),
                Effect::Nothing => return None,
            };
            Some(Symbol { name: name.into(), detail, span })
        };
        statements(source.text()).chunk_by(is_same_object).filter_map(symbol).collect()
    }

    /// The uses of an object. A key and the doors of its colour count as one.
    fn references(&self, source: &Source, at: usize) -> Vec<Span> {
        let family = |token, role| {
            let name = tile_named(token).filter(|_| matches!(role, Role::Object))?.name();
            name.split('_').next()
        };
        let wanted = token_at(source.text(), at).and_then(|(token, role)| family(token, role));
        let mut uses = Vec::new();
        each_role(source.text(), |token, role| {
            uses.extend((wanted.is_some() && family(token, role) == wanted).then(|| token.span()));
        });
        uses
    }
}

/// What a token stands for. It is told from the tokens before it, so half a statement has roles too.
#[derive(Clone, Copy)]
enum Role {
    Command,
    Object,
    Setting,
    /// With the name of its setting.
    Value(&'static str),
    /// `pair` counts the statement's pairs from 1.
    Number {
        command: &'static str,
        pair: usize,
        quantity: Quantity,
    },
    Other,
}

fn each_role<'a>(text: &'a str, mut take: impl FnMut(Token<'a>, Role)) {
    let (mut expected, mut command, mut pair, mut is_second) = (Role::Command, "", 0, false);
    each_token(text, |token| {
        let is_word = token.kind == Kind::Word;
        let wants_word = matches!(expected, Role::Object | Role::Setting);
        if token.starts_afresh() || (is_word && token.follows_line_end() && !wants_word) {
            expected = Role::Command;
        }
        let role = match (expected, token.kind) {
            (_, Kind::Sign | Kind::End) => Role::Other,
            (Role::Other, Kind::Number)
                if pair > 0 && matches!(command, "put" | "line" | "rect") =>
            {
                let quantity = match (command == "rect" && pair > 1, is_second) {
                    (false, false) => Quantity::Row,
                    (false, true) => Quantity::Column,
                    (true, false) => Quantity::Height,
                    (true, true) => Quantity::Width,
                };
                Role::Number { command, pair, quantity }
            }
            _ => expected,
        };
        take(token, role);
        expected = match role {
            _ if token.is(";") => Role::Command,
            Role::Command => {
                (command, pair) = (named(token, COMMANDS).unwrap_or_default(), 0);
                match command {
                    "set" => Role::Setting,
                    "put" | "line" | "rect" => Role::Object,
                    _ => Role::Other,
                }
            }
            Role::Setting => named(token, SETTINGS).map_or(Role::Other, Role::Value),
            _ => Role::Other,
        };
        pair += usize::from(token.is("("));
        is_second = token.is(",");
    });
}

/// The token under the cursor or just before it, unless that is punctuation.
fn token_at(text: &str, at: usize) -> Option<(Token<'_>, Role)> {
    let mut found = None;
    each_role(text, |token, role| {
        if !matches!(role, Role::Other) && (token.start..=token.span().end).contains(&at) {
            found = Some((token, role));
        }
    });
    found
}

fn named(token: Token, names: impl IntoIterator<Item = &'static str>) -> Option<&'static str> {
    names.into_iter().find(|name| token.is(name))
}

fn tile_named(token: Token) -> Option<CaveTile> {
    objects().find(|(name, _)| token.is(name)).map(|(_, tile)| tile)
}

fn grid_after(text: &str) -> [CaveTile; SIDE * SIDE] {
    let mut grid = blank_grid();
    for statement in statements(text) {
        if let Effect::Draw(tile, shape) = statement.effect {
            shape.cells().into_iter().for_each(|cell| grid[cell] = tile);
        }
    }
    grid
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

pub(crate) fn about_setting(name: &str) -> String {
    let (meaning, quantity, property) = match name {
        "maxtime" => ("the time allowed, in seconds", Quantity::MaxTime, Property::MaxTime),
        "minscore" => {
            ("the score that opens the exit, in points", Quantity::MinScore, Property::MinScore)
        }
        _ => return format!("the cave's {name}, in double quotes; empty if not set"),
    };
    let (least, most) = quantity.range().into_inner();
    let default = Rules::Cave.level_kind().default(property);
    format!("{meaning}, from {least} to {most}; {} if not set", default.unwrap_or_default())
}

fn about_number(command: &str, pair: usize, quantity: Quantity) -> String {
    let cell = match (command, pair) {
        ("line", 1) => "its first cell",
        ("line", _) => "its last cell",
        ("rect", _) => "its top left cell",
        _ => "its cell",
    };
    let inside = format!("1 to {} are inside the border", SIDE - 2);
    match quantity {
        Quantity::Row => format!("{command}: row of {cell}, from 0 at the top; {inside}"),
        Quantity::Column => format!("{command}: column of {cell}, from 0 at the left; {inside}"),
        Quantity::Height => format!("{command}: its height, in rows; a size, not a corner"),
        _ => format!("{command}: its width, in columns; a size, not a corner"),
    }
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
