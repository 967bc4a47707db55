//! Stills of a level, drawn by the player crate: the board, the palette's icons and thumbnails.

use mapc::edit::{self, Area, Change, Gesture, Shape, Stroke};
use mapc::{Build, Format, TextEdit};
use mapc_player::{Annotations, Painter};
use mapc_vm::Machine;
use wasm_bindgen::prelude::*;

use super::{Images, compile, format_named, source_of, to_js};
use crate::surface::{Surface, canvas};

/// A level as it starts.
pub(super) struct Picture {
    painter: Painter,
    pub(super) machine: Machine,
}

impl Picture {
    /// That of the first level, unless it had an error.
    pub(super) fn of(build: &Build) -> Option<Picture> {
        let program = build.level(0).ok()?;
        Some(Picture { painter: Painter::new(&program), machine: Machine::new(&program) })
    }

    /// With `annotations`, it has the notes for an author too.
    pub(super) fn draw_area(
        &mut self,
        area: [(f32, f32); 2],
        (width, height): (u32, u32),
        annotations: Option<&Annotations>,
        surface: &Surface,
    ) {
        let mut canvas = canvas(width, height);
        let placement =
            self.painter.draw_area(&mut canvas, &self.machine, area, annotations.is_some());
        annotations.inspect(|annotations| annotations.draw(&mut canvas, placement));
        surface.present(&canvas);
    }
}

/// Draws the first level of a text, unless it has an error.
#[wasm_bindgen(js_name = drawThumbnail)]
pub fn draw_thumbnail(text: &str, width: u32, height: u32, surface: &Surface) {
    if let Some(mut picture) = Picture::of(&compile(&source_of(text, None), &Images::new())) {
        let mut canvas = canvas(width, height);
        picture.painter.draw_thumbnail(&mut canvas, &picture.machine);
        surface.present(&canvas);
    }
}

/// A game's palette.
#[wasm_bindgen(unchecked_return_type = "T.Tool[]")]
pub fn tools(format: &str) -> Result<JsValue, JsError> {
    Ok(to_js(&edit::tools(format_named(format)?)))
}

/// Draws what a tool makes on an empty level.
#[wasm_bindgen(js_name = drawTool)]
pub fn draw_tool(format: &str, tool: &str, side: u32, surface: &Surface) -> Result<(), JsError> {
    let Some((mut picture, area)) = specimen(format_named(format)?, tool) else { return Ok(()) };
    picture.draw_area(area.map(|[x, y]| (x as f32, y as f32)), (side, side), None, surface);
    Ok(())
}

/// An empty level with the tool used once in its middle, and the square that shows the result.
fn specimen(format: Format, tool: &str) -> Option<(Picture, Area)> {
    let blank = source_of(&edit::blank(format), Some(format));
    let design = edit::describe(&blank, 0)?;
    let gesture = edit::tools(format).into_iter().find(|other| other.id == tool)?.gesture;
    let (cell, middle, side) = match &design.grid {
        Some(grid) => {
            let cell = [grid.columns / 2, grid.rows / 2];
            let middle =
                [0, 1].map(|axis| grid.origin[axis] + grid.side * (cell[axis] as f64 + 0.5));
            (cell, middle, grid.side)
        }
        // This is in the room beside a dungeon's start, and nearest to the side between them.
        None => ([0, 0], [0.7, 0.0], 1.0),
    };
    let tool = tool.to_owned();
    let change = match gesture {
        Gesture::Paint => Change::Paint { tool, stroke: Stroke::Pencil(vec![cell]) },
        Gesture::Drag => Change::Place { tool, points: vec![middle; 2] },
        _ => Change::Place { tool, points: vec![middle] },
    };
    let edited = edit::apply(&blank, 0, &change).ok()?;
    let source = source_of(&TextEdit::apply(&edited.edits, blank.text())?, Some(format));

    let things = edit::describe(&source, 0)?.things;
    let made = things.iter().find(|thing| Some(&thing.id) == edited.select.as_ref());
    let [x, y] = match made.and_then(|thing| thing.shapes.first()) {
        Some(Shape::Circle { at, .. }) => *at,
        Some(Shape::Box { area: [least, most] }) => [0, 1].map(|i| least[i].midpoint(most[i])),
        None => middle,
    };
    let area = [-0.5, 0.5].map(|half| [x + half * side, y + half * side]);
    Some((Picture::of(&compile(&source, &Images::new()))?, area))
}
