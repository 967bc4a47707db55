//! The kinds of place that a level can be. Each draws its terrain on a [`Site`], which starts as rock.

mod built;
mod curved;
mod floating;
mod natural;
mod warrens;
mod winding;

use mapc_spec::tile::Family;

use super::geometry::{AXIS, Cell, MAP, Point, Rect, Side};
use super::level::Level;
use super::object::{Kind, Object};
use super::outline::{Cut, Outline};
use super::terrain::{Face, Terrain};
use super::tile::Tile;
use super::trim::Trim;
use crate::random::Random;

pub(super) struct Architecture {
    draw: fn(&mut Site),
    /// How many of a hundred are mirrored.
    symmetry: i32,
    /// What such a level is called. No two architectures share a noun, so names do not repeat.
    pub(super) nouns: &'static str,
}

const fn row(draw: fn(&mut Site), symmetry: i32, nouns: &'static str) -> Architecture {
    Architecture { draw, symmetry, nouns }
}

pub(super) const ARCHITECTURES: [Architecture; 17] = [
    row(built::storeys, 45, "hall gallery warehouse library attic arcade tenement archive"),
    row(built::towers, 55, "towers spires skyline chimneys battlements steeples turrets belfry"),
    row(built::temple, 100, "temple ziggurat shrine monument tomb altar pagoda pyramid"),
    row(built::funnel, 85, "funnel hourglass kiln crucible hopper prism lantern keel"),
    row(warrens::maze, 35, "maze labyrinth plumbing circuit tangle knot detour switchback"),
    row(warrens::chambers, 40, "chambers vaults cellars bunker offices cells quarters crypt"),
    row(warrens::suites, 15, "manor factory depot annex workshop barracks mill foundry"),
    row(natural::hills, 25, "hills dunes valley ridge foothills moor ravine badlands"),
    row(natural::cavern, 25, "cavern grotto burrow den quarry lair warren sinkhole"),
    row(curved::domes, 100, "dome bowl rotunda basin observatory cauldron cistern planetarium"),
    row(curved::rings, 70, "rings orbit citadel onion keep cloister arena carousel"),
    row(floating::islands, 60, "islands atoll clouds rafts perches flotilla aviary balconies"),
    row(floating::motifs, 60, "orchard lattice wallpaper mosaic quilt trellis sieve garden"),
    row(floating::chasm, 55, "chasm crossing gulf moat ferry gorge causeway scaffold"),
    row(winding::tunnels, 35, "tunnels ramps mineshaft subway chute conduit catacombs underpass"),
    row(winding::slalom, 35, "slalom comb organ palisade radiator harp curtains stockade"),
    row(winding::pipes, 30, "pipes gutters pantry cupboards boilers pockets alphabet scrapyard"),
];

impl Architecture {
    pub(super) fn build(&self, is_gentle: bool, random: &mut Random) -> Level {
        let (width, height) = match is_gentle {
            true => (random.pick(&[23, 27, 29, 31, 31]), random.pick(&[11, 13, 15, 17])),
            false if random.chance(65) => (MAP.width, MAP.height),
            false => (random.pick(&[23, 27, 29, 31]), random.pick(&[15, 17, 19, 21])),
        };
        let (is_mirrored, mut frame) = (random.chance(self.symmetry), MAP.middle(width, height));
        let is_turned = !is_gentle && !is_mirrored && random.chance(25);
        if !is_turned && random.chance(40) {
            frame.y = random.pick(&[MAP.y, MAP.bottom() - height]);
        }
        let has_ladders = is_gentle || random.chance(25);
        let (terrain, (spots, vaults, aids)) = (Terrain::solid(), Default::default());
        let mut site = Site {
            terrain,
            frame,
            is_gentle,
            is_mirrored,
            has_ladders,
            spots,
            vaults,
            aids,
            random,
        };
        (self.draw)(&mut site);
        if is_turned {
            site.turn();
        }
        site.finish()
    }
}

struct Site<'a> {
    terrain: Terrain,
    /// The part of the map to build in. Its width is odd, so it has the axis in its middle.
    frame: Rect,
    is_gentle: bool,
    /// If so, only what is drawn on the left half counts.
    is_mirrored: bool,
    /// Without them, a shaft is climbed by wall jumps.
    has_ladders: bool,
    spots: Vec<Point>,
    vaults: Vec<Cell>,
    /// The bounce blocks and platforms that are part of the way.
    aids: Vec<Object>,
    random: &'a mut Random,
}

impl Site<'_> {
    /// A cut that takes at most so many cells off either side.
    fn cut(&mut self, most: i32) -> Cut {
        let size = self.random.between((most + 1) / 2, most);
        let (round, long) = (Cut::Round(size), size / 2);
        self.random.pick(&[round, round, Cut::Bevel(size), Cut::Shallow(long), Cut::Steep(long)])
    }

    /// Carves the whole frame as one room, which may be vaulted.
    fn hollow(&mut self) {
        let vault =
            if self.random.chance(60) { self.cut(self.frame.height / 3) } else { Cut::Square };
        let foot = if self.random.chance(35) { self.cut(3) } else { Cut::Square };
        self.terrain.carve(Outline::cut(self.frame, vault, foot));
    }

    fn trim(&mut self) {
        use Trim::*;
        let trims = [Curved, Curved, Curved, Bevelled, Bevelled, Shallow, Shallow, Steep, Square];
        self.trim_with(&trims);
    }

    fn trim_with<const N: usize>(&mut self, trims: &[Trim; N]) {
        self.mirror();
        self.random.pick(trims).apply(&mut self.terrain);
    }

    fn mirror(&mut self) {
        if self.is_mirrored {
            self.terrain.mirror();
        }
    }

    /// Makes the right half the left one, turned upside down about the middle of the map.
    fn turn(&mut self) {
        let middle = MAP.centre();
        let turned = |at: Point| Point { x: 2 * middle.x - at.x, y: 2 * middle.y - at.y };
        for cell in MAP.cells().filter(|&cell| cell < middle.cell()) {
            self.terrain.set(turned(cell.centre()).cell(), self.terrain.at(cell).turned());
        }
        self.spots.retain(|spot| spot.x <= middle.x);
        self.spots.extend(self.spots.clone().into_iter().map(turned));
        self.aids.retain(|aid| aid.at.x <= middle.x);
        self.aids.extend(self.aids.clone().into_iter().map(|aid| aid.kind.at(turned(aid.at))));
        self.vaults.retain(|vault| vault.x < AXIS);
    }

    /// Gives each long, high ceiling the teeth of a saw, or a zigzag.
    fn cut_teeth(&mut self) {
        let sides = self.random.pick(&[[Side::Left; 2], [Side::Left, Side::Right]]);
        let ceilings =
            self.terrain.faces().into_iter().filter(|it| it.rock == Side::Up && it.length >= 6);
        for ceiling in ceilings {
            let teeth =
                Vec::from_iter((0..ceiling.length / 2 * 2).map(|place| ceiling.cell(place)));
            if teeth.iter().all(|&cell| self.terrain.room(cell, Side::Down) >= 2) {
                for (cell, side) in teeth.into_iter().zip(sides.into_iter().cycle()) {
                    self.terrain.set(cell, Tile::facing(Family::Diagonal, side, Side::Down));
                }
            }
        }
    }

    /// Digs a low passage into thick rock at the foot of a wall or two. An exit or a hoard may end up there.
    fn dig_alcoves(&mut self) {
        let mut walls = self.terrain.faces();
        let counts = |face: &Face| !self.is_mirrored || face.first.x < AXIS - 4;
        walls.retain(|face| face.rock.is_level() && face.length >= 2 && counts(face));
        self.random.shuffle(&mut walls);
        let (depth, mut wanted) = (self.random.between(2, 4), self.random.pick(&[0, 1, 1, 2]));
        for wall in walls {
            let mouth = wall.cell(wall.length - 1);
            let block = |near, far| {
                let [near, far] = [near, far].map(|cells| mouth.moved(wall.rock, cells));
                Rect::new(near.x, near.y, 1, 1).joined(Rect::new(far.x, far.y, 1, 1))
            };
            let (passage, walled) = (block(1, depth), block(2, depth).shrunk(-1));
            let is_thick = walled.cells().all(|cell| self.terrain.is_full(cell));
            let is_low = !self.terrain.is_empty(mouth.next(Side::Down));
            if wanted > 0 && is_thick && is_low && passage.cells().all(|cell| MAP.contains(cell)) {
                self.terrain.carve(passage);
                self.vaults.push(mouth.moved(wall.rock, depth));
                wanted -= 1;
            }
        }
    }

    /// Puts a small house on a long floor that has room over it.
    fn build_hut(&mut self) {
        let huts = [
            [" ;1: ", "71116"],
            [" 312 ", "31112"],
            ["?C1B>", "11111"],
            ["6   7", "11111"],
            ["     ", ";111:"],
        ];
        let (roof, is_open_left) = (self.random.pick(&huts), self.random.chance(50));
        let mut floors = self.terrain.faces();
        floors.retain(|face| face.rock == Side::Down && face.length >= 9);
        self.random.shuffle(&mut floors);
        let plots = floors.iter().flat_map(|floor| [floor.length / 2, 4].map(|at| floor.cell(at)));
        let plot = plots.filter(|plot| !self.is_mirrored || plot.x <= AXIS - 5).find(|plot| {
            Rect::new(plot.x - 4, plot.y - 4, 9, 5).cells().all(|cell| self.terrain.is_empty(cell))
        });
        let Some(plot) = plot else { return };
        let walls = if is_open_left { "    1" } else { "1" };
        self.terrain.stamp(Cell::new(plot.x - 2, plot.y - 2), &[roof[0], roof[1], walls]);
        self.vaults.push(plot);
    }

    /// Platforms up a column, from above the row `bottom` to the row `top`.
    fn add_ladder(&mut self, x: i32, top: i32, bottom: i32) {
        let pitch = if self.is_gentle { 2 } else { 3 };
        let rungs = (top..bottom - 1).step_by(pitch).map(|y| Cell::new(x, y).centre());
        self.aids.extend(rungs.filter(|_| self.has_ladders).map(|at| Kind::OneWay.at(at)));
    }

    /// Fills in all but the largest open space.
    fn fill_pockets(&mut self) {
        let (mut is_seen, mut largest) = (Vec::from_iter(MAP.cells().map(|_| false)), Vec::new());
        for (index, cell) in MAP.cells().enumerate() {
            if !is_seen[index] && self.terrain.is_empty(cell) {
                let region = self.terrain.region(cell, |_, _| false);
                region.iter().filter_map(|cell| cell.index()).for_each(|at| is_seen[at] = true);
                largest = std::cmp::max_by_key(largest, region, Vec::len);
            }
        }
        let whole = std::mem::replace(&mut self.terrain, Terrain::solid());
        largest.into_iter().for_each(|cell| self.terrain.set(cell, whole.at(cell)));
    }

    fn finish(mut self) -> Level {
        self.mirror();
        self.dig_alcoves();
        if self.vaults.is_empty() && self.random.chance(45) {
            self.build_hut();
        }
        if self.random.chance(15) {
            self.cut_teeth();
        }
        self.mirror();
        self.fill_pockets();
        let Site { terrain, is_mirrored, mut spots, mut vaults, mut aids, .. } = self;
        let counts = |point: Point| !is_mirrored || point.x <= Cell::new(AXIS, 0).centre().x;
        spots.retain(|&spot| counts(spot) && terrain.at(spot.cell()) == Tile::EMPTY);
        vaults.retain(|&vault| terrain.is_empty(vault));
        aids.retain(|aid| counts(aid.at));
        let mut level = Level { terrain, is_mirrored, spots, vaults, objects: Vec::new() };
        level.place_some(aids);
        level
    }
}

/// Where each of as many parts as fit begins, if they are `gap` apart and centred in a stretch.
fn spread(start: i32, length: i32, part: i32, gap: i32) -> Vec<i32> {
    let count = (length + gap) / (part + gap);
    let margin = (length + gap - count * (part + gap)) / 2;
    (0..count).map(|place| start + margin + place * (part + gap)).collect()
}
