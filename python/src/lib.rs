//! The native part of the Python package `mapc`.
//!
//! Comments on what Python can see are its docstrings, and `mapc/_native.pyi` has the types.

mod env;
mod error;
mod frame;
mod history;
mod interrupt;
mod level;
mod machine;
mod pack;
mod search;
mod trace;

use pyo3::prelude::*;

/// It packs the many small parts of many machines into few pages, and a batch mostly waits for memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The native part of `mapc`. Import its names from `mapc` itself.
#[pymodule]
mod _native {
    use mapc_vm::cave::CaveTile;
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        env::Batch,
        error::{CompileError, Error, InputError},
        level::Level,
        machine::{Event, Machine, Object},
        pack::{Diagnostic, Pack, compile, examples, load},
        search::{Improvement, Solution},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let tiles = CaveTile::ALL.iter().map(|tile| tile.name());
        module.add("CAVE_TILES", PyTuple::new(module.py(), tiles)?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
