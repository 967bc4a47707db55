//! The ninja's circle against the tiles: at most four pushes a tick, each applied at once.

use mapc_spec::tile::Family;

use super::geometry::{Axis, CELL, Cell, Direction, HALF_CELL, Vec2, vec2};
use super::ninja::Ninja;
use super::surface::{K45, Surface};
use super::terrain::{Edge, Terrain};
use super::{Cause, Step};

#[derive(Clone, Copy)]
struct Push {
    by: Vec2,
    normal: Vec2,
    /// Whether it comes from a flat side, which hides the diagonal neighbour.
    is_face: bool,
}

impl Push {
    fn along(normal: Vec2, depth: f64) -> Push {
        Push { by: normal * depth, normal, is_face: false }
    }

    fn face(normal: Vec2, depth: f64) -> Push {
        Push { is_face: true, ..Push::along(normal, depth) }
    }
}

/// Pushes the ninja out of its own cell's tile, then its vertical, horizontal and diagonal neighbours'.
#[inline(always)]
pub(super) fn push_out(ninja: &mut Ninja, terrain: &Terrain, home: Cell) -> Step {
    if !terrain.is_empty(home) {
        apply(ninja, Meeting::new(ninja, terrain, home).inside())?;
    }
    let vertical = meet_side(ninja, terrain, home, Axis::Y)?;
    let horizontal = meet_side(ninja, terrain, home, Axis::X)?;
    let (Some(vertical), Some(horizontal)) = (vertical, horizontal) else { return Ok(()) };
    let Some(corner) = home.near(vertical.shift() + horizontal.shift()) else { return Ok(()) };
    let (over, beside) = (home.shifted(vertical.shift()), home.shifted(horizontal.shift()));
    let edges = [terrain.edge(over, horizontal), terrain.edge(beside, vertical)];
    if edges == [Edge::Off; 2] {
        return Ok(());
    }
    let meeting = Meeting::new(ninja, terrain, corner);
    let back = -(vertical.unit() + horizontal.unit());
    apply(
        ninja,
        if edges.contains(&Edge::Solid) { meeting.corner(back) } else { meeting.diagonal(back) },
    )
}

/// Returns the way to the neighbour on that axis, if the circle may reach on past it to a corner.
#[inline(always)]
fn meet_side(
    ninja: &mut Ninja,
    terrain: &Terrain,
    home: Cell,
    axis: Axis,
) -> Step<Option<Direction>> {
    let offset = ninja.position[axis] - ninja.centre[axis];
    let depth = (offset.abs() + ninja.radius) - HALF_CELL;
    if depth <= 0.0 {
        return Ok(None);
    }
    let direction = axis.direction(offset < 0.0);
    let back = -direction.unit();
    let push = match terrain.edge(home, direction) {
        Edge::Off => None,
        Edge::Solid => Some(Push::face(back, depth)),
        Edge::Interesting => {
            let neighbour = home.neighbour(direction);
            neighbour.and_then(|cell| Meeting::new(ninja, terrain, cell).side(axis, back, depth))
        }
    };
    apply(ninja, push)?;
    Ok((offset != 0.0 && !push.is_some_and(|push| push.is_face)).then_some(direction))
}

#[inline(always)]
fn apply(ninja: &mut Ninja, push: Option<Push>) -> Step {
    if let Some(Push { by, normal, .. }) = push {
        ninja.push(by, normal);
        if by.dot(by) > 0.8 * (ninja.radius * ninja.radius) {
            return Err(Cause::Squish.into());
        }
    }
    Ok(())
}

/// A circle and one tile. Throughout, `back` points from the tile's cell to the circle's.
struct Meeting {
    circle: Vec2,
    radius: f64,
    centre: Vec2,
    tile: &'static Surface,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    A,
    B,
}

impl Meeting {
    fn new(ninja: &Ninja, terrain: &Terrain, cell: Cell) -> Meeting {
        Meeting {
            circle: ninja.position,
            radius: ninja.radius,
            centre: cell.centre(),
            tile: Surface::of(terrain.tile(cell)),
        }
    }

    /// The circle's centre is in the tile's own cell.
    fn inside(&self) -> Option<Push> {
        let (exit, exit_length) = self.box_exit();
        let push = match self.tile.family {
            Family::Full => return Some(exit),
            Family::Concave | Family::Convex => {
                return self
                    .arc()
                    .map(|(push, depth)| if exit_length < depth { exit } else { push });
            }
            Family::ThinShallow | Family::ThinSteep => {
                let end = if self.tile.family == Family::ThinShallow { End::A } else { End::B };
                if self.is_past(end) {
                    return self.point(self.end(end), Vec2::ZERO);
                }
                // The same plane as elsewhere, but bracketed otherwise.
                self.plane_from((self.circle - self.end(end)) - self.tile.normal * self.radius)
            }
            Family::ThickShallow => self.plane(self.end(End::A)),
            Family::ThickSteep => self.plane(self.end(End::B)),
            _ => self.plane(self.centre),
        }?;
        let (exit, exit_length) = if self.tile.family == Family::Half {
            // Quirk: the way out of a half tile is both depths at once. Run `106-2-m1` shows it.
            let by = self.box_depths();
            (Push { by, normal: by / by.length(), is_face: false }, by.length())
        } else {
            (exit, exit_length)
        };
        Some(if exit_length < push.by.length() { exit } else { push })
    }

    /// The tile is the next one along `axis`, and its near side is not sealed.
    fn side(&self, axis: Axis, back: Vec2, depth: f64) -> Option<Push> {
        let (family, signs) = (self.tile.family, self.tile.signs);
        // A side that is half covered is a wall on the one half, and `otherwise` on the other.
        let ledge = |middle: Vec2| {
            let across = axis.other();
            ((self.circle[across] - middle[across]) * signs[across] < 0.0)
                .then(|| Push::face(back, depth))
        };
        let facing = signs.dot(back);
        if facing <= 0.0 {
            let (middle, fallback) = match family {
                Family::ThinShallow if axis == Axis::X => (self.end(End::A), back * K45),
                Family::ThinSteep if axis == Axis::Y => (self.end(End::B), back * K45),
                Family::Half if facing == 0.0 => {
                    (self.centre + back * HALF_CELL, vec2(signs.x, back.y) * K45)
                }
                _ => return None,
            };
            return ledge(middle).or_else(|| self.point(middle, fallback));
        }
        let end = if axis == Axis::Y { End::A } else { End::B };
        match (family, axis) {
            (Family::ThinShallow, Axis::Y) | (Family::ThinSteep, Axis::X) | (Family::Half, _) => {
                None
            }
            (Family::ThickShallow, Axis::X) | (Family::ThickSteep, Axis::Y) => {
                ledge(self.end(end)).or_else(|| self.slope_end(end, back))
            }
            (Family::Concave, _) => self.point(self.end(end), back),
            (Family::Convex, _) => self.arc().map(|(push, _)| push),
            _ => self.slope_end(end, back),
        }
    }

    /// The tile is a diagonal neighbour.
    fn diagonal(&self, back: Vec2) -> Option<Push> {
        let signs = self.tile.signs;
        let is_facing = signs.dot(back) > 0.0;
        match self.tile.family {
            Family::Diagonal | Family::Concave | Family::Half if is_facing => None,
            Family::ThinShallow if signs.y * back.y > 0.0 => None,
            Family::ThinSteep if signs.x * back.x > 0.0 => None,
            Family::Convex if is_facing => self.arc().map(|(push, _)| push),
            Family::ThickShallow if is_facing => self.plane(self.end(End::A)),
            Family::ThickSteep if is_facing => self.plane(self.end(End::B)),
            _ => self.corner(back),
        }
    }

    fn corner(&self, back: Vec2) -> Option<Push> {
        self.point(self.centre + back * HALF_CELL, back * K45)
    }

    fn end(&self, end: End) -> Vec2 {
        self.centre + if end == End::A { self.tile.a } else { self.tile.b }
    }

    fn is_past(&self, end: End) -> bool {
        let Surface { normal, signs, .. } = self.tile;
        let along = ((self.circle - self.end(end)).dot(normal.turned()) * signs.x) * signs.y;
        if end == End::A { along > 0.0 } else { along < 0.0 }
    }

    /// `fallback` is the normal for a circle that is centred on the very point.
    fn point(&self, point: Vec2, fallback: Vec2) -> Option<Push> {
        let away = self.circle - point;
        let distance = away.length();
        let depth = self.radius - distance;
        (depth > 0.0)
            .then(|| Push::along(if distance == 0.0 { fallback } else { away / distance }, depth))
    }

    fn plane(&self, through: Vec2) -> Option<Push> {
        self.plane_from((self.circle - self.tile.normal * self.radius) - through)
    }

    /// `deepest` leads from a point of the plane to the circle's deepest point.
    fn plane_from(&self, deepest: Vec2) -> Option<Push> {
        let height = deepest.dot(self.tile.normal);
        (height < 0.0).then(|| Push::along(self.tile.normal, -height))
    }

    fn slope_end(&self, end: End, back: Vec2) -> Option<Push> {
        if self.is_past(end) {
            return self.point(self.end(end), back * K45);
        }
        let depth = self.radius - (self.circle - self.end(end)).dot(self.tile.normal).abs();
        (depth > 0.0).then(|| Push::along(self.tile.normal, depth))
    }

    /// The push of the whole circle of a curved tile, and its depth.
    fn arc(&self) -> Option<(Push, f64)> {
        let hub = self.tile.hub(self.centre);
        let is_convex = self.tile.family == Family::Convex;
        let away = if is_convex { self.circle - hub } else { hub - self.circle };
        let distance = away.length();
        let depth = if is_convex {
            (CELL + self.radius) - distance
        } else {
            (distance + self.radius) - CELL
        };
        (depth > 0.0).then(|| (Push::along(away / distance, depth), depth))
    }

    fn box_depths(&self) -> Vec2 {
        let offset = self.circle - self.centre;
        vec2((HALF_CELL + self.radius) - offset.x.abs(), (HALF_CELL + self.radius) - offset.y.abs())
    }

    /// The shortest way out of the cell as if it were full, and its length. It always crushes.
    fn box_exit(&self) -> (Push, f64) {
        let depths = self.box_depths();
        let axis = if depths.x < depths.y { Axis::X } else { Axis::Y };
        let direction = axis.direction(self.circle[axis] - self.centre[axis] < 0.0);
        (Push::along(direction.unit(), depths[axis]), depths[axis])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::geometry::CELLS;
    use super::super::ninja::{FEELER, Physics, wall_within};
    use super::super::terrain::OpenSpace;
    use super::super::tests::seeded;
    use super::*;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn where_the_terrain_says_that_it_is_open_nothing_is_met(
            grid in prop::collection::vec(prop_oneof![4 => Just(0u8), 1 => 0u8..35], CELLS),
            places in prop::collection::vec((0..792 * 20, 0..600 * 20, prop_oneof![Just(10.0), -13.0..23.0]), 300),
        ) {
            let terrain = Terrain::new(&grid);
            let open_space = OpenSpace::of(&terrain, 10.0 + FEELER);
            for (x, y, radius) in places {
                let start = vec2(f64::from(x), f64::from(y)) / 20.0;
                let home = Cell::at(start).unwrap();
                let mut ninja = Ninja::new(start, &Physics::new(|_| radius), true);
                let mut feeling = ninja;
                feeling.feel_for_walls(&terrain);
                prop_assert_eq!(feeling.contacts.wall, wall_within(radius + FEELER, start, &terrain));
                if (0.0..=10.0).contains(&radius) && open_space.contains(home, start - ninja.centre) {
                    prop_assert_eq!(push_out(&mut ninja, &terrain, home), Ok(()));
                    ninja.feel_for_walls(&terrain);
                    prop_assert_eq!((ninja.position, ninja.contacts.wall), (start, None));
                }
            }
        }
    }
}
