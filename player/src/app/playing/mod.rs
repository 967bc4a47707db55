//! The screen on which a level is played.
//!
//! [`Playing`] owns its [`Level`], the [`Stage`] on which one run of it goes on, and the [`Keeper`]
//! that hands that run to the book. Another try replaces the last two. The [`Bench`] has the tools
//! for looking at runs and editing them, and goes from level to level.

mod actions;
mod caption;
mod editor;
mod episode;
mod keeper;
mod level;
mod overview;
mod picture;
mod pointer;
mod rivals;
mod runs;
mod slots;
mod timeline;

use std::time::Duration;

use mapc_replay::seconds;
use mapc_vm::Rules;

use super::stage::{Credit, Phase, Stage};
use super::{Go, Shared};
use crate::action::Action;
use crate::games::Context;
pub use caption::{Caption, Mood};
use editor::{Editor, Version};
pub(super) use episode::EpisodeInPlay;
use keeper::Keeper;
use level::Edition;
pub(super) use level::{Level, Source, Start};
use overview::Overview;
use pointer::Pointer;
use rivals::Rival;
pub use runs::NamedRun;
use timeline::Timeline;

/// An episode that is being watched goes on by itself, this long after each win.
const BETWEEN_REPLAYS: Duration = Duration::from_millis(2000);

pub(super) struct Playing {
    pub(super) level: Level,
    pub(super) episode: Option<EpisodeInPlay>,
    pub(super) stage: Stage,
    keeper: Keeper,
    bench: Bench,
    /// Whether the state on show was a win when time last passed.
    showed_win: bool,
    /// How long the run has been over.
    time_since_end: Duration,
}

#[derive(Default)]
pub(super) struct Bench {
    /// The level that the editor and the overview were last used on.
    used_on: Option<Edition>,
    editor: Editor,
    overview: Overview,
    timeline: Timeline,
    pointer: Pointer,
    rival: Rival,
    shows_inspector: bool,
}

impl Bench {
    pub(super) fn new(shows_whole: bool) -> Bench {
        Bench { overview: Overview::new(shows_whole), ..Bench::default() }
    }

    pub(super) fn close_editor(&mut self) {
        self.editor.is_open = false;
    }

    /// Clears what belongs to another level. Undo then goes back to the edited runs of earlier visits.
    fn visit(&mut self, level: &Level, shared: &mut Shared) {
        let (rules, edition) = (level.program().rules(), level.edition());
        let earlier = self.used_on.take().filter(|earlier| earlier.hands_runs_to(&edition));
        self.used_on = Some(edition);
        if earlier.is_none() {
            (self.editor, self.overview) = (Editor::default(), Overview::new(self.overview.is_on));
        } else if rules != Rules::Dungeon {
            return;
        }
        // A game that an edit of the level has ended is kept under the level as it was.
        let before_edit = earlier.map(|it| it.identity).filter(|&it| it != level.identity);
        let book = &shared.catalogue.book;
        let versions = ([level.identity].into_iter().chain(before_edit))
            .flat_map(|identity| book.work(identity).edited)
            .filter_map(|draft| Version::read(&draft, &level.fresh))
            .chain(before_edit.and_then(|it| book.open_game(it)).as_ref().map(Version::of_game));
        if self.editor.recall(versions) {
            let (undo, keys) =
                (shared.key(Action::Undo), shared.options.settings.keys(Action::Undo));
            let chord =
                if keys.first().is_some_and(|key| key.is_for_typing()) { "Ctrl+" } else { "" };
            shared.announce(match rules {
                Rules::Dungeon if !shared.options.is_page => {
                    format!("{chord}{undo} brings back an earlier game")
                }
                _ => format!("{undo} brings back the run that you last edited"),
            });
        }
    }
}

impl Playing {
    pub(super) fn new(
        level: Level,
        start: Start,
        episode: Option<EpisodeInPlay>,
        shared: &mut Shared,
    ) -> Playing {
        let mut bench = std::mem::take(&mut shared.bench);
        bench.visit(&level, shared);
        let (stage, keeper) = set_stage(&level, start, episode.as_ref(), &mut bench, shared);
        let (showed_win, time_since_end) = Default::default();
        Playing { level, episode, stage, keeper, bench, showed_win, time_since_end }
    }

    pub(super) fn close(mut self, shared: &mut Shared) {
        self.leave_stage(shared);
        shared.bench = self.bench;
    }

    pub(super) fn advance(&mut self, elapsed: Duration, shared: &mut Shared) -> Option<Go> {
        let stage = &mut self.stage;
        stage.stops_with_tape = self.bench.editor.is_open;
        shared.has_changed |= stage.advance(elapsed, &mut shared.keyboard);
        self.time_since_end =
            if stage.is_over() { self.time_since_end + elapsed } else { Duration::ZERO };
        // At once, so that a win outlives whatever happens to the process.
        let is_new_win =
            !std::mem::replace(&mut self.showed_win, stage.has_won()) && self.showed_win;
        if stage.is_over() || is_new_win {
            self.report(shared);
        } else if !stage.is_moving() {
            self.keeper.keep_work(&self.level, stage, shared);
        }

        let Stage { credit, phase, .. } = self.stage;
        let is_watched = credit == Credit::Watched && phase == Phase::Playing && !self.is_editing();
        let goes_on =
            self.episode.as_ref().filter(|it| !it.has_own_wins() && is_watched && self.showed_win);
        let goes_on = goes_on.filter(|_| self.time_since_end >= BETWEEN_REPLAYS);
        goes_on?
            .after(self.stage.run.tape(), self.stage.run.machine(), credit)
            .map(Go::NextInEpisode)
    }

    pub(super) fn report(&mut self, shared: &mut Shared) {
        self.keeper.report(&mut self.level, &mut self.stage, self.episode.as_mut(), shared);
    }

    /// For where a dungeon's game is about to go, and nobody is asked.
    pub(super) fn rescue_game(&mut self, shared: &mut Shared) {
        if self.would_lose_game(shared) {
            self.keeper.rescue_game(&self.level, &self.stage, shared);
        }
    }

    /// The level's name, and how its run stands.
    pub(super) fn title(&self) -> String {
        let (stage, name) = (&self.stage, &self.level.name);
        let (outcome, score) = (stage.run.machine().outcome().name(), stage.run.machine().score());
        match (stage.phase, &self.episode) {
            (Phase::GaveUp, _) => format!("{name} (gave up)"),
            (_, Some(EpisodeInPlay { number, .. })) if stage.has_won() => {
                format!("{name} (won) · episode {number:02} at {}", seconds(score))
            }
            _ if stage.is_over() || stage.has_won() => format!("{name} ({outcome})"),
            (Phase::Paused, _) => format!("{name} (paused)"),
            _ => name.clone(),
        }
    }

    pub(super) fn is_editing(&self) -> bool {
        self.bench.editor.is_open
    }

    /// Whether leaving now would lose commands that the player has typed in a dungeon.
    pub(super) fn would_lose_game(&self, shared: &Shared) -> bool {
        self.stage.has_unsaved_game() && !self.keeper.has_kept_game(shared)
    }

    /// What to ask before leaving, if that would lose wins towards an episode.
    pub(super) fn episode_question(&self) -> Option<&'static str> {
        let episode = self.episode.as_ref().filter(|it| it.has_own_wins() && !it.is_finished);
        episode.map(|_| "Leave this episode? Next time it starts from its first level.")
    }

    /// Whether the state on show is the win that ends an episode.
    fn shows_end_of_episode(&self) -> bool {
        self.episode.as_ref().is_some_and(|episode| {
            let is_only_shown = episode.has_own_wins() && self.stage.credit == Credit::Watched;
            episode.is_at_last_level() && self.stage.has_won() && !is_only_shown
        })
    }

    /// Drops the rest of the run, and waits for the user's first move.
    pub(super) fn play_from_here(&mut self) {
        let (stage, editor) = (&mut self.stage, &mut self.bench.editor);
        if !stage.is_over() {
            editor.remember(stage);
            (stage.phase, stage.stops_with_tape) = (Phase::Ready, false);
            stage.take_over();
            (editor.is_open, editor.typing) = (false, None);
        }
    }

    pub(super) fn race_given_ghosts(&mut self, shared: &mut Shared) {
        self.race(Rival::Given, shared);
    }

    fn race(&mut self, rival: Rival, shared: &mut Shared) {
        self.bench.rival = rival;
        self.stage.run.set_ghosts(rival.runs(&self.level, &shared.catalogue.book));
        shared.has_changed = true;
    }

    /// Starts the level as it was started, with its recording or its saved game. In an episode of the
    /// user's own, a recording has only been looked at.
    fn restart(&mut self, shared: &mut Shared) {
        let is_own = self.episode.as_ref().is_some_and(EpisodeInPlay::has_own_wins);
        self.restart_with(self.stage.recording.clone().filter(|_| !is_own).into(), shared);
    }

    /// Lets the user play the level from its very start.
    fn start_afresh(&mut self, shared: &mut Shared) {
        self.keeper.forget_game(&self.level, &self.stage, shared);
        self.restart_with(Start::Afresh, shared);
    }

    fn restart_with(&mut self, start: Start, shared: &mut Shared) {
        // An edited run is work that a slip of the finger must not cost.
        if self.stage.credit == Credit::Assisted && !self.stage.has_commands() {
            self.bench.editor.remember(&self.stage);
        }
        self.leave_stage(shared);
        // A dungeon may have been saved meanwhile. If it is faulty now, the last good one is played.
        if let Some(Ok(level)) =
            self.stage.has_commands().then(|| Level::open(&shared.catalogue, self.level.number))
        {
            self.level = level;
            self.bench.visit(&self.level, shared);
        }
        (self.stage, self.keeper) =
            set_stage(&self.level, start, self.episode.as_ref(), &mut self.bench, shared);
        (self.showed_win, self.time_since_end) = Default::default();
    }

    fn leave_stage(&mut self, shared: &mut Shared) {
        self.report(shared);
        let may_have_saved = self.stage.has_commands() && self.stage.recording.is_none();
        if let Some(Err(error)) = may_have_saved.then(|| shared.catalogue.reread(self.level.number))
        {
            shared.announce(error);
        }
        // The next run starts from that save, where the editor's runs make no sense.
        if let Some(identity) = self.keeper.saved_identity() {
            self.bench.used_on = Some(Edition { identity, ..self.level.edition() });
            self.bench.editor = Editor::default();
        }
        shared.keyboard.settle();
        self.bench.pointer.let_go();
        self.bench.editor.typing = None;
        shared.has_changed = true;
    }
}

/// Sets up a new run of a level.
fn set_stage(
    level: &Level,
    start: Start,
    episode: Option<&EpisodeInPlay>,
    bench: &mut Bench,
    shared: &Shared,
) -> (Stage, Keeper) {
    let (options, book, mut fresh) = (&shared.options, &shared.catalogue.book, level.fresh.clone());
    episode.inspect(|episode| episode.wind(&mut fresh));
    if options.no_clock {
        fresh.disable_clock();
    }
    // A page may be closed with no question, and whoever starts at a title screen expects no less.
    let keeps_game = options.is_page || shared.arcade.is_some();
    let open_game = (keeps_game && matches!(start, Start::Resumed))
        .then(|| book.open_game(level.identity))
        .flatten();
    let is_clean = open_game.as_ref().is_some_and(|game| !game.is_assisted);
    let (recording, commands) = match start {
        Start::Replay(tape) => (Some(tape), None),
        Start::Resumed => (None, open_game.map(|game| game.commands)),
        Start::Afresh => (None, Some(Vec::new())),
    };
    bench.editor.is_open &= recording.is_some();
    let context = Context {
        saves: recording.is_none().then(|| shared.catalogue.saves(level.number)).flatten(),
        commands,
        language: options.language,
        host_shows_text: options.host_shows_text,
    };
    let mut stage = Stage::new(fresh, context, recording);
    if is_clean {
        stage.credit = Credit::Clean;
    }
    stage.run.set_ghosts(bench.rival.runs(level, book));
    let keeper = Keeper::new(&stage, keeps_game);
    (stage, keeper)
}
