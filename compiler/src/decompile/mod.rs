//! From a verified program back to source, in the form that the original game loads.

mod decompiled;
mod dungeon;
mod emdl;
mod nreality;

use mapc_spec::{KnownRules, Program};

use crate::diagnostic::Diagnostic;
pub use decompiled::Decompiled;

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
