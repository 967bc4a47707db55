//! One tick: what each piece does on its turn. The order of the steps is the original's, and so
//! are its accidents, which recorded runs depend on.

use super::board::{Board, Id};
use super::piece::{Cell, Flag, Kind, Piece, Residue};
use super::{Action, Direction, Progress, event};
use crate::EventKind;
use crate::event::EventLog;

/// What lasts for one tick only.
pub(super) struct Tick<'a> {
    board: &'a mut Board,
    progress: &'a mut Progress,
    log: &'a mut EventLog,
    /// The input, until a monster cancels it.
    action: Option<Action>,
    is_exit_open: bool,
    /// Whose turn it is.
    turn: Id,
}

impl Tick<'_> {
    #[inline]
    pub(super) fn play(
        board: &mut Board,
        progress: &mut Progress,
        log: &mut EventLog,
        action: Option<Action>,
        is_exit_open: bool,
    ) {
        log.clear();
        board.begin_tick();
        // Pieces created in this tick wait for the next.
        let (mut next, end) = (Id::FIRST, board.end());
        let mut tick = Tick { board, progress, log, action, is_exit_open, turn: next };
        while let Some(id) = tick.board.next_awake(next).filter(|&id| id < end) {
            tick.take_turn(id);
            next = id.next();
        }
        board.end_tick();
    }

    #[inline]
    fn take_turn(&mut self, id: Id) {
        self.turn = id;
        let piece = self.board[id];
        if piece.is(Flag::Removed) || piece.is(Flag::Stunned) {
            return self.board[id].unset(Flag::Stunned);
        }
        if piece.is(Flag::Primed) {
            return self.detonate(id);
        }
        match piece.kind {
            Kind::Peperon | Kind::Tomato => self.monster(id, piece),
            Kind::Player => self.player(id, piece.cell),
            Kind::Flintstone if piece.is(Flag::Falling) => self.falling_flintstone(id, piece.cell),
            Kind::Explosion => self.explosion(id, piece),
            Kind::Door => {
                self.board.mark(piece.cell, id);
                self.board.sleep(id);
            }
            _ => self.loose(id, piece),
        }
    }

    fn player(&mut self, id: Id, cell: Cell) {
        let Some(action) = self.action else { return };
        let direction = action.direction();
        if self.reach(id, cell.towards(direction), direction) && matches!(action, Action::Move(_)) {
            // From inside the door, if that is what was there.
            self.board.step(id, self.board[id].cell.towards(direction));
            self.record(EventKind::Stepped, id);
        }
    }

    /// Records an event that concerns a piece, at the piece's cell.
    #[inline]
    fn record(&mut self, kind: EventKind, id: Id) {
        self.log.record(|| event(kind, self.board[id].cell, self.board[id].tile()));
    }

    /// Acts on what is in `near`, and tells whether that worked.
    fn reach(&mut self, player: Id, near: Cell, direction: Direction) -> bool {
        let (thing, far) = (self.board.at(near), near.towards(direction));
        match thing.kind {
            Kind::Empty => return true,
            Kind::Grass => {}
            _ if thing.is(Flag::Falling) => return false,
            Kind::Emerald | Kind::Sapphire => {
                self.progress.score += u32::from(thing.tile().points())
            }
            Kind::Key => self.progress.keys |= thing.colour(),
            Kind::Exit if self.is_exit_open => self.progress.has_left = true,
            Kind::Boulder | Kind::Flintstone
                if matches!(direction, Direction::Left | Direction::Right)
                    && self.board.is_free(far) =>
            {
                self.push(self.board.mark_on(near), far);
                return true;
            }
            Kind::Door if self.progress.keys & thing.colour() != 0 && self.board.is_free(far) => {
                // Quirk: a snap steps too, and leaves the player inside the door. See
                // `a_snap_at_a_door_ends_inside_it`.
                self.log.record(|| event(EventKind::DoorOpened, near, thing.tile()));
                self.board.join(player, near);
                return true;
            }
            _ => return false,
        }
        if thing.kind != Kind::Exit {
            let kind =
                if thing.kind == Kind::Grass { EventKind::Dug } else { EventKind::Collected };
            self.log.record(|| event(kind, near, thing.tile()));
        }
        self.board.clear_at(near);
        true
    }

    fn push(&mut self, id: Id, to: Cell) {
        self.board.step(id, to);
        self.record(EventKind::Pushed, id);
        self.stun(id);
        // Quirk: a pushed boulder is falling even on solid ground, and so strikes that ground. See
        // `a_pushed_boulder_strikes_what_it_is_on`.
        if self.board[id].kind == Kind::Boulder || self.board.is_free(to.below()) {
            self.board[id].set(Flag::Falling);
        }
    }

    fn stun(&mut self, id: Id) {
        self.board.wake(id);
        if id > self.turn {
            self.board[id].set(Flag::Stunned);
        }
    }

    /// Falls, lands, rolls or rests.
    #[inline]
    fn loose(&mut self, id: Id, piece: Piece) {
        let cell = piece.cell;
        if self.board.is_free(cell.below()) {
            return self.tumble(id, cell.below());
        }
        let support = self.board.mark_on(cell.below());
        if piece.is(Flag::Falling) {
            self.record(EventKind::Thudded, id);
            self.strike(cell, support);
            self.board[id].unset(Flag::Falling);
        }
        // The support is the one that it landed on, even if the strike has destroyed that.
        if self.board[support].is_round() {
            for side in SIDES.map(|direction| cell.towards(direction)) {
                if obstacle(self.board, side).is_none() {
                    return self.tumble(id, side);
                }
            }
        }
        if self.board.mark_on(cell) != id {
            self.board.mark(cell, id);
        }
        settle(self.board, id);
    }

    fn tumble(&mut self, id: Id, to: Cell) {
        self.board[id].set(Flag::Falling);
        self.board.step(id, to);
    }

    fn strike(&mut self, from: Cell, support: Id) {
        // Quirk: the weight is that of whatever marks the striker's cell, and the blast falls where
        // the support is now, which is elsewhere if the striker has met a trail. See
        // `a_hidden_boulder_is_not_heavy`.
        let is_heavy = self.board.at(from).kind == Kind::Boulder;
        let Piece { kind, cell, .. } = self.board[support];
        match kind {
            Kind::Player => {
                self.blast(cell, Residue::Nothing);
                self.kill(support);
            }
            Kind::Sapphire if is_heavy => {
                self.record(EventKind::Exploded, support);
                self.blast(cell, Residue::Nothing);
                // Quirk: this frees the cell of the new explosion for the rest of the tick. See
                // `a_shattered_sapphire_leaves_its_cell_free`.
                self.board.clear(support);
            }
            Kind::Flintstone | Kind::Peperon if is_heavy => self.blast(cell, Residue::Nothing),
            Kind::Tomato if is_heavy => self.blast(cell, Residue::Sapphire),
            _ => {}
        }
    }

    #[inline(never)]
    fn falling_flintstone(&mut self, id: Id, cell: Cell) {
        if self.board.is_free(cell.below()) {
            return self.tumble(id, cell.below());
        }
        self.blast(cell, Residue::Nothing);
        // Quirk: under another piece's mark its blast has missed it, and it tries again if it comes
        // to rest. See `a_hidden_flintstone_tries_again_at_rest`.
        if !self.board[id].is(Flag::Primed) {
            self.loose(id, self.board[id]);
            if self.board[id].cell == cell {
                self.blast(cell, Residue::Nothing);
            }
        }
    }

    #[inline]
    fn monster(&mut self, id: Id, monster: Piece) {
        let (cell, player) = (monster.cell, self.board.player());
        if Direction::ALL.iter().any(|&side| self.board.mark_on(cell.towards(side)) == player) {
            let is_tomato = monster.kind == Kind::Tomato;
            self.blast(cell, if is_tomato { Residue::Sapphire } else { Residue::Nothing });
            self.action = None;
            return;
        }
        // Right, ahead, left. If it is shut in, it ends up facing left.
        for facing in [1, 0, 3].map(|turns| monster.facing_after(turns)) {
            self.board[id].face(facing);
            if self.board.is_free(cell.towards(facing)) {
                return self.board.step(id, cell.towards(facing));
            }
        }
    }

    fn explosion(&mut self, id: Id, explosion: Piece) {
        if !explosion.is(Flag::Fading) {
            return self.board[id].set(Flag::Fading);
        }
        self.board.clear(id);
        if let Some(gem) = explosion.residue() {
            self.board.create(Piece::new(gem, explosion.cell));
        }
    }

    #[inline(never)]
    fn detonate(&mut self, id: Id) {
        let Piece { kind, cell: middle, .. } = self.board[id];
        self.record(EventKind::Exploded, id);
        self.board.clear(id);
        for cell in middle.square() {
            if kind != Kind::Tomato {
                self.blast(cell, Residue::Nothing);
            } else if cell != middle {
                self.blast(cell, Residue::Emerald);
            }
        }
    }

    fn kill(&mut self, player: Id) {
        self.progress.killer.get_or_insert(self.board[self.turn].kind);
        self.board.remove(player);
    }

    #[inline(never)]
    fn blast(&mut self, cell: Cell, residue: Residue) {
        let id = self.board.mark_on(cell);
        match self.board[id].kind {
            _ if self.board[id].is(Flag::Removed) => {}
            Kind::Empty => {}
            Kind::Steel | Kind::Door | Kind::Exit => return,
            Kind::Boulder => self.board.remove(id),
            Kind::Player => self.kill(id),
            Kind::Flintstone | Kind::Peperon | Kind::Tomato => {
                self.board[id].set(Flag::Primed);
                self.stun(id);
            }
            _ => self.board.clear_at(cell),
        }
        self.board.create(Piece::explosion(cell, residue));
    }
}

/// The ways to roll, in the order in which they are tried.
const SIDES: [Direction; 2] = [Direction::Right, Direction::Left];

/// The cell that keeps a piece from rolling into `side`.
#[inline]
fn obstacle(board: &Board, side: Cell) -> Option<Cell> {
    if !board.is_free(side) {
        Some(side)
    } else if !board.is_free(side.below()) {
        Some(side.below())
    } else {
        board.at(side.above()).kind.is_loose().then(|| side.above())
    }
}

/// Puts a loose piece that holds its own mark to sleep, if only a change of marks can move it.
#[inline]
pub(super) fn settle(board: &mut Board, id: Id) {
    let (piece, cell) = (board[id], board[id].cell);
    let support = board.at(cell.below());
    // Its own strike may have hit it. A falling support turns round without a change of marks.
    let is_hit = piece.is(Flag::Removed) || piece.is(Flag::Primed);
    if is_hit || support.kind == Kind::Empty || support.is(Flag::Falling) {
        return;
    }
    if support.is_round() {
        for direction in SIDES {
            let Some(obstacle) = obstacle(board, cell.towards(direction)) else { return };
            board.watch(obstacle);
        }
    }
    board.watch(cell.below());
    board.sleep(id);
}
