//! Making sure, before any work is done, that writing the outputs will cost nobody a level.

use std::path::Path;

use mapc::console::{Failure, Result, is_pack_at, is_source_at};
use mapc::files::{is_same, is_standard_stream};

/// Checks each output, which is given with its option, against the inputs and the other outputs.
/// A slip such as `--record other.emdl` is caught too, although that file is no input.
pub(crate) fn check(outputs: &[(&str, &Path)], inputs: &[&Path]) -> Result {
    for (index, &(option, path)) in outputs.iter().enumerate() {
        let refuse = |why: &str| {
            Err(Failure::Usage(format!("{} {why}; name another file for {option}", path.display())))
        };
        let absolute = |path: &Path| std::path::absolute(path).ok();
        let is_twin =
            |&(_, other): &(_, &Path)| absolute(other) == absolute(path) || is_same(other, path);
        if outputs[..index].iter().any(is_twin) {
            return refuse("is named twice");
        }
        if is_standard_stream(path) {
            continue;
        }
        if is_source_at(path) || is_pack_at(path) {
            return refuse("is a level, and is never overwritten");
        }
        if inputs.iter().any(|input| is_same(input, path)) {
            return refuse("is being read, and is never overwritten");
        }
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            let why = if path.is_dir() { "it is a folder" } else { "its folder does not exist" };
            return Err(Failure::unwritable(path, why));
        }
    }
    Ok(())
}
