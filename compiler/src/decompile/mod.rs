//! From a verified program back to source, in the form that the original game loads.

mod dungeon;
mod emdl;
mod nreality;

use std::collections::BTreeMap;
use std::sync::Arc;

use mapc_spec::{KnownRules, Program};

use crate::Diagnostic;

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

impl Decompiled {
    /// Adds another platform level's record, to make a userlevels file of several.
    pub fn append(&mut self, other: Decompiled) {
        nreality::append(&mut self.text, &other.text);
        for (name, image) in other.images {
            if *self.images.entry(name.clone()).or_insert(image.clone()) != image {
                let message = format!("two different images are named `{name}`; the first is kept");
                self.warnings.push(Diagnostic::warning("image-clash", message));
            }
        }
        self.warnings.extend(other.warnings);
    }
}

/// Writes a level in its source format. Compiling the result gives the same optimised code.
pub fn decompile(program: &Program) -> Decompiled {
    match program.rules().known() {
        KnownRules::Cave => emdl::decompile(program),
        KnownRules::Platform => nreality::decompile(program),
        KnownRules::Dungeon => dungeon::decompile(program),
    }
}
