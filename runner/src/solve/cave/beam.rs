//! One attempt: a beam of states that moves on a tick at a time.
//!
//! Nothing steers the player towards a gem. A state ranks lower the more its layout and its place
//! have been seen, so the beam spreads over all places in the best layouts, as a flood fill would,
//! and whichever part first makes things better takes over.

use mapc_vm::cave::SIDE;
use mapc_vm::{Input, Machine, Outcome};

use super::critic::{Critic, Layout, index};
use super::view;
use crate::solve::random::{Random, mix};
use crate::solve::search::{Search, Spent};

/// The ticks for which an attempt may go on without finding a better layout.
const PATIENCE: [usize; 3] = [100, 150, 300];

/// The steps that an attempt may remember, which bounds its memory.
const HISTORY: usize = 1 << 23;

pub(super) enum Attempt {
    Win(Vec<Input>),
    /// With the best state that it came to.
    Failure(Box<Machine>),
}

/// Searches with at most `width` states, for a win of at most `deadline` ticks.
pub(super) fn attempt(
    search: &mut Search,
    critic: &mut Critic,
    width: usize,
    deadline: usize,
) -> Result<Attempt, Spent> {
    critic.change_prices(&mut search.random);
    let mut best = Box::new(search.start().clone());
    let Some(layout) = critic.appraise(view(&best), &Layout::default()) else {
        return Ok(Attempt::Failure(best));
    };
    let patience = search.random.pick(&PATIENCE);
    let (mut least_cost, mut last_tick) = (layout.cost, patience);
    let mut beam = Beam::new(search, layout, width);
    for tick in 0..deadline.min(HISTORY / width) {
        if let Some(win) = beam.branch(search, critic)? {
            return Ok(Attempt::Win(win));
        }
        beam.crowds.select(&mut beam.branches, width);
        beam.advance(search)?;
        let costs = beam.layouts.iter().map(|layout| layout.cost).zip(0..);
        match costs.min() {
            Some((cost, state)) if cost < least_cost => {
                best.as_mut().clone_from(&beam.machines[state]);
                (least_cost, last_tick) = (cost, tick + patience);
            }
            Some(_) if tick < last_tick => {}
            _ => break,
        }
    }
    Ok(Attempt::Failure(best))
}

struct Beam {
    /// One for each layout, and then spares.
    machines: Vec<Machine>,
    layouts: Vec<Layout>,
    /// The machines of the tick before, whose memory is used again.
    spares: Vec<Machine>,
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

impl Beam {
    fn new(search: &mut Search, layout: Layout, width: usize) -> Beam {
        let (spares, history, branches) = Default::default();
        let (machines, crowds) =
            (vec![search.start().clone()], Crowds::new(width, &mut search.random));
        Beam { machines, layouts: vec![layout], spares, history, branches, crowds }
    }

    /// Tries every input on every state, and gives the inputs of a win if there is one.
    fn branch(
        &mut self,
        search: &mut Search,
        critic: &mut Critic,
    ) -> Result<Option<Vec<Input>>, Spent> {
        let (mut child, mut inputs) = (search.start().clone(), Vec::new());
        self.branches.clear();
        for (parent, (machine, before)) in (0..).zip(self.machines.iter().zip(&self.layouts)) {
            machine.legal_inputs(&mut inputs);
            for &input in &inputs {
                child.clone_from(machine);
                search.tick(&mut child, input)?;
                let input = if let Input::Cave(action) = input { Some(action) } else { None };
                let step = Step { parent, input };
                if child.outcome() == Outcome::Won {
                    return Ok(Some(self.inputs_up_to(step)));
                }
                if child.outcome() == Outcome::Running
                    && let Some(layout) = critic.appraise(view(&child), before)
                {
                    let (place, lot) = (index(view(&child).player()), search.random.bits());
                    self.branches.push(Branch { step, layout, place, rank: layout.cost, lot });
                }
            }
        }
        Ok(None)
    }

    /// Makes the branches the beam.
    fn advance(&mut self, search: &mut Search) -> Result<(), Spent> {
        if self.spares.len() < self.branches.len() {
            self.spares.resize(self.branches.len(), search.start().clone());
        }
        for (Branch { step, .. }, machine) in self.branches.iter().zip(&mut self.spares) {
            machine.clone_from(&self.machines[step.parent as usize]);
            search.tick(machine, step.input())?;
        }
        std::mem::swap(&mut self.machines, &mut self.spares);
        self.layouts.clear();
        self.layouts.extend(self.branches.iter().map(|branch| branch.layout));
        self.history.push(self.branches.iter().map(|branch| branch.step).collect());
        Ok(())
    }

    fn inputs_up_to(&self, mut step: Step) -> Vec<Input> {
        let mut inputs = vec![step.input()];
        for steps in self.history.iter().rev() {
            step = steps[step.parent as usize];
            inputs.push(step.input());
        }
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
            twins: Tally::new(64 * width),
            siblings: Tally::new(32 * width),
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
        self.twins.clear();
        self.siblings.clear();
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

/// Counts hashes roughly, in a fixed space.
struct Tally(Vec<u8>);

impl Tally {
    fn new(size: usize) -> Tally {
        Tally(vec![0; size.next_power_of_two()])
    }

    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }

    fn get(&self, hash: u64) -> u32 {
        self.0[self.slot(hash)].into()
    }

    fn add(&mut self, hash: u64) {
        let slot = self.slot(hash);
        self.0[slot] = self.0[slot].saturating_add(1);
    }

    fn clear(&mut self) {
        self.0.fill(0);
    }
}
