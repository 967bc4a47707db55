name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  # The corpus of real levels is not ours to ship, so the tests that need it skip here.
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/check
      - run: .ci/systems
      - run: git diff --exit-code -- Cargo.lock

  # So that a dependency which cannot be linked for an old glibc shows before a release does.
  linux-build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: .ci/build-linux "$RUNNER_TEMP/dist"

  # `.ci/systems` links nothing, and leaves out the Python host.
  other-builds:
    strategy:
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo build --locked --bin mapc --bin maprun
      - run: cargo check --locked -p mapc-python
