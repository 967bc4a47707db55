//! The Python host.
