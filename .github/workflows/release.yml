name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # The manual and the notices are the same in every archive.
  pages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - name: Demand that the committed web bundle is current
        run: .ci/check-bundle
      - run: .ci/gather common
      - uses: actions/upload-artifact@v6
        with:
          name: common
          path: common

  build:
    needs: pages
    strategy:
      matrix:
        include:
          # The oldest Ubuntu that is kept up, so that the download asks for no recent C library.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, exe: .exe, rustflags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, cross: true }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      EXE: ${{ matrix.exe }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      NAME: mapc-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --target "$TARGET" --bin mapc --bin maprun
      - uses: actions/download-artifact@v7
        with:
          name: common
          path: ${{ env.NAME }}
      - run: cp "target/$TARGET/release/mapc$EXE" "target/$TARGET/release/maprun$EXE" "$NAME"
      - name: Compile and win an example
        if: ${{ !matrix.cross }}
        run: |
          "$NAME/mapc" examples/caves/first-dig.emdl -o first.bin
          "$NAME/maprun" first.bin --input examples/caves/first-dig.input --headless --json | grep '"outcome":"won"'
      - name: Archive
        run: |
          mkdir dist
          if [ -n "$EXE" ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist

  # One abi3 wheel for each platform serves Python 3.10 and later.
  wheels:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, cross: true }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: python
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out ../dist
      - name: Install the wheel and win an example
        if: ${{ !matrix.cross }}
        run: |
          python -m pip install dist/*.whl
          python -c 'import mapc; level = mapc.examples()[0]; machine = level.machine(); machine.play(level.demo); assert machine.outcome == "won"'
      - uses: actions/upload-artifact@v6
        with:
          name: dist-wheel-${{ matrix.target }}
          path: dist

  publish:
    needs: [test, build, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum mapc-* > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
