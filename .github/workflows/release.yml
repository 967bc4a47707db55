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
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the download asks for no recent C library.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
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
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --target "$TARGET" --bin mapc --bin maprun
      - name: Gather
        run: |
          mkdir "$NAME"
          cp "target/$TARGET/release/mapc$EXE" "target/$TARGET/release/maprun$EXE" "$NAME"
          cp -R README.md LICENSE-* runner/*LICENSE.txt docs examples "$NAME"
          rm "$NAME/examples/Cargo.toml" "$NAME/examples/lib.rs"
      - name: Compile and win an example
        if: ${{ !matrix.cross }}
        run: |
          "$NAME/mapc" examples/caves/first-dig.emdl -o first.bin
          "$NAME/maprun" first.bin --input examples/caves/first-dig.input --headless --json | grep '"outcome":"won"'
      - name: Archive
        run: |
          mkdir dist
          if [ -n "$EXE" ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum mapc-* > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
