//! Runs the code that a level has for play: its handlers and its routes.

use std::sync::Arc;

use mapc_spec::Op;

/// What a handler does to an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Start,
    Stop,
    On,
    Off,
    Open,
}

/// One tick's worth of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    GoTo { x: f64, y: f64 },
    Walk { direction: u8 },
    Halt,
    Patrol { rule: u8 },
    Orbit { angle: f64, radius: f64 },
    Chase,
    Hunt { when_sighted: bool, keep_updating: bool },
}

/// How code reaches a game. The verifier keeps from each game the instructions that are not its
/// own, so a game implements only the methods that it needs.
pub(crate) trait Host {
    fn order(&mut self, _entity: u32, _order: Order) {}
    fn say(&mut self, _text: &Arc<str>) {}
    fn win(&mut self) {}
    /// Moves the route's entity, and tells whether the motion is complete.
    fn travel(&mut self, _motion: Motion) -> bool {
        false
    }
}

/// Runs `block` from `counter` until it returns or yields, and gives the counter to resume from.
/// A handler runs straight through; a route yields after each motion.
#[inline]
pub(crate) fn resume(block: &[Op], mut counter: u32, host: &mut impl Host) -> u32 {
    while let Some(op) = block.get(counter as usize) {
        let mut next = counter + 1;
        let mut travel =
            |motion| if host.travel(motion) && !op.ends_block() { counter + 1 } else { counter };
        match *op {
            Op::GoTo { x, y } => return travel(Motion::GoTo { x: x.into(), y: y.into() }),
            Op::Walk { direction } => return travel(Motion::Walk { direction: direction as u8 }),
            Op::Halt => return travel(Motion::Halt),
            Op::Patrol { rule } => return travel(Motion::Patrol { rule: rule as u8 }),
            Op::Orbit { angle, radius } => {
                return travel(Motion::Orbit { angle: angle.get(), radius: radius.get() });
            }
            Op::Chase => return travel(Motion::Chase),
            Op::Hunt { when_sighted, keep_updating } => {
                return travel(Motion::Hunt { when_sighted, keep_updating });
            }
            // The verifier has seen to it that a motion comes first, so this cannot spin.
            Op::Loop => next = 0,
            Op::Start { entity } => host.order(entity, Order::Start),
            Op::Stop { entity } => host.order(entity, Order::Stop),
            Op::On { entity } => host.order(entity, Order::On),
            Op::Off { entity } => host.order(entity, Order::Off),
            Op::Open { entity } => host.order(entity, Order::Open),
            Op::Say { ref text } => host.say(text),
            Op::Win => host.win(),
            _ => break,
        }
        counter = next;
    }
    counter
}
