//! The objects that have a state of their own, and whose turn it is to act.

pub(super) mod block;
pub(super) mod door;
pub(super) mod guard;
pub(super) mod gunners;
pub(super) mod launcher;
pub(super) mod one_way;
pub(super) mod special;
pub(super) mod thwump;
pub(super) mod turret;

use super::geometry::{Cell, Vec2};
use super::glide::{Glide, Round};
use super::layout::Layout;
use super::lists::{Id, List, Lists};
use super::maze::Plan;
use super::walker::Walker;
use super::world::World;
use super::{Phase, Step};
use crate::EventKind;
use crate::interpreter::Order;

#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub(super) core: Core,
    pub(super) mind: Mind,
}

/// What every actor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Core {
    /// Out of date while it glides: see [`Core::place`].
    pub(super) position: Vec2,
    pub(super) id: Id,
    /// Its slot among the walkers, if it is a drone or has a route.
    pub(super) walker: Option<u32>,
    /// The updates that it has had in this phase.
    pub(super) timer: u32,
    /// The cell in whose list it is.
    pub(super) cell: Option<Cell>,
    pub(super) phase: Phase,
    pub(super) is_active: bool,
    pub(super) glide: Glide,
}

/// What is particular to a kind.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mind {
    /// Gold, a mine or a pad that a route moves; or an exit's switch.
    Passive,
    /// The played ninja, of which this is only the route and the switch of its mods.
    Ninja,
    OneWay(one_way::OneWay),
    Block(block::Block),
    Door(door::Door),
    Thwump(thwump::Thwump),
    Guard(guard::Guard),
    Turret(turret::Turret),
    Launcher(launcher::Launcher),
    /// A drone that only walks, and acts if at all by being touched.
    Drone,
    Eye,
    Laser(gunners::Laser),
    Chaingun(gunners::Chaingun),
    RotatingLaser(special::RotatingLaser),
    ForceField(special::ForceField),
    Ghost(special::Ghost),
    Tiler(special::Tiler),
    Alarm(special::Alarm),
    Text(special::Text),
}

/// All that an actor may use in its turn, itself aside.
pub(super) struct Stage<'a> {
    pub(super) layout: &'a Layout,
    pub(super) world: &'a mut World,
    pub(super) walkers: &'a mut [Walker],
    pub(super) plans: &'a mut [Plan],
    /// The cell in which a tile has just been laid, for the doors around it to hear of.
    pub(super) laid: Option<Cell>,
}

impl Stage<'_> {
    /// Records an event of an actor, at the place where it is.
    #[inline]
    fn record(&mut self, kind: EventKind, core: &Core) {
        self.record_at(kind, core, core.position);
    }

    #[inline]
    fn record_at(&mut self, kind: EventKind, core: &Core, at: Vec2) {
        if self.world.log.is_recording() {
            self.world.record(kind, &self.layout.bodies[core.id as usize], at);
        }
    }

    /// Ends an enemy's glide, at the place that it had reached in that round.
    #[inline(always)]
    pub(super) fn halt(&mut self, core: &mut Core, round: Round) {
        let glide = std::mem::replace(&mut core.glide, Glide::NONE);
        if glide.taken(round) > 0 {
            core.position = glide.place(core.position, round);
            if let Some(slot) = core.walker {
                self.walkers[slot as usize].catch_up(core.position, glide.taken(round));
            }
        }
    }

    /// Takes one step of a drone's patrol or route.
    #[inline(always)]
    fn walk(&mut self, core: &mut Core) {
        if let Some(walker) = core.walker.map(|slot| &mut self.walkers[slot as usize]) {
            let was_chasing = walker.is_chasing;
            walker.step(&self.layout.program, self.world, self.plans);
            core.position = walker.position;
            if walker.is_chasing && !was_chasing {
                self.record(EventKind::Alerted, core);
            }
        }
    }

    /// The same for a drone that does nothing else, and so can glide until its next turn.
    #[inline(always)]
    fn cruise(&mut self, core: &mut Core, is_tangible: bool) {
        self.walk(core);
        let Some(walker) = core.walker.map(|slot| &self.walkers[slot as usize]) else { return };
        if is_tangible {
            core.refile(&mut self.world.lists);
        }
        if let Some(goal) = walker.straight_goal() {
            core.plan_glide(walker.stride, goal, self);
        }
    }
}

impl Core {
    pub(super) fn new(id: Id, position: Vec2, phase: Phase, is_active: bool) -> Core {
        Core {
            position,
            id,
            walker: None,
            timer: 0,
            cell: None,
            phase,
            is_active,
            glide: Glide::NONE,
        }
    }

    /// Outside its own update, a gliding enemy must be halted first, and woken afterwards.
    pub(super) fn enter(&mut self, phase: Phase) {
        (self.phase, self.timer) = (phase, 0);
    }

    /// Where it is now, counting the steps of its glide.
    #[inline]
    pub(super) fn place(&self, world: &World) -> Vec2 {
        self.glide.place(self.position, world.round)
    }

    /// Lets it glide by `stride` towards `goal`, from the cell where it is filed.
    #[inline(always)]
    fn plan_glide(&mut self, stride: Vec2, goal: Vec2, stage: &Stage) {
        let Stage { layout, world, .. } = stage;
        // What is off the grid is filed again when it comes back, which only an update notices.
        let is_lost = self.cell.is_none() && layout.bodies[self.id as usize].is_tangible();
        let can_glide = layout.takes_shortcuts && !is_lost;
        self.glide = if can_glide {
            Glide::new(self.position, stride, goal, self.cell, world.round)
        } else {
            Glide::NONE
        };
    }

    /// Counts this update, and tells whether that makes up the delay.
    fn has_waited(&mut self, delay: f64) -> bool {
        self.timer = self.timer.saturating_add(1);
        f64::from(self.timer) >= delay
    }

    /// Where its line of sight meets the ninja. What a route has taken off the map sees nothing,
    /// though a turret that was placed there sees through every wall.
    pub(super) fn sight(&self, world: &World) -> Option<Vec2> {
        let place = self.place(world);
        let is_lost = self.walker.is_some() && Cell::at(place).is_none();
        if is_lost { None } else { world.shot(place, world.ninja.position) }
    }

    fn sees(&self, world: &World) -> bool {
        self.sight(world).is_some()
    }

    /// Moves to the front of its position's cell, unless it is in that cell's list already.
    #[inline]
    pub(super) fn refile(&mut self, lists: &mut Lists) {
        let cell = Cell::at(self.position);
        if cell != self.cell {
            self.file(cell, lists);
        }
    }

    /// Whether it is a switch that has left its cell's list for good.
    fn is_spent(&self, lists: &Lists) -> bool {
        self.cell.is_some() && !lists.is_filed(self.id)
    }

    #[inline(never)]
    pub(super) fn file(&mut self, cell: Option<Cell>, lists: &mut Lists) {
        if let Some(old) = std::mem::replace(&mut self.cell, cell) {
            lists.leave(List::Cell(old), self.id);
        }
        if let Some(new) = cell {
            lists.join(List::Cell(new), self.id);
        }
    }
}

impl Actor {
    /// The update of what is in the list of those that are updated for a while only.
    #[inline(always)]
    pub(super) fn update_woken(&mut self, stage: &mut Stage) -> Step {
        let Actor { core, mind } = self;
        match mind {
            Mind::Block(block) => block.update(core),
            Mind::Door(door) => door.update(core, stage),
            Mind::Launcher(launcher) => launcher.update(core, stage),
            Mind::Turret(turret) if core.is_active => turret.update(core, stage)?,
            _ => {}
        }
        Ok(())
    }

    /// The update of a permanent enemy.
    #[inline(always)]
    pub(super) fn update(&mut self, stage: &mut Stage) -> Step {
        let Actor { core, mind } = self;
        let is_cruising = match mind {
            Mind::Drone | Mind::Eye | Mind::Text(_) => true,
            Mind::Laser(_) | Mind::Chaingun(_) => core.phase == Phase::Moving,
            _ => false,
        };
        match mind {
            Mind::Ghost(ghost) => ghost.update(core, stage),
            _ if !core.is_active => {}
            _ if is_cruising => stage.cruise(core, matches!(mind, Mind::Drone)),
            Mind::Thwump(thwump) => thwump.update(core, stage),
            Mind::Guard(guard) => guard.update(core, stage),
            Mind::Laser(laser) => laser.update(core, stage)?,
            Mind::Chaingun(chaingun) => chaingun.update(core, stage)?,
            Mind::RotatingLaser(laser) => laser.update(core, stage)?,
            Mind::ForceField(field) => field.update(core, stage),
            Mind::Tiler(tiler) => tiler.update(core, stage),
            Mind::Alarm(alarm) => alarm.update(core, stage)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn think(&mut self, stage: &mut Stage) {
        let Actor { core, mind } = self;
        match mind {
            Mind::Block(block) => block.think(core, &mut stage.world.lists),
            _ if !core.is_active => {}
            Mind::Turret(turret) => turret.think(core, stage),
            Mind::Launcher(launcher) => launcher.think(core, stage),
            Mind::Laser(laser) => laser.think(core, stage),
            Mind::Chaingun(chaingun) => chaingun.think(core, stage),
            _ => {}
        }
    }

    /// Takes a step of the route of anything but a drone. `offset` leads from its walker to it.
    pub(super) fn follow_route(&mut self, offset: Vec2, stage: &mut Stage) {
        let Actor { core, mind } = self;
        if let Mind::OneWay(one_way) = mind {
            one_way.previous = Some(core.position);
        }
        let Some(slot) = core.walker.filter(|_| core.is_active && core.phase != Phase::Gone) else {
            return;
        };
        let walker = &mut stage.walkers[slot as usize];
        let before = walker.position;
        walker.step(&stage.layout.program, stage.world, stage.plans);
        match mind {
            Mind::Ninja => return stage.world.ninja.carry(walker.position - before),
            Mind::Block(block) => block.carry(core, walker.position - before),
            _ => core.position = walker.position + offset,
        }
        if stage.layout.bodies[core.id as usize].is_tangible() && !core.is_spent(&stage.world.lists)
        {
            core.refile(&mut stage.world.lists);
        }
    }

    pub(super) fn obey(&mut self, order: Order, stage: &mut Stage) {
        let Actor { core, mind } = self;
        let lists = &mut stage.world.lists;
        if let Order::Start | Order::Stop = order {
            core.is_active = order == Order::Start;
        }
        let is_on = order == Order::On;
        match (order, mind) {
            (Order::Start | Order::Stop, Mind::Ninja)
                if stage.world.ninja.is_modded != core.is_active =>
            {
                stage.world.ninja.adopt(stage.layout.physique(core.is_active), core.is_active);
            }
            (Order::Stop, Mind::Laser(_) | Mind::Chaingun(_)) => gunners::patrol_again(core, lists),
            (Order::Stop, Mind::Turret(_)) => stand_down(core, lists),
            (Order::Stop, Mind::Launcher(_)) if core.phase != Phase::Flying => {
                stand_down(core, lists)
            }
            (Order::Start | Order::Stop | Order::Open, _) => {}
            (_, Mind::Drone | Mind::Tiler(_) | Mind::Alarm(_)) => {
                core.walker.iter().for_each(|&slot| stage.walkers[slot as usize].is_seeker = is_on);
            }
            (_, Mind::RotatingLaser(laser)) => laser.is_rotating = is_on,
            (_, Mind::OneWay(one_way)) => one_way.switch(is_on),
            (_, Mind::Text(text)) => text.switch(is_on),
            _ => {}
        }
    }
}

/// A turret or a launcher becomes idle, and waits for a turn to look again.
fn stand_down(core: &mut Core, lists: &mut Lists) {
    core.enter(Phase::Idle);
    lists.leave(List::Updates, core.id);
    lists.join(List::Thinkers, core.id);
}
