//! What an editor asks for, and the answers.

use serde::{Deserialize, Serialize};

use super::design::{Area, Point};
use super::motion::Flips;
use super::selection::Selection;
use super::stroke::Stroke;
use crate::diagnostic::TextEdit;

/// One step of the undo history. Tools, things and fields go by their ids.
///
/// While a drag lasts, an editor applies its change so far to the text from before it, and draws
/// the result.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Change {
    /// Paints cells of the grid.
    Paint {
        /// What to paint with.
        tool: String,
        /// Where.
        stroke: Stroke,
    },
    /// Adds something. What a level has only one of is moved instead.
    Place {
        /// What to add.
        tool: String,
        /// Where, as the tool's [`Gesture`](super::Gesture) says.
        points: Vec<Point>,
    },
    /// Gives a thing a path.
    Route {
        /// The kind of path.
        tool: String,
        /// What is to follow it.
        thing: String,
        /// The points that were clicked.
        points: Vec<Point>,
    },
    /// Makes one thing trigger another.
    Connect {
        /// The kind of trigger.
        tool: String,
        /// The sender.
        from: String,
        /// The listener.
        to: String,
    },
    /// Drags one handle of a thing.
    Move {
        /// The thing.
        thing: String,
        /// The index of the handle.
        handle: usize,
        /// Its new place.
        to: Point,
    },
    /// Takes a thing away, with whatever means nothing without it.
    Remove {
        /// The thing.
        thing: String,
        /// The handle that was pointed at. If that is a point of a path, only the point goes.
        handle: Option<usize>,
    },
    /// Sets a field.
    Set {
        /// Whose, or `None` for the level's.
        thing: Option<String>,
        /// The field.
        field: String,
        /// What was typed. If it is empty, the field goes back to its default.
        value: String,
    },
    /// Draws with symmetry: what the pointer does is also done in mirrors through the
    /// [`middle`](super::Design::middle).
    Symmetric {
        /// The mirrors.
        flips: Flips,
        /// The change. One that has no mirror image, such as to a field, is made as it is.
        change: Box<Change>,
    },
    /// Selects the cells that a drag touches, and the things there. It edits nothing.
    Select {
        /// The ends of the drag, or `None` for all of the level.
        corners: Option<Area>,
        /// With this, only the things are selected, and are added to it.
        onto: Option<Selection>,
    },
    /// Adds a thing to a selection, or takes it out. It edits nothing.
    Toggle {
        /// What is selected so far.
        selection: Selection,
        /// The thing.
        thing: String,
    },
    /// Mirrors a selection in its place, and moves it. It stops at the edge of the level.
    Transform {
        /// What to change.
        selection: Selection,
        /// How to mirror it.
        flips: Flips,
        /// How far to move it.
        by: Point,
        /// That is rounded to this, or to cells if anything selected keeps to those.
        step: f64,
    },
    /// Moves a selection by whole steps, as an arrow key does.
    Nudge {
        /// What to move.
        selection: Selection,
        /// How many steps.
        by: Point,
        /// As for `Transform`.
        step: f64,
    },
    /// Takes a selection away. A cave keeps its player and its exit, and a dungeon its start.
    Delete {
        /// What to take.
        selection: Selection,
    },
    /// Adds a copy. What a level has only one of is moved instead.
    Paste {
        /// What [`copy`](super::copy) gave.
        clip: String,
        /// How to mirror it.
        flips: Flips,
        /// Where its middle goes, or `None` for where it was.
        at: Option<Point>,
        /// As for `Transform`.
        step: f64,
    },
}

impl Change {
    pub(super) fn has_mirror_image(&self) -> bool {
        use Change::*;
        matches!(self, Paint { .. } | Place { .. } | Route { .. } | Move { .. } | Remove { .. })
    }
}

/// How to make a [`Change`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edited {
    /// The edits, in the order of the text. Their spans are in the old text, and do not overlap.
    pub edits: Vec<TextEdit>,
    /// The id, in the new text, of the thing that was placed or changed.
    pub select: Option<String>,
    /// What is selected in the new text, after a change that is about a selection.
    pub selection: Option<Selection>,
    /// What the author should know of the result, such as what a paste left out.
    pub note: Option<String>,
}

/// Why a [`Change`] cannot be made, in words for the author.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(reason: impl Into<String>) -> Refusal {
        Refusal(reason.into())
    }
}
