//! Several things and an area as one: what a drag selects, and where a move, a mirror or a paste
//! takes it. This is the same for every game, which then gets a [`Rearrangement`] to write down.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::change::Refusal;
use super::design::{Area, Design, Point, Shape, Thing};
use super::motion::{Flips, Motion, around, holds};
use crate::source::Format;

/// What is moved, mirrored, copied or deleted together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Selection {
    /// Whole cells, whose tiles are selected. Of a thing that is partly in it, only that part moves.
    pub area: Option<Area>,
    /// The ids of the things.
    pub things: Vec<String>,
    /// Once it has been moved or pasted, what it takes to uncover what lies under it.
    pub floating: Option<String>,
}

impl Selection {
    /// All of it as one thing without handles, to be named and outlined.
    pub fn outline(&self, design: &Design) -> Thing {
        let ids = BTreeSet::from_iter(&self.things);
        let things = Vec::from_iter(design.things.iter().filter(|thing| ids.contains(&thing.id)));
        let area = self.area.map(|area| Shape::Box { area });
        let label = match (area, things.len()) {
            (Some(_), 0) => "An area".into(),
            (Some(_), 1) => "An area and 1 thing".into(),
            (Some(_), count) => format!("An area and {count} things"),
            (None, 1) => "1 thing".into(),
            (None, count) => format!("{count} things"),
        };
        let shapes =
            area.into_iter().chain(things.iter().flat_map(|it| it.shapes.clone())).collect();
        Thing { id: String::new(), label, spans: Vec::new(), shapes, handles: Vec::new() }
    }
}

/// Where everything is in a level.
pub(super) struct Layout {
    /// The cells that anything can be in.
    pub(super) limits: Area,
    /// The side of one.
    pub(super) side: f64,
    /// What "select all" takes.
    pub(super) whole: Area,
    pub(super) things: Vec<Placed>,
}

pub(super) struct Placed {
    pub(super) id: String,
    /// Where each of its parts is, such as a door and its switch.
    pub(super) parts: Vec<Point>,
    /// Whether an area must hold all of these to select it.
    pub(super) is_rigid: bool,
    /// Whether it can move only by whole cells.
    pub(super) is_on_grid: bool,
}

/// What a game is asked to do to several things.
pub(super) enum Rearrangement<'a> {
    Transform(&'a Taken<'a>, Motion),
    Delete(&'a Taken<'a>),
    Paste(&'a Clip, Motion),
}

/// A selection that has been fitted to its level.
pub(super) struct Taken<'a> {
    pub(super) area: Option<Area>,
    /// The area, and what is beyond the limits where it spans them.
    reach: Option<Area>,
    things: BTreeSet<&'a str>,
}

impl Taken<'_> {
    pub(super) fn has(&self, thing: &str) -> bool {
        self.things.contains(thing)
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        self.reach.is_some_and(|reach| holds(reach, point))
    }
}

/// The rectangle that is mirrored, and that must stay within the limits.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Frame {
    pub(super) area: Area,
    is_on_grid: bool,
}

impl Frame {
    pub(super) fn moved(self, motion: Motion) -> Frame {
        Frame { area: motion.area(self.area), ..self }
    }
}

/// A copy of a selection. It is on the clipboard as JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Clip {
    /// It is first, and so tells a clip from any other text.
    #[serde(rename = "mapc-clip")]
    pub(super) format: Format,
    pub(super) frame: Frame,
    pub(super) area: Option<Area>,
    /// A character for each cell of the area, row by row. A dungeon has its edge doors here.
    pub(super) tiles: String,
    /// The things, in the game's own notation.
    pub(super) things: String,
}

impl Clip {
    pub(super) const START: &str = "{\"mapc-clip\":";

    /// Nothing of a level is this far out, where a double no longer moves by whole steps.
    const FARTHEST: f64 = 1e15;

    pub(super) fn damaged() -> Refusal {
        Refusal::new("what is on the clipboard is damaged; copy it again")
    }

    /// Refuses one that a level of this format and layout cannot take.
    pub(super) fn read(text: &str, format: Format, layout: &Layout) -> Result<Clip, Refusal> {
        if !super::is_clip(text) {
            return Err(Refusal::new("the clipboard holds no part of a level; copy one first"));
        }
        let mut clip: Clip = serde_json::from_str(text).map_err(|_| Clip::damaged())?;
        let noun = |format| match format {
            Format::Emdl => "a cave",
            Format::Nreality => "an N level",
            Format::Dungeon => "a dungeon",
        };
        if clip.format != format {
            let (from, to) = (noun(clip.format), noun(format));
            return Err(Refusal::new(format!("a part of {from} cannot be pasted into {to}")));
        } else if clip.area.is_some_and(|area| area != layout.cells_under(area)) {
            return Err(Clip::damaged());
        }
        let corners =
            Vec::from_iter(clip.frame.area.into_iter().chain(clip.area.into_iter().flatten()));
        if corners.as_flattened().iter().any(|at| at.abs() > Clip::FARTHEST) {
            return Err(Clip::damaged());
        }
        let is_on_grid = clip.frame.is_on_grid || clip.area.is_some();
        clip.frame = layout.frame_around(&corners, is_on_grid).ok_or_else(Clip::damaged)?;
        Ok(clip)
    }
}

impl Layout {
    /// The cells that a drag between two corners touches, and the things there. With `onto`, only
    /// the things, which are added to that.
    pub(super) fn select(&self, corners: Area, onto: Option<&Selection>) -> Selection {
        let area = if onto.is_some() {
            around(&corners).unwrap_or(corners)
        } else {
            self.cells_under(corners)
        };
        let mut selection =
            onto.cloned().unwrap_or(Selection { area: Some(area), ..Selection::default() });
        let (reach, had) =
            (self.reach(area), BTreeSet::from_iter(onto.iter().flat_map(|it| &it.things)));
        let is_in = |thing: &&Placed| {
            let inside = thing.parts.iter().filter(|&&part| holds(reach, part)).count();
            inside > 0
                && (inside == thing.parts.len() || !thing.is_rigid)
                && !had.contains(&thing.id)
        };
        for thing in self.things.iter().filter(is_in) {
            selection.things.push(thing.id.clone());
            selection.floating = None;
        }
        selection
    }

    pub(super) fn take<'a>(&self, selection: &'a Selection) -> Taken<'a> {
        let area = selection.area.map(|area| self.cells_under(area));
        let things = selection.things.iter().map(String::as_str).collect();
        Taken { area, reach: area.map(|area| self.reach(area)), things }
    }

    /// It holds the area, and the things that were selected apart from that.
    pub(super) fn frame(&self, taken: &Taken) -> Result<Frame, Refusal> {
        let (mut points, mut is_on_grid) =
            (Vec::from_iter(taken.area.into_iter().flatten()), taken.area.is_some());
        for thing in self.things.iter().filter(|thing| taken.has(&thing.id)) {
            is_on_grid |= thing.is_on_grid;
            if !thing.parts.iter().any(|&part| taken.holds(part)) {
                points.extend(&thing.parts);
            }
        }
        self.frame_around(&points, is_on_grid).ok_or_else(|| Refusal::new("select something first"))
    }

    /// What a frame moves by at a time, where the author snaps to `step`.
    pub(super) fn step(&self, frame: Frame, step: f64) -> f64 {
        if frame.is_on_grid { self.side } else { step.round().max(1.0) }
    }

    /// Mirrors a frame, and moves it by whole steps as near to `by` as the limits let it go.
    pub(super) fn motion(&self, frame: Frame, flips: Flips, by: Point, step: f64) -> Motion {
        let step = self.step(frame, step);
        let along = |axis: usize| {
            let [back, on] =
                [0, 1].map(|end| (self.limits[end][axis] - frame.area[end][axis]) / step);
            (by[axis] / step).round().max(back.ceil().min(0.0)).min(on.floor().max(0.0)) * step
        };
        Motion::new(frame.area, flips, [0, 1].map(along))
    }

    /// It is rounded outwards, so that a mirror leaves it as it is, and a second undoes the first.
    fn frame_around(&self, points: &[Point], is_on_grid: bool) -> Option<Frame> {
        let area = self.rounded(around(points)?, if is_on_grid { self.side } else { 1.0 });
        Some(Frame { area, is_on_grid })
    }

    fn rounded(&self, [least, most]: Area, step: f64) -> Area {
        let round = |point: Point, round: fn(f64) -> f64| {
            let origin = self.limits[0];
            [0, 1].map(|axis| origin[axis] + round((point[axis] - origin[axis]) / step) * step)
        };
        [round(least, f64::floor), round(most, f64::ceil)]
    }

    /// At least one cell, and none beyond the limits.
    fn cells_under(&self, corners: Area) -> Area {
        let [mut least, mut most] = self.rounded(around(&corners).unwrap_or(corners), self.side);
        for axis in 0..2 {
            let [first, end] = self.limits.map(|corner| corner[axis]);
            least[axis] = least[axis].max(first).min(end - self.side);
            most[axis] = most[axis].min(end).max(least[axis] + self.side);
        }
        [least, most]
    }

    /// Some levels have things in the border or off the map, which go with all of the level.
    pub(super) fn reach(&self, [mut least, mut most]: Area) -> Area {
        for axis in 0..2 {
            if least[axis] <= self.limits[0][axis] && self.limits[1][axis] <= most[axis] {
                (least[axis], most[axis]) = (f64::MIN, f64::MAX);
            }
        }
        [least, most]
    }
}
