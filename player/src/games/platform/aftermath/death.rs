//! How each cause of death throws the body, and what the body sets off on its way.

use mapc_spec::Kind;
use mapc_vm::platform::{Cause, Hitbox, NinjaView, Object, Phase, Platform, Vec2};

use super::effects::Effects;
use super::physics::{Surroundings, UP, at_most, unit, within};
use super::ragdoll::Ragdoll;
use super::{LARGEST_TUMBLING_ICON, Performer, Pose};
use crate::canvas::Colour;
use crate::games::platform::art::ninja::Figure;
use crate::games::platform::art::palette::{ALARM, BEAM, FLAME, GAUSS, GOLD, PALE, ZAP};
use crate::games::platform::looks::Look;
use crate::games::platform::moment::point;
use crate::games::platform::particles::Sort;

/// A body that fell only as fast as the ninja does would seem to float.
const WEIGHT: f64 = 1.5;

/// The speeds that things give a body, in pixels a tick.
const BLAST: f64 = 6.5;
const LAUNCH: f64 = 6.0;

/// A knock at this speed raises dust.
const HARD_KNOCK: f64 = 2.5;

/// How hard a body that has come down is stretched out, as a part of its weight, and for how long.
const SPRAWL: f64 = 1.0;
const SPRAWL_TICKS: u32 = 45;

/// A body is at rest when no joint has moved so far in so many ticks.
const REST: (f64, u32) = (0.4, 10);

pub(super) struct Death {
    doll: Ragdoll,
    /// Whether it is our own figure, and can be seen.
    bleeds: bool,
    /// The ticks for which it will go on jerking, and smoking.
    jerks: u32,
    smokes: u32,
    /// The ticks for which it has been slow and on the ground.
    lain: u32,
    /// The body as it lay some ticks ago, and has lain since.
    settled: (Vec<Vec2>, u32),
}

impl Death {
    pub(super) fn new(
        platform: &Platform,
        (ninja, look): (NinjaView, &Look),
        cause: Cause,
        gravity: f64,
        effects: &mut Effects,
    ) -> Death {
        let bleeds = look.presence() > 0.0;
        let [across, down] = if bleeds { look.scale() } else { [1.0; 2] };
        let size = within(f64::from(across * down).abs().sqrt(), 0.1, 8.0);
        let stretch = |axis: f32| (size as f32).copysign(axis);
        let skeleton = Figure::moving(&ninja, effects.time()).skeleton();
        let skeleton = skeleton.map(|(x, y)| (x * stretch(across), y * stretch(down)));
        // An image rolls on the floor, where a figure would lie flat.
        let girth = look.icon_reach().filter(|&reach| reach <= LARGEST_TUMBLING_ICON);
        let girth = girth.map_or(0.0, |reach| f64::from(reach) * 0.55);
        let pose = Pose { centre: point(ninja.position), skeleton };
        let mut doll = Ragdoll::new(platform, pose, (size, girth), gravity * WEIGHT);
        doll.push(|_| at_most(ninja.velocity, 12.0));

        let mut death =
            Death { doll, bleeds, jerks: 0, smokes: 0, lain: 0, settled: (Vec::new(), 0) };
        death.strike(platform, &ninja, cause, effects);
        death
    }

    pub(super) fn size(&self) -> f32 {
        self.doll.size as f32
    }

    fn strike(
        &mut self,
        platform: &Platform,
        ninja: &NinjaView,
        cause: Cause,
        effects: &mut Effects,
    ) {
        let (at, ahead) = (ninja.position, if ninja.faces_left { -1.0 } else { 1.0 });
        let mut shot = |speed: f64, colour: Colour| {
            let way = line_of_fire(platform, at, cause).unwrap_or(Vec2 { x: -ahead, y: 0.0 });
            self.shoot(platform, way * speed, colour, effects);
        };
        match cause {
            Cause::Gauss => shot(6.0, GAUSS),
            Cause::Chaingun => shot(4.5, ALARM),
            Cause::Laser => {
                shot(3.0, BEAM);
                effects.sparks(at, UP, 2.5, &[BEAM, GOLD]);
                self.smokes = 45;
            }
            Cause::Mine | Cause::Rocket | Cause::Zap | Cause::Thwump | Cause::FloorGuard => {
                let killer = killer(platform, at, cause);
                if let Some(killer) = &killer {
                    effects.touch(killer.entity);
                }
                let source = killer.map_or(at, |killer| killer.centre);
                match cause {
                    Cause::Mine | Cause::Rocket => self.blow_up(platform, source, effects),
                    _ => self.zap(source, effects),
                }
            }
            Cause::Fall => {
                // The floor has stopped the ninja's circle, but the body is still on its way.
                let normal = ninja.floor.unwrap_or(UP);
                let stop = normal * self.doll.velocity().dot(normal);
                self.doll.push(|_| -stop - normal * 6.5);
                self.doll.spin(0.2 * ahead);
                self.bleed(platform, at - normal * 7.0, normal * 1.8, 14, effects);
            }
            Cause::Squish => {
                let before = self.doll.velocity();
                self.doll.push(|_| effects.scatter(1.5) - before * 0.7);
                self.bleed(platform, at, UP, 20, effects);
            }
            // Out of time, it keels over.
            _ => self.doll.spin(0.04 * ahead),
        }
    }

    /// Throws it away from a blast, and a little upwards.
    fn blow_up(&mut self, platform: &Platform, source: Vec2, effects: &mut Effects) {
        let (centre, before) = (self.doll.centre(), self.doll.velocity());
        let away = unit(centre - source);
        let way = self.off_the_floor(platform, unit(away + UP * 0.6 + effects.scatter(0.15)), 0.7);
        // Its speed towards the blast is lost, and so is some of the rest, or chains would add up.
        let kept = (before - away * before.dot(away).min(0.0)) * 0.6;
        self.doll.push(|joint| {
            kept - before + way * BLAST + unit(joint - source) * 0.8 + effects.scatter(1.6)
        });
        self.doll.spin((0.27 + 0.08 * effects.chance()).copysign(way.x));
        effects.add(Sort::Fireball, source);
        effects.sparks(source, UP, 4.5, &[FLAME, GOLD]);
        self.bleed(platform, centre, way * 2.5, 6, effects);
        self.smokes = 16;
    }

    /// Knocks it along a shot, the chest first.
    fn shoot(&mut self, platform: &Platform, shot: Vec2, colour: Colour, effects: &mut Effects) {
        let (wound, size) = (self.doll.centre() + UP * (2.0 * self.doll.size), self.doll.size);
        let before = self.doll.velocity();
        let kick = self.off_the_floor(platform, unit(shot), 0.3) * shot.length();
        self.doll.push(|joint| {
            let share = 1.25 - 0.06 * (joint - wound).length() / size;
            kick * share + UP * 0.8 - before * 0.5 + effects.scatter(0.7)
        });
        effects.add(Sort::Flash(colour), wound);
        self.bleed(platform, wound, shot * 0.6, 12, effects);
    }

    /// A direction that rises by at least `lift`, if the body is over a floor that would swallow the throw.
    fn off_the_floor(&self, platform: &Platform, way: Vec2, lift: f64) -> Vec2 {
        let is_low = platform.is_solid(self.doll.centre() - UP * (16.0 * self.doll.size));
        if is_low { unit(Vec2 { x: way.x, y: way.y.min(-lift) }) } else { way }
    }

    fn zap(&mut self, source: Vec2, effects: &mut Effects) {
        let (centre, before) = (self.doll.centre(), self.doll.velocity());
        self.doll.push(|_| unit(centre - source) * 2.2 + UP * 1.6 - before * 0.7);
        effects.add(Sort::Arcs { degrees: 0.0, size: 1.2 }, centre);
        effects.sparks(centre, UP, 3.0, &[ZAP, PALE]);
        (self.jerks, self.smokes) = (30, 45);
    }

    fn bleed(
        &self,
        platform: &Platform,
        at: Vec2,
        velocity: Vec2,
        drops: u32,
        effects: &mut Effects,
    ) {
        for _ in (0..drops).filter(|_| self.bleeds) {
            let velocity = velocity + effects.scatter(1.7);
            effects.add(Sort::blood(platform, at, velocity), at);
        }
    }

    /// Each mine, pad and enemy acts on the body once, so that it comes to rest in the end.
    fn set_off(&mut self, platform: &Platform, around: &Surroundings, effects: &mut Effects) {
        for &(Hitbox { entity, kind, centre, half_size, .. }, facing) in around.circles() {
            let gaps = self.doll.joints.map(|it| (it.position - centre).length() - it.radius);
            if gaps.iter().any(|&gap| gap < half_size.x + 1.5) && effects.touch(entity) {
                match kind {
                    Kind::Mine => self.blow_up(platform, centre, effects),
                    // Its rocket has already gone off.
                    Kind::Launcher => {}
                    Kind::LaunchPad => {
                        let before = self.doll.velocity();
                        self.doll.push(|_| unit(facing) * LAUNCH - before + effects.scatter(1.0));
                    }
                    _ => self.zap(centre, effects),
                }
            }
        }
    }

    fn is_at_rest(&mut self) -> bool {
        let places = Vec::from(self.doll.joints.map(|joint| joint.position));
        let (old, ticks) = &mut self.settled;
        *ticks += 1;
        if old.is_empty() || places.iter().zip(&*old).any(|(&a, &b)| (a - b).length() > REST.0) {
            (*old, *ticks) = (places, 0);
        }
        *ticks >= REST.1
    }
}

impl Performer for Death {
    fn pose(&self) -> Pose {
        self.doll.pose()
    }

    fn tick(&mut self, platform: &Platform, effects: &mut Effects) -> bool {
        let around = Surroundings::new(platform, self.doll.centre());
        self.set_off(platform, &around, effects);
        let fit = (f64::from(self.jerks) / 15.0).min(1.0);
        if self.jerks % 3 == 1 {
            self.doll.push(|_| effects.scatter(1.0 + 2.5 * fit));
        }
        let knock = self.doll.tick(&around);
        if knock.is_some() && self.doll.velocity().length() < 1.5 {
            self.doll.sprawl(SPRAWL * (1.0 - f64::from(self.lain) / f64::from(SPRAWL_TICKS)));
            self.lain = (self.lain + 1).min(SPRAWL_TICKS);
        } else if self.doll.velocity().length() >= 1.5 {
            self.lain = 0;
        }
        if let Some((knock, place)) = knock
            && knock.impact > HARD_KNOCK
            && self.jerks == 0
        {
            effects.add(Sort::Dust, place + knock.normal);
            self.bleed(platform, place + knock.normal, knock.normal, 1, effects);
        }
        let centre = self.doll.centre();
        if self.jerks % 2 == 1 {
            let (degrees, size) = (180.0 * effects.chance() as f32, 0.4 + 0.6 * fit as f32);
            effects.add(Sort::Arcs { degrees, size }, centre);
        }
        if self.smokes > 0 && (self.smokes.is_multiple_of(3) || self.doll.velocity().length() > 2.0)
        {
            let place = centre + effects.scatter(2.5);
            effects.add(Sort::Dust, place);
        }
        (self.jerks, self.smokes) = (self.jerks.saturating_sub(1), self.smokes.saturating_sub(1));
        self.is_at_rest()
    }
}

/// The nearest thing that kills in this way by its touch.
fn killer(platform: &Platform, ninja: Vec2, cause: Cause) -> Option<Hitbox> {
    let fits = |hitbox: &Hitbox| match hitbox.kind {
        Kind::Mine => cause == Cause::Mine,
        Kind::Launcher => cause == Cause::Rocket,
        _ => hitbox.is_deadly && !matches!(cause, Cause::Mine | Cause::Rocket),
    };
    let gap = |hitbox: &Hitbox| (hitbox.centre - ninja).length() - hitbox.half_size.x;
    nearest(platform.hitboxes().filter(fits).map(|hitbox| (gap(&hitbox), hitbox)))
}

/// The direction of the shot, the beam or the ring that passes nearest to the ninja.
fn line_of_fire(platform: &Platform, ninja: Vec2, cause: Cause) -> Option<Vec2> {
    let line = |Object { kind, phase, position, target, ring, .. }| {
        let to_ninja = ninja - position;
        let way = match (cause, kind, phase) {
            (Cause::Laser, Kind::AlarmDrone, _) => {
                return Some(((to_ninja.length() - ring?).abs(), unit(to_ninja)));
            }
            (Cause::Gauss, Kind::Turret, Phase::Postfire)
            | (Cause::Chaingun, Kind::ChaingunDrone, Phase::Firing)
            | (Cause::Laser, Kind::LaserDrone, Phase::Firing)
            | (Cause::Laser, Kind::RotatingLaser, _) => unit(target? - position),
            _ => return None,
        };
        Some(((to_ninja - way * to_ninja.dot(way).max(0.0)).length(), way))
    };
    nearest(platform.objects().filter_map(line))
}

/// Of some things with their distances.
fn nearest<T>(things: impl Iterator<Item = (f64, T)>) -> Option<T> {
    let things = things.filter(|(distance, _)| distance.is_finite());
    things.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, thing)| thing)
}
