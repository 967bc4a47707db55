//! Changes to single frames of a tape, which keep the frames after them.

use mapc_replay::Tape;
use mapc_vm::cave;
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Rules};

use crate::action::Action;
use crate::games::{DIRECTIONS, KEYS};

/// A change to one frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    /// Presses a control, or lets it go.
    Toggle(Action),
    /// Replaces a dungeon's command.
    Command(String),
    /// Plays the frame twice.
    Repeat,
    Delete,
}

/// Whether an input has a control down.
pub(crate) fn is_down(input: Input, control: Action) -> bool {
    match input {
        Input::Cave(cave::Action::Snap(_)) if control == Action::Snap => true,
        Input::Cave(action) => DIRECTIONS.contains(&(control, action.direction())),
        Input::Platform(keys) => {
            KEYS.iter().any(|&(own, key)| own == control && keys.contains(key))
        }
        _ => false,
    }
}

impl Edit {
    /// The tape with this change to the frame at `tick`, which may be the one after its last.
    pub(crate) fn apply(&self, tape: &Tape, tick: usize, machine: &Machine) -> Tape {
        let mut edited = tape.clone();
        edited.truncate(tick);
        let rest = tick + 1..tape.len();
        if machine.program().rules() == Rules::Dungeon {
            let own = tape.command(tick);
            let frames = match self {
                Edit::Toggle(_) => vec![own],
                Edit::Command(line) => vec![line.as_str()],
                Edit::Repeat => vec![own; 2],
                Edit::Delete => vec![],
            };
            let commands = frames.into_iter().chain(rest.map(|tick| tape.command(tick)));
            commands.filter(|line| !line.is_empty()).for_each(|line| edited.push_command(line));
            return edited;
        }

        let input = |tick| tape.input(tick, machine);
        let (before, own) = (tick.checked_sub(1).map_or(Input::None, input), input(tick));
        let frames = match *self {
            Edit::Toggle(control) => vec![toggled(own, control, before, machine.program().rules())],
            Edit::Command(_) => vec![own],
            Edit::Repeat if tick < tape.len() => vec![own, after(own, own)],
            Edit::Repeat => vec![after(before, before)],
            Edit::Delete => vec![],
        };
        let last = frames.last().copied().unwrap_or(before);
        frames.into_iter().for_each(|frame| edited.push(frame));
        // Only a changed jump key moves the start of a jump, which a demo may have put anywhere.
        let has_moved_jump = is_down(last, Action::Jump) != is_down(own, Action::Jump);
        for next in rest {
            let is_mended = has_moved_jump && next == tick + 1;
            edited.push(if is_mended { after(input(next), last) } else { input(next) });
        }
        edited
    }
}

fn toggled(own: Input, control: Action, before: Input, rules: Rules) -> Input {
    if rules == Rules::Platform {
        let bit = KEYS.iter().find(|key| key.0 == control).map_or(0, |key| key.1.bits());
        let toggled = Keys::from_bits(keys(own).bits() ^ bit).into();
        return if control == Action::Jump { after(toggled, before) } else { toggled };
    }
    let is_snap = is_down(own, Action::Snap) != (control == Action::Snap);
    let is_chosen = |&&(direction, _): &&(Action, _)| match control {
        Action::Snap => is_down(own, direction),
        _ => direction == control && !is_down(own, direction),
    };
    let way = DIRECTIONS.iter().find(is_chosen).map(|&(_, way)| way);
    way.map(if is_snap { cave::Action::Snap } else { cave::Action::Move }).into()
}

/// `input` as a keyboard would give it in the tick after `before`.
fn after(input: Input, before: Input) -> Input {
    if let Input::Platform(own) = input { own.after(keys(before)).into() } else { input }
}

fn keys(input: Input) -> Keys {
    if let Input::Platform(keys) = input { keys } else { Keys::NONE }
}
