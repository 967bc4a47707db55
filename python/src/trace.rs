//! A whole run as arrays.

use mapc_replay::Tape;
use mapc_vm::cave::SIDE;
use mapc_vm::{Input, Machine, View};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::Error;
use crate::history::{History, number_of};
use crate::interrupt::interruptible;

const MOST_BYTES: usize = 512 << 20;

/// Named columns of one type. Every row fills the same ones in the same order.
#[derive(Default)]
struct Columns<T>(Vec<(&'static str, Vec<T>)>);

impl<T> Columns<T> {
    fn push<const N: usize>(&mut self, row: [(&'static str, T); N]) {
        if self.0.is_empty() {
            self.0.extend(row.iter().map(|&(name, _)| (name, Vec::new())));
        }
        self.0.iter_mut().zip(row).for_each(|((_, column), (_, value))| column.push(value));
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|(_, column)| size_of_val(&column[..])).sum()
    }
}

#[derive(Default)]
struct Table {
    is_full: bool,
    rows: usize,
    whole: Columns<i32>,
    real: Columns<f64>,
    grids: Vec<u8>,
    objects: Vec<f64>,
}

impl Table {
    fn is_too_large(&self) -> bool {
        self.whole.bytes() + self.real.bytes() + self.grids.len() + size_of_val(&self.objects[..])
            > MOST_BYTES
    }

    fn push(&mut self, input: Input, machine: &Machine) {
        if self.is_too_large() {
            return;
        }
        self.rows += 1;
        let (tick, score) = (("tick", machine.ticks() as i32), ("score", machine.score() as i32));
        let action = ("action", number_of(input).into());
        match machine.view() {
            View::Cave(cave) => {
                let (row, column) = (cave.player().row as i32, cave.player().column as i32);
                self.whole.push([tick, action, score, ("row", row), ("column", column)]);
                if self.is_full {
                    self.grids.extend(cave.tiles().map(|tile| tile as u8));
                }
            }
            View::Platform(platform) => {
                let ninja = platform.ninja();
                let mode = ("mode", ninja.map_or(-1, |ninja| ninja.mode as i32));
                let (gold, switches) = (platform.gold() as i32, platform.switches() as i32);
                self.whole.push([
                    tick,
                    action,
                    score,
                    mode,
                    ("gold", gold),
                    ("switches", switches),
                ]);
                let [x, y, vx, vy] = ninja.map_or([f64::NAN; 4], |ninja| {
                    [ninja.position.x, ninja.position.y, ninja.velocity.x, ninja.velocity.y]
                });
                self.real.push([("x", x), ("y", y), ("vx", vx), ("vy", vy)]);
                if self.is_full {
                    let positions = platform.objects().map(|object| object.position);
                    self.objects.extend(positions.flat_map(|position| [position.x, position.y]));
                }
            }
            View::Dungeon(dungeon) => {
                let (room, facing) = (dungeon.room(), ("facing", dungeon.facing() as i32));
                self.whole.push([tick, ("x", room.x), ("y", room.y), facing]);
            }
            _ => {}
        }
    }
}

pub(crate) fn trace<'py>(
    py: Python<'py>,
    start: &History,
    tape: &Tape,
    is_full: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let table = interruptible(py, |interrupt| {
        let mut table = Table { is_full, ..Table::default() };
        table.push(Input::None, &start.machine);
        let mut fork = History::new(start.machine.clone());
        fork.play(tape, interrupt, |input, machine| table.push(input, machine));
        table
    })?;
    if table.is_too_large() {
        return Err(Error::new_err(format!(
            "the trace would take more than {} MiB",
            MOST_BYTES >> 20
        )));
    }
    let (Table { rows, whole, real, grids, objects, .. }, arrays) = (table, PyDict::new(py));
    for (name, column) in whole.0 {
        arrays.set_item(name, PyArray1::from_vec(py, column))?;
    }
    for (name, column) in real.0 {
        arrays.set_item(name, PyArray1::from_vec(py, column))?;
    }
    match start.machine.view() {
        View::Cave(_) if is_full => {
            arrays.set_item("grid", PyArray1::from_vec(py, grids).reshape([rows, SIDE, SIDE])?)?
        }
        View::Platform(_) if is_full => {
            let shape = [rows, objects.len() / rows / 2, 2];
            arrays.set_item("objects", PyArray1::from_vec(py, objects).reshape(shape)?)?;
        }
        _ => {}
    }
    Ok(arrays)
}
