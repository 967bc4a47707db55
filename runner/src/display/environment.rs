//! Starting again in an environment in which minifb works. A program cannot safely change its own.

use std::env;
use std::path::{Path, PathBuf};

use super::x11::X11;

/// The name of no Wayland display. With no name at all, the usual one would be tried.
const NO_WAYLAND: &str = "maprun-uses-x11";

/// X11's table of dead keys for all scripts. minifb never sets the locale, so it gets that of Latin-1.
const ALL_DEAD_KEYS: &str = "/usr/share/X11/locale/en_US.UTF-8/Compose";

/// Starts this program again if its window would crash or work badly. Call it before anything is read
/// or printed.
pub(crate) fn prepare() {
    let Some(x11) = X11::connect() else { return };
    let mut changes = Vec::new();
    // minifb prefers Wayland, where it has no title bar and no dead keys. Under XWayland it has both.
    if x11.has_true_colour() && may_use_wayland() {
        changes.push(("WAYLAND_DISPLAY", NO_WAYLAND));
    }
    let modifiers = env::var("XMODIFIERS").unwrap_or_default();
    let method = modifiers.split('@').find_map(|modifier| modifier.strip_prefix("im="));
    if method
        .is_some_and(|name| !matches!(name, "" | "none" | "local") && !x11.has_input_method(name))
    {
        changes.push(("XMODIFIERS", "@im=none"));
    }
    let has_own_table = env::var_os("XCOMPOSEFILE").is_some()
        || env::home_dir().is_some_and(|home| home.join(".XCompose").exists());
    if !has_own_table && Path::new(ALL_DEAD_KEYS).is_file() {
        changes.push(("XCOMPOSEFILE", ALL_DEAD_KEYS));
    }
    if !changes.is_empty() {
        restart(&changes);
    }
}

/// Whether minifb would find a Wayland display.
pub(super) fn may_use_wayland() -> bool {
    let name = env::var_os("WAYLAND_DISPLAY").unwrap_or("wayland-0".into());
    let folder = PathBuf::from(env::var_os("XDG_RUNTIME_DIR").unwrap_or_default());
    let socket = folder.join(&name);
    name != NO_WAYLAND && socket.is_absolute() && socket.exists() && !socket.is_dir()
}

#[cfg(unix)]
fn restart(changes: &[(&str, &str)]) {
    use std::os::unix::process::CommandExt;
    if let Ok(program) = env::current_exe() {
        // This only returns if it fails, and then the window may still open.
        let _ = std::process::Command::new(program)
            .args(env::args_os().skip(1))
            .envs(changes.iter().copied())
            .exec();
    }
}

#[cfg(not(unix))]
fn restart(_: &[(&str, &str)]) {}
