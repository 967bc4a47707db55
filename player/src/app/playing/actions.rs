//! What each action and keystroke does in a level.

use std::time::Duration;

use mapc_vm::dungeon::Message;

use super::{Playing, Source, slots};
use crate::action::Action;
use crate::app::dialogs::Question;
use crate::app::input::{Held, Reply};
use crate::app::stage::{Credit, END_PAUSE, Phase};
use crate::app::{Go, Shared};
use crate::event::Key;
use crate::games::{Request, Stroke};
use crate::run::RunView;

/// A key that was meant for the last moment of a run must not end the look at how it went.
const GRACE: Duration = Duration::from_millis(300);

/// The same for the jump that tries again, which must feel instant.
const JUMP_GRACE: Duration = Duration::from_millis(150);

impl Playing {
    pub(in crate::app) fn act(
        &mut self,
        action: Action,
        is_repeat: bool,
        held: &Held,
        shared: &mut Shared,
    ) -> Reply {
        use Action::{Back, List, Next, Previous, Quit, Reload, Restart};
        if !is_repeat && self.stage.has_typed_game() && self.replaces_run(action, shared) {
            self.keeper.rescue_game(&self.level, &self.stage, shared);
        }
        let is_used = (self.is_editing()
            && self.bench.editor.act(&mut self.stage, action, is_repeat))
            || self.move_in_time(action, is_repeat, shared)
            || self.use_tool(action, is_repeat, shared);
        match action {
            _ if is_used => Reply::Used(None),
            _ if is_repeat => Reply::Unused,
            Back | List | Next | Previous | Quit | Reload | Restart => {
                Reply::Used(self.ask_to_depart(action, shared))
            }
            _ if self.stage.is_over() => self.act_at_end(action, held, shared),
            _ => {
                self.steer(action, held, shared);
                Reply::Unused
            }
        }
    }

    /// Whether an action would put another run in the place of the one on show.
    fn replaces_run(&self, action: Action, shared: &Shared) -> bool {
        let editor = &self.bench.editor;
        match action {
            Action::Undo => editor.can_undo(),
            Action::Redo => editor.can_redo(),
            Action::LoadSlot => slots::chosen(editor, &self.level, shared).is_some(),
            _ => false,
        }
    }

    fn move_in_time(&mut self, action: Action, is_repeat: bool, shared: &mut Shared) -> bool {
        let (stage, editor) = (&mut self.stage, &mut self.bench.editor);
        match action {
            Action::Rewind if is_repeat && !stage.takes_text() => {}
            Action::Rewind => stage.rewind(),
            Action::Step => stage.step_on(&mut shared.keyboard),
            Action::StepBack => stage.step_back(),
            Action::ToStart => stage.step(isize::MIN),
            Action::ToEnd => stage.step(isize::MAX),
            Action::Faster => stage.change_speed(1),
            Action::Slower => stage.change_speed(-1),
            Action::Undo if !editor.undo(stage) => shared.announce("Nothing to undo"),
            Action::Redo if !editor.redo(stage) => shared.announce("Nothing to redo"),
            Action::Undo | Action::Redo => {}
            // Once the player has taken over, the keys that the game needs are the game's.
            _ if !stage.is_replaying() => return false,
            Action::Left => stage.step(-1),
            Action::Right => stage.step(1),
            Action::Up => stage.change_speed(1),
            Action::Down => stage.change_speed(-1),
            _ if is_repeat || stage.is_over() => return false,
            Action::Continue => stage.toggle_pause(),
            Action::TakeOver => {
                editor.remember(stage);
                stage.take_over();
            }
            _ => return false,
        }
        true
    }

    /// The actions that turn something on or off, or keep something.
    fn use_tool(&mut self, action: Action, is_repeat: bool, shared: &mut Shared) -> bool {
        let Playing { level, stage, bench, .. } = self;
        match action {
            Action::ZoomIn | Action::ZoomOut => {
                bench.overview.is_on = true;
                bench.overview.zoom(if action == Action::ZoomIn { 1 } else { -1 }, None);
            }
            _ if is_repeat => return false,
            Action::Pause => stage.toggle_pause(),
            Action::Whole => bench.overview.is_on ^= true,
            Action::Inspector => bench.shows_inspector ^= true,
            Action::Ghost => {
                let (rival, notice) = bench.rival.next(level, &shared.catalogue.book);
                self.race(rival, shared);
                shared.announce(notice);
            }
            Action::Edit => {
                (bench.editor.is_open, bench.editor.typing) = (!bench.editor.is_open, None);
                stage.step(0);
            }
            Action::SaveSlot => slots::save(&mut bench.editor, level, stage, shared),
            Action::LoadSlot => slots::load(&mut bench.editor, level, stage, shared),
            _ => return false,
        }
        true
    }

    pub(in crate::app) fn choose_slot(&mut self, slot: usize, shared: &mut Shared) {
        slots::choose(&mut self.bench.editor, slot, &self.level, shared);
    }

    /// The actions of play itself.
    fn steer(&mut self, action: Action, held: &Held, shared: &mut Shared) {
        let stage = &mut self.stage;
        let is_control = stage.run.game.controls().contains(&action);
        let is_jump = is_control && is_jump(action, held, shared);
        match (action, stage.phase) {
            (Action::GiveUp, Phase::Playing) if !stage.is_replaying() && !stage.has_commands() => {
                stage.phase = Phase::GaveUp;
            }
            // Not the Ctrl that snaps: switching to another program should not start the clock.
            (_, Phase::Ready) if action.is_direction() || is_jump => stage.resume(),
            (Action::Continue, Phase::Ready | Phase::Paused) => stage.resume(),
            _ => {}
        }
        if is_control {
            shared.keyboard.push(action, true);
        }
    }

    /// In N, jump goes on as it does in the original.
    fn act_at_end(&mut self, action: Action, held: &Held, shared: &mut Shared) -> Reply {
        let (stage, has_won) = (&self.stage, self.stage.has_won());
        let is_control = stage.run.game.controls().contains(&action);
        let is_jump = is_control && stage.is_live && is_jump(action, held, shared);
        if action != Action::Continue && !is_jump {
            if is_control {
                shared.keyboard.push(action, true);
            }
            return Reply::Unused;
        }
        // Jump may share its key with `continue`, which is tried first.
        let has_jump = stage.run.game.controls().contains(&Action::Jump);
        let is_jump_key =
            is_jump || (has_jump && held.has_any(shared.options.settings.keys(Action::Jump)));
        let grace = match (is_jump_key, has_won) {
            (true, false) => JUMP_GRACE,
            // Or a late jump would hide what the win has earned.
            (true, true) => END_PAUSE,
            (false, _) => GRACE,
        };
        if self.time_since_end < grace {
            return Reply::Used(None);
        }
        let onwards = has_won.then(|| self.onwards(shared)).flatten();
        if onwards.is_none() {
            self.restart(shared);
        }
        Reply::Used(onwards)
    }

    /// Where a win leads.
    pub(super) fn onwards(&self, shared: &Shared) -> Option<Go> {
        let Some(episode) = &self.episode else {
            return self.turn(1, shared).or(shared.makes_levels().then_some(Go::Onwards));
        };
        let (run, credit) = (&self.stage.run, self.keeper.credit(&self.stage));
        // Looking at a recording must not cost the user an episode of their own.
        if credit == Credit::Watched && episode.has_own_wins() {
            return None;
        }
        let next = episode.after(run.tape(), run.machine(), credit).map(Go::NextInEpisode);
        next.or(shared.has_menu().then_some(Go::Onwards))
    }

    /// The nearest level in a direction. From one demo, it leads to the next.
    fn turn(&self, direction: isize, shared: &Shared) -> Option<Go> {
        let is_demo = self.stage.recording.is_some() && matches!(self.level.input, Ok(None));
        let level = shared.catalogue.neighbour(self.level.number, direction)?;
        Some(Go::Level(level, if is_demo { Source::Demo } else { Source::Given }))
    }

    /// The actions that end the run on show. Those that would lose something ask first.
    fn ask_to_depart(&mut self, action: Action, shared: &mut Shared) -> Option<Go> {
        use Action::{Back, List, Quit, Restart};
        let stage = &mut self.stage;
        if action == Back
            && stage.phase == Phase::Playing
            && !stage.is_over()
            && !stage.is_replaying()
        {
            let gives_up = stage.run.game.is_given_up_by_escape();
            stage.phase = if gives_up { Phase::GaveUp } else { Phase::Paused };
            return None;
        }
        let (stage, quits) = (&self.stage, action == Quit && shared.options.can_quit);
        // A game that is kept outlasts leaving its level, but not starting it again.
        let starts_again = action == Restart || (action == Back && shared.options.is_page);
        let is_in_mid_run = stage.is_live && !stage.is_over() && stage.run.position() > 0;
        let text = if self.would_lose_game(shared) || (starts_again && stage.has_unsaved_game()) {
            return Some(self.ask_about_game(action));
        } else if let Some(text) =
            self.episode_question().filter(|_| quits || matches!(action, Back | List))
        {
            text
        } else if quits && is_in_mid_run && !stage.has_commands() {
            "Quit in the middle of this run?"
        } else {
            return self.depart(action, shared);
        };
        Some(Go::Ask(Question::new(action, text.into(), ["yes", "no"].map(String::from))))
    }

    fn ask_about_game(&self, action: Action) -> Go {
        let say = |message| self.stage.say(message, "");
        Go::Ask(Question::new(action, say(Message::Unsaved), [Message::Yes, Message::No].map(say)))
    }

    /// Takes the answer to the question that an action has raised.
    pub(in crate::app) fn answer(
        &mut self,
        action: Action,
        is_yes: bool,
        shared: &mut Shared,
    ) -> Option<Go> {
        if is_yes {
            self.keeper.forget_game(&self.level, &self.stage, shared);
            return self.depart(action, shared);
        }
        if self.stage.has_commands() && !self.stage.is_replaying() {
            self.stage.resume();
        }
        None
    }

    fn depart(&mut self, action: Action, shared: &mut Shared) -> Option<Go> {
        let (go, otherwise) = match action {
            Action::Quit => return Some(Go::Quit),
            Action::Reload => return Some(Go::Reload),
            Action::List => return Some(Go::List),
            Action::Back if shared.has_menu() => return Some(Go::List),
            Action::Back if shared.options.can_quit => return Some(Go::Quit),
            Action::Next if self.episode.is_some() && self.stage.has_won() => {
                (self.onwards(shared), "An episode goes on when you win its level")
            }
            Action::Next | Action::Previous if self.episode.is_some() => {
                (None, "An episode goes on when you win its level")
            }
            Action::Next => (self.turn(1, shared), "This is the last level"),
            Action::Previous => (self.turn(-1, shared), "This is the first level"),
            Action::Restart if shared.options.is_page => {
                self.start_afresh(shared);
                return None;
            }
            _ => {
                self.restart(shared);
                return None;
            }
        };
        if go.is_none() {
            shared.announce(otherwise);
        }
        go
    }

    /// Whether a key belongs to a line that is being typed, and so is no shortcut.
    pub(in crate::app) fn takes(&self, key: Key) -> bool {
        match self.stage.takes_text() {
            true => key.is_for_typing(),
            false => self.bench.editor.typing.is_some() && !key.is_function(),
        }
    }

    pub(in crate::app) fn type_in(&mut self, stroke: Stroke, shared: &mut Shared) -> Option<Go> {
        if self.bench.editor.typing.is_none() {
            return self.give_to_dungeon(|run| run.typed(stroke), shared);
        }
        self.bench.editor.type_in(&mut self.stage, stroke);
        None
    }

    pub(in crate::app) fn enter_line(&mut self, line: &str, shared: &mut Shared) -> Option<Go> {
        self.give_to_dungeon(|run| run.entered(line.into()), shared)
    }

    fn give_to_dungeon(
        &mut self,
        give: impl FnOnce(&mut RunView) -> Option<Request>,
        shared: &mut Shared,
    ) -> Option<Go> {
        let stage = Some(&mut self.stage).filter(|stage| stage.takes_text())?;
        let revision = stage.run.revision();
        match give(&mut stage.run) {
            Some(Request::Reload) => {
                shared.was_reset = true;
                self.keeper.forget_game(&self.level, &self.stage, shared);
                self.restart(shared);
            }
            Some(Request::Quit) if shared.options.is_page && stage.has_unsaved_game() => {
                return Some(self.ask_about_game(Action::Back));
            }
            Some(Request::Quit) => {
                self.rescue_game(shared);
                return self.depart(Action::Back, shared);
            }
            _ if stage.run.revision() != revision => {
                stage.go_live();
                stage.listen();
            }
            _ => {}
        }
        if self.stage.run.game.take_save() && !self.keeper.has_kept_game(shared) {
            self.keeper.follow_save(&self.level, &self.stage, shared);
        }
        None
    }
}

/// In a browser, Shift alone may be the start of Shift+Tab.
fn is_jump(action: Action, held: &Held, shared: &Shared) -> bool {
    action == Action::Jump && !(shared.options.is_page && held.has_only_shift())
}
