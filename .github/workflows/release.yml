# A tag such as v0.2.0 makes a release with the programs and the page, and publishes the page.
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
  program:
    strategy:
      matrix:
        include:
          # An older system, so that the program runs on more of them.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup +stable target add "$TARGET"
      - run: cargo +stable build --locked --profile dist --target "$TARGET"
      - name: Pack
        run: |
          mkdir packed
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/specdef-$TARGET.zip" LICENSE "./target/$TARGET/dist/specdef.exe"
          else
            tar czf "packed/specdef-$TARGET.tar.gz" LICENSE -C "target/$TARGET/dist" specdef
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.target }}
          path: packed/
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: .ci/page
      - uses: actions/upload-artifact@v4
        with:
          name: download-page
          path: target/specdef.html
      - run: mkdir site && cp target/specdef.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
  release:
    needs: [program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
  publish:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
