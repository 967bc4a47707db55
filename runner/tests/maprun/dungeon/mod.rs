//! Dungeons, through the command.

mod terminal;
