//! What is known while a level is written, and what has been lost.

use mapc_media::printable;
use mapc_spec::{Picture, Program, Scene};

use super::wiring::Wiring;
use crate::decompile::decompiled::Decompiled;
use crate::diagnostic::{Diagnostic, excerpt};
use crate::frontend::nreality::syntax::{Slot, escapes};
use crate::frontend::nreality::write;

pub(super) struct Writer<'a> {
    pub(super) program: &'a Program,
    pub(super) scene: &'a Scene,
    pub(super) wiring: Wiring,
    pub(super) out: Decompiled,
    /// Whether anything was left out, as it can be of a program that no N level compiles to.
    pub(super) is_lossy: bool,
}

impl Writer<'_> {
    /// An address with its filter. The file that belongs beside it is noted.
    pub(super) fn address(&mut self, picture: &Picture, slot: Slot) -> String {
        let address = self.plain(&picture.address, slot);
        if let Some(file) = &picture.file {
            // Whoever made the pack chose both name and bytes: they get no hidden file, and only an image.
            let name = escapes::file_name(&address).filter(|name| !name.starts_with('.'));
            let name = name.filter(|_| mapc_media::images::size(file).is_ok());
            let kept = name.map(|name| self.out.images.entry(name).or_insert(file.clone()));
            self.is_lossy |= kept.is_none_or(|kept| kept != file);
        }
        if picture.filter == 0 { address } else { format!("{address}?{}", picture.filter) }
    }

    /// Free text, without anything that would end it early.
    pub(super) fn plain(&mut self, text: &str, slot: Slot) -> String {
        let plain = printable(text).replace(|mark| write::is_reserved(mark, slot), "");
        self.is_lossy |= plain != text;
        plain
    }

    pub(super) fn warn(&mut self, code: &'static str, fault: &str) {
        let name = excerpt(&printable(self.program.name()));
        self.out.warnings.push(Diagnostic::warning(code, format!("the level \"{name}\" {fault}")));
    }
}
