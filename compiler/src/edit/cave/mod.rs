//! The visual editor of caves: [`layers`] finds what to change, and [`script`] changes the text.

mod layers;
mod script;

use std::collections::BTreeSet;

use mapc_spec::tile::CaveTile::{self, *};
use mapc_spec::{Property, Rules};

use super::{
    Cell, Change, Design, Edited, Editor, Field, Gesture, Grid, Handle, Input, Refusal, Section,
    Shape, Stroke, Thing, Tool,
};
use crate::Source;
use crate::assist::cave::{about_setting, about_tile};
use crate::frontend::emdl::drawing::{gem_points, is_unique};
use crate::frontend::emdl::shape::{INTERIOR, Point, SIDE};
use crate::frontend::emdl::syntax::{Effect, SETTINGS, Setting, Statement, statements};
use crate::frontend::emdl::write;
use layers::Layers;
use script::Script;

const PALETTE: [(&str, &[CaveTile]); 5] = [
    ("Ground", &[Empty, Grass, Steel, Brick, Wood]),
    ("Start and end", &[Player, Exit]),
    ("Loose things", &[Boulder, Emerald, Sapphire, Flintstone, Explosion]),
    (
        "Keys and doors",
        &[RedKey, BlueKey, GreenKey, YellowKey, RedDoor, BlueDoor, GreenDoor, YellowDoor],
    ),
    (
        "Monsters",
        &[
            PeperonUp,
            PeperonRight,
            PeperonDown,
            PeperonLeft,
            TomatoUp,
            TomatoRight,
            TomatoDown,
            TomatoLeft,
        ],
    ),
];

pub(super) struct Cave;

impl Editor for Cave {
    fn blank(&self) -> String {
        "set name \"My cave\";\nset maxtime 60;\n\nput player (2,2);\nput exit (8,12);\n\nset minscore \"auto\";\n".into()
    }

    fn tools(&self) -> Vec<Tool> {
        let tool = |group, tile: CaveTile| Tool {
            id: tile.name().into(),
            label: label(tile),
            group,
            gesture: Gesture::Paint,
            help: sentence(&about_tile(tile)),
        };
        let tools = |(group, tiles): (&'static str, &'static [CaveTile])| {
            tiles.iter().map(move |&tile| tool(group, tile))
        };
        PALETTE.into_iter().flat_map(tools).collect()
    }

    fn describe(&self, source: &Source, level: usize) -> Option<Design> {
        let statements = (level == 0).then(|| statements(source.text()))?;
        let layers = Layers::of(&statements);
        let span_of =
            |owner: Option<usize>| Some(statements[layers.0[owner?].statement?].span.clone());
        let (grid, spans) = (layers.grid(), Vec::from(layers.owners().map(span_of)));
        let thing = |tile: CaveTile| {
            let cell = grid.iter().position(|&shown| shown == tile)?;
            let (x, y) = ((cell % SIDE) as f64, (cell / SIDE) as f64);
            Some(Thing {
                id: tile.name().into(),
                label: label(tile),
                spans: Vec::from_iter(spans[cell].clone()),
                shapes: vec![Shape::Box { area: [[x, y], [x + 1.0, y + 1.0]] }],
                handles: vec![Handle { at: [x + 0.5, y + 0.5], label: label(tile) }],
            })
        };
        Some(Design {
            bounds: [[0.0; 2], [SIDE as f64; 2]],
            things: [Player, Exit].into_iter().filter_map(thing).collect(),
            grid: Some(Grid { origin: [0.0; 2], side: 1.0, columns: SIDE, rows: SIDE, spans }),
            snaps: Vec::new(),
        })
    }

    fn form(&self, source: &Source, level: usize, thing: Option<&str>) -> Vec<Section> {
        if level > 0 || thing.is_some() {
            return Vec::new();
        }
        let statements = statements(source.text());
        let default =
            |property| Rules::Cave.level_kind().default(property).unwrap_or_default().to_string();
        let controls = [
            ("Name", Input::Text, String::new()),
            ("Author", Input::Text, String::new()),
            ("Time in seconds", Input::Number, default(Property::MaxTime)),
            (
                "Target score",
                Input::Suggest { values: vec!["auto".into()] },
                default(Property::MinScore),
            ),
        ];
        let field = |(id, (label, input, default)): (&str, (&str, Input, String))| Field {
            id: id.into(),
            label: label.into(),
            value: given(&statements, id)
                .last()
                .map(|(_, setting)| setting.value())
                .unwrap_or_default(),
            help: if default.is_empty() { String::new() } else { sentence(&about_setting(id)) },
            input,
            default,
        };
        let fields = SETTINGS.into_iter().zip(controls).map(field).collect();
        vec![Section { title: "Cave".into(), is_open: true, fields }]
    }

    fn apply(&self, source: &Source, level: usize, change: &Change) -> Result<Edited, Refusal> {
        if level > 0 {
            return Err(Refusal::new("a file holds only one cave"));
        }
        let (mut script, mut select) = (Script::new(source.text()), None);
        let cell_at = |point: &[f64; 2]| point.map(|coordinate| coordinate as usize);
        match change {
            Change::Paint { tool, stroke } => paint(&mut script, tile_named(tool)?, stroke)?,
            Change::Move { thing, to, .. } if is_unique(tile_named(thing)?) => {
                paint(&mut script, tile_named(thing)?, &Stroke::Pencil(vec![cell_at(to)]))?;
                select = Some(thing.clone());
            }
            Change::Set { thing: None, field, value } => set(&mut script, field, value)?,
            Change::Remove { .. } => {
                return Err(Refusal::new("a cave needs its player and its exit"));
            }
            _ => return Err(Refusal::new("this cannot be done in a cave")),
        }
        Ok(Edited { edits: script.finish(), select })
    }
}

fn tile_named(name: &str) -> Result<CaveTile, Refusal> {
    let tile = CaveTile::ALL.iter().copied().find(|tile| tile.name() == name);
    tile.ok_or_else(|| Refusal::new(format!("a cave has no `{name}`")))
}

fn label(tile: CaveTile) -> String {
    capitalised(&tile.name().replace('_', " "))
}

fn sentence(words: &str) -> String {
    capitalised(words) + "."
}

fn capitalised(words: &str) -> String {
    let mut characters = words.chars();
    characters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(characters)
        .collect()
}

/// The statements that give a setting, with their indices.
fn given<'a>(statements: &[Statement<'a>], name: &str) -> Vec<(usize, Setting<'a>)> {
    let setting = |(index, statement): (usize, &Statement<'a>)| match statement.effect {
        Effect::Set(setting) if SETTINGS[setting.index()] == name => Some((index, setting)),
        _ => None,
    };
    statements.iter().enumerate().filter_map(setting).collect()
}

const AUTO: &str = "set minscore \"auto\"";

/// Whether an `"auto"` at this statement would count all the gems of the finished cave.
fn counts_every_gem(layers: &Layers, statement: usize) -> bool {
    gem_points(&layers.grid_below(layers.count_before(statement))) == gem_points(&layers.grid())
}

fn paint(script: &mut Script, tile: CaveTile, stroke: &Stroke) -> Result<(), Refusal> {
    let mut layers = Layers::of(&script.statements);
    let target = given(&script.statements, "minscore").pop();
    let auto = target.filter(|(_, setting)| matches!(setting, Setting::MinScore(None)));
    let auto = auto.map(|(index, _)| index).filter(|&index| counts_every_gem(&layers, index));
    let grid = layers.grid();
    if is_unique(tile) {
        let inside = last_cell(stroke).map(|at| at.clamp(INTERIOR.start, INTERIOR.end - 1));
        let cell = Point { row: inside[1], column: inside[0] }.index();
        if is_unique(grid[cell]) && grid[cell] != tile {
            return Err(Refusal::new(format!("the {} is in that cell", grid[cell].name())));
        }
        layers.place(tile, cell);
    } else {
        // The border is told from steel within it, so that a fill does not run along it.
        let is_inside = |cell: &Cell| cell.iter().all(|at| INTERIOR.contains(at));
        let index = |[column, row]: Cell| Point { row, column }.index();
        let cells = stroke.cells([SIDE; 2], |cell| is_inside(&cell).then(|| grid[index(cell)]));
        let cells: BTreeSet<usize> = cells.into_iter().filter(is_inside).map(index).collect();
        let room = auto.map_or(layers.0.len(), |auto| layers.count_before(auto));
        layers.paint(tile, &cells, room);
    }
    write_layers(script, &layers, auto);
    Ok(())
}

/// Where the pointer was when the stroke ended.
fn last_cell(stroke: &Stroke) -> Cell {
    match stroke {
        Stroke::Pencil(cells) => cells.last().copied().unwrap_or_default(),
        Stroke::Line(_, cell) | Stroke::Rectangle(_, cell) | Stroke::Fill(cell) => *cell,
    }
}

/// Brings the text in line with the layers. `auto` is a statement that must go on counting every gem.
fn write_layers(script: &mut Script, layers: &Layers, auto: Option<usize>) {
    let is_drawing = |statement: &Statement| matches!(statement.effect, Effect::Draw(..));
    let first = script.statements.iter().position(is_drawing).into_iter().chain(auto).min();
    let first = first.unwrap_or(script.statements.len());
    let mut is_spent: Vec<bool> = script.statements.iter().map(is_drawing).collect();
    let mut previous = None;
    for layer in &layers.0 {
        let text = write::statement(layer.tile, layer.shape);
        match (layer.statement, previous) {
            (None, None) => script.insert_before(first, &text),
            (None, Some(previous)) => script.insert_after(previous, &text),
            (Some(index), _) => {
                let was = script.statements[index].effect;
                if !matches!(was, Effect::Draw(tile, shape) if (tile, shape) == (layer.tile, layer.shape))
                {
                    script.rewrite(index, &text);
                }
                (is_spent[index], previous) = (false, Some(index));
            }
        }
    }
    if let (Some(auto), Some(last)) =
        (auto.filter(|&auto| !counts_every_gem(layers, auto)), previous)
    {
        is_spent[auto] = true;
        script.insert_after(last, AUTO);
    }
    (0..is_spent.len()).filter(|&index| is_spent[index]).for_each(|index| script.remove(index));
}

fn set(script: &mut Script, name: &str, value: &str) -> Result<(), Refusal> {
    let place = SETTINGS.iter().position(|&setting| setting == name);
    let place = place.ok_or_else(|| Refusal::new(format!("a cave has no setting `{name}`")))?;
    let earlier = given(&script.statements, name);
    if value.trim().is_empty() {
        earlier.iter().for_each(|&(index, _)| script.remove(index));
        return Ok(());
    }
    let text = setting_statement(name, value)?;
    let count = script.statements.len();
    let last = earlier.last().map(|&(index, _)| index);
    let is_too_early =
        |&index: &usize| text == AUTO && !counts_every_gem(&Layers::of(&script.statements), index);
    if let Some(index) = last.filter(|index| !is_too_early(index)) {
        script.rewrite(index, &text);
        return Ok(());
    }
    last.into_iter().for_each(|index| script.remove(index));
    // The target goes last, and the other settings go first, in their usual order.
    let precedes = |statement: &&Statement| matches!(statement.effect, Effect::Set(other) if other.index() < place);
    let before = if name == "minscore" {
        count
    } else {
        script.statements.iter().take_while(precedes).count()
    };
    match before.checked_sub(1) {
        Some(index) => script.insert_after(index, &text),
        None => script.insert_before(0, &text),
    }
    Ok(())
}

/// The statement that gives a setting, if it reads back as the value that was typed.
fn setting_statement(name: &str, value: &str) -> Result<String, Refusal> {
    let is_text = matches!(name, "name" | "author");
    let value = if is_text { value.into() } else { value.trim().to_ascii_lowercase() };
    let quote = if is_text || value == "auto" { "\"" } else { "" };
    let text = format!("set {name} {quote}{value}{quote}");
    let is_whole =
        matches!(&statements(&format!("{text};"))[..], [only] if only.span.len() == text.len());
    match is_whole && !value.contains(['\n', '\r', '\0']) {
        true => Ok(text),
        false if is_text => Err(Refusal::new(format!(
            "the {name} must be one line, with no `;` or `#` after a quote"
        ))),
        false => Err(Refusal::new(format!("`{name}` is {}", about_setting(name)))),
    }
}
