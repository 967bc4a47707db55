//! Writes source.

use mapc_spec::Program;

use super::Decompiled;

pub(super) fn decompile(_program: &Program) -> Decompiled {
    Decompiled::default()
}
