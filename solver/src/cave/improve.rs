//! Improving a cave's win.
//!
//! First the start of each given run is tried with the end of the best, and the other way round. Then
//! waits, and steps there and back, are dropped.
//!
//! The rest of the budget goes to rounds of beam searches, each of which branches off the best run at a
//! random tick. One succeeds if it reaches the exit, or if it comes to one of the run's cells sooner or
//! richer and the rest of the run still wins from there. Gains in different parts of the run are combined.

use std::ops::Range;

use mapc_vm::{Input, Program};

use super::critic::Critic;
use super::finish::{Finish, Track};
use super::{beam, room, view};
use crate::goal::Terms;
use crate::play::Status;
use crate::search::{Search, Spent};
use crate::win::Best;
use crate::{Objective, Win};

/// The attempts of a round, which the host may run side by side.
const LANES: usize = 8;

const WIDTHS: [usize; 6] = [16, 16, 32, 32, 64, 256];

/// The most ticks for one attempt. Nothing can be cancelled during a round.
const ATTEMPT_TICKS: u64 = 400_000;

/// It gives up after so many rounds in a row have gained nothing.
const PATIENCE: u32 = 64;

/// What one attempt of each round works with.
struct Lane {
    critic: Critic,
    seed: u64,
    spent: u64,
    winner: Option<Vec<Input>>,
}

/// `others` are worse runs, whose parts may be better.
pub(crate) fn improve(search: &mut Search, best: &mut Best, others: &[&[Input]]) {
    let _ = others.iter().try_for_each(|other| splice(search, best, other));
    let _ = rounds(search, best);
}

fn rounds(search: &mut Search, best: &mut Best) -> Result<(), Spent> {
    let trimmed = search.within(search.left() / 4, |search| trim(search, best));
    best.offer(search, &trimmed);
    let (start, terms) = (search.start().clone(), search.terms);
    let lane =
        |_| Lane { critic: Critic::new(view(&start), terms), seed: 0, spent: 0, winner: None };
    let mut lanes: Vec<Lane> = (0..LANES).map(lane).collect();
    let (widest, mut in_vain) = ((room(search) / LANES).max(1), 0);
    while in_vain < PATIENCE {
        let track = Track::new(search, best)?;
        // Enough is left to confirm what each lane finds.
        let share = (search.left() / LANES as u64).checked_sub(4 * u64::from(best.win.ticks));
        let share = share.ok_or(Spent)?.min(ATTEMPT_TICKS);
        lanes.iter_mut().for_each(|lane| lane.seed = search.random.bits());
        search.for_each(&mut lanes, |lane| {
            lane.attempt(start.program(), terms, &track, share, widest)
        });
        search.charge(lanes.iter().map(|lane| lane.spent).sum())?;

        let merit = best.merit();
        merge(search, best, lanes.iter_mut().filter_map(|lane| lane.winner.take()).collect());
        in_vain = if best.merit() > merit { 0 } else { in_vain + 1 };
    }
    Ok(())
}

impl Lane {
    fn attempt(
        &mut self,
        program: &Program,
        terms: &Terms,
        track: &Track,
        budget: u64,
        widest: usize,
    ) {
        let search = &mut Search::new(program, terms, budget, self.seed, &());
        let Best { win, objective, head, tail } = track.best;
        if *objective == Objective::Score {
            self.critic.want_more_than(win.score);
        }
        // One attempt in nine starts as early as it may.
        let free = win.inputs.len().saturating_sub(head + tail);
        let from = head + search.random.below(free + free / 8).saturating_sub(free / 8);
        let width = search.random.pick(&WIDTHS).min(widest);
        let mut finish = Finish::new(Some(track));
        let _ = beam::attempt(search, &mut self.critic, width, &win.inputs[..from], &mut finish);
        (self.spent, self.winner) = (search.spent(), finish.winner);
    }
}

/// Tries the start of each of two runs with the end of the other, wherever they share a cell.
fn splice(search: &mut Search, best: &mut Best, other: &[Input]) -> Result<(), Spent> {
    let Some(win) = Win::replay(search.start().program(), search.terms, other) else {
        return Ok(());
    };
    let other = Best { win, ..*best };
    for is_other_first in [true, false] {
        let (first, second) = if is_other_first { (&other, &*best) } else { (&*best, &other) };
        let (run, track) = (&first.win.inputs, Track::new(search, second)?);
        let (mut finish, mut play) = (Finish::new(Some(&track)), search.fresh());
        for (tick, &input) in run.iter().enumerate() {
            finish.join(search, &play, || run[..tick].to_vec())?;
            search.play(&mut play, input)?;
        }
        if let Some(run) = finish.winner {
            best.offer(search, &run);
        }
    }
    Ok(())
}

/// Takes the gains of several runs together where they change different parts of the best one, and
/// otherwise the best of them.
fn merge(search: &mut Search, best: &mut Best, winners: Vec<Vec<Input>>) {
    let mut edits: Vec<_> = winners.iter().map(|run| edit(&best.win.inputs, run)).collect();
    edits.sort_by_key(|(old, _)| old.start);
    let mut untouched = best.win.inputs.len();
    for (old, new) in edits.into_iter().rev() {
        if old.end <= untouched {
            let run = [&best.win.inputs[..old.start], new, &best.win.inputs[old.end..]].concat();
            if best.offer(search, &run) {
                untouched = old.start.min(best.win.inputs.len());
            }
        }
    }
    for run in &winners {
        best.offer(search, run);
    }
}

/// The part of `old` that is changed in `new`, and what stands in its place.
fn edit<'a>(old: &[Input], new: &'a [Input]) -> (Range<usize>, &'a [Input]) {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    (head..old.len() - tail, &new[head..new.len() - tail])
}

/// The best run without each wait, and each step there and back, that it can do without.
fn trim(search: &mut Search, best: &Best) -> Vec<Input> {
    let mut run = best.win.inputs.clone();
    let (mut play, mut trial) = (search.fresh(), search.fresh());
    let least_score = if best.objective == Objective::Score { best.win.score } else { 0 };
    let mut tick = 0;
    while tick + best.tail.max(1) < run.len() {
        let mut wins_without = |end: usize| {
            trial.clone_from(&play);
            let mut rest = run[end..].iter();
            while trial.status() == Status::Running
                && rest.next().is_some_and(|&input| search.play(&mut trial, input).is_ok())
            {
            }
            trial.status() == Status::Met && rest.len() == 0 && trial.machine.score() >= least_score
        };
        let last = (tick + 2).min(run.len() - best.tail.max(1));
        match (tick + 1..=last).find(|&end| tick >= best.head && wins_without(end)) {
            Some(end) => drop(run.drain(tick..end)),
            None if search.play(&mut play, run[tick]).is_ok() => tick += 1,
            None => break,
        }
    }
    run
}
