//! All that changes in a run, and the order in which one tick changes it.

use super::actors::{Actor, Mind, Stage};
use super::geometry::Cell;
use super::layout::Layout;
use super::lists::List;
use super::maze::Plan;
use super::triggers::Mail;
use super::walker::Walker;
use super::world::World;
use super::{Cause, End, Keys, Phase, Step, collision};

/// Looking for the ninja is rationed: one thought in this many ticks, shared among all thinkers.
const TICKS_PER_THOUGHT: u8 = 4;

#[derive(Debug)]
pub(super) struct State {
    pub(super) world: World,
    pub(super) actors: Vec<Actor>,
    pub(super) walkers: Vec<Walker>,
    pub(super) plans: Vec<Plan>,
    /// For each squad of the roster, the members that are not idle.
    pub(super) busy: Vec<u64>,
    pub(super) mail: Mail,
    pub(super) think_counter: u8,
    pub(super) end: Option<End>,
}

clone_fields!(State { world, actors, walkers, plans, busy, mail, think_counter, end });

impl State {
    pub(super) fn tick(&mut self, layout: &Layout, keys: Keys) {
        if let Err(end) = self.play(layout, keys) {
            self.end = Some(end);
        }
        self.world.tick = self.world.tick.saturating_add(1);
    }

    #[inline(always)]
    fn play(&mut self, layout: &Layout, keys: Keys) -> Step {
        self.update_actors(layout)?;
        self.think(layout);
        if layout.ninja.is_some() {
            self.step_ninja(layout, keys)?;
        }
        if self.mail.may_have_any() {
            self.deliver(layout);
        }
        self.world.clock -= 1;
        if self.world.clock == 0 { Err(Cause::Timeout.into()) } else { Ok(()) }
    }

    /// The actors, apart from what they act on.
    #[inline(always)]
    pub(super) fn split<'a>(
        &'a mut self,
        layout: &'a Layout,
    ) -> (&'a mut [Actor], Stage<'a>, &'a mut [u64], &'a mut Mail) {
        let State { world, actors, walkers, plans, busy, mail, .. } = self;
        (actors, Stage { layout, world, walkers, plans, laid: None }, busy, mail)
    }

    /// Routes go first, in load order; then whatever woke last; then the enemies, last loaded first.
    #[inline(always)]
    fn update_actors(&mut self, layout: &Layout) -> Step {
        let (actors, mut stage, busy, _) = self.split(layout);
        for &(id, offset) in &layout.routed {
            actors[id as usize].follow_route(offset, &mut stage);
        }
        let mut walk = stage.world.lists.walk(List::Updates);
        while let Some(id) = walk.next(&stage.world.lists) {
            actors[id as usize].update(&mut stage)?;
        }
        for (index, (squad, busy)) in layout.roster.squads.iter().zip(busy).enumerate().rev() {
            let mut due = *busy | squad.on_alert(&stage.world.ninja);
            while let Some(member) = due.checked_ilog2() {
                due ^= 1 << member;
                let id = 64 * index + member as usize;
                if !actors[id].core.glide() {
                    let is_busy = update_enemy(actors, id, &mut stage)?;
                    *busy = *busy & !(1 << member) | u64::from(is_busy) << member;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn think(&mut self, layout: &Layout) {
        let Some(id) = self.world.lists.front(List::Thinkers) else { return };
        self.think_counter = (self.think_counter + 1) % TICKS_PER_THOUGHT;
        if self.think_counter == 0 {
            let (actors, mut stage, ..) = self.split(layout);
            actors[id as usize].think(&mut stage);
            // Quirk: if the thinker has left the queue, it is the next one that goes to the back.
            self.world.lists.rotate(List::Thinkers);
        }
    }

    #[inline(always)]
    fn step_ninja(&mut self, layout: &Layout, keys: Keys) -> Step {
        let physique = layout.physique(self.world.ninja.is_modded);
        self.world.ninja.integrate();
        let (start, approach) = (self.world.ninja.position, self.world.ninja.velocity());
        let start_cell = Cell::at(start);
        if let Some(cell) = start_cell {
            self.touch_objects(layout, cell)?;
        }

        // In most ticks nothing pushes the ninja, and its cell need not be found again.
        let cell_of = |position| if position == start { start_cell } else { Cell::at(position) };
        let World { ninja, terrain, .. } = &mut self.world;
        if let Some(home) = cell_of(ninja.position) {
            collision::collide(ninja, terrain, home)?;
        }
        (ninja.cell, ninja.is_displaced) = (cell_of(ninja.position), false);
        ninja.settle(approach, terrain, physique)?;
        ninja.act(keys, physique);
        Ok(())
    }
}

/// Returns whether the enemy is busy afterwards.
#[inline(never)]
fn update_enemy(actors: &mut [Actor], id: usize, stage: &mut Stage) -> Step<bool> {
    actors[id].update(stage)?;
    if let Some(cell) = stage.laid.take() {
        refit_doors(actors, stage, cell);
    }
    Ok(actors[id].core.phase != Phase::Idle)
}

/// The doors beside a new tile take its edges for their open state, and stay shut if they are.
fn refit_doors(actors: &mut [Actor], stage: &mut Stage, cell: Cell) {
    for id in stage.layout.doors_beside(cell) {
        if let Mind::Door(door) = &mut actors[id as usize].mind {
            door.save(&stage.world.terrain);
        }
    }
    for id in stage.layout.doors_beside(cell) {
        if let Actor { core, mind: Mind::Door(door) } = &mut actors[id as usize]
            && core.phase == Phase::Closed
        {
            door.set(Phase::Closed, core, &mut stage.world.terrain);
        }
    }
}
