//! Rays against the tiles, the closed doors and the ninja.

use mapc_spec::tile::Family;

use super::geometry::{Axis, CELL, Cell, HALF_CELL, Vec2};
use super::surface::Surface;
use super::terrain::{Edge, Terrain};

/// A tile's hit can lie before the point where the ray enters its cell, since a convex tile stops a
/// ray wherever its whole circle does. This is more than a cell's diagonal plus that circle's radius.
const FURTHEST_BACKWARD_HIT: f64 = 60.0;

/// An endless ray.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    origin: Vec2,
    direction: Vec2,
}

impl Ray {
    /// The ray from `origin` through `through`, unless the two give no direction.
    pub(super) fn new(origin: Vec2, through: Vec2) -> Option<Ray> {
        let length = (through - origin).length();
        (length > 0.0 && length.is_finite())
            .then(|| Ray { origin, direction: (through - origin) / length })
    }

    /// Where it meets the circle, if no tile or door comes first.
    #[inline(always)]
    pub(super) fn reaches(self, terrain: &Terrain, centre: Vec2, radius: f64) -> Option<Vec2> {
        let behind = |point: Vec2| (self.origin - point).dot(self.direction);
        // A pixel more than the radius covers any rounding.
        let spread = radius.abs() + 1.0;
        let wall = self.cast_within(terrain, spread - behind(centre) + FURTHEST_BACKWARD_HIT);
        // Most often there is a wall well before it.
        if wall.is_some_and(|wall| behind(centre) + spread < behind(wall)) {
            return None;
        }
        let (near, far) = self.roots(self.origin - centre, radius)?;
        let distance = [near, far].into_iter().find(|&root| root >= 0.0)?;
        let point = self.origin + self.direction * distance;
        (!wall.is_some_and(|wall| behind(point) < behind(wall))).then_some(point)
    }

    /// Where a tile or a door stops it.
    pub(super) fn cast(self, terrain: &Terrain) -> Option<Vec2> {
        self.cast_within(terrain, f64::INFINITY)
    }

    /// Walks from cell to cell, and gives up at the first boundary beyond `range`.
    #[inline(always)]
    fn cast_within(self, terrain: &Terrain, range: f64) -> Option<Vec2> {
        let mut cell = Cell::at(self.origin)?;
        if !terrain.is_empty(cell)
            && let Some(hit) = self.meet_tile(terrain, cell, self.origin)
        {
            return Some(hit);
        }
        let start = |axis: Axis| {
            let speed = self.direction[axis];
            let way = axis.direction(speed < 0.0);
            if speed == 0.0 {
                return (way, 100_000_000.0, 0.0);
            }
            let boundary = cell.centre()[axis] + HALF_CELL * way.sign();
            (way, (boundary - self.origin[axis]) / speed, CELL / speed.abs())
        };
        let ((way_x, mut next_x, stride_x), (way_y, mut next_y, stride_y)) =
            (start(Axis::X), start(Axis::Y));
        loop {
            // Most edges are off, and each axis has its own few instructions for those. Such an edge has
            // a cell beyond it.
            let (way, distance) = if next_x < next_y {
                let distance = next_x;
                next_x += stride_x;
                if terrain.is_off(cell, way_x) && distance <= range {
                    cell = cell.shifted(way_x.shift());
                    continue;
                }
                (way_x, distance)
            } else {
                let distance = next_y;
                next_y += stride_y;
                if terrain.is_off(cell, way_y) && distance <= range {
                    cell = cell.shifted(way_y.shift());
                    continue;
                }
                (way_y, distance)
            };
            if distance > range {
                return None;
            }
            let edge = terrain.edge(cell, way);
            cell = cell.neighbour(way)?;
            let entry = self.origin + self.direction * distance;
            let hit = match edge {
                Edge::Off => None,
                Edge::Solid => Some(entry),
                Edge::Interesting => self.meet_tile(terrain, cell, entry),
            };
            if hit.is_some() {
                return hit;
            }
        }
    }

    /// Where the ray's line meets a shaped tile, given the point at which it enters the cell.
    fn meet_tile(self, terrain: &Terrain, cell: Cell, entry: Vec2) -> Option<Vec2> {
        let tile = Surface::of(terrain.tile(cell));
        let (centre, signs) = (cell.centre(), tile.signs);
        let reference = match tile.family {
            Family::Empty | Family::Full => return None,
            Family::Convex => {
                let (near, _) = self.roots(entry - tile.hub(centre), CELL)?;
                return Some(entry + self.direction * near);
            }
            Family::ThinShallow => centre + tile.a,
            Family::ThinSteep => centre + tile.b,
            _ => centre,
        };
        let inwards = reference - entry;
        let (x, y) = (inwards.x * signs.x, inwards.y * signs.y);
        let (enters_solid, facing) = match tile.family {
            Family::Half => (inwards.dot(signs) >= 0.0, signs),
            Family::ThinShallow | Family::ThinSteep => (x >= 0.0 && y >= 0.0, tile.normal),
            Family::ThickShallow => (x <= 0.0 && y >= 0.0, tile.normal),
            Family::ThickSteep => (x >= 0.0 && y <= 0.0, tile.normal),
            _ => (false, signs),
        };
        if enters_solid {
            return Some(entry);
        }
        if facing.dot(self.direction) >= 0.0 {
            return None;
        }

        let (middle, half) = (centre + (tile.a + tile.b) * 0.5, (tile.b - tile.a) * 0.5);
        let (to_middle, d) = (inwards + (middle - reference), self.direction);
        let share = ((d.y * to_middle.x) - (d.x * to_middle.y)) / ((d.x * half.y) - (d.y * half.x));
        if share.abs() > 1.0 {
            return None;
        }
        if tile.family == Family::Concave {
            let (_, far) = self.roots(signs * -HALF_CELL - inwards, CELL)?;
            return Some(entry + d * far);
        }
        Some(middle + half * share)
    }

    /// How far along it a line meets a circle, near and far. `start` is taken from the circle's centre.
    fn roots(self, start: Vec2, radius: f64) -> Option<(f64, f64)> {
        // `a` is not quite 1, and its last bits count.
        let (a, b) = (self.direction.dot(self.direction), 2.0 * self.direction.dot(start));
        let discriminant = (b * b) - ((4.0 * a) * (start.dot(start) - (radius * radius)));
        (discriminant >= 0.0).then(|| {
            let (root, scale) = (discriminant.sqrt(), 1.0 / (2.0 * a));
            ((-b - root) * scale, (-b + root) * scale)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::geometry::{CELLS, vec2};
    use super::super::tests::seeded;
    use super::*;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn giving_up_behind_the_target_changes_no_line_of_sight(
            grid in prop::collection::vec(prop_oneof![30 => Just(0u8), 2 => 10u8..14, 1 => 0u8..35], CELLS),
            shots in prop::collection::vec((0.0..792.0, 0.0..600.0, -150.0..150.0, -150.0..150.0), 200),
        ) {
            let terrain = Terrain::new(&grid);
            for (x, y, dx, dy) in shots {
                let (origin, target) = (vec2(x, y), vec2(x + dx, y + dy));
                let ray = Ray::new(origin, target).unwrap();
                let point = ray.reaches(&Terrain::new(&[0; CELLS]), target, 10.0).unwrap();
                let behind = |point: Vec2| (origin - point).dot(ray.direction);
                let is_hidden = ray.cast(&terrain).is_some_and(|wall| behind(point) < behind(wall));
                prop_assert_eq!(ray.reaches(&terrain, target, 10.0).is_none(), is_hidden);
            }
        }
    }
}
