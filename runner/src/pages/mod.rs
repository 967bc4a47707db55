//! `maprun export` and `maprun studio`.

#[derive(clap::Args)]
pub(crate) struct Export {}

#[derive(clap::Args)]
pub(crate) struct Studio {}

pub(crate) fn export(_: &Export) -> mapc::console::Result {
    Ok(())
}

pub(crate) fn studio(_: &Studio) -> mapc::console::Result {
    Ok(())
}
