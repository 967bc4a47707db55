//! What an editor shows: its tools, the things in a level, and their fields.

use serde::Serialize;

use crate::diagnostic::Span;

/// A place in a level, as `[x, y]`.
///
/// In a cave it is a column and a row, and cell `c` covers `c..c + 1`. In an N level it is in
/// pixels. In a dungeon whole numbers are the middles of rooms, and y grows upwards.
pub type Point = [f64; 2];

/// A rectangle in a level: the corner with the least x and y, and then the opposite one.
pub type Area = [Point; 2];

/// One button of the palette.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tool {
    /// Its name in a [`Change`](super::Change), such as `boulder`.
    pub id: String,
    /// Its name for people, such as `Boulder`.
    pub label: String,
    /// The heading that it stands under. The tools of a group follow each other.
    pub group: &'static str,
    /// How it is used.
    pub gesture: Gesture,
    /// A sentence on what it makes, and on how to use it if that is not plain.
    pub help: String,
    /// Whether it makes anything by itself, of which a button could show a picture.
    pub is_pictured: bool,
}

/// What the pointer does with a tool, and so which [`Change`](super::Change) comes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    /// A pencil, line, rectangle or fill on the grid: `Paint`. Of a palette's tools that paint,
    /// the first erases, and the second is the one to start with.
    Paint,
    /// A click: `Place` with one point.
    Click,
    /// A drag, such as from a door to its switch or across an area: `Place` with its two ends.
    /// After a mere click they are the same, and the second is to be put somewhere sensible.
    Drag,
    /// A drag that matters all along, as through rooms: `Place` with every point that it passed.
    Trail,
    /// A click on a thing, and then one on each point of its way: `Route`.
    Route,
    /// A drag from one thing to another: `Connect`.
    Connect,
}

/// A level, as an editor sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Design {
    /// The part of the plane to show. A dungeon's has a margin to grow into.
    pub bounds: Area,
    /// Where the mirrors of symmetry cross: the middle of the grid, or a dungeon's start.
    pub middle: Point,
    /// The cells that can be painted.
    pub grid: Option<Grid>,
    /// The steps that points can be rounded to, the usual one first. With none they are exact.
    pub snaps: Vec<Snap>,
    /// What can be selected. Of those under the pointer, the smallest is taken.
    pub things: Vec<Thing>,
}

/// Square cells, from the top left.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Grid {
    /// The top left corner of the cell in column 0 and row 0.
    pub origin: Point,
    /// The side of a cell.
    pub side: f64,
    /// How many cells there are across.
    pub columns: usize,
    /// How many there are down.
    pub rows: usize,
    /// Row by row, the text that gave each cell its content, if any did.
    pub spans: Vec<Option<Span>>,
}

/// A way to round each coordinate: to `offset` plus a multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Snap {
    /// Its name for people, such as `Half cells`.
    pub label: &'static str,
    /// The distance between allowed values.
    pub step: f64,
    /// One of them.
    pub offset: f64,
}

/// Something to select: an object, an area, a room, a door, an item.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Thing {
    /// Its name in a [`Change`](super::Change), such as `object 3` or `room 1,2`. It stays the
    /// same when the thing's fields are set.
    pub id: String,
    /// Its name for people, such as `Locked door`.
    pub label: String,
    /// The parts of the text that make it, the main one first.
    pub spans: Vec<Span>,
    /// What the pointer can hit, and what is outlined. A door has its switch here too. The first
    /// holds what is seen of the thing as the level starts.
    pub shapes: Vec<Shape>,
    /// The points by which it is dragged. A drag that starts on a shape takes the nearest.
    pub handles: Vec<Handle>,
}

/// An outline in a level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Shape {
    /// A disc.
    Circle {
        /// Its middle.
        at: Point,
        /// Its radius.
        radius: f64,
    },
    /// A rectangle.
    Box {
        /// Its corners.
        area: Area,
    },
}

/// A point of a thing that can be dragged: its place, its switch, a corner, a point of its path.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Handle {
    /// Where it is.
    pub at: Point,
    /// Its name for people, such as `Switch`.
    pub label: String,
}

/// Fields under a heading.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Section {
    /// The heading, such as `Path` or `Every mine`. No two in a form are the same.
    pub title: String,
    /// Whether it is shown unfolded at first.
    pub is_open: bool,
    /// The fields.
    pub fields: Vec<Field>,
}

/// One value that can be set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Field {
    /// Its name in a [`Change`](super::Change). No two in a form are the same.
    pub id: String,
    /// Its name for people.
    pub label: String,
    /// What it is set with.
    pub input: Input,
    /// The value as a person would type it, without quotes or escapes. Empty if it is not set.
    pub value: String,
    /// What counts if it is not set. It may be empty.
    pub default: String,
    /// A sentence on what it does. It may be empty.
    pub help: String,
}

impl Field {
    /// One with no default and no help.
    pub(super) fn new(id: &str, label: &str, input: Input, value: &str) -> Field {
        let (default, help) = Default::default();
        Field { id: id.into(), label: label.into(), input, value: value.into(), default, help }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Field {
        Field { help: help.into(), ..self }
    }
}

/// The control of a [`Field`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Input {
    /// A line of text.
    Text,
    /// Several lines.
    Lines,
    /// A number.
    Number,
    /// A tick box, whose values are `0` and `1`.
    Flag,
    /// A colour, as six hexadecimal digits.
    Colour,
    /// The file name of an image, which can be dropped on the field.
    Image,
    /// One of a list.
    Choice {
        /// The list.
        choices: Vec<Choice>,
    },
    /// A line of text, with likely values on offer.
    Suggest {
        /// Those values.
        values: Vec<String>,
    },
}

/// One entry of an [`Input::Choice`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choice {
    /// The field's value.
    pub value: String,
    /// Its name for people.
    pub label: String,
}
