//! All that a player of mapc levels sees, hears and presses.
