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

  # Both programs, and one abi3 wheel that serves Python 3.10 and later.
  build:
    needs: pages
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, exe: .exe, rustflags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, cross: true }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      EXE: ${{ matrix.exe }}
      NAME: mapc-${{ github.ref_name }}-${{ matrix.target }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      # The wheel's licences are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: actions/download-artifact@v7
        with:
          name: common
          path: ${{ env.NAME }}
      - run: cp "$NAME/THIRD-PARTY.txt" python/licenses
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - name: Build for Linux, and check which glibc that asks for
        if: runner.os == 'Linux'
        run: .ci/build-linux dist
      - name: Build the programs
        if: runner.os != 'Linux'
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
        run: cargo build --release --locked --target "$TARGET" --bin mapc --bin maprun
      - name: Build the wheel
        if: runner.os != 'Linux'
        uses: PyO3/maturin-action@v1
        with:
          working-directory: python
          target: ${{ matrix.target }}
          args: --release --locked --out ../dist
      - run: cp "target/$TARGET/release/mapc$EXE" "target/$TARGET/release/maprun$EXE" "$NAME"
      - name: Win an example with the programs and with the wheel
        if: ${{ !matrix.cross }}
        run: |
          "$NAME/mapc" examples/caves/first-dig.emdl -o first.bin
          "$NAME/maprun" first.bin --input examples/caves/first-dig.input --headless --json | grep '"outcome":"won"'
          python -m pip install dist/*.whl
          python -c 'import mapc; level = mapc.examples()[0]; machine = level.machine(); machine.play(level.demo); assert machine.outcome == "won"'
      - name: Archive
        run: if [ -n "$EXE" ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist

  publish:
    needs: [test, build]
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
