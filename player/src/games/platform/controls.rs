//! N's keys, and what its end screen says.

use mapc_vm::platform::{Cause, Keys};
use mapc_vm::{Input, Machine, Outcome, View};

use crate::action::Action;
use crate::games::Ending;
use crate::keyboard::Keyboard;
use mapc_replay::{frames, seconds};

pub(crate) const KEYS: [(Action, Keys); 3] =
    [(Action::Left, Keys::LEFT), (Action::Right, Keys::RIGHT), (Action::Jump, Keys::JUMP)];

pub(super) const HELP: &[(&[Action], &str)] = &[
    (&[Action::Left, Action::Right], "run"),
    (&[Action::Jump], "jump; hold to go higher"),
    (&[Action::GiveUp], "give up"),
];

pub(super) fn input(keyboard: &Keyboard, machine: &Machine) -> Input {
    let View::Platform(platform) = machine.view() else { return Input::None };
    let held = KEYS.iter().filter(|&&(control, _)| keyboard.is_held(control));
    let keys = held.fold(Keys::NONE, |keys, &(_, key)| keys | key);
    keys.after(platform.ninja().map_or(Keys::NONE, |ninja| ninja.keys)).into()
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
