//! The generator, with threads and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mapc::Source;
use mapc_generator::{DIFFICULTIES, Game, Generated, MOST_LEVELS, Series, records};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::error::{check_count, refusal};
use crate::interrupt::abandonable;
use crate::pack::Pack;
use crate::search::pool;

/// Makes new levels for "n", "cave" or "dungeon": the same ones as `maprun generate`.
///
/// Each has a run that wins it as its `demo`. With no difficulty, every ten levels rise from 1 to 10.
/// A level does not depend on `count`, or on `threads`, which is one for each core by default.
#[pyfunction]
#[pyo3(signature = (game, *, count = 10, difficulty = None, seed = 0, threads = None))]
pub(crate) fn generate(
    py: Python,
    game: &str,
    count: i64,
    difficulty: Option<i64>,
    seed: u64,
    threads: Option<i64>,
) -> PyResult<Pack> {
    let game = Game::from_name(game).ok_or_else(|| {
        PyValueError::new_err(format!("the game is \"n\", \"cave\" or \"dungeon\", not {game:?}"))
    })?;
    let count = check_count("count", count, MOST_LEVELS as usize)? as u32;
    let hardest = usize::from(*DIFFICULTIES.end());
    let difficulty = difficulty.map(|it| check_count("difficulty", it, hardest)).transpose()?;
    let series = Series::new(game, difficulty.map(|it| it as u8), seed).map_err(refusal)?;

    let (pool, is_abandoned) = (pool(threads)?, Arc::new(AtomicBool::new(false)));
    let host = is_abandoned.clone();
    let levels = abandonable(py, move || {
        let make = |index| series.generate(index, &*host);
        match pool {
            Some(pool) => pool.install(|| (0..count).into_par_iter().map(make).collect()),
            None => (0..count).map(make).collect::<Result<Vec<_>, _>>(),
        }
    });
    is_abandoned.store(true, Ordering::Relaxed);
    Pack::open(py, files(game, &levels?.map_err(refusal)?), game == Game::N, None, true)
}

/// The files that the command writes.
fn files(game: Game, levels: &[Generated]) -> Vec<Source> {
    if game == Game::N {
        return vec![Source::new("generated.txt", records(levels))];
    }
    let pair = |level: &Generated| {
        let texts = [(game.extension(), &level.source), ("input", &level.win.text)];
        texts.map(|(extension, text)| Source::new(format!("{}.{extension}", level.stem()), &**text))
    };
    levels.iter().flat_map(pair).collect()
}
