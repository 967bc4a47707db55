//! Compiling and loading: packs of levels, and what the compiler says about them.

use std::path::PathBuf;
use std::sync::Arc;

use mapc::{Build, LevelError, Options, Severity, Source};
use mapc_media::{FILE_BYTES, counted, printable};
use mapc_vm::Property;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyKeyError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySlice, PyType};

use crate::Choice;
use crate::error::{CompileError, refusal};
use crate::interrupt::abandonable;
use crate::level::Level;
use crate::machine::Machine;

/// Compiles the text of a cave, of N levels or of a dungeon.
///
/// Raises CompileError if there is any error. With strict=False, the levels that have none can be
/// played all the same. Images are looked for in the folder `assets`.
#[pyfunction]
#[pyo3(signature = (text, *, name = "source", assets = None, strict = true))]
pub(crate) fn compile(
    py: Python,
    text: &str,
    name: &str,
    assets: Option<PathBuf>,
    strict: bool,
) -> PyResult<Pack> {
    Pack::of_source(py, name.into(), text.into(), assets, strict)
}

/// Reads a source or a .bin, given its path or its bytes. The options are those of compile().
#[pyfunction]
#[pyo3(signature = (file, *, assets = None, strict = true))]
pub(crate) fn load(file: &Bound<PyAny>, assets: Option<PathBuf>, strict: bool) -> PyResult<Pack> {
    let py = file.py();
    let (path, bytes) = match file.cast::<PyBytes>() {
        Ok(bytes) => ("source".into(), bytes.as_bytes().to_vec()),
        Err(_) => (file.extract::<PathBuf>()?, read(file)?),
    };
    if mapc_vm::Pack::has_magic(&bytes) {
        let build =
            abandonable(py, move || mapc_vm::Pack::decode(&bytes).and_then(Build::from_pack))?;
        return Ok(Pack { build: build.map_err(refusal)?.into(), diagnostics: Vec::new() });
    }
    Pack::of_source(py, path, bytes, assets, strict)
}

/// The bytes of the file at a path, or the OSError that `open` would raise.
pub(crate) fn read(path: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    // With a folder in front, `-` is a file like any other, and not standard input.
    let (py, name) = (path.py(), path.extract::<PathBuf>()?);
    let file = PathBuf::from(".").join(&name);
    abandonable(py, move || mapc::files::read(&file))?.map_err(|error| match error.raw_os_error() {
        Some(number) => {
            PyOSError::new_err((number, error.kind().to_string(), name.into_os_string()))
        }
        None => refusal(error),
    })
}

/// The example levels that come with mapc. Each has a run that wins it as its `demo`.
#[pyfunction]
pub(crate) fn examples(py: Python) -> PyResult<Pack> {
    let build = abandonable(py, || {
        let sources =
            mapc_examples::ALL.iter().map(|example| Source::new(example.path, example.source));
        let mut build = mapc::compile(&sources.collect::<Vec<_>>(), &Options::default());
        // An N file carries its own demos, and any other example is one level.
        let others = mapc_examples::ALL.iter().filter(|example| example.win != example.source);
        let without_demo = build.levels.iter_mut().filter(|level| level.demo.is_none());
        without_demo.zip(others).for_each(|(level, example)| level.demo = Some(example.win.into()));
        build
    })?;
    Ok(Pack { build: build.into(), diagnostics: Vec::new() })
}

/// A sequence of levels. It is indexed by position, by name, or by the start of a name. A slice is
/// a list.
#[pyclass(frozen, sequence, module = "mapc")]
pub(crate) struct Pack {
    build: Arc<Build>,
    /// The compiler's errors, warnings and notes.
    #[pyo3(get)]
    diagnostics: Vec<Py<Diagnostic>>,
}

impl Pack {
    fn of_source(
        py: Python,
        path: PathBuf,
        bytes: Vec<u8>,
        assets: Option<PathBuf>,
        strict: bool,
    ) -> PyResult<Pack> {
        FILE_BYTES.check(bytes.len()).map_err(refusal)?;
        let (build, diagnostics, report) = abandonable(py, move || {
            let mut options = Options::default();
            options.assets = assets;
            let sources = [Source::new(path, bytes)];
            let build = mapc::compile(&sources, &options);
            let diagnostics =
                build.diagnostics.iter().map(|each| Diagnostic::new(each, &sources[0]));
            let diagnostics: Vec<_> = diagnostics.collect();
            let report = (strict && build.errors > 0).then(|| build.report(&sources, false));
            (build, diagnostics, report)
        })?;
        let diagnostics = diagnostics.into_iter().map(|diagnostic| Py::new(py, diagnostic));
        let diagnostics = diagnostics.collect::<PyResult<Vec<_>>>()?;
        match report {
            Some(report) => {
                let message = format!("{}\n{}", counted(build.errors, "error"), report.trim_end());
                Err(compile_error(py, message, &diagnostics))
            }
            None => Ok(Pack { build: build.into(), diagnostics }),
        }
    }

    fn level(&self, py: Python, level: Choice) -> PyResult<Level> {
        let index = self.index_of(level)?;
        match self.build.level(index) {
            Ok(program) => {
                let listing = &self.build.levels[index];
                let category =
                    program.scene().level_value(Property::Category).and_then(|value| value.text());
                let category = category.map(ToString::to_string).unwrap_or_default();
                Ok(Level::new(program, category, listing.demo.clone()))
            }
            Err(error @ LevelError::Faulty(_)) => {
                Err(compile_error(py, error.to_string(), &self.diagnostics))
            }
            Err(error) => Err(refusal(error)),
        }
    }

    fn index_of(&self, choice: Choice) -> PyResult<usize> {
        let count = self.build.levels.len();
        match choice {
            Choice::Number(index) => {
                let place =
                    usize::try_from(if index < 0 { index + count as i64 } else { index }).ok();
                place.filter(|&place| place < count).ok_or_else(|| {
                    PyIndexError::new_err(format!("there is no level {index} in a pack of {count}"))
                })
            }
            Choice::Text(name) => {
                let exact = self.build.levels.iter().position(|level| level.name == name);
                let chosen = exact.map_or_else(|| self.build.choose(&name), Ok);
                chosen.map_err(|error| PyKeyError::new_err(error.to_string()))
            }
        }
    }
}

fn compile_error(py: Python, message: String, diagnostics: &[Py<Diagnostic>]) -> PyErr {
    let error = CompileError::new_err(message);
    error.value(py).setattr("diagnostics", diagnostics).err().unwrap_or(error)
}

#[pymethods]
impl Pack {
    fn __len__(&self) -> usize {
        self.build.levels.len()
    }

    fn __getitem__<'py>(&self, wanted: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = wanted.py();
        let Ok(slice) = wanted.cast::<PySlice>() else {
            return self.level(py, wanted.extract()?)?.into_bound_py_any(py);
        };
        let slice = slice.indices(self.build.levels.len() as isize)?;
        let index = |count| Choice::Number((slice.start + count as isize * slice.step) as i64);
        let levels = (0..slice.slicelength).map(|count| self.level(py, index(count)));
        levels.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
        let good = (0..).zip(&self.build.levels).filter(|(_, level)| level.slot.is_some());
        let levels = good.map(|(index, _)| self.level(py, Choice::Number(index)));
        levels.collect::<PyResult<Vec<_>>>()?.into_pyobject(py)?.try_iter()
    }

    /// The names of the levels, in order, faulty ones included.
    #[getter]
    fn names(&self) -> Vec<&str> {
        self.build.levels.iter().map(|level| &*level.name).collect()
    }

    /// A machine at the start of a level: the same as pack[level].machine().
    #[pyo3(signature = (level = Choice::Number(0), *, clock = true), text_signature = "($self, level=0, *, clock=True)")]
    fn machine(&self, py: Python, level: Choice, clock: bool) -> PyResult<Machine> {
        Ok(self.level(py, level)?.machine(clock))
    }

    /// The .bin file of the levels that compiled. It holds no demos.
    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        if self.build.pack.is_empty() {
            return Err(refusal("none of this pack's levels has compiled"));
        }
        let build = self.build.clone();
        abandonable(py, move || build.pack.encode())?.map_err(refusal)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let listings = self.build.levels.iter().map(|level| (&level.name, level.slot, &level.demo));
        let state = (self.to_bytes(py)?, listings.collect::<Vec<_>>(), &self.diagnostics);
        Ok((py.get_type::<Pack>().getattr("_restore")?, state.into_pyobject(py)?.into_any()))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        bytes: &[u8],
        listings: Vec<(String, Option<usize>, Option<String>)>,
        diagnostics: Vec<Py<Diagnostic>>,
    ) -> PyResult<Pack> {
        let mut build = mapc_vm::Pack::decode(bytes).and_then(Build::from_pack).map_err(refusal)?;
        let restore = |(name, slot, demo): (String, Option<usize>, Option<String>)| {
            // A faulty level has no listing in the file, so it starts from a copy of the first.
            let mut listing = build.levels.get(slot.unwrap_or(0))?.clone();
            (listing.name, listing.slot, listing.demo) = (name, slot, demo);
            Some(listing)
        };
        build.levels = listings.into_iter().filter_map(restore).collect();
        Ok(Pack { build: build.into(), diagnostics })
    }

    fn __repr__(&self) -> String {
        format!("<mapc.Pack of {}>", counted(self.build.levels.len(), "level"))
    }
}

/// An error, a warning or a note of the compiler. str() gives it in one line.
#[pyclass(frozen, get_all, module = "mapc")]
pub(crate) struct Diagnostic {
    /// "error", "warning" or "note".
    severity: String,
    /// A stable name for its cause, such as "unknown-room".
    code: String,
    /// What is wrong.
    message: String,
    /// What to do about it, if that is known.
    hint: Option<String>,
    /// Its line, from 1, unless it is about the whole source.
    line: Option<usize>,
    /// Its column in characters, from 1.
    column: Option<usize>,
}

type DiagnosticFields = (String, String, String, Option<String>, Option<usize>, Option<usize>);

impl Diagnostic {
    fn new(diagnostic: &mapc::Diagnostic, source: &Source) -> Diagnostic {
        let (line, column) =
            diagnostic.labels.first().map(|label| source.position(label.span.start)).unzip();
        let severity = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "note",
        };
        Diagnostic {
            severity: severity.into(),
            code: diagnostic.code.into(),
            message: diagnostic.message.clone(),
            hint: diagnostic.hint.clone(),
            line,
            column,
        }
    }
}

#[pymethods]
impl Diagnostic {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let Diagnostic { severity, code, message, hint, line, column } = self;
        let state = ((severity, code, message, hint, line, column),).into_pyobject(py)?;
        Ok((py.get_type::<Diagnostic>().getattr("_restore")?, state.into_any()))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, fields: DiagnosticFields) -> Diagnostic {
        let (severity, code, message, hint, line, column) = fields;
        Diagnostic { severity, code, message, hint, line, column }
    }

    fn __str__(&self) -> String {
        let place = self.line.zip(self.column).map(|(line, column)| format!("{line}:{column}: "));
        let Diagnostic { severity, code, message, .. } = self;
        format!("{}{severity}[{code}]: {}", place.unwrap_or_default(), printable(message))
    }

    fn __repr__(&self) -> String {
        format!("<mapc.Diagnostic {}>", self.__str__())
    }
}
