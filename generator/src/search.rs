//! The loop that all games share: design a level, measure it, and adjust or drop it.

use mapc_solver::Host;

use crate::candidate::{Brief, MOST_PRESSURE};
use crate::names::Serial;
use crate::random::Random;
use crate::trial::{Judge, Verdict};
use crate::{Error, Generated, Series};

/// A level that is measured this near to the wanted difficulty is taken at once. The rest of the
/// promised 1.5 is left for the noise of the measure.
const NEAR: f64 = 0.65;

/// After so many searched ticks, the nearest level so far is taken.
const PATIENCE: u64 = 12_000_000;

/// The most designs for a level, how many of them keep to one style, and the most pressures for each.
const DESIGNS: u32 = 1_000;
const DESIGNS_OF_A_STYLE: u32 = 8;
const PRESSURES: u32 = 4;

pub(crate) fn nearest(series: &Series, index: u32, host: &dyn Host) -> Result<Generated, Error> {
    let asked = series.difficulty.unwrap_or(0).into();
    let mut shared = Random::new(&[series.game as u64, asked, series.seed]);
    let serial = Serial((shared.bits() >> 32) + u64::from(index));
    let mut random = Random::new(&[shared.bits(), index.into()]);
    let difficulty = i32::from(series.difficulty(index));
    let judge = Judge::new(series.game, difficulty, host);
    let mut search = Search { series, index, judge, wanted: difficulty.into(), best: None };

    // The styles are dealt in turn, so that neighbours differ. One that fails gives way to any other.
    let mut style = serial.0 as u32;
    for design in 0..DESIGNS {
        if design > 0 && design % DESIGNS_OF_A_STYLE == 0 {
            style = random.bits() as u32;
        }
        // When patience runs out with nothing won, any win will do.
        let pressure = if search.is_tired() { 0 } else { 3 * difficulty - 1 };
        let random = Random::new(&[random.bits()]);
        search.tune(Brief { random, difficulty, pressure, serial, style })?;
        if search.miss().is_some_and(|miss| miss <= NEAR || search.is_tired()) {
            break;
        }
    }
    search.best.ok_or(Error::NoWin)
}

struct Search<'a> {
    series: &'a Series,
    index: u32,
    judge: Judge<'a>,
    wanted: f64,
    best: Option<Generated>,
}

impl Search<'_> {
    /// Tries one design at a few pressures, which close in on the wanted difficulty.
    fn tune(&mut self, mut brief: Brief) -> Result<(), Error> {
        let (mut least, mut most) = (0, MOST_PRESSURE);
        let (mut is_won, mut last_source) = (false, String::new());
        for attempt in 0..PRESSURES {
            let candidate = self.series.game.candidate(brief.clone());
            let Some(candidate) = candidate.filter(|it| it.source != last_source) else { break };
            last_source.clone_from(&candidate.source);
            let measured =
                match self.judge.try_out(&candidate.source, brief.random.clone().bits())? {
                    Verdict::Unfit => break,
                    // A design that is lost twice is probably at fault itself, and not its hazards.
                    Verdict::Lost if !is_won && attempt > 0 => break,
                    Verdict::Lost => None,
                    Verdict::Won(win, difficulty) => {
                        let (index, name, source) = (self.index, candidate.name, candidate.source);
                        self.offer(Generated { index, name, source, win, difficulty });
                        is_won = true;
                        Some(difficulty)
                    }
                };
            match measured {
                Some(value) if (value - self.wanted).abs() <= NEAR => break,
                Some(value) if value < self.wanted => least = brief.pressure + 1,
                _ => most = brief.pressure - 1,
            }
            if least > most {
                break;
            }
            // Difficulty above 1 is roughly in proportion to the pressure.
            let factor = measured.map_or(0.6, |value| (self.wanted - 0.8) / (value - 0.8));
            let next = f64::from(brief.pressure.max(1)) * factor.clamp(0.3, 3.0);
            brief.pressure = (next.round() as i32).clamp(least, most);
        }
        Ok(())
    }

    fn offer(&mut self, level: Generated) {
        if self.miss().is_none_or(|miss| (level.difficulty - self.wanted).abs() < miss) {
            self.best = Some(level);
        }
    }

    /// How far the best level is from the wanted difficulty.
    fn miss(&self) -> Option<f64> {
        self.best.as_ref().map(|best| (best.difficulty - self.wanted).abs())
    }

    fn is_tired(&self) -> bool {
        self.judge.searched() >= PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn a_level_depends_on_its_seed_and_its_index_and_is_near_its_difficulty() {
        let level = |seed, index| {
            Series::new(Game::N, Some(2), seed).unwrap().generate(index, &()).unwrap()
        };
        let levels = [level(0, 0), level(0, 1), level(1, 0)];
        assert_eq!(levels[1], level(0, 1));
        let tiles = levels.each_ref().map(|level| level.source.split('#').nth(3));
        assert!(tiles[0] != tiles[1] && tiles[0] != tiles[2]);
        assert!(levels.iter().all(|level| (level.difficulty - 2.0).abs() <= NEAR));
    }

    #[test]
    fn a_cancelled_search_gives_no_level() {
        struct Impatient;
        impl Host for Impatient {
            fn is_cancelled(&self) -> bool {
                true
            }
        }
        let series = Series::new(Game::N, None, 0).unwrap();
        assert_eq!(series.generate(9, &Impatient), Err(Error::Cancelled));
    }
}
