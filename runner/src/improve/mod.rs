//! `maprun improve`.

#[derive(clap::Args)]
pub(crate) struct Improve {}

pub(crate) fn run(_: &Improve) -> mapc::console::Result {
    Ok(())
}
