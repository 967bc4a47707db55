//! The ways from one room to the next: tunnels, doors, and puzzles that are set into thick walls.

use mapc_spec::tile::CaveTile::{self, *};

use super::grid::{Area, Cell, Grid};
use super::plan::Along;
use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Across,
    Down,
    Up,
}

/// A puzzle. One that leads across is drawn as it is passed from the left. All can be passed back.
struct Puzzle {
    way: Way,
    /// The least heat at which it is used.
    from: i32,
    about: &'static str,
    rows: &'static [&'static str],
}

#[rustfmt::skip]
const PUZZLES: [Puzzle; 16] = [
    Puzzle { way: Way::Across, from: 1, about: "Push the boulder into the pit.",
        rows: &[":O.:",
                "##.#"] },
    Puzzle { way: Way::Across, from: 2, about: "Two boulders, and a pit for each.",
        rows: &[":O.:O.:",
                "##.##.#"] },
    Puzzle { way: Way::Across, from: 2, about: "This boulder cannot be pushed. Dig under it.",
        rows: &["::O:",
                ":#:#",
                ":::#"] },
    Puzzle { way: Way::Across, from: 2, about: "Dig under the flintstone, and stand back.",
        rows: &[":F=",
                "::=",
                "::="] },
    Puzzle { way: Way::Across, from: 3, about: "Push the flintstone down the shaft.",
        rows: &[":F.##",
                "##.=#",
                "##.=:",
                "###=#"] },
    Puzzle { way: Way::Across, from: 4, about: "Drop the boulder on the pepper, and the bricks go with it.",
        rows: &["::O#",
                ":::=",
                "#=.=",
                "#=.=",
                "#=^="] },
    Puzzle { way: Way::Across, from: 4, about: "Drop the boulder on the tomato, and eat your way through.",
        rows: &["::O##",
                ":::=#",
                "#=.=:",
                "#=8=:"] },
    Puzzle { way: Way::Across, from: 3, about: "A fuse. Light it with the boulder.",
        rows: &[":O####",
                ":::::=",
                "#FFFF="] },
    Puzzle { way: Way::Across, from: 5, about: "The boulder goes first, and the flintstone rolls over it.",
        rows: &[":::#####",
                ":F:O..=#",
                "####..=:"] },
    Puzzle { way: Way::Down, from: 1, about: "Push the boulder off the hole.",
        rows: &[":###",
                ":O..",
                "#:##"] },
    Puzzle { way: Way::Down, from: 2, about: "Drop the flintstone on the brick floor.",
        rows: &["::F::",
                ":::::",
                "#===#"] },
    Puzzle { way: Way::Down, from: 3, about: "Push a flintstone down the hole. There is one to spare.",
        rows: &["::###::",
                ":F...F:",
                "###.###",
                "##===##"] },
    Puzzle { way: Way::Down, from: 4, about: "Drop a boulder on the pepper, to break the floor.",
        rows: &[":OOO:",
                ":::::",
                "#..<#",
                "#===#"] },
    Puzzle { way: Way::Down, from: 3, about: "A fuse. Light it with the boulder.",
        rows: &[":O:####",
                ":::::::",
                "#FFFFF#",
                "####==="] },
    Puzzle { way: Way::Up, from: 2, about: "A flintstone plugs the hole. Let it drop.",
        rows: &["##:##",
                "#=F=#",
                ":::::"] },
    Puzzle { way: Way::Up, from: 2, about: "A boulder plugs the hole. Let it drop, and push it aside.",
        rows: &["##:##",
                "##O##",
                ":::::"] },
];

/// The wall between two rooms, where they face each other.
pub(super) struct Wall {
    way: Way,
    /// Whether it is passed from the right.
    is_mirrored: bool,
    area: Area,
    along: Along,
}

/// What is cut into a wall.
pub(super) struct Gate {
    pub(super) about: Option<&'static str>,
    pub(super) tiles: Vec<(Cell, CaveTile)>,
    /// Each cell of the two rooms that it opens on, and the cell behind that.
    pub(super) landings: Vec<[Cell; 2]>,
}

impl Wall {
    pub(super) fn between(from: Area, to: Area, along: Along) -> Wall {
        let stretch = |start: i32, end: i32| (start.min(end), (end - start).abs());
        let (top, bottom) = (from.top.max(to.top), from.bottom().min(to.bottom()));
        let columns = stretch(from.left.max(to.left), from.right().min(to.right()));
        let way = match () {
            _ if top < bottom => Way::Across,
            _ if from.top < to.top => Way::Down,
            _ => Way::Up,
        };
        let is_mirrored = way == Way::Across && to.left < from.left;
        Wall { way, is_mirrored, area: Area::new(stretch(top, bottom), columns), along }
    }

    /// Its thickness, and its length.
    fn size(&self) -> (i32, i32) {
        self.turned((self.area.height, self.area.width))
    }

    /// Turns rows and columns into steps through the wall and along it, or back.
    fn turned(&self, (row, column): Cell) -> Cell {
        if self.way == Way::Across { (column, row) } else { (row, column) }
    }

    /// The cell that is so many steps in from the first room, and so many along a gate of some breadth.
    fn cell(&self, through: i32, along: i32, breadth: i32) -> Cell {
        let (thickness, length) = self.size();
        let is_reversed = self.is_mirrored || self.way == Way::Up;
        let through = if is_reversed { thickness - 1 - through } else { through };
        let start = match self.along {
            Along::Start => 0,
            Along::Middle => (length - breadth) / 2,
            Along::End => length - breadth,
        };
        let (row, column) = self.turned((through, start + along));
        (self.area.top + row, self.area.left + column)
    }

    pub(super) fn tunnel(&self) -> Gate {
        self.gate(None, 1, |_, _| Grass)
    }

    /// A door is passed in one step, so the cells on both sides of it are empty.
    pub(super) fn door(&self, door: CaveTile) -> Gate {
        let (mut gate, middle) = (self.tunnel(), self.size().0 / 2);
        let tiles = [(-1, Empty), (0, door), (1, Empty)];
        gate.tiles.extend(tiles.map(|(step, tile)| (self.cell(middle + step, 0, 1), tile)));
        gate
    }

    /// A puzzle that fits and is not among those `used`, if there is one. Large ones are preferred.
    pub(super) fn puzzle(&self, heat: i32, used: &[&str], random: &mut Random) -> Option<Gate> {
        let (thickness, length) = self.size();
        let fits = |it: &&Puzzle| self.size_of(it).0 <= thickness && self.size_of(it).1 <= length;
        let suits =
            |it: &&Puzzle| it.way == self.way && it.from <= heat && !used.contains(&it.about);
        let choices = Vec::from_iter(PUZZLES.iter().filter(suits).filter(fits));
        let two = [random.choose(&choices)?, random.choose(&choices)?];
        two.into_iter().max_by_key(|it| self.size_of(it).0).map(|puzzle| self.set(puzzle))
    }

    /// A puzzle's depth through this wall, and its breadth along it.
    fn size_of(&self, puzzle: &Puzzle) -> (i32, i32) {
        self.turned((puzzle.rows.len() as i32, puzzle.rows[0].len() as i32))
    }

    fn set(&self, puzzle: &Puzzle) -> Gate {
        let (drawing, (depth, breadth)) = (drawing(puzzle.rows), self.size_of(puzzle));
        let thickness = self.size().0;
        // In a wall that is thicker than the puzzle, its first line is drawn out.
        self.gate(Some(puzzle.about), breadth, |through, along| {
            let drawn_out = (thickness - depth - through).max(0);
            let through = through + drawn_out - (thickness - depth);
            let through = if self.way == Way::Up { depth - 1 - through } else { through };
            match drawing.get(self.turned((through, along))) {
                Steel => Steel,
                _ if drawn_out > 0 => Grass,
                tile => tile,
            }
        })
    }

    /// `tile` is asked by the steps through the wall and along it.
    fn gate(
        &self,
        about: Option<&'static str>,
        breadth: i32,
        tile: impl Fn(i32, i32) -> CaveTile,
    ) -> Gate {
        let thickness = self.size().0;
        let cell = |(through, along)| self.cell(through, along, breadth);
        let steps = Area::new((0, thickness), (0, breadth)).cells();
        let tiles = steps.map(|step| (cell(step), tile(step.0, step.1)));
        let mouths =
            [(0, -1), (thickness - 1, thickness)].into_iter().flat_map(|(inside, outside)| {
                let tile = &tile;
                (0..breadth)
                    .filter(move |&along| tile(inside, along) != Steel)
                    .map(move |it| (outside, it))
            });
        let landing = |(through, along): Cell| {
            [through, through + through.signum()].map(|it| cell((it, along)))
        };
        let tiles = tiles.filter(|&(_, tile)| tile != Steel).collect();
        Gate { about, tiles, landings: mouths.map(landing).collect() }
    }
}

fn drawing(rows: &[&str]) -> Grid {
    let mut grid = Grid::new(rows.len() as i32, rows[0].len() as i32, Steel);
    grid.paint(|at| {
        let symbol = char::from(rows[at.row as usize].as_bytes()[at.column as usize]);
        CaveTile::ALL.iter().copied().find(|tile| tile.symbol() == symbol).unwrap_or(Steel)
    });
    grid
}

#[cfg(test)]
mod tests {
    use mapc_solver::{Options, Verdict, solve};

    use super::*;
    use crate::cave::canvas::Canvas;

    /// A cave of two bare rooms, in which the key to the exit is to be fetched through the gate.
    fn fetching(from: Area, to: Area, gate: Gate) -> String {
        let mut canvas = Canvas::new();
        canvas.draw("Rooms.", from.cells().chain(to.cells()).map(|cell| (cell, Grass)));
        canvas.draw("The gate.", gate.tiles);
        canvas.grid.set(from.centre(), Player);
        canvas.grid.set((from.top, from.left), Exit);
        canvas.grid.set(to.centre(), RedKey);
        let door = [(0, 1), (1, 0), (1, 1), (1, 2), (0, 2), (0, 3)];
        for (cell, tile) in door.into_iter().zip([Empty, Steel, Steel, Steel, RedDoor, Empty]) {
            canvas.grid.set((from.top + cell.0, from.left + cell.1), tile);
        }
        canvas.text() + "set maxtime 99;"
    }

    #[test]
    fn every_puzzle_can_be_passed_there_and_back() {
        let room = |top, left| Area::new((top, 7), (left, 9));
        let (left, right, below) = (room(2, 2), room(2, 19), room(13, 2));
        for (from, to) in [(left, right), (right, left), (left, below), (below, left)] {
            let wall = Wall::between(from, to, Along::End);
            for puzzle in PUZZLES.iter().filter(|it| it.way == wall.way) {
                let text = fetching(from, to, wall.set(puzzle));
                let build =
                    mapc::compile(&[mapc::Source::new("cave", &*text)], &Default::default());
                let mut options = Options::default();
                options.budget = Some(1_000_000);
                let verdict = solve(&build.level(0).unwrap(), &options, &()).verdict;
                assert!(matches!(verdict, Verdict::Solved(_)), "{}\n{text}", puzzle.about);
            }
        }
    }
}
