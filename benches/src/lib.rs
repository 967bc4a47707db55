//! What the benchmarks and the report share.
