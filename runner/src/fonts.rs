//! The system's fonts.
