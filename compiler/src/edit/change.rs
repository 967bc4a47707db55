//! What an editor asks for, and the answers.

use serde::{Deserialize, Serialize};

use super::design::Point;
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
}

/// How to make a [`Change`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edited {
    /// The edits, in the order of the text. Their spans are in the old text, and do not overlap.
    pub edits: Vec<TextEdit>,
    /// The id, in the new text, of the thing that was placed or changed.
    pub select: Option<String>,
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
