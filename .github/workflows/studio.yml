name: Studio

# Publishes the committed studio on GitHub Pages, which must be set to deploy from Actions.
# It follows a release and not its tag, because by default only the main branch may deploy there.
on:
  workflow_run:
    workflows: [Release]
    types: [completed]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    # A fork could name a workflow of its own "Release", but cannot push here.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.workflow_run.event == 'push' && github.event.workflow_run.conclusion == 'success')
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.workflow_run.head_sha || github.sha }}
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
