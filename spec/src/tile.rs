//! What the numbers in a grid stand for.

use crate::{Rules, Turn};

macro_rules! cave_tiles {
    ($($variant:ident $name:literal $symbol:literal,)*) => {
        /// What a cell of a cave shows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum CaveTile {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl CaveTile {
            /// Every tile, in the order of their numbers.
            pub const ALL: &[CaveTile] = &[$(CaveTile::$variant),*];

            /// The tile's name, as authors write it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The character that stands for the tile in a printed grid.
            pub fn symbol(self) -> char {
                [$($symbol),*][self as usize]
            }
        }
    };
}

// Low numbers have short codes, so the staples of a cave come first.
cave_tiles! {
    Grass "grass" ':',
    Steel "steel" '#',
    Empty "empty" '.',
    Boulder "boulder" 'O',
    Emerald "emerald" 'e',
    Sapphire "sapphire" 's',
    Brick "brick" '=',
    Flintstone "flintstone" 'F',
    Wood "wood" 'w',
    Player "player" 'P',
    Exit "exit" 'X',
    PeperonUp "peperon_up" '^',
    PeperonRight "peperon_right" '>',
    PeperonDown "peperon_down" 'v',
    PeperonLeft "peperon_left" '<',
    TomatoUp "tomato_up" '8',
    TomatoRight "tomato_right" '6',
    TomatoDown "tomato_down" '2',
    TomatoLeft "tomato_left" '4',
    RedKey "red_key" 'r',
    BlueKey "blue_key" 'b',
    GreenKey "green_key" 'g',
    YellowKey "yellow_key" 'y',
    RedDoor "red_door" 'R',
    BlueDoor "blue_door" 'B',
    GreenDoor "green_door" 'G',
    YellowDoor "yellow_door" 'Y',
    Explosion "explosion" '*',
}

impl CaveTile {
    /// What the gems of a blasted tomato are worth: eight emeralds and a sapphire.
    pub const TOMATO_POINTS: u16 = 8 * CaveTile::Emerald.points() + CaveTile::Sapphire.points();

    /// What collecting the tile adds to the score.
    pub const fn points(self) -> u16 {
        match self {
            CaveTile::Emerald => 1,
            CaveTile::Sapphire => 3,
            _ => 0,
        }
    }

    /// The tile of that number.
    pub fn from_number(number: u8) -> Option<CaveTile> {
        CaveTile::ALL.get(usize::from(number)).copied()
    }
}

/// A tile of a platform level. Its number is that of its character in a level string, from `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(pub u8);

/// The shapes that differ only in the way they face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Nothing.
    Empty,
    /// The whole cell.
    Full,
    /// Half the cell, cut at 45°.
    Diagonal,
    /// What a quarter circle leaves of the cell.
    Concave,
    /// A quarter circle.
    Convex,
    /// The low end of a ramp two cells wide.
    ThinShallow,
    /// The high end of a ramp two cells wide.
    ThickShallow,
    /// The narrow end of a ramp two cells high.
    ThinSteep,
    /// The wide end of a ramp two cells high.
    ThickSteep,
    /// Half the cell, cut straight.
    Half,
}

impl Shape {
    /// No tile.
    pub const EMPTY: Shape = Shape(0);
    /// A solid cell.
    pub const FULL: Shape = Shape(1);
    /// What any character beyond `Q` loads as: a half tile that faces nowhere.
    pub const ODD: Shape = Shape(34);

    /// The shape that a character of a level string loads as.
    pub fn from_symbol(symbol: char) -> Shape {
        Shape((symbol as u32).saturating_sub('0' as u32).min(Shape::ODD.0.into()) as u8)
    }

    /// The shape's character in a level string.
    pub fn symbol(self) -> char {
        char::from(b'0' + self.0.min(Shape::ODD.0))
    }

    /// The shape without regard to the way it faces.
    pub const fn family(self) -> Family {
        match self.0 {
            0 => Family::Empty,
            1 => Family::Full,
            2..=5 => Family::Diagonal,
            6..=9 => Family::Concave,
            10..=13 => Family::Convex,
            14..=17 => Family::ThinShallow,
            18..=21 => Family::ThickShallow,
            22..=25 => Family::ThinSteep,
            26..=29 => Family::ThickSteep,
            _ => Family::Half,
        }
    }

    /// The way from the solid part to the open part, in x and y, with y growing downwards.
    pub const fn signs(self) -> (i8, i8) {
        match self.0 {
            2..=29 => [(1, -1), (-1, -1), (-1, 1), (1, 1)][(self.0 as usize - 2) % 4],
            30..=33 => [(0, -1), (-1, 0), (0, 1), (1, 0)][self.0 as usize - 30],
            _ => (0, 0),
        }
    }

    /// The shape as seen in a mirror.
    fn turned(self, turn: Turn) -> Shape {
        let (x, y) = (turn.flips_x(), turn.flips_y());
        match self.0 {
            2..=29 => Shape(2 + ((self.0 - 2) ^ u8::from(x) ^ (3 * u8::from(y)))),
            30 | 32 if y => Shape(62 - self.0),
            31 | 33 if x => Shape(64 - self.0),
            _ => self,
        }
    }
}

/// The tile that a mirrored copy lays in place of `tile`. Cave tiles look the same in any mirror.
pub fn turned(rules: Rules, tile: u8, turn: Turn) -> u8 {
    match rules {
        Rules::Platform => Shape(tile).turned(turn).0,
        Rules::Cave | Rules::Dungeon => tile,
    }
}

/// A tile's name in a listing.
pub(crate) fn name(rules: Rules, tile: u8) -> String {
    match (rules, CaveTile::from_number(tile)) {
        (Rules::Cave, Some(tile)) => tile.name().to_owned(),
        _ => format!("'{}'", Shape(tile).symbol()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_keeps_the_family_and_flips_the_signs() {
        for shape in (0..=Shape::ODD.0).map(Shape) {
            let (x, y) = shape.signs();
            for (turn, signs) in [
                (Turn::None, (x, y)),
                (Turn::X, (-x, y)),
                (Turn::Y, (x, -y)),
                (Turn::Both, (-x, -y)),
            ] {
                let turned = shape.turned(turn);
                assert_eq!((turned.family(), turned.signs()), (shape.family(), signs));
            }
        }
    }
}
