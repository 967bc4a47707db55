//! The cave rules with no shortcut: every piece gets every turn, and marks are laid afresh each
//! tick. Kinds are the symbols of a printed grid. The machine is held equal to this.

const UP: isize = -32;
const DOWN: isize = 32;
const CLOCKWISE: [isize; 4] = [UP, 1, DOWN, -1];
const PEPERONS: &str = "^>v<";
const TOMATOES: &str = "8624";

#[derive(Clone, Copy, Default)]
struct Piece {
    kind: char,
    cell: isize,
    falling: bool,
    primed: bool,
    stunned: bool,
    removed: bool,
    turns: u8,
    residue: Option<char>,
}

#[derive(Default)]
pub(super) struct Plain {
    pieces: Vec<Piece>,
    marks: Vec<Option<usize>>,
    keys: String,
    target: u32,
    input: char,
    ticks: u32,
    won: bool,
    pub(super) score: u32,
}

impl Plain {
    pub(super) fn new(grid: &str, target: u32) -> Plain {
        let cells = (0..).zip(grid.chars()).filter(|&(_, kind)| kind != '.');
        let pieces = cells.map(|(cell, kind)| Piece { kind, cell, ..Piece::default() }).collect();
        Plain { pieces, target, ..Plain::default() }
    }

    pub(super) fn grid(&self) -> String {
        self.visible().iter().map(|mark| mark.map_or('.', |id| self.pieces[id].kind)).collect()
    }

    pub(super) fn outcome(&self) -> &'static str {
        let is_alive = self.pieces.iter().any(|piece| piece.kind == 'P' && !piece.removed);
        match (self.won, is_alive) {
            (true, _) => "won",
            (_, false) => "dead",
            _ => "running",
        }
    }

    pub(super) fn tick(&mut self, input: char) {
        (self.marks, self.input) = (self.visible(), input);
        self.pieces.iter_mut().for_each(|piece| piece.stunned = false);
        for id in 0..self.pieces.len() {
            let piece = self.pieces[id];
            match piece.kind {
                _ if piece.removed || piece.stunned => {}
                _ if piece.primed => self.detonate(id),
                'P' => self.player(id),
                'O' | 'e' | 's' => _ = self.loose(id),
                'F' => self.flintstone(id),
                '^' | '>' | 'v' | '<' | '8' | '6' | '2' | '4' => self.monster(id),
                '*' => self.explosion(id),
                'R' | 'B' | 'G' | 'Y' => self.step(id, piece.cell),
                _ => {}
            }
        }
        self.ticks += 1;
    }

    fn visible(&self) -> Vec<Option<usize>> {
        let mut marks = vec![None; 1024];
        for (id, piece) in self.pieces.iter().enumerate().filter(|(_, piece)| !piece.removed) {
            marks[piece.cell as usize] = Some(id);
        }
        marks
    }

    fn mark(&self, cell: isize) -> Option<usize> {
        self.marks[cell as usize]
    }

    fn holds(&self, cell: isize, kinds: &str) -> bool {
        self.mark(cell).is_some_and(|id| kinds.contains(self.pieces[id].kind))
    }

    fn is_free(&self, cell: isize) -> bool {
        self.mark(cell).is_none()
    }

    fn step(&mut self, id: usize, cell: isize) {
        self.pieces[id].cell = cell;
        self.marks[cell as usize] = Some(id);
    }

    fn clear(&mut self, id: usize) {
        self.pieces[id].removed = true;
        self.marks[self.pieces[id].cell as usize] = None;
    }

    fn create(&mut self, kind: char, cell: isize, residue: Option<char>) {
        self.marks[cell as usize] = Some(self.pieces.len());
        self.pieces.push(Piece { kind, cell, residue, ..Piece::default() });
    }

    fn player(&mut self, id: usize) {
        let Some(way) = "URDL".find(self.input.to_ascii_uppercase()) else { return };
        let (way, near) = (CLOCKWISE[way], self.pieces[id].cell + CLOCKWISE[way]);
        if let Some(other) = self.mark(near) {
            let Piece { kind, falling, .. } = self.pieces[other];
            let far = near + way;
            match kind {
                ':' => self.clear(other),
                'r' | 'b' | 'g' | 'y' => {
                    self.keys.push(kind.to_ascii_uppercase());
                    self.clear(other);
                }
                'e' | 's' if !falling => {
                    self.score += if kind == 'e' { 1 } else { 3 };
                    self.clear(other);
                }
                'O' | 'F' if way.abs() == 1 && !falling && self.is_free(far) => {
                    self.step(other, far);
                    self.pieces[other].stunned = true;
                    self.pieces[other].falling = kind == 'O' || self.is_free(far + DOWN);
                }
                _ if self.keys.contains(kind) && self.is_free(far) => self.step(id, near),
                'X' if self.score >= self.target && (self.ticks > 0 || other < id) => {
                    self.won = true;
                    self.clear(other);
                }
                _ => return,
            }
        }
        if self.input.is_ascii_uppercase() {
            self.step(id, self.pieces[id].cell + way);
        }
    }

    /// Tells whether the piece rests.
    fn loose(&mut self, id: usize) -> bool {
        let Piece { cell, falling, .. } = self.pieces[id];
        let to = match self.mark(cell + DOWN) {
            None => Some(cell + DOWN),
            Some(support) => {
                if falling {
                    self.strike(cell, support);
                }
                let Piece { kind, falling, .. } = self.pieces[support];
                let is_round = kind == 'w' || ("OesF".contains(kind) && !falling);
                let is_open = |side| {
                    self.is_free(side)
                        && self.is_free(side + DOWN)
                        && !self.holds(side + UP, "OesF")
                };
                [cell + 1, cell - 1].into_iter().find(|&side| is_round && is_open(side))
            }
        };
        self.pieces[id].falling = to.is_some();
        self.step(id, to.unwrap_or(cell));
        to.is_none()
    }

    fn strike(&mut self, from: isize, support: usize) {
        let Piece { kind, cell, .. } = self.pieces[support];
        let is_heavy = self.holds(from, "O");
        if kind == 'P' {
            self.blast(cell, None);
            self.pieces[support].removed = true;
        } else if is_heavy && kind == 's' {
            self.blast(cell, None);
            self.clear(support);
        } else if is_heavy && is_volatile(kind) {
            self.blast(cell, TOMATOES.contains(kind).then_some('s'));
        }
    }

    fn flintstone(&mut self, id: usize) {
        let Piece { cell, falling, .. } = self.pieces[id];
        let has_landed = falling && !self.is_free(cell + DOWN);
        if has_landed {
            self.blast(cell, None);
        }
        if !self.pieces[id].stunned && self.loose(id) && has_landed {
            self.blast(cell, None);
        }
    }

    fn monster(&mut self, id: usize) {
        let Piece { kind, cell, .. } = self.pieces[id];
        let family = if TOMATOES.contains(kind) { TOMATOES } else { PEPERONS };
        if CLOCKWISE.iter().any(|side| self.holds(cell + side, "P")) {
            self.input = '.';
            return self.blast(cell, (family == TOMATOES).then_some('s'));
        }
        let [ahead, right, left] = [0, 1, 3].map(|turns| (family.find(kind).unwrap() + turns) % 4);
        let way = [right, ahead, left].into_iter().find(|&way| self.is_free(cell + CLOCKWISE[way]));
        self.pieces[id].kind = family.as_bytes()[way.unwrap_or(left)].into();
        if let Some(way) = way {
            self.step(id, cell + CLOCKWISE[way]);
        }
    }

    fn explosion(&mut self, id: usize) {
        self.pieces[id].turns += 1;
        if let Piece { turns: 2, cell, residue, .. } = self.pieces[id] {
            self.clear(id);
            residue.into_iter().for_each(|gem| self.create(gem, cell, None));
        }
    }

    fn detonate(&mut self, id: usize) {
        let Piece { kind, cell, .. } = self.pieces[id];
        let residue = TOMATOES.contains(kind).then_some('e');
        self.clear(id);
        for offset in [UP - 1, UP, UP + 1, -1, 0, 1, DOWN - 1, DOWN, DOWN + 1] {
            if offset != 0 || residue.is_none() {
                self.blast(cell + offset, residue);
            }
        }
    }

    fn blast(&mut self, cell: isize, residue: Option<char>) {
        if let Some(id) = self.mark(cell).filter(|&id| !self.pieces[id].removed) {
            let piece = &mut self.pieces[id];
            match piece.kind {
                '#' | 'X' | 'R' | 'B' | 'G' | 'Y' => return,
                'O' | 'P' => piece.removed = true,
                kind if is_volatile(kind) => (piece.primed, piece.stunned) = (true, true),
                _ => self.clear(id),
            }
        }
        self.create('*', cell, residue);
    }
}

fn is_volatile(kind: char) -> bool {
    kind == 'F' || PEPERONS.contains(kind) || TOMATOES.contains(kind)
}
