//! Desktops that minifb alone gets wrong.
