//! All that a user can ask for, whichever key asks for it.

use crate::event::Key;

macro_rules! actions {
    ($($(#[doc = $doc:literal])+ $action:ident $name:literal [$($key:ident)*])*) => {
        /// Something that a key or a button does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Action {
            $($(#[doc = $doc])+ $action,)*
        }

        impl Action {
            /// Every action. A key that has several does the first that applies.
            pub const ALL: &[Action] = &[$(Action::$action),*];

            /// Its name in the settings.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub(crate) fn default_keys(self) -> &'static [Key] {
                match self {
                    $(Action::$action => &[$(Key::$key),*],)*
                }
            }
        }
    };
}

actions! {
    /// Lists the keys.
    Help "help" [F1 H]
    /// Opens the settings.
    Settings "settings" [F10]
    /// Shows or hides the compiler's diagnostics.
    Diagnostics "diagnostics" [F2]
    /// Reads the levels again.
    Reload "reload" [F5]
    /// Stops a run that is going on, and leaves one that is not.
    Back "back" [Escape]
    /// Quits.
    Quit "quit" [Q]
    /// Pauses, or plays on.
    Pause "pause" [P Pause]
    /// Starts the level again.
    Restart "restart" [R]
    /// Goes to the list of levels.
    List "list" [L]
    /// Goes to the next level.
    Next "next" [N PageDown]
    /// Goes to the level before.
    Previous "previous" [B PageUp]
    /// Turns the sound off or on.
    Mute "mute" [M F8]
    /// Shows all of the level, or what a player sees.
    Whole "whole" [O F4]
    /// Enlarges the whole level.
    ZoomIn "zoom-in" [RightBracket]
    /// Shrinks it.
    ZoomOut "zoom-out" [LeftBracket]
    /// Shows or hides the inspector.
    Inspector "inspector" [I F3]
    /// Chooses the next ghost, or none.
    Ghost "ghost" [G]
    /// Goes back a second, and further while it is held.
    Rewind "rewind" [Backspace]
    /// Plays one tick, and pauses.
    Step "step" [Period]
    /// Goes back one tick, and pauses.
    StepBack "step-back" [Comma]
    /// Goes to the start of the run.
    ToStart "to-start" [Home]
    /// Goes to the end of the run.
    ToEnd "to-end" [End]
    /// Doubles the speed.
    Faster "faster" [Equal NumPadPlus]
    /// Halves the speed.
    Slower "slower" [Minus NumPadMinus]
    /// Opens or closes the editor of the run's inputs.
    Edit "edit" [T F9]
    /// In the editor, repeats a frame.
    InsertFrame "insert-frame" [C Insert]
    /// In the editor, deletes a frame.
    DeleteFrame "delete-frame" [X Delete]
    /// Takes back the last change to the run.
    Undo "undo" [U]
    /// Makes that change again.
    Redo "redo" [Y]
    /// Keeps the run in the chosen slot.
    SaveSlot "save-slot" [F6]
    /// Brings back the run of the chosen slot.
    LoadSlot "load-slot" [F7]
    /// In a replay, plays on from here. In the editor, changes the chosen input.
    TakeOver "take-over" [Enter NumPadEnter]
    /// Starts, goes on after a pause or an end screen, and pauses a replay.
    Continue "continue" [Space Enter NumPadEnter]
    /// Ends the run.
    GiveUp "give-up" [K]
    /// Moves left. In a replay, goes back a tick.
    Left "left" [Left]
    /// Moves right. In a replay, goes on a tick.
    Right "right" [Right]
    /// Moves up in a cave. In a replay, doubles the speed.
    Up "up" [Up]
    /// Moves down in a cave. In a replay, halves the speed.
    Down "down" [Down]
    /// Jumps, in N.
    Jump "jump" [Z LeftShift RightShift]
    /// In a cave, makes a move without the step.
    Snap "snap" [Space LeftCtrl RightCtrl]
}

impl Action {
    /// The action with this [name](Action::name).
    pub fn from_name(name: &str) -> Option<Action> {
        Action::ALL.iter().copied().find(|action| action.name() == name)
    }

    pub(crate) fn is_direction(self) -> bool {
        matches!(self, Action::Left | Action::Right | Action::Up | Action::Down)
    }

    /// Whether it steers the player, and so can share its key with an action of another game.
    pub(crate) fn is_control(self) -> bool {
        self.is_direction() || matches!(self, Action::Jump | Action::Snap)
    }

    /// Whether one key can do both, because no moment has a use for both.
    pub(crate) fn can_share_with(self, other: Action) -> bool {
        use Action::{Continue, Down, Jump, Snap, TakeOver, Up};
        let suits = |one, other: Action| match one {
            Jump => matches!(other, Up | Down | Snap),
            Continue => other.is_control() || other == TakeOver,
            _ => false,
        };
        suits(self, other) || suits(other, self)
    }
}
