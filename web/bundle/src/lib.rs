//! The built web pages.
