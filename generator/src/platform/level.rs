//! A level in the making, and the rules for where an object may go.

use super::geometry::{CELL, Cell, Point};
use super::object::{Edge, Kind, Object};
use super::terrain::Terrain;

pub(super) struct Level {
    pub(super) terrain: Terrain,
    /// Whether the right half mirrors the left. All that is placed then gets its image too.
    pub(super) is_mirrored: bool,
    /// The places in the open that the architecture frames, such as the middle of each room.
    pub(super) spots: Vec<Point>,
    /// The far ends of dead ends that one door can shut.
    pub(super) vaults: Vec<Cell>,
    pub(super) objects: Vec<Object>,
}

impl Level {
    /// Places all of a pattern, or none of it.
    pub(super) fn place(&mut self, pattern: impl IntoIterator<Item = Object>) -> bool {
        let pattern = Vec::from_iter(pattern);
        pattern.iter().all(|&object| self.admits(object)) && self.place_some(pattern)
    }

    /// Places those objects that fit, and says whether any did.
    pub(super) fn place_some(&mut self, pattern: impl IntoIterator<Item = Object>) -> bool {
        let before = self.objects.len();
        for object in pattern {
            if self.admits(object) {
                self.objects.extend(self.with_image(object));
            }
        }
        self.objects.len() > before
    }

    /// An object and, in a mirrored level, its image. One on the axis is its own.
    pub(super) fn with_image(&self, object: Object) -> impl Iterator<Item = Object> + use<> {
        let image = Some(object.mirrored()).filter(|it| self.is_mirrored && it.at != object.at);
        std::iter::once(object).chain(image)
    }

    fn admits(&self, object: Object) -> bool {
        let both = Vec::from_iter(self.with_image(object));
        both.iter().all(|&object| self.fits(object))
            && both[1..].iter().all(|&image| are_apart(object, image))
    }

    pub(super) fn fits(&self, object: Object) -> bool {
        self.terrain.is_clear(object.at, object.kind.radius())
            && self.objects.iter().all(|&other| are_apart(object, other))
    }

    /// The tiles and the objects, as N writes them.
    pub(super) fn text(&self) -> String {
        let objects = Vec::from_iter(self.objects.iter().filter_map(|object| object.text()));
        format!("{}|{}", self.terrain.text(), objects.join("!"))
    }
}

fn are_apart(new: Object, old: Object) -> bool {
    if is_on_leaf(new, old) || is_on_leaf(old, new) {
        return false;
    }
    let gap = match (new.kind, old.kind) {
        (kind, Kind::Ninja) if kind.is_deadly() => 5 * CELL / 2,
        (Kind::LaunchPad(_), _) | (_, Kind::LaunchPad(_)) => 20,
        // Gold and switches must be safe to touch.
        (Kind::Mine, Kind::Gold) => 17,
        (kind, Kind::Exit(_) | Kind::ExitSwitch | Kind::Door(..)) if kind.is_deadly() => 28,
        (Kind::Gold, Kind::Exit(_) | Kind::Ninja) => 30,
        (Kind::Gauss | Kind::Rocket, Kind::Gold) => 20,
        _ => new.kind.radius() + old.kind.radius(),
    };
    let is_far = (new.at.x - old.at.x).abs() >= gap || (new.at.y - old.at.y).abs() >= gap;
    is_far || new.at.distance(old.at) >= gap
}

/// A door is written at its switch, and its leaf needs room too.
fn is_on_leaf(object: Object, door: Object) -> bool {
    let Kind::Door(_, Edge(cell, side)) = door.kind else { return false };
    let leaf = cell.centre().moved(side, CELL / 2);
    !matches!(object.kind, Kind::Door(..))
        && object.at.distance(leaf) < CELL / 2 + object.kind.radius()
}
