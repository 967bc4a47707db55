//! The sound device. While there is none, the game plays on in silence.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use mapc_player::Sound;

/// Sounds that may wait for the device. If it stalls, later ones are dropped.
const WAITING: usize = 16;

/// How often to look for a device.
const RETRY: Duration = Duration::from_secs(1);

/// The device has a thread of its own, so that a slow one cannot hold up the game. The thread lasts
/// as long as the process.
pub(super) struct Speaker(SyncSender<Sound>);

impl Speaker {
    pub(super) fn open() -> Speaker {
        let (sender, sounds) = mpsc::sync_channel(WAITING);
        let _ = thread::Builder::new().spawn(move || {
            loop {
                let _ = device::play_until_lost(&sounds);
                thread::sleep(RETRY);
                // These are too late to be of use.
                sounds.try_iter().for_each(drop);
            }
        });
        Speaker(sender)
    }

    pub(super) fn play(&self, sound: Sound) {
        let _ = self.0.try_send(sound);
    }
}
