//! The review of a dungeon, which has no gold, and whose search is exact.

use mapc_vm::dungeon::Room;

use super::inquiry::Inquiry;
use super::{Danger, DoorKey, Review, danger, difficulty};
use crate::dungeon::{Placed, left_by, survey, without};
use crate::goal::{Point, Terms};
use crate::solve::Failure;
use crate::{Verdict, Win};

pub(super) fn review(inquiry: &mut Inquiry, budget: u64, difficulty: f64) -> Review {
    // As in the other games, a win that the measure of difficulty can find counts on any budget.
    inquiry.grant(budget.max(difficulty::BUDGET));
    let survey = inquiry.search(&Terms::default(), u64::MAX, survey);
    inquiry.grant(budget.min(inquiry.left()));
    let (verdict, keys) = match survey.win {
        Ok(win) => {
            let keys = try_skipping(inquiry, &survey.keys, &win);
            let wins = keys.iter().filter_map(|key| key.without.win());
            let shorter = wins.filter(|other| other.ticks < win.ticks).min_by_key(|it| it.ticks);
            (Verdict::Solved(shorter.cloned().unwrap_or(win)), keys)
        }
        Err(failure) => (verdict_of(failure), Vec::new()),
    };
    let danger = |(room, run): &(Room, Vec<_>)| {
        let input = danger::written(inquiry.program, run)?;
        Some(Danger { at: point(*room), cause: "dead end", share: 1.0, input })
    };
    Review {
        difficulty,
        gold_total: 0,
        all_gold: verdict.clone(),
        verdict,
        unreached: Vec::new(),
        keys,
        dangers: survey.dead_ends.iter().filter_map(danger).collect(),
        searched: inquiry.spent(),
    }
}

/// Searches only for the keys that `win` takes.
fn try_skipping(inquiry: &mut Inquiry, keys: &[Placed], win: &Win) -> Vec<DoorKey> {
    let (program, is_left) = (inquiry.program, left_by(inquiry.program, win));
    let mut skip = |key: &Placed| {
        if is_left(key) {
            return Verdict::Solved(win.clone());
        } else if inquiry.left() == 0 {
            return Verdict::Unknown(String::new());
        }
        match inquiry.search(&Terms::default(), u64::MAX, |search| without(key, search)) {
            Ok(other) if left_by(program, &other)(key) => Verdict::Solved(other),
            Ok(_) => Verdict::Unknown(String::new()),
            Err(failure) => verdict_of(failure),
        }
    };
    let key = |key: &Placed| DoorKey {
        at: point(key.0),
        name: Some(key.1.to_string()),
        without: skip(key),
    };
    keys.iter().map(key).collect()
}

fn point(room: Room) -> Point {
    [room.x, room.y].map(f64::from)
}

fn verdict_of(failure: Failure) -> Verdict {
    match failure {
        Failure::Impossible(proof) => Verdict::Impossible(proof),
        Failure::Unknown(reason, _) => Verdict::Unknown(reason),
    }
}
