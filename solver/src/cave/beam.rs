//! One attempt: a beam of states that moves on a tick at a time.
//!
//! Nothing steers the player towards a gem. A state ranks lower the more its layout and its place
//! have been seen, so the beam spreads over all places in the best layouts, as a flood fill would,
//! and whichever part first makes things better takes over.

use mapc_vm::Input;
use mapc_vm::cave::SIDE;

use super::critic::{Critic, Layout, index};
use super::finish::Finish;
use super::view;
use crate::play::{Play, Status};
use crate::random::{Random, mix};
use crate::search::{Search, Spent};
use crate::tally::Tally;

/// The ticks for which an attempt may go on without finding a better layout.
const PATIENCE: [usize; 3] = [100, 150, 300];

/// The steps that an attempt may remember, which bounds its memory.
const HISTORY: usize = 1 << 23;

/// The best state that an attempt came to, and the inputs that lead there.
pub(super) struct Reached {
    pub(super) state: Play,
    pub(super) run: Vec<Input>,
}

/// Searches on from the inputs of `opening`, with at most `width` states, and tells `finish` of the
/// wins.
pub(super) fn attempt(
    search: &mut Search,
    critic: &mut Critic,
    width: usize,
    opening: &[Input],
    finish: &mut Finish,
) -> Result<Reached, Spent> {
    critic.change_prices(&mut search.random);
    let mut best = search.fresh();
    opening.iter().try_for_each(|&input| search.play(&mut best, input).map(drop))?;
    let Some(layout) = critic.appraise(&best, &Layout::default()) else {
        return Ok(Reached { state: best, run: opening.into() });
    };
    let patience = search.random.pick(&PATIENCE);
    let (mut least_cost, mut last_tick) = (layout.cost, patience);
    let mut beam = Beam::new(&best, layout, opening, Crowds::new(width, &mut search.random));
    let mut last_step = None;
    for tick in 0..HISTORY / width {
        beam.branch(search, critic, finish)?;
        if finish.is_too_late((opening.len() + tick + 2) as u32) {
            break;
        }
        beam.crowds.select(&mut beam.branches, width);
        beam.advance(search)?;
        for (state, branch) in beam.states.iter().zip(&beam.branches) {
            finish.join(search, state, || beam.inputs_up_to(tick, branch.step))?;
        }
        let costs = beam.layouts.iter().map(|layout| layout.cost).zip(0..);
        match costs.min() {
            Some((cost, state)) if cost < least_cost => {
                best.clone_from(&beam.states[state]);
                last_step = Some((tick, beam.branches[state].step));
                (least_cost, last_tick) = (cost, tick + patience);
            }
            Some(_) if tick < last_tick => {}
            _ => break,
        }
    }
    let run = last_step.map_or(opening.into(), |(tick, step)| beam.inputs_up_to(tick, step));
    Ok(Reached { state: best, run })
}

struct Beam<'a> {
    opening: &'a [Input],
    /// One for each layout, and then spares.
    states: Vec<Play>,
    layouts: Vec<Layout>,
    /// The states of the tick before, whose memory is used again.
    spares: Vec<Play>,
    /// For each tick, how each state came about.
    history: Vec<Vec<Step>>,
    branches: Vec<Branch>,
    crowds: Crowds,
}

#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    /// Smaller than an [`Input`], of which the history would hold millions.
    input: Option<mapc_vm::cave::Action>,
}

impl Step {
    fn input(self) -> Input {
        self.input.map_or(Input::None, Input::Cave)
    }
}

/// A state that may join the beam. Most do not, so it keeps no machine.
struct Branch {
    step: Step,
    layout: Layout,
    /// The player's cell.
    place: usize,
    /// Lower is better.
    rank: u32,
    /// Unique, so that the order does not depend on how the library sorts.
    lot: u64,
}

impl<'a> Beam<'a> {
    fn new(start: &Play, layout: Layout, opening: &'a [Input], crowds: Crowds) -> Beam<'a> {
        let (spares, history, branches) = Default::default();
        let (states, layouts) = (vec![start.clone()], vec![layout]);
        Beam { opening, states, layouts, spares, history, branches, crowds }
    }

    /// Tries every input on every state.
    fn branch(
        &mut self,
        search: &mut Search,
        critic: &mut Critic,
        finish: &mut Finish,
    ) -> Result<(), Spent> {
        let (mut child, mut inputs) = (search.fresh(), Vec::new());
        self.branches.clear();
        for (parent, (state, before)) in (0..).zip(self.states.iter().zip(&self.layouts)) {
            state.machine.legal_inputs(&mut inputs);
            for &input in &inputs {
                child.clone_from(state);
                let status = search.play(&mut child, input)?;
                let input = if let Input::Cave(action) = input { Some(action) } else { None };
                let step = Step { parent, input };
                if status == Status::Met {
                    finish.at_exit(&child.machine, || self.inputs_up_to(self.history.len(), step));
                }
                if status == Status::Running
                    && let Some(layout) = critic.appraise(&child, before)
                {
                    let (place, lot) = (index(view(&child.machine).player()), search.random.bits());
                    self.branches.push(Branch { step, layout, place, rank: layout.cost, lot });
                }
            }
        }
        Ok(())
    }

    /// Makes the branches the beam.
    fn advance(&mut self, search: &mut Search) -> Result<(), Spent> {
        if self.spares.len() < self.branches.len() {
            self.spares.resize(self.branches.len(), search.fresh());
        }
        for (Branch { step, .. }, state) in self.branches.iter().zip(&mut self.spares) {
            state.clone_from(&self.states[step.parent as usize]);
            search.play(state, step.input())?;
        }
        std::mem::swap(&mut self.states, &mut self.spares);
        self.layouts.clear();
        self.layouts.extend(self.branches.iter().map(|branch| branch.layout));
        self.history.push(self.branches.iter().map(|branch| branch.step).collect());
        Ok(())
    }

    /// The run that takes `step` after so many ticks of the beam.
    fn inputs_up_to(&self, ticks: usize, mut step: Step) -> Vec<Input> {
        let mut inputs = vec![step.input()];
        for steps in self.history[..ticks].iter().rev() {
            step = steps[step.parent as usize];
            inputs.push(step.input());
        }
        inputs.extend(self.opening.iter().rev());
        inputs.reverse();
        inputs
    }
}

/// Keeps the beam varied, by making a state pay for each one like it. The prices are drawn anew
/// for each attempt.
struct Crowds {
    /// For each earlier tick with the same layout and place.
    revisit: u32,
    /// For each doubling of the earlier states at the same place, in any layout.
    trodden: u32,
    /// For each better state of this tick with the same layout and place.
    twin: u32,
    /// For each better layout at the same place.
    neighbour: u32,
    /// For each better place in the same layout.
    sibling: u32,
    /// The most that a layout pays for no reason, and what decides how much.
    whim: (u64, u64),
    visits: Tally,
    footprints: [u32; SIDE * SIDE],
    twins: Tally,
    siblings: Tally,
}

impl Crowds {
    fn new(width: usize, random: &mut Random) -> Crowds {
        Crowds {
            revisit: random.pick(&[10, 30, 100, 300]),
            trodden: random.pick(&[0, 10, 40]),
            footprints: [1; SIDE * SIDE],
            twin: random.pick(&[50, 300]),
            neighbour: random.pick(&[30, 100, 400]),
            sibling: random.pick(&[0, 2, 10]),
            whim: (random.pick(&[10, 50, 150]), random.bits()),
            visits: Tally::new(2048 * width),
            twins: Tally::default(),
            siblings: Tally::default(),
        }
    }

    /// Keeps the best `width` branches.
    fn select(&mut self, branches: &mut Vec<Branch>, width: usize) {
        let spot = |branch: &Branch| mix(branch.layout.key ^ branch.place as u64);
        let order = |branch: &Branch| (branch.rank, branch.lot);
        for branch in branches.iter_mut() {
            let whim = mix(branch.layout.key ^ self.whim.1) % self.whim.0;
            branch.rank += self.revisit * self.visits.get(spot(branch))
                + self.trodden * self.footprints[branch.place].ilog2()
                + whim as u32;
        }
        branches.sort_unstable_by_key(order);

        let mut neighbours = [0; SIDE * SIDE];
        self.twins.reset(64 * width);
        self.siblings.reset(32 * width);
        for branch in branches.iter_mut() {
            let twins = self.twins.get(spot(branch));
            branch.rank += self.twin * twins
                + self.neighbour * neighbours[branch.place]
                + self.sibling * self.siblings.get(branch.layout.key);
            self.twins.add(spot(branch));
            if twins == 0 {
                neighbours[branch.place] += 1;
                self.siblings.add(branch.layout.key);
            }
        }
        if branches.len() > width {
            branches.select_nth_unstable_by_key(width, order);
            branches.truncate(width);
        }
        branches.sort_unstable_by_key(order);
        for branch in branches {
            self.visits.add(spot(branch));
            self.footprints[branch.place] += 1;
        }
    }
}
