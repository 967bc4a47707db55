//! A tile as a picture of 8 by 8 dots. Any shape can then be drawn, and the nearest tile found for it.

use std::sync::LazyLock;

use mapc_spec::tile::{Family, Shape};

use super::geometry::Side;

/// A bit for each dot that is rock, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile(pub(super) u64);

/// The tile of each of N's shapes, in their order.
static TILES: LazyLock<Vec<Tile>> =
    LazyLock::new(|| (0..Shape::ODD.0).map(|id| picture(Shape(id))).collect());

impl Tile {
    pub(super) const EMPTY: Tile = Tile(0);
    pub(super) const FULL: Tile = Tile(u64::MAX);

    /// The dots for which `is_rock` holds. It is given their place from the centre, in sixteenths of a cell.
    pub(super) fn drawn(is_rock: impl Fn(i32, i32) -> bool) -> Tile {
        let dots = (0..64).filter(|dot| is_rock(dot % 8 * 2 - 7, dot / 8 * 2 - 7));
        Tile(dots.fold(0, |bits, dot| bits | 1 << dot))
    }

    pub(super) fn from_symbol(symbol: char) -> Tile {
        TILES.get(usize::from(Shape::from_symbol(symbol).0)).copied().unwrap_or(Tile::EMPTY)
    }

    /// The tile of a family that is open towards two sides.
    pub(super) fn facing(family: Family, across: Side, down: Side) -> Tile {
        Tile::of(family, across.step().0, down.step().1)
    }

    fn of(family: Family, sign_x: i32, sign_y: i32) -> Tile {
        Tile::drawn(|x, y| {
            let (x, y) = (x * sign_x, y * sign_y);
            match family {
                Family::Full => true,
                Family::Diagonal | Family::Half => x + y < 0,
                Family::Concave => (8 - x).pow(2) + (8 - y).pow(2) > 256,
                Family::Convex => (8 + x).pow(2) + (8 + y).pow(2) < 256,
                Family::ThinShallow => x + 2 * y < -8,
                Family::ThickShallow => x + 2 * y < 8,
                Family::ThinSteep => 2 * x + y < -8,
                Family::ThickSteep => 2 * x + y < 8,
                _ => false,
            }
        })
    }

    /// The index of the shape that differs in the fewest dots.
    fn shape(self) -> usize {
        (0..TILES.len()).min_by_key(|&id| (TILES[id].0 ^ self.0).count_ones()).unwrap_or(0)
    }

    /// The nearest tile that N has.
    pub(super) fn snapped(self) -> Tile {
        if self == Tile::EMPTY || self == Tile::FULL { self } else { TILES[self.shape()] }
    }

    pub(super) fn symbol(self) -> char {
        Shape(self.shape() as u8).symbol()
    }

    pub(super) fn turned(self) -> Tile {
        Tile(self.0.reverse_bits()).snapped()
    }

    pub(super) fn mirrored(self) -> Tile {
        Tile(self.0.reverse_bits().swap_bytes())
    }

    /// Whether the pixel at this place from its top left is rock.
    pub(super) fn is_rock(self, x: i32, y: i32) -> bool {
        self.0 >> (y / 3 * 8 + x / 3) & 1 == 1
    }

    /// Whether at most half of it is rock.
    pub(super) fn is_roomy(self) -> bool {
        self.0.count_ones() <= 32
    }

    /// Whether rock covers all of a side. The tip of a slope is too thin to cover its last dot or two.
    pub(super) fn seals(self, side: Side) -> bool {
        let dots = [0x8080_8080_8080_8080, 0xff << 56, 0x0101_0101_0101_0101, 0xff][side as usize];
        (self.0 & dots).count_ones() >= 5
    }
}

fn picture(shape: Shape) -> Tile {
    let (sign_x, sign_y) = shape.signs();
    Tile::of(shape.family(), sign_x.into(), sign_y.into())
}
