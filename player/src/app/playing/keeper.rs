//! Handing the run on show to the recorder and to the book: its result, the work of editing it, and
//! a dungeon's open game.

use mapc_replay::{Added, Draft, OpenGame, Tally, Tape, Win};
use mapc_spec::Identity;
use mapc_vm::{Machine, Outcome, Rules};

use super::editor::Version;
use super::episode::EpisodeInPlay;
use super::level::Level;
use crate::app::Shared;
use crate::app::stage::{Credit, Stage};
use crate::games::readout;

/// What has been made of one run. Each revision is that of the run when a thing was last done.
#[derive(Default)]
pub(super) struct Keeper {
    reported_revision: Option<u64>,
    /// What the run counted for then.
    reported_credit: Credit,
    /// Whether the run has been counted as a try.
    is_counted: bool,
    /// What the end screen says of the player's bests.
    pub(super) remark: String,
    /// How long the run took to win, if it has.
    pub(super) win_ticks: Option<u32>,
    /// Whether the run has won with all the gold.
    pub(super) has_all_gold: bool,

    work_revision: Option<u64>,
    /// The draft that this run added to the book, which its next version replaces.
    draft: Option<Draft>,

    /// `None` unless this is a dungeon's game that is kept after each command.
    game_revision: Option<u64>,
    /// Whether the book could not take that game.
    has_lost_game: bool,
    /// The level that `save` has made of a dungeon's source, and the commands that lead to its start.
    saved_start: Option<(Identity, Tape)>,
}

impl Keeper {
    pub(super) fn new(stage: &Stage, keeps_game: bool) -> Keeper {
        // A recording that has been taken over is kept as an edited run instead.
        let keeps_game = keeps_game && stage.has_commands() && stage.recording.is_none();
        Keeper { game_revision: keeps_game.then(|| stage.run.revision()), ..Keeper::default() }
    }

    /// Reports all of the run, wherever the user has moved to in it, unless that has been done.
    pub(super) fn report(
        &mut self,
        level: &mut Level,
        stage: &mut Stage,
        episode: Option<&mut EpisodeInPlay>,
        shared: &mut Shared,
    ) {
        self.keep_work(level, stage, shared);
        let (revision, credit) = (Some(stage.run.revision()), stage.credit);
        if stage.run.tape().is_empty()
            || (level.recorder.is_none() && credit == Credit::Watched)
            || std::mem::replace(&mut self.reported_revision, revision) == revision
        {
            return;
        }
        self.reported_credit = credit;
        let (is_edited, mut notices) = (stage.is_edited, Vec::new());
        let run @ (tape, end) = stage.run.finished();
        if let Some(recorder) = &mut level.recorder {
            let offered = recorder.offer(tape, end);
            shared.recording_error = offered.clone().err();
            notices.push(offered.unwrap_or_else(|error| error));
        }
        (self.remark, self.win_ticks, self.has_all_gold) = Default::default();
        if credit != Credit::Watched {
            // Each change to an edited run would count as another death.
            if !is_edited {
                self.count(level, end, credit, shared);
            }
            if end.outcome() == Outcome::Won {
                let added = self.add_win(level, run, credit, episode, shared);
                notices.extend(
                    added.unwrap_or_else(|why| Some(format!("Progress is not saved: {why}"))),
                );
            }
            shared.catalogue.update(level.place, level.program());
        }
        if !notices.is_empty() {
            shared.announce(notices.join(" · "));
        }
    }

    /// What the run counts for. Looking back through one that has ended does not change that.
    pub(super) fn credit(&self, stage: &Stage) -> Credit {
        let is_reported = self.reported_revision == Some(stage.run.revision());
        if is_reported { self.reported_credit } else { stage.credit }
    }

    fn count(&mut self, level: &Level, end: &Machine, credit: Credit, shared: &mut Shared) {
        let is_new_try = !std::mem::replace(&mut self.is_counted, true);
        let more = Tally::of_run(end, is_new_try, credit == Credit::Clean);
        self.has_all_gold = more.has_all_gold;
        let has_clock = readout::tick_millis(level.program().rules()).is_some();
        if has_clock && !shared.options.is_testing {
            // Storage that fails is told of at a win. At every death it would only be in the way.
            let _ = shared.catalogue.book.count(level.place, level.program(), &level.name, more);
        }
    }

    /// Gives a notice, if there is anything to tell.
    fn add_win(
        &mut self,
        level: &Level,
        run @ (tape, _): (&Tape, &Machine),
        credit: Credit,
        episode: Option<&mut EpisodeInPlay>,
        shared: &mut Shared,
    ) -> Result<Option<String>, String> {
        // A level's own bests are those of the usual clock, also in an episode.
        let win = Win::of(tape, level.program()).filter(|win| !win.is_overtime);
        self.win_ticks = win.as_ref().map(|win| win.ticks);
        if win.is_none() && (episode.is_none() || shared.options.no_clock) {
            self.remark = "With the clock running, this would be out of time".into();
            return Ok(None);
        }
        let (win, is_assisted) = (win.filter(|_| !level.is_resumed()), credit == Credit::Assisted);
        let Added { record, beaten, set_aside, .. } =
            shared.catalogue.book.add(level.place, &level.name, win.as_ref(), is_assisted)?;
        let (rules, bests) =
            (level.program().rules(), if is_assisted { record.assisted } else { record.clean });
        self.remark =
            readout::praise(rules, beaten, bests.as_ref().filter(|_| win.is_some()), is_assisted);
        match episode.filter(|episode| episode.is_at_last_level()) {
            // It could overdraw its clock, and start the next level with none to pay back.
            Some(episode) if shared.options.no_clock => {
                episode.is_finished = true;
                self.remark = "Without the clock, an episode sets no best".into();
            }
            Some(episode) => self.remark = episode.finish(run, credit, &mut shared.catalogue)?,
            None => {}
        }
        // A dungeon has no end screen.
        let praise =
            (readout::tick_millis(rules).is_none() && beaten.time).then(|| self.remark.clone());
        Ok(set_aside.map(|name| format!("A damaged record was set aside as {name}")).or(praise))
    }

    /// Puts what is not finished into the book, if it has changed: an edited run, or a dungeon's game.
    pub(super) fn keep_work(&mut self, level: &Level, stage: &Stage, shared: &mut Shared) {
        let (revision, has_ticks) = (Some(stage.run.revision()), !stage.run.tape().is_empty());
        if stage.is_edited
            && has_ticks
            && std::mem::replace(&mut self.work_revision, revision) != revision
        {
            let (draft, book) = (Version::of(stage).draft(), &mut shared.catalogue.book);
            match book.keep_edited(level.identity, &level.name, &draft, self.draft.as_ref()) {
                Ok(is_added) => self.draft = is_added.then_some(draft),
                Err(error) => shared.announce(format!("The edited run is not saved: {error}")),
            }
        }
        if self.game_revision.is_some() && self.game_revision != revision {
            // A game that is won or not begun needs no keeping.
            let game = || OpenGame::new(stage.run.tape(), stage.credit == Credit::Assisted);
            self.set_game((has_ticks && !stage.has_won()).then(game), level, stage, shared);
        }
    }

    /// Notes the level that the next visit will open, if a `save` has just made another of this one.
    pub(super) fn follow_save(&mut self, level: &Level, stage: &Stage, shared: &mut Shared) {
        let catalogue = &mut shared.catalogue;
        let saved = catalogue.reread(level.number).and_then(|()| catalogue.program(level.number));
        let identity = saved.ok().map(|it| Identity::of(&it)).filter(|&it| it != level.identity);
        self.saved_start = identity.map(|identity| (identity, stage.run.tape().clone()));
    }

    pub(super) fn saved_identity(&self) -> Option<Identity> {
        self.saved_start.as_ref().map(|&(identity, _)| identity)
    }

    /// Keeps a dungeon's unsaved game as an edited run, which undo brings back on the next visit. It
    /// replaces no save and no other window's game.
    pub(super) fn rescue_game(&mut self, level: &Level, stage: &Stage, shared: &mut Shared) {
        // The book may have this game already, as the draft that the next run would replace.
        self.draft = None;
        let played = stage.run.tape();
        let goes_on_from =
            |saved: &Tape| (0..saved.len()).all(|it| played.command(it) == saved.command(it));
        let (identity, start) = match &self.saved_start {
            Some((identity, saved)) if goes_on_from(saved) => (*identity, saved.len()),
            _ => (level.identity, 0),
        };
        let mut tape = Tape::new(Rules::Dungeon);
        (start..played.len()).for_each(|tick| tape.push_command(played.command(tick)));
        let (draft, book) = (Draft::new(&tape, tape.len(), true), &mut shared.catalogue.book);
        if !tape.is_empty()
            && let Err(error) = book.keep_edited(identity, &level.name, &draft, None)
        {
            shared.announce(format!("The game is not kept: {error}"));
        }
    }

    /// The player has agreed to drop the dungeon's game.
    pub(super) fn forget_game(&mut self, level: &Level, stage: &Stage, shared: &mut Shared) {
        self.set_game(None, level, stage, shared);
    }

    /// Whether the dungeon's game would outlast the host.
    pub(super) fn has_kept_game(&self, shared: &Shared) -> bool {
        self.game_revision.is_some() && !self.has_lost_game && shared.catalogue.book.is_lasting()
    }

    fn set_game(
        &mut self,
        game: Option<OpenGame>,
        level: &Level,
        stage: &Stage,
        shared: &mut Shared,
    ) {
        let Some(revision) = &mut self.game_revision else { return };
        *revision = stage.run.revision();
        let kept = shared.catalogue.book.keep_open_game(level.identity, &level.name, game);
        if let (false, Err(error)) =
            (std::mem::replace(&mut self.has_lost_game, kept.is_err()), kept)
        {
            shared.announce(format!("The game is not kept: {error}"));
        }
    }
}
