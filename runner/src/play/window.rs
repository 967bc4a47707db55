//! Play in a window, with all that the desktop adds to the player.

use mapc_host::console::{Failure, Result};
use mapc_player::{App, Options};

use super::Play;
use super::arcade::Bundled;
use super::home::{self, ProgressFolder, SettingsFile};
use super::library::Files;
use super::speaker::Speaker;
use super::watch::Watch;
use crate::display::Window;
use crate::signals::Stop;

/// Plays until the user leaves. `None` where there is no display.
pub(super) fn play(files: Files, level: Option<usize>, args: &Play) -> Option<Result> {
    let watch = args.watch.then(|| Watch::new(files.paths()));
    let open = |mut options: Options| {
        (options.level, options.episode) = (level, args.episode);
        App::new(Box::new(files), options)
    };
    show(open, watch, args)
}

/// The same from the title screen.
pub(super) fn show_title(args: &Play) -> Option<Result> {
    let home = home::data_folder();
    show(|options| App::with_title(Box::new(Bundled { home }), options), None, args)
}

fn show(
    open: impl FnOnce(Options) -> App,
    mut watch: Option<Watch>,
    args: &Play,
) -> Option<Result> {
    let file = SettingsFile::of_user();
    let (settings, fault) = file.as_ref().map(SettingsFile::read).unwrap_or_default();
    let mut options = Options::default();
    options.language = args.language();
    options.no_clock = args.no_clock;
    options.mute = args.mute;
    options.whole = args.whole || args.watch;
    options.shows_diagnostics = args.watch;
    options.is_testing = args.watch;
    options.can_quit = true;
    options.settings = settings;
    options.preferences = file.map(|file| Box::new(file) as _);
    options.storage = ProgressFolder::of_user().map(|folder| Box::new(folder) as _);

    let mut app = open(options);
    fault.into_iter().for_each(|fault| app.announce(fault));
    let (window, mut speaker) = (Window::open(&app)?, None);
    // Ctrl-C and logging out close the window in good order, so that the run in play is kept.
    let stop = Stop::on_signals();
    let shown = window.show(&mut app, &stop, |app, elapsed| {
        if !app.is_muted() {
            speaker.get_or_insert_with(Speaker::open);
        }
        for sound in app.take_sounds() {
            speaker.iter().for_each(|speaker| speaker.play(sound));
        }
        if watch.as_mut().is_some_and(|watch| watch.is_saved(elapsed)) {
            app.reload();
        }
    });
    let closed = app.close().map_err(|_| Failure::Reported);
    stop.exit_if_signalled();
    Some(closed.and(shown))
}
