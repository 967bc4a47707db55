//! Handing finished runs to the recorder and to the book.

use mapc_replay::{Added, Place, Record, Win};
use mapc_spec::Identity;
use mapc_vm::{Outcome, Program};

use super::App;
use super::catalogue;
use super::stage::Credit;
use crate::games::readout;
use crate::host::{Library, Recorder};

/// What has been made of the run on show.
pub(super) struct Standing {
    place: Place,
    recorder: Option<Box<dyn Recorder>>,
    /// Whether the level starts from a saved game, so that a win of it sets no best.
    is_resumed: bool,
    /// The run's revision when it was last reported.
    reported: Option<u64>,
    /// Whether the state on show was a win when time last passed.
    showed_win: bool,
    /// What the end screen says of the player's bests.
    pub(super) remark: String,
}

impl Standing {
    pub(super) fn new(library: &dyn Library, level: usize, program: &Program) -> Standing {
        let place = catalogue::place(library, level, program);
        let recorder = (level < library.len()).then(|| library.recorder(level)).flatten();
        let is_resumed = place.identity != Identity::of(program);
        Standing {
            place,
            recorder,
            is_resumed,
            reported: None,
            showed_win: false,
            remark: String::new(),
        }
    }

    /// Says whether the state on show has just become a win.
    pub(super) fn note_win(&mut self, has_won: bool) -> bool {
        !std::mem::replace(&mut self.showed_win, has_won) && has_won
    }
}

impl App {
    /// The player's progress on a level, or `None` if the level is faulty.
    pub fn record(&self, level: usize) -> Option<Record> {
        let program = (level < self.library.len()).then(|| self.library.program(level).ok())??;
        Some(self.book.record(catalogue::place(&*self.library, level, &program)))
    }

    /// Reports all of the run, wherever the user has moved to in it, unless that has been done.
    pub(super) fn report(&mut self) {
        self.keep_work();
        self.keep_open_game();
        let (Some(stage), Some(standing)) = (&mut self.stage, &mut self.standing) else { return };
        let revision = Some(stage.run.revision());
        let is_wanted = standing.recorder.is_some() || stage.credit != Credit::Watched;
        if stage.run.tape().is_empty()
            || !is_wanted
            || std::mem::replace(&mut standing.reported, revision) == revision
        {
            return;
        }
        let (level, credit, mut notices) = (stage.level, stage.credit, Vec::new());
        let (tape, end) = stage.run.finished();
        if let Some(recorder) = &mut standing.recorder {
            let offered = recorder.offer(tape, end);
            self.recording_error = offered.clone().err();
            notices.push(offered.unwrap_or_else(|error| error));
        }
        standing.remark.clear();
        if credit != Credit::Watched && end.outcome() == Outcome::Won {
            let (rules, is_assisted) = (end.program().rules(), credit == Credit::Assisted);
            let title = catalogue::name(&*self.library, level);
            let added = Win::of(tape, end.program()).filter(|win| !win.is_overtime).map(|win| {
                let win = Some(&win).filter(|_| !standing.is_resumed);
                self.book.add(standing.place, &title, win, is_assisted)
            });
            match added {
                None => {
                    standing.remark = "With the clock running, this would be out of time".into()
                }
                Some(Err(error)) => notices.push(format!("Progress is not saved: {error}")),
                Some(Ok(Added { record, beaten, set_aside, .. })) => {
                    let bests = if is_assisted { &record.assisted } else { &record.clean };
                    let bests = bests.as_ref().filter(|_| !standing.is_resumed);
                    standing.remark = readout::praise(rules, beaten, bests, is_assisted);
                    self.catalogue.update(standing.place.identity, &record);
                    notices.extend(
                        set_aside.map(|name| format!("A damaged record was set aside as {name}")),
                    );
                    // A dungeon has no end screen.
                    notices.extend(
                        stage
                            .has_commands()
                            .then(|| standing.remark.clone())
                            .filter(|_| beaten.time),
                    );
                }
            }
        }
        if !notices.is_empty() {
            self.announce(notices.join(" · "));
        }
    }
}
