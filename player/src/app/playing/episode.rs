//! Five N levels that are played in a row, on one clock.

use mapc_media::EPISODE_LEVELS;
use mapc_replay::{Book, EpisodeRun, Tape, seconds};
use mapc_spec::Identity;
use mapc_vm::Machine;

use super::level::{Level, Source, Start};
use crate::app::catalogue::Catalogue;
use crate::app::stage::Credit;

#[derive(Clone)]
pub(in crate::app) struct EpisodeInPlay {
    pub(in crate::app) number: u32,
    levels: [usize; EPISODE_LEVELS],
    identities: Vec<Identity>,
    source: Source,
    /// The levels that have been won and left.
    run: EpisodeRun,
    /// That of the one among them which counts for least.
    credit: Credit,
    /// Whether the user has won its last level too, so that leaving it loses nothing.
    pub(super) is_finished: bool,
}

impl EpisodeInPlay {
    pub(in crate::app) fn new(
        number: u32,
        source: Source,
        catalogue: &Catalogue,
    ) -> Option<EpisodeInPlay> {
        let listed = catalogue.episode(number)?;
        let (levels, identities) = (listed.levels, catalogue.identities(listed));
        let (run, credit) = Default::default();
        Some(EpisodeInPlay { number, levels, identities, source, run, credit, is_finished: false })
    }

    /// The same in a catalogue that has been read again, unless a level that it has won has changed.
    pub(in crate::app) fn in_edition(&self, catalogue: &Catalogue) -> Option<EpisodeInPlay> {
        let (new, won) = (EpisodeInPlay::new(self.number, self.source, catalogue)?, ..self.place());
        let is_same = new.identities.get(won) == self.identities.get(won);
        let (run, credit, is_finished) = (self.run.clone(), self.credit, self.is_finished);
        is_same.then_some(EpisodeInPlay { run, credit, is_finished, ..new })
    }

    /// Which of its levels is played, from 0.
    pub(super) fn place(&self) -> usize {
        self.run.inputs.len()
    }

    pub(super) fn is_at_last_level(&self) -> bool {
        self.place() + 1 == EPISODE_LEVELS
    }

    /// That level's number in the library.
    pub(in crate::app) fn level(&self) -> usize {
        self.levels[self.place()]
    }

    pub(in crate::app) fn start(&self, level: &Level, book: &Book) -> Result<Start, String> {
        if self.source != Source::Best {
            return level.start(self.source, book);
        }
        let record = book.episode(&self.identities);
        Ok(record.best().and_then(|best| level.tape(best.inputs.get(self.place())?)).into())
    }

    /// Sets the clock of that level. Each try of it starts with the same.
    pub(super) fn wind(&self, fresh: &mut Machine) {
        self.run.wind(fresh);
    }

    /// Whether the user has won some of it, which leaving would lose.
    pub(super) fn has_own_wins(&self) -> bool {
        self.place() > 0 && self.credit != Credit::Watched
    }

    /// The episode with this level won, unless that was its last.
    pub(super) fn after(
        &self,
        tape: &Tape,
        end: &Machine,
        credit: Credit,
    ) -> Option<EpisodeInPlay> {
        let mut next = Some(self).filter(|it| !it.is_at_last_level())?.clone();
        next.run.add(tape, end);
        next.credit = self.credit.max(credit);
        Some(next)
    }

    /// Hands the episode to the book with this win of its last level, and says how it compares. A run
    /// of which any part was only watched is not the user's.
    pub(super) fn finish(
        &mut self,
        (tape, end): (&Tape, &Machine),
        credit: Credit,
        catalogue: &mut Catalogue,
    ) -> Result<String, String> {
        let (mut run, credit) = (self.run.clone(), self.credit.max(credit));
        if credit == Credit::Watched {
            return Ok(String::new());
        }
        run.add(tape, end);
        self.is_finished = true;
        let (title, is_assisted) =
            (format!("Episode {:02}", self.number), credit == Credit::Assisted);
        let before = catalogue.book.add_episode(&self.identities, &title, &run, is_assisted)?;
        catalogue.forget_episode_records();
        let kind = if is_assisted { "assisted " } else { "" };
        Ok(match before {
            Some(best) if best >= run.score => {
                format!("Your best {kind}episode: {} seconds", seconds(best))
            }
            Some(best) => {
                format!("Your best {kind}episode, by {} seconds", seconds(run.score - best))
            }
            None => format!("Your first {kind}win of this episode"),
        })
    }
}
