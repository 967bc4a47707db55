//! What the decompiler gives back.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;

/// Source text, with what belongs beside it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Decompiled {
    /// The source. That of a platform level is one record of a userlevels file.
    pub text: String,
    /// The embedded images, by the file name under which the compiler looks for each. A name is
    /// never a path.
    pub images: BTreeMap<String, Arc<[u8]>>,
    /// What the original game would misread, and what could not be written as it is.
    pub warnings: Vec<Diagnostic>,
}
