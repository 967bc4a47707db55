//! Actors are the objects that have a state of their own. This module passes each update, thought
//! and order on to the rules of the actor's kind.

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
use super::load::ZAP_SPEED;
use super::maze::Path;
use super::walker::Walker;
use super::world::World;
use super::{Phase, Step};
use crate::EventKind;
use crate::interpreter::Order;

#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub(super) core: Core,
    pub(super) behaviour: Behaviour,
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
    /// Whether the ninja can touch it.
    pub(super) is_tangible: bool,
    pub(super) glide: Glide,
}

/// What is particular to a kind.
#[derive(Clone, Copy, Debug)]
pub(super) enum Behaviour {
    /// Gold, a mine or a pad that a route moves; or an exit's switch.
    Passive,
    /// The played ninja. Its actor only follows its route and turns its mods on and off.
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
    TileDrone(special::TileDrone),
    Alarm(special::Alarm),
    Text(special::Text),
}

/// Everything but the actors: what one of them may read and change in its turn.
pub(super) struct Context<'a> {
    pub(super) layout: &'a Layout,
    pub(super) world: &'a mut World,
    pub(super) walkers: &'a mut [Walker],
    pub(super) paths: &'a mut [Path],
}

impl Context<'_> {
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
            walker.step(&self.layout.program, self.world, self.paths);
            core.position = walker.position;
            if walker.is_chasing && !was_chasing {
                self.record(EventKind::Alerted, core);
            }
        }
    }

    /// The update of a drone that only walks, and so can glide until its next turn.
    #[inline(always)]
    fn cruise(&mut self, core: &mut Core) {
        self.walk(core);
        // In the middle of the cell where it is filed, it need not be filed again.
        if let (Some(slot), Some(cell), true) =
            (core.walker, core.cell, self.layout.takes_shortcuts)
            && let Some(way) = self.walkers[slot as usize].way_to_next_cell(cell, ZAP_SPEED)
        {
            core.glide = Glide::to_next_cell(cell, way, self.world.round);
            return;
        }
        if core.is_tangible {
            core.refile(self.world, self.layout);
        }
        let leg = core.walker.and_then(|slot| self.walkers[slot as usize].straight_leg());
        if let Some((stride, goal)) = leg {
            core.plan_glide(stride, goal, self);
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
            is_tangible: false,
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
    fn plan_glide(&mut self, stride: Vec2, goal: Vec2, context: &Context) {
        let Context { layout, world, .. } = context;
        // What is off the grid is filed again when it comes back, which only an update notices.
        let is_lost = self.cell.is_none() && self.is_tangible;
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
    #[inline(always)]
    pub(super) fn refile(&mut self, world: &mut World, layout: &Layout) {
        if !self.cell.is_some_and(|cell| (self.position - cell.centre()).is_within_cell()) {
            self.refile_elsewhere(world, layout);
        }
    }

    #[inline(never)]
    fn refile_elsewhere(&mut self, world: &mut World, layout: &Layout) {
        let cell = Cell::at(self.position);
        if cell != self.cell {
            self.file(cell, world, layout);
        }
    }

    #[inline(never)]
    pub(super) fn file(&mut self, cell: Option<Cell>, world: &mut World, layout: &Layout) {
        if let Some(old) = std::mem::replace(&mut self.cell, cell) {
            world.grid.leave(self.id, old, &layout.homes);
        }
        if let Some(new) = cell {
            world.grid.join(self.id, new);
        }
    }

    /// Whether it is a switch that has left its cell's list for good.
    fn is_spent(&self, world: &World) -> bool {
        self.cell.is_some() && !world.grid.is_filed(self.id)
    }
}

impl Actor {
    /// The update of a member of [`List::Updates`].
    #[inline(always)]
    pub(super) fn update_woken(&mut self, context: &mut Context) -> Step {
        let Actor { core, behaviour } = self;
        match behaviour {
            Behaviour::Block(block) => block.update(core),
            Behaviour::Door(door) => door.update(core, context),
            Behaviour::Launcher(launcher) => launcher.update(core, context),
            Behaviour::Turret(turret) if core.is_active => turret.update(core, context)?,
            _ => {}
        }
        Ok(())
    }

    /// The update of a permanent enemy.
    #[inline(always)]
    pub(super) fn update(&mut self, context: &mut Context) -> Step {
        let Actor { core, behaviour } = self;
        let is_cruising = match behaviour {
            Behaviour::Drone | Behaviour::Eye | Behaviour::Text(_) => true,
            Behaviour::Laser(_) | Behaviour::Chaingun(_) => core.phase == Phase::Moving,
            _ => false,
        };
        match behaviour {
            Behaviour::Ghost(ghost) => ghost.update(core, context),
            _ if !core.is_active => {}
            _ if is_cruising => context.cruise(core),
            Behaviour::Thwump(thwump) => thwump.update(core, context),
            Behaviour::Guard(guard) => guard.update(core, context),
            Behaviour::Laser(laser) => laser.update(core, context)?,
            Behaviour::Chaingun(chaingun) => chaingun.update(core, context)?,
            Behaviour::RotatingLaser(laser) => laser.update(core, context)?,
            Behaviour::ForceField(field) => field.update(core, context),
            Behaviour::TileDrone(drone) => drone.update(core, context),
            Behaviour::Alarm(alarm) => alarm.update(core, context)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn think(&mut self, context: &mut Context) {
        let Actor { core, behaviour } = self;
        match behaviour {
            Behaviour::Block(block) => block.think(core, &mut context.world.lists),
            _ if !core.is_active => {}
            Behaviour::Turret(turret) => turret.think(core, context),
            Behaviour::Launcher(launcher) => launcher.think(core, context),
            Behaviour::Laser(laser) => laser.think(core, context),
            Behaviour::Chaingun(chaingun) => chaingun.think(core, context),
            _ => {}
        }
    }

    /// Takes a step of the route of anything but a drone. `offset` leads from its walker to it.
    pub(super) fn follow_route(&mut self, offset: Vec2, context: &mut Context) {
        let Actor { core, behaviour } = self;
        if let Behaviour::OneWay(one_way) = behaviour {
            one_way.previous = Some(core.position);
        }
        let Some(slot) = core.walker.filter(|_| core.is_active && core.phase != Phase::Gone) else {
            return;
        };
        let walker = &mut context.walkers[slot as usize];
        let before = walker.position;
        walker.step(&context.layout.program, context.world, context.paths);
        match behaviour {
            Behaviour::Ninja => return context.world.ninja.carry(walker.position - before),
            Behaviour::Block(block) => block.carry(core, walker.position - before),
            _ => core.position = walker.position + offset,
        }
        if core.is_tangible && !core.is_spent(context.world) {
            core.refile(context.world, context.layout);
        }
    }

    pub(super) fn obey(&mut self, order: Order, context: &mut Context) {
        let Actor { core, behaviour } = self;
        let lists = &mut context.world.lists;
        if let Order::Start | Order::Stop = order {
            core.is_active = order == Order::Start;
        }
        let is_on = order == Order::On;
        match (order, behaviour) {
            (Order::Start | Order::Stop, Behaviour::Ninja)
                if context.world.ninja.is_modded != core.is_active =>
            {
                context.world.ninja.adopt(context.layout.physics(core.is_active), core.is_active);
            }
            (Order::Stop, Behaviour::Laser(_) | Behaviour::Chaingun(_)) => {
                gunners::patrol_again(core, lists)
            }
            (Order::Stop, Behaviour::Turret(_)) => stand_down(core, lists),
            (Order::Stop, Behaviour::Launcher(_)) if core.phase != Phase::Flying => {
                stand_down(core, lists)
            }
            (Order::Start | Order::Stop | Order::Open, _) => {}
            (_, Behaviour::Drone | Behaviour::TileDrone(_) | Behaviour::Alarm(_)) => {
                core.walker
                    .iter()
                    .for_each(|&slot| context.walkers[slot as usize].is_seeker = is_on);
            }
            (_, Behaviour::RotatingLaser(laser)) => laser.is_rotating = is_on,
            (_, Behaviour::OneWay(one_way)) => one_way.switch(is_on),
            (_, Behaviour::Text(text)) => text.switch(is_on),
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
