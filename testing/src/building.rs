//! Compiling a level for a test.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use mapc::{Build, Images, Options, Source};
use mapc_spec::{Pack, Program};

/// Compiles, whatever comes of it.
pub fn build(source: Source, optimise: bool) -> Build {
    build_with_images(source, optimise, &BTreeMap::new())
}

/// The same, with images.
pub fn build_with_images(source: Source, optimise: bool, images: &dyn Images) -> Build {
    let mut options = Options::default();
    options.optimise = optimise;
    mapc::compile_with_images(&[source], &options, images)
}

/// Compiles a file that must have no error, with the images beside it.
#[track_caller]
pub fn build_file(path: &Path) -> Build {
    checked(build_with_images(Source::new(path, fs::read(path).unwrap()), true, &Beside))
}

/// The first level of a source that must have no error.
#[track_caller]
pub fn compile(text: &str) -> Program {
    compile_with(text, true)
}

/// The same, optimised or at `-O0`.
#[track_caller]
pub fn compile_with(text: &str, optimise: bool) -> Program {
    checked(build(Source::new("test", text), optimise)).level(0).unwrap()
}

#[track_caller]
fn checked(build: Build) -> Build {
    assert_eq!(build.errors, 0, "{:#?}", build.diagnostics);
    build
}

/// The `.bin` of one level.
pub fn bytes(program: &Program) -> Vec<u8> {
    let mut pack = Pack::default();
    pack.push(program.code()).unwrap();
    pack.encode().unwrap()
}

/// Asserts that an optimised level's decompiled source, images and all, compiles to the same bytes.
#[track_caller]
pub fn assert_decompiles(program: &Program) {
    let decompiled = mapc::decompile(program);
    let images: BTreeMap<String, Vec<u8>> =
        decompiled.images.iter().map(|(name, image)| (name.clone(), image.to_vec())).collect();
    let source = Source::new("decompiled", decompiled.text.as_str());
    let again = checked(build_with_images(source, true, &images)).level(0).unwrap();
    assert_eq!(mapc::disassemble(&again), mapc::disassemble(program), "from {}", decompiled.text);
    assert_eq!(bytes(&again), bytes(program));
}

/// The images in a source's folder.
struct Beside;

impl Images for Beside {
    fn names(&self, folder: &Path) -> Vec<String> {
        let entries = folder.read_dir().unwrap().map(Result::unwrap);
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn read(&self, folder: &Path, name: &str) -> io::Result<Vec<u8>> {
        fs::read(folder.join(name))
    }
}
