//! The check of outputs, for callers that do not say what they write.

use std::path::Path;

pub(crate) fn check(outputs: &[(&str, &Path)], inputs: &[&Path]) -> mapc::console::Result {
    mapc::outputs::check(outputs, inputs, mapc::outputs::Writes::Run)
}
