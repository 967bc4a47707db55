//! How much stands between the player and what is still to be fetched. It is an estimate, to tell
//! a cave that is opening up from one that is being buried.

use mapc_vm::cave::CaveTile::{self, *};
use mapc_vm::cave::{Cave, Position};

use super::cells::Cells;
use super::map::{DOORS, KEYS, Map};

/// How many obstacles in a row are counted. More are no worse.
const DEPTH: u32 = 7;

#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    /// Where the player can walk. The survey holds for any of these places.
    pub(super) region: Cells,
    /// The obstacles before each point's worth of gems, added up.
    pub(super) gems: u32,
    /// The obstacles before each key that is not held.
    pub(super) keys: u32,
    /// The obstacles before the exit.
    pub(super) exit: u32,
    /// The points that seem to be cut off for good.
    pub(super) lost: u32,
    pub(super) is_exit_lost: bool,
}

impl Survey {
    /// `end` is the exit, or the cell that takes its place.
    pub(super) fn of(cave: &Cave, end: Position) -> Survey {
        let map = Map::of(cave);
        let Ground { open, rocks, walls, keys } = Ground::of(cave, &map);
        let (everywhere, by_exit) = (map.cells(CaveTile::ALL), Cells::of(end).around());
        let region = Cells::of(cave.player()).spread(open);
        let mut survey = Survey { region, ..Survey::default() };
        let (mut reached, mut earlier) = (region, Cells::NONE);
        for depth in 0..DEPTH {
            let (gems, keys) = (map.points_in(everywhere - reached), (keys - reached).count());
            let exit = u32::from(reached & by_exit == Cells::NONE);
            if gems + keys + exit == 0 {
                return survey;
            }
            // To be shut off at all is worse than one more obstacle.
            let weight = if depth == 0 { 2 } else { 1 };
            survey.gems += weight * gems;
            survey.keys += weight * keys;
            survey.exit += weight * exit;
            // A rock takes one round to pass, and a wall two.
            let passed = reached.around() & rocks | earlier.around() & walls;
            (earlier, reached) = (reached, (reached | passed).spread(open));
        }
        let ever = reached.spread(open | rocks | walls);
        survey.lost = map.points_in(everywhere - ever);
        survey.is_exit_lost = ever & by_exit == Cells::NONE;
        survey
    }
}

/// The cells, by what it takes to pass them. Those in no set cannot be passed.
struct Ground {
    open: Cells,
    /// To be pushed or undermined.
    rocks: Cells,
    /// To be blown up or unlocked.
    walls: Cells,
    /// The open cells that hold a key of a new colour.
    keys: Cells,
}

impl Ground {
    fn of(cave: &Cave, map: &Map) -> Ground {
        let (mut steel, mut locked, mut keys) =
            (map.cells(&[Steel, Exit]), Cells::NONE, Cells::NONE);
        for (key, door) in KEYS.into_iter().zip(DOORS).filter(|&(key, _)| !cave.has_key(key)) {
            let (key, door) = (map.cells(&[key]), map.cells(&[door]));
            let doors = if key == Cells::NONE { &mut steel } else { &mut locked };
            (*doors, keys) = (*doors | door, keys | key);
        }
        let (mut rocks, mut walls) = (map.cells(&[Boulder, Flintstone]), map.cells(&[Brick, Wood]));
        let open = map.cells(CaveTile::ALL) - steel - locked - rocks - walls;
        // A rock in a corner can be neither pushed nor undermined, and makes a corner for the next.
        let fixed = steel | map.cells(&DOORS);
        loop {
            let stuck = rocks & (fixed | walls).above() & (fixed | walls).beside();
            if stuck == Cells::NONE {
                break;
            }
            (rocks, walls) = (rocks - stuck, walls | stuck);
        }
        // A bomb that is about to go off lies hidden under an explosion.
        let bombs = map.volatiles() | map.cells(&[Explosion]);
        let walls = if bombs == Cells::NONE { locked } else { locked | walls };
        Ground { open, rocks, walls, keys }
    }
}
