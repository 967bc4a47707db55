//! `mapc lsp`.

pub(crate) fn run() -> mapc::console::Result {
    Ok(())
}
