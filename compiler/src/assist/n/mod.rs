//! Help with N levels.

pub(super) struct N;

impl super::Language for N {}
