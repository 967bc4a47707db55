//! Sizes that are the same on every platform.
//!
//! A search takes its width from the size of a fork. With `size_of`, which depends on the width of
//! a pointer, it would find other runs in a browser than on a desktop.

/// The bytes of `count` values of `T`, each counted as `EACH`: its size on a 64-bit platform.
pub(crate) const fn bytes<T, const EACH: usize>(count: usize) -> usize {
    const { assert!(size_of::<T>() <= EACH, "the type has outgrown the size given for it") };
    count * EACH
}
