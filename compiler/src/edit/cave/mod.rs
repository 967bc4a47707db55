//! The visual editor of caves: [`layers`] finds what to change, and [`script`] changes the text.
//! [`rearrange`] is for selections.

mod layers;
mod rearrange;
mod script;

use std::collections::BTreeSet;

use mapc_spec::tile::CaveTile::{self, *};
use mapc_spec::{Property, Rules};

use super::change::{Change, Edited, Refusal};
use super::design::{Design, Field, Gesture, Grid, Handle, Input, Section, Shape, Thing, Tool};
use super::editor::{Editor, Rearranged};
use super::motion::{Flips, Motion};
use super::selection::{Layout, Rearrangement, Taken};
use super::stroke::{Cell, Stroke};
use crate::assist::cave::{about_setting, about_tile};
use crate::diagnostic::capitalised;
use crate::frontend::emdl::drawing::{gem_points, is_unique};
use crate::frontend::emdl::shape::{INTERIOR, Point, SIDE};
use crate::frontend::emdl::syntax::{Role, SETTINGS, Statement, Token, sound_statements};
use crate::frontend::emdl::write;
use crate::frontend::nreality;
use layers::Layers;
use script::Script;

const PALETTE: [(&str, &[CaveTile]); 5] = [
    ("Ground", &[Empty, Steel, Brick, Wood, Grass]),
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

const MIDDLE: [f64; 2] = [SIDE as f64 / 2.0; 2];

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
            is_pictured: true,
        };
        let tools = |(group, tiles): (&'static str, &'static [CaveTile])| {
            tiles.iter().map(move |&tile| tool(group, tile))
        };
        PALETTE.into_iter().flat_map(tools).collect()
    }

    fn describe(&self, text: &str, level: usize) -> Option<Design> {
        let statements = (level == 0).then(|| Vec::from_iter(sound_statements(text)))?;
        let layers = Layers::of(&statements);
        let span_of = |owner: Option<usize>| Some(statements[layers.0[owner?].statement?].span());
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
            middle: MIDDLE,
            things: [Player, Exit].into_iter().filter_map(thing).collect(),
            grid: Some(Grid { origin: [0.0; 2], side: 1.0, columns: SIDE, rows: SIDE, spans }),
            snaps: Vec::new(),
        })
    }

    fn form(&self, text: &str, level: usize, thing: Option<&str>) -> Vec<Section> {
        if level > 0 || thing.is_some() {
            return Vec::new();
        }
        let statements = Vec::from_iter(sound_statements(text));
        let field = |role: Role, label, input| {
            let value = given(&statements, role).last().map_or("", |(_, value)| value.value());
            Field::new(role.name(), label, input, value)
        };
        let number = |role, property, label, input| Field {
            default: Rules::Cave.level_kind().default(property).unwrap_or_default().to_string(),
            ..field(role, label, input).help(sentence(&about_setting(role)))
        };
        let auto = Input::Suggest { values: vec!["auto".into()] };
        let fields = vec![
            field(Role::Name, "Name", Input::Text),
            field(Role::Author, "Author", Input::Text),
            number(Role::MaxTime, Property::MaxTime, "Time in seconds", Input::Number),
            number(Role::MinScore, Property::MinScore, "Target score", auto),
        ];
        vec![Section { title: "Cave".into(), is_open: true, fields }]
    }

    fn apply(
        &self,
        text: &str,
        level: usize,
        change: &Change,
        symmetry: Flips,
    ) -> Result<Edited, Refusal> {
        let (mut script, mut select) = (script_of(text, level)?, None);
        let cell_at = |point: &[f64; 2]| point.map(|coordinate| coordinate as usize);
        match change {
            Change::Paint { tool, stroke } => {
                paint(&mut script, tile_named(tool)?, stroke, &Motion::mirrors(MIDDLE, symmetry))?
            }
            Change::Move { thing, to, .. } if is_unique(tile_named(thing)?) => {
                paint(&mut script, tile_named(thing)?, &Stroke::Pencil(vec![cell_at(to)]), &[])?;
                select = Some(thing.clone());
            }
            Change::Set { thing: None, field, value } => set(&mut script, field, value)?,
            Change::Remove { .. } => {
                return Err(Refusal::new("a cave needs its player and its exit"));
            }
            _ => return Err(Refusal::new("this cannot be done in a cave")),
        }
        Ok(Edited { edits: script.finish(), select, ..Edited::default() })
    }

    fn layout(&self, text: &str, level: usize) -> Result<Layout, Refusal> {
        Ok(rearrange::layout(&Layers::of(&script_of(text, level)?.statements).grid()))
    }

    fn copy(&self, text: &str, level: usize, taken: &Taken) -> Result<[String; 2], Refusal> {
        Ok(rearrange::copy(&Layers::of(&script_of(text, level)?.statements).grid(), taken))
    }

    fn rearrange(
        &self,
        text: &str,
        level: usize,
        how: Rearrangement,
    ) -> Result<Rearranged, Refusal> {
        let mut script = script_of(text, level)?;
        let mut layers = Layers::of(&script.statements);
        let auto = complete_auto(&script, &layers);
        let things = rearrange::make(&mut layers, how, auto)?;
        write_layers(&mut script, &layers, auto);
        Ok(Rearranged { edits: script.finish(), things, note: None })
    }
}

fn script_of(text: &str, level: usize) -> Result<Script<'_>, Refusal> {
    (level == 0)
        .then(|| Script::new(text))
        .ok_or_else(|| Refusal::new("a file holds only one cave"))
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

/// The values that are given to a setting, each with the index of its statement.
fn given<'a>(statements: &[Statement<'a>], role: Role) -> Vec<(usize, Token<'a>)> {
    let values = statements.iter().enumerate().filter_map(|(index, it)| Some((index, it.value()?)));
    values.filter(|(_, value)| value.role == role).collect()
}

const AUTO: &str = "set minscore \"auto\"";

/// Whether an `"auto"` at this statement would count all the gems of the finished cave.
fn counts_every_gem(layers: &Layers, statement: usize) -> bool {
    gem_points(&layers.grid_below(layers.count_before(statement))) == gem_points(&layers.grid())
}

/// The statement that sets the target, if that is such an `"auto"`.
fn complete_auto(script: &Script, layers: &Layers) -> Option<usize> {
    let auto = given(&script.statements, Role::MinScore).pop().filter(|(_, it)| it.is_auto());
    auto.map(|(index, _)| index).filter(|&index| counts_every_gem(layers, index))
}

fn paint(
    script: &mut Script,
    tile: CaveTile,
    stroke: &Stroke,
    mirrors: &[Motion],
) -> Result<(), Refusal> {
    let mut layers = Layers::of(&script.statements);
    let auto = complete_auto(script, &layers);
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
        layers.paint(tile, &cells, auto);
        for &mirror in mirrors {
            let images = cells.iter().filter_map(|&cell| rearrange::moved(cell, mirror));
            let images = images.filter(|image| !cells.contains(image)).collect();
            layers.paint(rearrange::turned(tile, mirror), &images, auto);
        }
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
    let is_drawing = |statement: &Statement| statement.drawing().is_some();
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
                if script.statements[index].drawing() != Some((layer.tile, layer.shape)) {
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
    let role = SETTINGS.into_iter().find(|role| role.name() == name);
    let role = role.ok_or_else(|| Refusal::new(format!("a cave has no setting `{name}`")))?;
    let earlier = given(&script.statements, role);
    if value.trim().is_empty() {
        earlier.iter().for_each(|&(index, _)| script.remove(index));
        return Ok(());
    }
    let text = match role {
        Role::Name | Role::Author => write::setting(role, value)
            .ok_or(format!("the {name} must be one line, with no `;` or `#` after a quote")),
        _ => write::setting(role, &value.trim().trim_matches('"').to_ascii_lowercase())
            .ok_or(format!("`{name}` is {}", about_setting(role))),
    };
    let text = text.map_err(Refusal::new)?;
    if nreality::is_certain(&text) {
        return Err(Refusal::new(format!("this {name} would make the file read as an N level")));
    }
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
    let precedes =
        |statement: &&Statement| statement.value().is_some_and(|other| other.role < role);
    let before = if role == Role::MinScore {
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
