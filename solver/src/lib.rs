//! Finds a win for a mapc level, and improves one.
