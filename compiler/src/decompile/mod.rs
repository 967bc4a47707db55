//! From a verified program back to source, in the form that the original game loads.

mod decompiled;
mod dungeon;
mod emdl;
mod nreality;

use mapc_media::{counted, printable};
use mapc_spec::{KnownRules, Program, Rules};

use crate::build::{Build, LevelError};
use crate::diagnostic::{Diagnostic, excerpt};
pub use decompiled::Decompiled;
pub use emdl::cave_statements;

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

impl Build {
    /// Writes one level in its source format. An N level keeps the demo that came with it.
    pub fn decompile(&self, index: usize) -> Result<Decompiled, LevelError> {
        let program = self.level(index)?;
        let mut source = decompile(&program);
        let demo = self.levels[index].demo.as_ref().filter(|_| program.rules() == Rules::Platform);
        match demo.map(|demo| nreality::with_demo(&source.text, demo)) {
            Some(Some(text)) => source.text = text,
            Some(None) => {
                let name = excerpt(&printable(program.name()));
                let message =
                    format!("the run of the level \"{name}\" is no N demo, and is left out");
                source.warnings.push(Diagnostic::warning("not-expressible", message));
            }
            None => {}
        }
        Ok(source)
    }
}

/// Writes a build as one file that the original game loads: all its N levels with their demos, or
/// its cave or dungeon. The first sound level tells the game. A warning counts the levels left out.
pub fn for_original(build: &Build) -> Decompiled {
    let rules = |index: usize| Some(build.pack.title(build.levels[index].slot?).ok()?.0);
    let game = (0..build.levels.len()).find_map(rules);
    let room = if game == Some(Rules::Platform) { usize::MAX } else { 1 };
    let (mut whole, mut written) = (Decompiled::default(), 0);
    let own = (0..build.levels.len()).filter(|&index| rules(index) == game);
    for level in own.filter_map(|index| build.decompile(index).ok()).take(room) {
        whole.append(level);
        written += 1;
    }
    if written < build.levels.len() {
        let count = counted(build.levels.len() - written, "level");
        let message = format!(
            "this leaves out {count}: a level must have no error, and only N levels can share a file"
        );
        whole.warnings.push(Diagnostic::warning("left-out", message));
    }
    whole
}
