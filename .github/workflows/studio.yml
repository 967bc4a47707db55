name: Studio

# Publishes the committed studio on GitHub Pages, which must be set to deploy from Actions.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - name: Demand that the committed web bundle is current
        run: .ci/check-bundle
      - name: Write the page
        run: |
          rustup toolchain install stable --profile minimal
          mkdir site
          cargo +stable run --locked --bin maprun -- studio -o site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
