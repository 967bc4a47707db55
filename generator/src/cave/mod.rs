//! Caves. A [`Plan`] cuts rooms out of steel, a [`motif`] fills each, and a [`Gate`] joins it to an earlier one.
//!
//! The rooms form a tree whose walls no blast can break. So every puzzle and every door has to be
//! passed, and every key is needed.

mod canvas;
mod gate;
mod grid;
mod motif;
mod plan;
#[cfg(test)]
mod tests;

use mapc_spec::tile::CaveTile::{self, *};

use crate::candidate::{Brief, Candidate};
use crate::random::Random;
use canvas::Canvas;
use gate::{Gate, Wall};
use grid::{Area, Cell, Grid, distance, is_monster};
use plan::{Plan, Site};

const LOCKS: [(CaveTile, CaveTile); 4] =
    [(RedKey, RedDoor), (BlueKey, BlueDoor), (GreenKey, GreenDoor), (YellowKey, YellowDoor)];

pub(crate) fn candidate(brief: Brief) -> Candidate {
    let Brief { mut random, difficulty, pressure, serial, style } = brief;
    let random = &mut random;
    // A long way makes a long search, which counts as difficulty too.
    let (height, width) = match difficulty {
        1 => (random.between(7, 11), random.between(13, 19)),
        2 => (random.between(11, 15), random.between(17, 23)),
        3 => (random.between(14, 22), random.between(19, 27)),
        _ => (random.between(17, 29), random.between(21, 29)),
    };
    let (plan, heat) = (Plan::new(height, width, style, random), (pressure * 10 / 29).clamp(1, 10));
    let mut cave = Builder { plan: &plan, heat, canvas: Canvas::new(), landings: Vec::new() };
    cave.furnish(random);
    let keys = cave.join(random);
    cave.roughen(random);
    cave.place_player_and_exit();
    keys.into_iter().for_each(|(room, key)| cave.hide(key, plan.sites[room].area));
    cave.canvas.grid.steady();

    let mut name = serial.name(plan.nouns);
    name[..1].make_ascii_uppercase();
    let (seconds, target, drawing) = (cave.seconds(), cave.target(), cave.canvas.text());
    let settings = format!("set name \"{name}\";\nset author \"mapc\";\nset maxtime {seconds};");
    Candidate { name, source: format!("{settings}\nset minscore {target};\n\n{drawing}") }
}

struct Builder<'a> {
    plan: &'a Plan,
    /// How dangerous the rooms are, from 1 to 10.
    heat: i32,
    canvas: Canvas,
    /// The cells of the rooms that the gates open on.
    landings: Vec<Cell>,
}

impl Builder<'_> {
    fn furnish(&mut self, random: &mut Random) {
        let (mut motifs, mut rooms) = (Vec::new(), Vec::<Grid>::new());
        for site in &self.plan.sites {
            let Area { top, left, height, width } = site.area;
            let (motif, room) = match site.twin {
                Some(twin) => (motifs[twin], rooms[twin].clone()),
                None => {
                    let heat = (self.heat + random.between(0, 1)).min(10);
                    let motif = motif::choose(site.area, heat, &motifs, random);
                    let mut room = Grid::new(height, width, Grass);
                    (motif.draw)(&mut room, heat, random);
                    (motif, room)
                }
            };
            let tiles = room.area().cells().map(|it| ((top + it.0, left + it.1), room.get(it)));
            self.canvas.draw(motif.about, tiles);
            motifs.push(motif);
            rooms.push(room);
        }
        let sites = &self.plan.sites;
        let is_path = |&cell: &Cell| {
            sites.iter().all(|site| !site.area.grown(site.entry.is_some().into()).contains(cell))
        };
        let paths = self.plan.field.into_iter().flat_map(Area::cells).filter(is_path);
        self.canvas.draw("The paths between.", paths.map(|cell| (cell, Grass)));
    }

    /// Cuts the gates, and says which room is to have which key.
    fn join(&mut self, random: &mut Random) -> Vec<(usize, CaveTile)> {
        let (sites, mut locks) = (&self.plan.sites, LOCKS);
        random.shuffle(&mut locks);
        let (mut keys, mut puzzles) = (Vec::new(), Vec::new());
        // A room that leads nowhere has the key to the next, and so has to be visited.
        let follows_dead_end =
            |room: usize| sites[room].entry.is_some_and(|(parent, _)| parent + 1 != room);
        for (room, site) in sites.iter().enumerate() {
            let Some((parent, along)) = site.entry else { continue };
            let wall = Wall::between(sites[parent].area, site.area, along);
            let puzzle = wall.puzzle(self.heat + 1, &puzzles, random);
            let reserved = (room..sites.len()).filter(|&later| follows_dead_end(later)).count();
            let may_lock = puzzle.is_none() && keys.len() + reserved < locks.len();
            let is_locked =
                follows_dead_end(room) || may_lock && random.chance(40 + 10 * self.heat);
            let gate = match locks.get(keys.len()) {
                Some(&(key, door)) if is_locked => {
                    keys.push((room - 1, key));
                    wall.door(door)
                }
                _ => puzzle.unwrap_or_else(|| wall.tunnel()),
            };
            puzzles.extend(gate.about);
            self.cut(gate);
        }
        keys
    }

    fn cut(&mut self, Gate { about, tiles, landings }: Gate) {
        for landing in &landings {
            for &cell in landing {
                match self.canvas.grid.get(cell) {
                    Steel | Brick | Wood | Boulder | Flintstone => {
                        self.canvas.grid.set(cell, Grass)
                    }
                    _ => break,
                }
            }
        }
        self.canvas.draw(about.unwrap_or("Tunnels and doors."), tiles);
        self.landings.extend(landings.iter().map(|[cell, _]| cell));
    }

    /// How far a cell is from the nearest gate of its room.
    fn remoteness(&self, cell: Cell, room: Area) -> i32 {
        let gates = self.landings.iter().filter(|&&it| room.grown(1).contains(it));
        gates.map(|&gate| distance(cell, gate)).min().unwrap_or(distance(cell, (0, 0)))
    }

    /// Cuts bare corners off the rooms, and scatters gems on what is still bare.
    fn roughen(&mut self, random: &mut Random) {
        let plan = self.plan;
        let walled =
            self.plan.sites.iter().filter(|it| it.entry.is_some() || self.plan.field.is_none());
        for room in walled.map(|site| site.area).chain(self.plan.field) {
            let [above, below] = [(); 2]
                .map(|_| random.pick(&[0, 2, 3, 5]).min(room.height / 2).min(room.width / 2 - 1));
            for (row, most) in [(room.top, above), (room.bottom() - 1, below)] {
                self.bevel(room, (row, room.left), most);
                self.bevel(room, (row, room.right() - 1), most);
            }
        }
        for Site { area, .. } in &plan.sites {
            motif::scatter(&mut self.canvas.grid, *area, area.height * area.width / 24, random);
            self.strew(*area, random);
        }
    }

    /// Puts loose boulders and hollows into wide grass, so that it is no safe lane round the motif.
    fn strew(&mut self, room: Area, random: &mut Random) {
        for cell in room.cells() {
            let grid = &mut self.canvas.grid;
            let is_bare = |it: Cell| grid.get(it) == Grass && !self.landings.contains(&it);
            if Area::around(cell).cells().all(is_bare) && random.chance(5 * (self.heat - 1)) {
                grid.set(cell, random.pick(&[Boulder, Boulder, Empty]));
            }
        }
    }

    /// Fills a corner with steel, as far as that leaves a way round it.
    fn bevel(&mut self, room: Area, corner: Cell, most: i32) {
        let is_spare =
            |&cell: &Cell| self.canvas.grid.get(cell) == Grass && !self.landings.contains(&cell);
        let nearest =
            room.cells().filter(|cell| !is_spare(cell)).map(|cell| distance(cell, corner)).min();
        let size = nearest.map_or(most, |nearest| most.min(nearest - 2));
        let cut = room.cells().filter(|&cell| distance(cell, corner) < size);
        cut.for_each(|cell| self.canvas.grid.set(cell, Steel));
    }

    fn place_player_and_exit(&mut self) {
        let sites = &self.plan.sites;
        let (first, last) = (sites[0].area, sites[sites.len() - 1].area);
        // A start beside a monster's track would have to cut it.
        let is_calm = |cell: Cell| {
            let mut around = Area::around(cell).cells().map(|it| self.canvas.grid.get(it));
            around.all(|tile| tile != Empty && !is_monster(tile))
        };
        let far_corner = |room: Area, row: i32| {
            let open =
                room.cells().filter(|&cell| matches!(self.canvas.grid.get(cell), Grass | Empty));
            let merit =
                |&cell: &Cell| (is_calm(cell), -(cell.0 - row).abs(), self.remoteness(cell, room));
            open.max_by_key(merit).unwrap_or(room.centre())
        };
        let (row, column) = far_corner(first, first.top);
        // A cave of one room is crossed.
        let player =
            (row, if sites.len() > 1 { column } else { first.left + first.right() - 1 - column });
        let exit = far_corner(last, last.bottom() - 1);
        let grid = &mut self.canvas.grid;
        // No monster can come near a player who stays at the start.
        for cell in Area::around(player).cells().filter(|&cell| first.contains(cell)) {
            if grid.get(cell) == Empty || is_monster(grid.get(cell)) {
                grid.set(cell, Grass);
            }
        }
        grid.set(player, Player);
        grid.set(exit, Exit);
    }

    /// Puts a key in place of the room's best gem, which is what its motif guards.
    fn hide(&mut self, key: CaveTile, room: Area) {
        let grid = &self.canvas.grid;
        let merit = |&cell: &Cell| {
            let tile = grid.get(cell);
            (
                tile.points(),
                tile == Grass,
                self.remoteness(cell, room) - distance(cell, room.centre()) / 2,
            )
        };
        let cell = room.cells().max_by_key(merit).unwrap_or(room.centre());
        self.canvas.grid.set(cell, key);
    }

    /// The score that opens the exit. It leaves some gems to spare, since blasts and boulders take a few.
    fn target(&self) -> i32 {
        let grid = &self.canvas.grid;
        let worth = |cell: Cell| match grid.get(cell) {
            // Only a tomato in a pen is sure to be harvested.
            TomatoUp if grid.get((cell.0 - 3, cell.1)) == Boulder => 6,
            Emerald if Area::around(cell).cells().any(|it| grid.get(it) == Flintstone) => 0,
            tile => tile.points().into(),
        };
        let target = grid.area().cells().map(worth).sum::<i32>() * 2 / 3;
        if target > 20 { target / 5 * 5 } else { target }
    }

    /// Time enough to stop and think in every room.
    fn seconds(&self) -> i32 {
        let grid = &self.canvas.grid;
        let cells = grid.area().cells().filter(|&cell| grid.get(cell) != Steel).count() as i32;
        (30 + cells / 3 + 15 * self.plan.sites.len() as i32) / 10 * 10
    }
}
