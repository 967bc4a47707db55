//! The search for all the gold, and for each piece that it leaves.

use mapc_vm::{Machine, Rules, View};

use super::inquiry::Inquiry;
use super::{FIRST_TRY, LEAST_TRY, left_by};
use crate::goal::{Demand, Item, Point, Terms};
use crate::solve::Request;
use crate::{Verdict, Win, cave};

/// The ticks that go into shortening a win with all the gold, which is only to be watched.
const POLISH: u64 = 2_000_000;

/// The ninja touches gold within 16 pixels.
const TOUCH: f64 = 15.5;

/// A piece of gold, or a gem, that no search has touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unreached {
    /// Where it starts.
    pub at: Point,
    /// Whether no run can touch it. Only a cave's walls prove that.
    pub is_proved: bool,
}

pub(super) struct Gold<'a> {
    /// All of the level's, and not only its gold.
    items: &'a [Item],
    walled_off: Vec<Item>,
    /// The rest of what no run has touched so far.
    untouched: Vec<Item>,
}

impl<'a> Gold<'a> {
    pub(super) fn new(inquiry: &Inquiry, items: &'a [Item]) -> Gold<'a> {
        let gold = items.iter().copied().filter(|item| item.kind.is_gold());
        let (walled_off, untouched) = match Machine::new(inquiry.program).view() {
            View::Cave(cave) => gold.partition(cave::walled_off(cave)),
            _ => (Vec::new(), gold.collect()),
        };
        Gold { items, walled_off, untouched }
    }

    pub(super) fn note(&mut self, inquiry: &Inquiry, win: &Win) {
        let left = left_by(inquiry.program, self.items, win);
        self.untouched.retain(|item| is_among(item, &left));
    }

    /// Searches for a win with all of it.
    pub(super) fn take_all(&mut self, inquiry: &mut Inquiry, ticks: u64) -> Verdict {
        let demand = |item: &Item| Demand::required_if(item.kind.is_gold());
        let terms = Terms { all_gold: true, ..Terms::demanding(self.items, demand) };
        self.ask(inquiry, &terms, ticks, Request { polish: POLISH, ..Request::default() })
    }

    /// Goes for all that is untouched while that gains any, and then for each piece by itself.
    pub(super) fn reach_rest(&mut self, inquiry: &mut Inquiry, ticks: u64) {
        let floor = inquiry.left().saturating_sub(ticks);
        let spare = |inquiry: &Inquiry| inquiry.left().saturating_sub(floor);
        let request = Request::rough();
        let mut before = usize::MAX;
        while (2..before).contains(&self.untouched.len()) && spare(inquiry) > 0 {
            before = self.untouched.len();
            let demand = |item: &Item| Demand::required_if(is_among(item, &self.untouched));
            let terms = Terms::demanding(self.items, demand);
            self.ask(inquiry, &terms, spare(inquiry) / 6, request);
        }
        let mut open = self.untouched.clone();
        let mut each = (spare(inquiry) / open.len().max(1) as u64).clamp(LEAST_TRY, FIRST_TRY);
        while !open.is_empty() && spare(inquiry) > 0 {
            open.retain(|piece| {
                is_among(piece, &self.untouched) && spare(inquiry) > 0 && {
                    let (terms, ticks) = (self.terms_for(inquiry, piece), each.min(spare(inquiry)));
                    !matches!(self.ask(inquiry, &terms, ticks, request), Verdict::Impossible(_))
                }
            });
            each = each.saturating_mul(2);
        }
    }

    /// The run ends where the piece starts, so there need be no way on. A gem may have moved by then.
    fn terms_for(&self, inquiry: &Inquiry, piece: &Item) -> Terms {
        let is_cave = inquiry.program.rules() == Rules::Cave;
        let demand = |item: &Item| Demand::required_if(is_cave && item == piece);
        Terms { reach: Some((piece.at, TOUCH)), ..Terms::demanding(self.items, demand) }
    }

    /// Searches, and notes what the answer or the furthest run has touched.
    fn ask(
        &mut self,
        inquiry: &mut Inquiry,
        terms: &Terms,
        ticks: u64,
        request: Request,
    ) -> Verdict {
        let answer = inquiry.ask(terms, ticks, request);
        match &answer.verdict {
            Verdict::Solved(win) => self.note(inquiry, win),
            Verdict::Unknown(_) => {
                let asked = Vec::from_iter(terms.with(Demand::Required).copied());
                let is_taken =
                    |item: &Item| is_among(item, &asked) && !is_among(item, &answer.missed);
                self.untouched.retain(|item| !is_taken(item));
            }
            Verdict::Impossible(_) => {}
        }
        answer.verdict
    }

    pub(super) fn unreached(self) -> Vec<Unreached> {
        let unreached = |is_proved| move |item: &Item| Unreached { at: item.at, is_proved };
        let proved = self.walled_off.iter().map(unreached(true));
        proved.chain(self.untouched.iter().map(unreached(false))).collect()
    }
}

/// `items` are in the order of the scene.
pub(super) fn is_among(item: &Item, items: &[Item]) -> bool {
    items.binary_search_by_key(&item.index, |other| other.index).is_ok()
}
