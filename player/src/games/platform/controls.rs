//! N's keys, and what its end screen says.

use mapc_vm::platform::{Cause, Keys};
use mapc_vm::{Input, Machine, Outcome, View};

use crate::event::Key;
use crate::games::Ending;
use crate::keyboard::Keyboard;
use mapc_replay::{frames, seconds};

pub(super) const GIVE_UP: Key = Key::K;

pub(super) const HELP: &[(&str, &str)] =
    &[("← →", "run"), ("Shift or Z", "jump; hold it to go higher"), ("K", "give up")];

const JUMP: [Key; 3] = [Key::LeftShift, Key::RightShift, Key::Z];

#[derive(Default)]
pub(super) struct Controls {
    previous: Keys,
}

impl Controls {
    pub(super) fn input(&mut self, keyboard: &Keyboard) -> Input {
        let is_jumping = JUMP.iter().any(|&key| keyboard.is_held(key));
        let flags = [
            (Keys::LEFT, keyboard.is_held(Key::Left)),
            (Keys::RIGHT, keyboard.is_held(Key::Right)),
            (Keys::JUMP, is_jumping),
        ];
        let set = flags.into_iter().filter(|&(_, is_set)| is_set);
        self.previous =
            Keys::from_bits(set.map(|(flag, _)| flag.bits()).sum()).after(self.previous);
        self.previous.into()
    }
}

pub(super) fn ending(machine: &Machine) -> Option<Ending> {
    let View::Platform(platform) = machine.view() else { return None };
    let (frames, gold) = (frames(machine), platform.gold());
    let (title, detail) = match machine.outcome() {
        Outcome::Running => return None,
        Outcome::Won => {
            let seconds = seconds(machine.score());
            ("Level complete", format!("{seconds} seconds · {frames} frames · {gold} gold"))
        }
        Outcome::Timeout => ("Out of time", "Each piece of gold buys two seconds".into()),
        _ => {
            let cause = platform.cause().map_or("Killed", epitaph);
            ("You died", format!("{cause} · {frames} frames · {gold} gold"))
        }
    };
    Some(Ending { title: title.into(), detail })
}

fn epitaph(cause: Cause) -> &'static str {
    match cause {
        Cause::Mine => "A mine",
        Cause::Zap => "A drone's zap",
        Cause::Laser => "A laser",
        Cause::Chaingun => "A chaingun",
        Cause::Gauss => "A gauss turret",
        Cause::Rocket => "A rocket",
        Cause::Thwump => "A thwump",
        Cause::FloorGuard => "A floor guard",
        Cause::Fall => "A hard landing",
        Cause::Squish => "Crushed",
        _ => "Killed",
    }
}
