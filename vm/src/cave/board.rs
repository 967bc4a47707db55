//! Pieces and marks, kept so that a tick costs what moves and not what exists.
//!
//! The rules never ask where pieces are, only which piece a cell's *mark* names. Between ticks the
//! marks are the visible grid. Within a tick, a piece that steps leaves its mark behind as a trail.
//!
//! A piece whose turn would change nothing is *asleep* and is given none. It holds the mark on its
//! own cell, and *watches* that cell and those that keep it still. A change to a watched cell wakes
//! every piece around it. To wake a piece needlessly is harmless: it goes back to sleep.

use std::hash::Hasher;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use mapc_spec::tile::CaveTile;

use super::SIDE;
use super::piece::{Cell, Flag, Kind, Piece};
use crate::key;
use crate::size::bytes;

/// A piece's place in the order of turns. Terrain has no order, so all of one tile is one piece,
/// whose id is the tile's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(u16);

impl Id {
    const FREE: Id = Id(CaveTile::Empty as u16);
    /// The first that is not terrain.
    pub(super) const FIRST: Id = Id(CaveTile::ALL.len() as u16);

    pub(super) fn next(self) -> Id {
        Id(self.0 + 1)
    }

    fn word_and_bit(self) -> (usize, u64) {
        (usize::from(self.0 / 64), 1 << (self.0 % 64))
    }
}

/// The bit of a mark, above its id, that says that a sleeper depends on it.
const WATCHED: u16 = 1 << 15;

/// Removed pieces are left in the list until there are this many.
const REMOVED_KEPT: u16 = 32;

#[derive(Debug)]
pub(super) struct Board {
    marks: [u16; SIDE * SIDE],
    /// By id.
    pieces: Vec<Piece>,
    /// A bit for each id.
    awake: Vec<u64>,
    /// Who has stepped out of which cell, in this tick or the one just played.
    trails: Vec<(Id, Cell)>,
    player: Id,
    removed: u16,
    /// Whether a mark other than a trail may differ from the visible grid.
    tangled: bool,
    /// A Zobrist hash of the cells whose terrain is gone, so that a key need not go through the marks.
    dug: u128,
}

impl Board {
    pub(super) fn heap_bytes(&self) -> usize {
        bytes::<Piece, 4>(self.pieces.capacity())
            + bytes::<u64, 8>(self.awake.capacity())
            + bytes::<(Id, Cell), 4>(self.trails.capacity())
    }

    pub(super) fn new(tiles: impl Iterator<Item = CaveTile>) -> Board {
        let mut pieces: Vec<_> =
            CaveTile::ALL.iter().map(|&tile| Piece::new(tile, Cell(0))).collect();
        let mut marks = [CaveTile::Steel as u16; SIDE * SIDE];
        let (mut player, mut room) = (Id::FIRST, usize::from(Id::FIRST.0 + REMOVED_KEPT));
        for ((index, mark), tile) in (0..).zip(&mut marks).zip(tiles) {
            let piece = Piece::new(tile, Cell(index));
            *mark = tile as u16;
            if !piece.kind.is_terrain() {
                *mark = pieces.len() as u16;
                pieces.push(piece);
                // Room for the piece and for all that it can turn into, so that no tick allocates.
                room += match piece.kind {
                    Kind::Flintstone | Kind::Peperon | Kind::Tomato => 24,
                    _ => 4,
                };
            }
            if piece.kind == Kind::Player {
                player = Id(*mark);
            }
        }
        let mut board = Board {
            marks,
            pieces: with_room(&pieces, room),
            awake: with_room(&vec![0; pieces.len().div_ceil(64)], room.div_ceil(64)),
            // Only the player steps into a cell that is not free.
            trails: Vec::with_capacity(room.min(SIDE * SIDE)),
            player,
            removed: 0,
            tangled: false,
            dug: 0,
        };
        board.ids().for_each(|id| board.wake(id));
        board
    }

    pub(super) fn player(&self) -> Id {
        self.player
    }

    /// The id that the next piece to be created will get.
    pub(super) fn end(&self) -> Id {
        Id(self.pieces.len() as u16)
    }

    /// Every piece that is not terrain, removed or not.
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (Id::FIRST.0..self.end().0).map(Id)
    }

    /// The pieces that are in play, in order.
    #[inline]
    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces[Id::FIRST.0.into()..].iter().copied().filter(|piece| !piece.is(Flag::Removed))
    }

    #[inline]
    pub(super) fn mark_on(&self, cell: Cell) -> Id {
        Id(self.marks[cell.index()] & !WATCHED)
    }

    /// The piece that a cell's mark names.
    #[inline]
    pub(super) fn at(&self, cell: Cell) -> Piece {
        self[self.mark_on(cell)]
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.marks[cell.index()] == Id::FREE.0
    }

    /// The visible grid, with each tile turned into what `convert` gives. Only between ticks.
    pub(super) fn visible<T: Copy>(&self, convert: impl Fn(CaveTile) -> T) -> [T; SIDE * SIDE] {
        // The low bits of a mark name terrain rightly, and the pieces are drawn over the rest.
        const LOW: usize = CaveTile::ALL.len().next_power_of_two();
        let terrain: [T; LOW] =
            std::array::from_fn(|number| convert(CaveTile::ALL[number % CaveTile::ALL.len()]));
        let mut grid = [terrain[0]; SIDE * SIDE];
        for (shown, &mark) in grid.iter_mut().zip(&self.marks) {
            *shown = terrain[usize::from(mark) % LOW];
        }
        self.pieces().for_each(|piece| grid[piece.cell.index()] = convert(piece.tile()));
        grid
    }

    /// The cell out of which the piece that marks `cell` first stepped in the last tick.
    pub(super) fn origin(&self, cell: Cell) -> Option<Cell> {
        self.trails.iter().find(|&&(id, _)| id == self.mark_on(cell)).map(|&(_, from)| from)
    }

    #[inline]
    pub(super) fn mark(&mut self, cell: Cell, id: Id) {
        if self.marks[cell.index()] & WATCHED != 0 {
            self.wake_around(cell);
        }
        self.marks[cell.index()] = id.0;
    }

    #[inline]
    pub(super) fn step(&mut self, id: Id, to: Cell) {
        let from = std::mem::replace(&mut self[id].cell, to);
        self.trails.push((id, from));
        self.mark(to, id);
    }

    /// Steps into a cell in which another piece stays.
    pub(super) fn join(&mut self, id: Id, to: Cell) {
        self.tangled = true;
        self.step(id, to);
    }

    pub(super) fn create(&mut self, piece: Piece) {
        let id = self.end();
        if id.0 < WATCHED {
            self.pieces.push(piece);
            self.awake.resize(self.pieces.len().div_ceil(64), 0);
            self.wake(id);
            self.mark(piece.cell, id);
            self.tangled = true;
        }
    }

    /// Takes a piece out of play, and changes no mark.
    pub(super) fn remove(&mut self, id: Id) {
        self.removed += u16::from(!self[id].is(Flag::Removed));
        self[id].set(Flag::Removed);
        self.wake(id);
        self.tangled = true;
    }

    /// Removes a piece and frees the cell where it is, whoever's mark is on that.
    pub(super) fn clear(&mut self, id: Id) {
        self.remove(id);
        self.mark(self[id].cell, Id::FREE);
    }

    /// Clears what a cell's mark names, which may be terrain.
    pub(super) fn clear_at(&mut self, cell: Cell) {
        let id = self.mark_on(cell);
        if id >= Id::FIRST {
            return self.clear(id);
        }
        self.dug ^= key::zobrist(cell.0);
        self.mark(cell, Id::FREE);
    }

    pub(super) fn wake(&mut self, id: Id) {
        let (word, bit) = id.word_and_bit();
        self.awake[word] |= bit;
    }

    #[inline(never)]
    fn wake_around(&mut self, cell: Cell) {
        for neighbour in cell.square() {
            self.wake(self.mark_on(neighbour));
        }
        // Cheaper than to ask of each neighbour whether it is terrain.
        self.awake[0] &= u64::MAX << Id::FIRST.0;
    }

    /// Gives a piece that holds its own mark no more turns, until that or another watched mark changes.
    pub(super) fn sleep(&mut self, id: Id) {
        self.watch(self[id].cell);
        self.skip(id);
    }

    /// The cell must not be free.
    pub(super) fn watch(&mut self, cell: Cell) {
        self.marks[cell.index()] |= WATCHED;
    }

    fn skip(&mut self, id: Id) {
        let (word, bit) = id.word_and_bit();
        self.awake[word] &= !bit;
    }

    /// The first piece from `from` on that is awake.
    #[inline]
    pub(super) fn next_awake(&self, from: Id) -> Option<Id> {
        let mut word = usize::from(from.0 / 64);
        let mut bits = self.awake.get(word)? & u64::MAX << (from.0 % 64);
        while bits == 0 {
            word += 1;
            bits = *self.awake.get(word)?;
        }
        Some(Id(word as u16 * 64 + bits.trailing_zeros() as u16))
    }

    /// Whether nothing loose has just moved or is falling, and nothing explodes.
    pub(super) fn is_calm(&self) -> bool {
        let is_busy = |id| self[id].is(Flag::Falling) || self[id].kind == Kind::Explosion;
        let mut awake = successors(self.next_awake(Id::FIRST), |id| self.next_awake(id.next()));
        !awake.any(is_busy) && !self.trails.iter().any(|&(id, _)| self[id].kind.is_loose())
    }

    #[inline]
    pub(super) fn begin_tick(&mut self) {
        self.trails.clear();
        if self.removed >= REMOVED_KEPT {
            self.compact();
        }
    }

    /// Makes the marks match the visible grid again.
    #[inline]
    pub(super) fn end_tick(&mut self) {
        for index in 0..self.trails.len() {
            let (id, cell) = self.trails[index];
            if self.mark_on(cell) == id {
                self.mark(cell, Id::FREE);
            }
        }
        if self.tangled {
            self.untangle();
        }
    }

    /// Gives each cell's mark to the last piece in it. Whoever is removed or hidden is awake.
    fn untangle(&mut self) {
        self.tangled = false;
        let mut next = Id::FIRST;
        while let Some(id) = self.next_awake(next) {
            next = id.next();
            let piece = self[id];
            let holder = self.mark_on(piece.cell);
            if piece.is(Flag::Removed) {
                if holder == id {
                    self.mark(piece.cell, Id::FREE);
                }
                self.skip(id);
            } else if holder != id {
                let is_shared = holder != Id::FREE && !self[holder].is(Flag::Removed);
                self.tangled |= is_shared;
                if !is_shared || holder < id {
                    self.mark(piece.cell, id);
                }
            }
        }
    }

    /// Drops the removed pieces, and renumbers the others in the same order.
    #[cold]
    fn compact(&mut self) {
        let mut new = Id::FIRST;
        for old in self.ids() {
            let (piece, (word, bit)) = (self[old], old.word_and_bit());
            let was_awake = self.awake[word] & bit != 0;
            self.skip(old);
            if piece.is(Flag::Removed) {
                continue;
            }
            if was_awake {
                self.wake(new);
            }
            if self.mark_on(piece.cell) == old {
                self.marks[piece.cell.index()] -= old.0 - new.0;
            }
            if piece.kind == Kind::Player {
                self.player = new;
            }
            self[new] = piece;
            new = new.next();
        }
        self.pieces.truncate(new.0.into());
        self.awake.truncate(self.pieces.len().div_ceil(64));
        self.removed = 0;
    }

    pub(super) fn hash(&self, hasher: &mut impl Hasher) {
        hasher.write(&self.dug.to_le_bytes());
        // Many pieces to a call, which is three times as quick as one.
        let mut words = [[0; 4]; 64];
        for pieces in self.pieces[Id::FIRST.0.into()..].chunks(words.len()) {
            let mut count = 0;
            for piece in pieces {
                words[count] = piece.word().to_le_bytes();
                count += usize::from(!piece.is(Flag::Removed));
            }
            hasher.write(words[..count].as_flattened());
        }
    }
}

impl Index<Id> for Board {
    type Output = Piece;

    #[inline]
    fn index(&self, id: Id) -> &Piece {
        &self.pieces[usize::from(id.0)]
    }
}

impl IndexMut<Id> for Board {
    fn index_mut(&mut self, id: Id) -> &mut Piece {
        &mut self.pieces[usize::from(id.0)]
    }
}

/// A derived clone would drop the spare room, and the fork's next tick would allocate.
impl Clone for Board {
    fn clone(&self) -> Board {
        Board {
            pieces: with_room(&self.pieces, self.pieces.capacity()),
            awake: with_room(&self.awake, self.awake.capacity()),
            trails: with_room(&self.trails, self.trails.capacity()),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Board) {
        let Board { marks, pieces, awake, trails, player, removed, tangled, dug } = source;
        self.marks = *marks;
        refill(&mut self.pieces, pieces, pieces.capacity());
        refill(&mut self.awake, awake, awake.capacity());
        refill(&mut self.trails, trails, trails.capacity());
        (self.player, self.removed, self.tangled, self.dug) = (*player, *removed, *tangled, *dug);
    }
}

fn with_room<T: Copy>(items: &[T], room: usize) -> Vec<T> {
    let mut list = Vec::new();
    refill(&mut list, items, room);
    list
}

fn refill<T: Copy>(list: &mut Vec<T>, items: &[T], room: usize) {
    list.clear();
    list.reserve_exact(room);
    list.extend_from_slice(items);
}
