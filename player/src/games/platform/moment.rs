//! The state of play at a time between two ticks.

use mapc_spec::Scene;
use mapc_vm::platform::{NinjaView, Object, Phase, Platform, Vec2};
use mapc_vm::{Machine, View};

use super::aftermath::Sequel;
use crate::canvas::Point;
use crate::games::Frame;

/// What moves further than this in a tick has jumped, and is never shown on the way. It is less than
/// a cell, because drones jump from one cell to the next.
const LONGEST_GLIDE: f64 = 20.0;

pub(super) struct Moment<'a> {
    pub(super) machine: &'a Machine,
    pub(super) scene: &'a Scene,
    pub(super) now: &'a Platform,
    pub(super) before: &'a Platform,
    /// The part of the last tick that is still to come.
    pub(super) lag: f32,
    /// What has become of the ninja, if the moment lies after the run's end.
    pub(super) sequel: Option<Sequel<'a>>,
}

impl<'a> Moment<'a> {
    pub(super) fn new(frame: &Frame<'a>) -> Option<Moment<'a>> {
        let Frame { machine, previous, fraction, .. } = *frame;
        let (View::Platform(now), View::Platform(before)) = (machine.view(), previous.view())
        else {
            return None;
        };
        let scene = machine.program().scene();
        Some(Moment { machine, scene, now, before, lag: 1.0 - fraction, sequel: None })
    }

    pub(super) fn is_whole_tick(&self) -> bool {
        self.lag <= 0.0
    }

    /// The tick that is being shown. The count goes on after the run's end.
    pub(super) fn tick(&self) -> u32 {
        self.machine.ticks().saturating_add(self.sequel.as_ref().map_or(0, |sequel| sequel.ticks))
    }

    /// The ticks since another, with their fraction.
    pub(super) fn since(&self, tick: u32) -> f32 {
        self.tick().saturating_sub(tick) as f32 - self.lag
    }

    pub(super) fn ninja(&self) -> Option<NinjaView> {
        let mut ninja = self.now.ninja()?;
        ninja.position = self.glide(self.before.ninja()?.position, ninja.position);
        Some(ninja)
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = Object> {
        self.now.objects().map(|mut object| {
            if self.sequel.as_ref().is_some_and(|sequel| sequel.has_blown_up(&object)) {
                object.phase = Phase::Gone;
            }
            let before = (self.lag > 0.0).then(|| self.before.object(object.entity)).flatten();
            let Some(before) = before else { return object };
            object.position = self.glide(before.position, object.position);
            if let (Some(from), Some(to)) = (before.target, &mut object.target) {
                *to = self.glide(from, *to);
            }
            if let (Some(from), Some(to)) = (before.ring, &mut object.ring) {
                *to += (from - *to) * f64::from(self.lag);
            }
            object
        })
    }

    fn glide(&self, from: Vec2, to: Vec2) -> Vec2 {
        let back = from - to;
        if back.length() <= LONGEST_GLIDE { to + back * f64::from(self.lag) } else { to }
    }
}

pub(super) fn point(Vec2 { x, y }: Vec2) -> Point {
    (x as f32, y as f32)
}

/// The direction of a vector, clockwise from right.
pub(super) fn degrees(Vec2 { x, y }: Vec2) -> f32 {
    y.atan2(x).to_degrees() as f32
}

#[cfg(test)]
mod tests {
    use mapc::{Options, Source};
    use mapc_vm::Input;

    use super::*;

    /// The x of a drone on a path of points, a quarter of the way through its first tick.
    fn x_between_ticks(path: &str) -> f64 {
        let text = format!("{}|6^60,60,2,0,0,0^^^{path}", "0".repeat(713));
        let build = mapc::compile(&[Source::new("test", text.as_str())], &Options::default());
        let previous = Machine::new(&build.level(0).unwrap());
        let mut machine = previous.clone();
        machine.tick(Input::None);
        let frame = Frame { previous: &previous, fraction: 0.25, ..Frame::still(&machine) };
        Moment::new(&frame).unwrap().objects().next().unwrap().position.x
    }

    #[test]
    fn a_step_is_smoothed() {
        assert_eq!(x_between_ticks("300.60,8,0,8"), 62.0);
    }

    #[test]
    fn a_jump_to_the_next_cell_is_not() {
        assert_eq!(x_between_ticks("84.60,8,0,9e9"), 84.0);
    }
}
