//! The native part of the Python package `mapc`.
//!
//! Comments on what Python can see are its docstrings, and `mapc/_native.pyi` has the types.

mod env;
mod error;
mod files;
mod frame;
mod generate;
mod history;
mod interrupt;
mod level;
mod machine;
mod pack;
mod search;
mod trace;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// It packs the many small parts of many machines into few pages, and a batch mostly waits for memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A level or an action, by its number or in words.
enum Choice {
    Number(i64),
    Text(String),
}

impl FromPyObject<'_, '_> for Choice {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Choice> {
        if given.is_instance_of::<PyString>() {
            given.extract().map(Choice::Text)
        } else if given.hasattr("__index__")? {
            given.extract().map(Choice::Number)
        } else {
            let kind = given.get_type().name()?;
            Err(PyTypeError::new_err(format!("an int or a str is needed, not {kind}")))
        }
    }
}

/// One of the classes in `mapc/records.py`.
fn record<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("mapc.records")?.getattr(name)
}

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
        generate::generate,
        level::{Level, choose},
        machine::Machine,
        pack::{Diagnostic, Pack, compile, examples, load},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let tiles = CaveTile::ALL.iter().map(|tile| tile.name());
        module.add("CAVE_TILES", PyTuple::new(module.py(), tiles)?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
