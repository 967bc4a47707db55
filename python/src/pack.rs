//! Compiling and loading: packs of levels, and what the compiler says about them.

use std::path::PathBuf;
use std::sync::Arc;

use mapc::{Build, FileKind, Job, LevelError, Listing, Opener, Options, Severity, Source};
use mapc_collection::Collection;
use mapc_media::{FILE_BYTES, counted, name_of, printable};
use mapc_vm::Property;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySlice, PyType};

use crate::error::{CompileError, refusal};
use crate::interrupt::abandonable;
use crate::level::Level;
use crate::machine::Machine;
use crate::{Choice, files};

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
    Pack::open(py, vec![source(py, name, text.as_bytes())?], true, assets, strict)
}

/// Reads a source, a .bin or an exported page, given its path or its bytes; or all of those in a folder.
/// A run that lies beside its level becomes that level's demo. The options are those of compile().
#[pyfunction]
#[pyo3(signature = (file, *, assets = None, strict = true))]
pub(crate) fn load(file: &Bound<PyAny>, assets: Option<PathBuf>, strict: bool) -> PyResult<Pack> {
    let py = file.py();
    let (files, is_named) = match file.cast::<PyBytes>() {
        Ok(bytes) => (vec![source(py, "source", bytes.as_bytes())?], true),
        Err(_) => {
            let path = file.extract::<PathBuf>()?;
            (files::read(py, &path)?, !path.is_dir())
        }
    };
    Pack::open(py, files, is_named, assets, strict)
}

fn source(py: Python, name: &str, bytes: &[u8]) -> PyResult<Source> {
    FILE_BYTES.check(bytes.len()).map_err(refusal)?;
    Ok(py.detach(|| Source::new(name, bytes)))
}

/// The example levels that come with mapc. Each has a run that wins it as its `demo`.
#[pyfunction]
pub(crate) fn examples(py: Python) -> PyResult<Pack> {
    let files = mapc_examples::files().map(|(path, text)| Source::new(path, text));
    Pack::open(py, files.collect(), false, None, true)
}

/// A sequence of levels. It is indexed by position, by name, or by the start of a name. A slice is
/// a list.
#[pyclass(frozen, sequence, module = "mapc")]
pub(crate) struct Pack {
    levels: Arc<Collection>,
    /// The compiler's errors, warnings and notes.
    #[pyo3(get)]
    diagnostics: Vec<Py<Diagnostic>>,
}

impl Pack {
    pub(crate) fn open(
        py: Python,
        files: Vec<Source>,
        is_named: bool,
        assets: Option<PathBuf>,
        strict: bool,
    ) -> PyResult<Pack> {
        let levels = abandonable(py, move || {
            let mut options = Options::default();
            options.assets = assets;
            let run_all = |jobs: &mut [Job]| mapc_host::run_all(mapc_host::threads(None), jobs);
            let opener = Opener::new(options, &mapc_host::Disk, &run_all);
            Collection::open(files, |_| is_named, &opener).for_solving(false)
        })?;
        let said = levels.files().iter().flat_map(|file| {
            file.build
                .diagnostics
                .iter()
                .map(|each| Py::new(py, Diagnostic::new(each, &file.source)))
        });
        let diagnostics = said.collect::<PyResult<Vec<_>>>()?;
        let errors: usize = levels.files().iter().map(|file| file.build.errors).sum();
        match levels.files() {
            [] => Err(refusal("this folder holds no level")),
            [file] if errors > 0 && file.source.kind() == FileKind::Pack => {
                Err(refusal(file.report(false).trim_end()))
            }
            files if errors > 0 && strict => {
                let report: String = files.iter().map(|file| file.report(false)).collect();
                Err(compile_error(
                    py,
                    format!("{}\n{}", counted(errors, "error"), report.trim_end()),
                    &diagnostics,
                ))
            }
            _ => Ok(Pack { levels: levels.into(), diagnostics }),
        }
    }

    fn level(&self, py: Python, level: Choice) -> PyResult<Level> {
        let index = self.index_of(level)?;
        match self.levels.program(index) {
            Ok(program) => {
                let category =
                    program.scene().level_value(Property::Category).and_then(|value| value.text());
                let category = category.map(ToString::to_string).unwrap_or_default();
                let (demo, file) = (self.levels.demo(index), self.levels.names(index).file.into());
                Ok(Level { program, category, demo, file })
            }
            Err(error @ LevelError::Faulty(_)) => {
                Err(compile_error(py, error.to_string(), &self.diagnostics))
            }
            Err(error) => Err(refusal(error)),
        }
    }

    fn index_of(&self, choice: Choice) -> PyResult<usize> {
        let count = self.levels.len();
        match choice {
            Choice::Number(index) => {
                let place =
                    usize::try_from(if index < 0 { index + count as i64 } else { index }).ok();
                place.filter(|&place| place < count).ok_or_else(|| {
                    PyIndexError::new_err(format!("there is no level {index} in a pack of {count}"))
                })
            }
            // In Python a number is an int, so a text is a name first.
            Choice::Text(name) => {
                let exact = self.levels.named(&name).first().copied();
                exact
                    .map_or_else(|| self.levels.choose(&name), Ok)
                    .map_err(|error| PyKeyError::new_err(error.to_string()))
            }
        }
    }

    /// The .bin of the levels that compiled, and the list of all.
    fn encoded(&self, py: Python) -> PyResult<(Vec<u8>, Vec<Listing>)> {
        let levels = self.levels.clone();
        let (pack, listings) =
            abandonable(py, move || levels.to_pack(0..levels.len()))?.map_err(refusal)?;
        if pack.is_empty() {
            return Err(refusal("none of this pack's levels has compiled"));
        }
        Ok((pack.encode().map_err(refusal)?, listings))
    }
}

fn compile_error(py: Python, message: String, diagnostics: &[Py<Diagnostic>]) -> PyErr {
    let error = CompileError::new_err(message);
    error.value(py).setattr("diagnostics", diagnostics).err().unwrap_or(error)
}

#[pymethods]
impl Pack {
    fn __len__(&self) -> usize {
        self.levels.len()
    }

    fn __getitem__<'py>(&self, wanted: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = wanted.py();
        let Ok(slice) = wanted.cast::<PySlice>() else {
            return self.level(py, wanted.extract()?)?.into_bound_py_any(py);
        };
        let slice = slice.indices(self.levels.len() as isize)?;
        let index = |count| Choice::Number((slice.start + count as isize * slice.step) as i64);
        let levels = (0..slice.slicelength).map(|count| self.level(py, index(count)));
        levels.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
        let good = (0..self.levels.len()).filter(|&level| self.levels.heading(level).is_some());
        let levels = good.map(|level| self.level(py, Choice::Number(level as i64)));
        levels.collect::<PyResult<Vec<_>>>()?.into_pyobject(py)?.try_iter()
    }

    /// The names of the levels, in order, faulty ones included. In a folder, a level with no name has
    /// its file's.
    #[getter]
    fn names(&self) -> Vec<&str> {
        let names = (0..self.levels.len()).map(|level| self.levels.names(level));
        names
            .map(|names| if self.levels.is_several() { names.shown() } else { names.title })
            .collect()
    }

    /// A machine at the start of a level: the same as pack[level].machine().
    #[pyo3(signature = (level = Choice::Number(0), *, clock = true), text_signature = "($self, level=0, *, clock=True)")]
    fn machine(&self, py: Python, level: Choice, clock: bool) -> PyResult<Machine> {
        Ok(self.level(py, level)?.machine(clock))
    }

    /// The .bin file of the levels that compiled. It holds no demos.
    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        Ok(self.encoded(py)?.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (bytes, listings) = self.encoded(py)?;
        let listings =
            self.names().into_iter().zip(listings).map(|(name, it)| (name, it.slot, it.demo));
        let state = (bytes, listings.collect::<Vec<_>>(), &self.diagnostics);
        Ok((py.get_type::<Pack>().getattr("_restore")?, state.into_pyobject(py)?.into_any()))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        bytes: &[u8],
        listings: Vec<(String, Option<usize>, Option<String>)>,
        diagnostics: Vec<Py<Diagnostic>>,
    ) -> PyResult<Pack> {
        let listings = listings.into_iter().map(|(name, slot, demo)| Listing { name, slot, demo });
        let build =
            Build::listed(mapc_vm::Pack::decode(bytes).map_err(refusal)?, listings.collect());
        let build = build.ok_or_else(|| refusal("this pickle is damaged"))?;
        Ok(Pack { levels: Collection::of(build).into(), diagnostics })
    }

    fn __repr__(&self) -> String {
        format!("<mapc.Pack of {}>", counted(self.levels.len(), "level"))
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
    /// The path of the file that it is about.
    file: String,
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
            file: name_of(source.path()),
        }
    }
}

#[pymethods]
impl Diagnostic {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let Diagnostic { severity, code, message, hint, line, column, file } = self;
        let state = ((severity, code, message, hint, line, column), file).into_pyobject(py)?;
        Ok((py.get_type::<Diagnostic>().getattr("_restore")?, state.into_any()))
    }

    #[classmethod]
    #[pyo3(signature = (fields, file = String::new()))]
    fn _restore(_class: &Bound<PyType>, fields: DiagnosticFields, file: String) -> Diagnostic {
        let (severity, code, message, hint, line, column) = fields;
        Diagnostic { severity, code, message, hint, line, column, file }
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
