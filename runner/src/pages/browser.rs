//! Opening the studio in the user's browser.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use mapc_host::console::{Failure, Result, tell};

use crate::play::home;

/// How long the system's opener has to fail. One that runs for longer is waiting for the browser.
const OPENER_TIME: Duration = Duration::from_secs(5);

/// Where to write the page. It stays the same, because Firefox keeps a page's drafts by its path.
pub(super) fn studio_path() -> Result<PathBuf> {
    let missing = || Failure::Usage("there is no data folder; name a file with `-o`".into());
    let folder = home::data_folder().ok_or_else(missing)?;
    let usual = folder.join("studio.html");
    // A snap may read neither the hidden folders of the home nor the temporary folder.
    let visible = env::home_dir().map(|home| home.join("maprun-studio.html"));
    if let Some(visible) = visible.filter(|_| home::chosen_folder().is_none())
        && (visible.exists() || has_snap_browser())
    {
        if usual.exists() && !visible.exists() {
            let old = usual.display();
            tell(format_args!("note: the page has moved; Firefox keeps earlier drafts with {old}"));
        }
        return Ok(visible);
    }
    fs::create_dir_all(&folder).map_err(|error| Failure::unwritable(&folder, error))?;
    Ok(usual)
}

/// Whether a browser is installed as a snap, as Ubuntu's own are.
fn has_snap_browser() -> bool {
    let folders = env::var_os("XDG_DATA_DIRS").unwrap_or_default();
    let of_snaps = env::split_paths(&folders).filter(|folder| folder.ends_with("snapd/desktop"));
    let launchers = of_snaps.flat_map(|folder| folder.join("applications").read_dir()).flatten();
    let mut texts = launchers.flatten().flat_map(|launcher| fs::read_to_string(launcher.path()));
    texts.any(|text| text.contains("x-scheme-handler/http"))
}

pub(super) fn open(page: &Path) -> Result {
    open::that_detached_with_timeout(page, OPENER_TIME)
        .map_err(|_| Failure::about(page, "no browser could be started; open this file in one"))?;
    tell(format_args!("asked your browser to open {}", page.display()));
    Ok(())
}
