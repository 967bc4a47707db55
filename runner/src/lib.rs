//! Plays, replays, draws and solves mapc levels.
