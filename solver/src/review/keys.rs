//! For each switch or key that opens a door, the search for a win that leaves it.

use mapc_vm::cave::CaveTile;
use mapc_vm::{Program, Rules};

use super::gold::is_among;
use super::inquiry::Inquiry;
use super::{FIRST_TRY, LEAST_TRY, left_by};
use crate::cave::{DOORS, KEYS};
use crate::goal::{Demand, Item, ItemKind, Point, Terms};
use crate::solve::Request;
use crate::{Verdict, Win};

/// The ticks that go into shortening such a win, which is only to be watched.
const POLISH: u64 = 400_000;

/// A switch or a key that opens a door.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorKey {
    /// Where it starts. In a dungeon it is a room's `[x, y]`.
    pub at: Point,
    /// A dungeon's name for it.
    pub name: Option<String>,
    /// Whether the level can be won without touching it.
    pub without: Verdict,
}

pub(super) struct Keys<'a> {
    items: &'a [Item],
    /// Each with the items at its point, since a run cannot touch one of them and leave another.
    keys: Vec<(DoorKey, Vec<Item>)>,
}

impl<'a> Keys<'a> {
    pub(super) fn new(program: &Program, items: &'a [Item]) -> Keys<'a> {
        let mut own = Vec::from_iter(items.iter().copied().filter(opens_a_door(program)));
        own.sort_by(|one, other| {
            one.at[0].total_cmp(&other.at[0]).then(one.at[1].total_cmp(&other.at[1]))
        });
        let key = |stack: &[Item]| {
            let without = Verdict::Unknown(String::new());
            (DoorKey { at: stack[0].at, name: None, without }, stack.to_vec())
        };
        Keys { items, keys: own.chunk_by(|one, other| one.at == other.at).map(key).collect() }
    }

    /// Takes a win as the proof for each key that it leaves, unless that has a shorter one.
    pub(super) fn note(&mut self, inquiry: &Inquiry, win: &Win) {
        let left = left_by(inquiry.program, self.items, win);
        for (key, stack) in &mut self.keys {
            let is_known = matches!(&key.without, Verdict::Solved(old) if old.ticks <= win.ticks);
            if !is_known && stack.iter().all(|item| is_among(item, &left)) {
                key.without = Verdict::Solved(win.clone());
            }
        }
    }

    /// Tries each open question in turn, with thrice the ticks in each round, up to `most`. Gives the
    /// wins that it has found.
    pub(super) fn try_skipping(&mut self, inquiry: &mut Inquiry, most: u64) -> Vec<Win> {
        let (mut wins, mut each) = (Vec::new(), FIRST_TRY + POLISH);
        let mut request = Request { polish: POLISH, ..Request::default() };
        while !self.is_settled() && inquiry.left() > 0 {
            let open = self.keys.iter().filter(|(key, _)| is_open(key)).count() as u64;
            // The last round shares out what is left, so that the later keys have their turn too.
            let ticks = (inquiry.left() / open).clamp(LEAST_TRY, each);
            for index in 0..self.keys.len() {
                let (key, stack) = &mut self.keys[index];
                if !is_open(key) || inquiry.left() == 0 {
                    continue;
                }
                let demand = |item: &Item| match stack.contains(item) {
                    true => Demand::Forbidden,
                    false => Demand::Free,
                };
                key.without =
                    inquiry.ask(&Terms::demanding(self.items, demand), ticks, request).verdict;
                if let Verdict::Solved(win) = key.without.clone() {
                    self.note(inquiry, &win);
                    wins.push(win);
                }
            }
            (each, request.seeks_proof) = (each.saturating_mul(3), false);
            if each > most {
                break;
            }
        }
        wins
    }

    fn is_settled(&self) -> bool {
        !self.keys.iter().any(|(key, _)| is_open(key))
    }

    pub(super) fn finish(self) -> Vec<DoorKey> {
        self.keys.into_iter().map(|(key, _)| key).collect()
    }
}

fn is_open(key: &DoorKey) -> bool {
    matches!(key.without, Verdict::Unknown(_))
}

/// A cave's key may have no door of its colour.
fn opens_a_door(program: &Program) -> impl Fn(&Item) -> bool {
    let (tiles, is_cave) = (&program.scene().tiles, program.rules() == Rules::Cave);
    let has = |tile: CaveTile| is_cave && tiles.contains(&(tile as u8));
    let useful = KEYS.into_iter().zip(DOORS).filter(|&(_, door)| has(door));
    let useful = Vec::from_iter(useful.map(|(key, _)| key as u8));
    move |item| match item.kind {
        ItemKind::Key => useful.contains(&tiles[item.index]),
        kind => kind == ItemKind::DoorSwitch,
    }
}
