name: Desktop

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            app: dist/linux-unpacked/coppice-desktop
            display: xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24'
            backend: Native TensorFlow
          - os: macos-15
            app: dist/mac-arm64/Coppice.app/Contents/MacOS/Coppice
            backend: Native TensorFlow
          - os: windows-2025
            app: dist/win-unpacked/Coppice.exe
            backend: WebAssembly
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm

      - name: Install, build and make the installers
        run: npm run dist

      - name: Download Electron for the unpackaged app
        run: node node_modules/electron/install.js

      # Ubuntu keeps them from programs without an AppArmor profile, which only the .deb installs.
      - name: Allow the user namespaces of Chromium's sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Test the app, unpackaged and packaged
        run: ${{ matrix.display }} npx playwright test electron.spec --workers 1 --reporter list,json
        env:
          COPPICE_PACKAGED_APP: ${{ matrix.app }}
          COPPICE_PACKAGED_BACKEND: ${{ matrix.backend }}
          PLAYWRIGHT_JSON_OUTPUT_FILE: report.json

      - name: Fail if a test was skipped
        run: jq --exit-status '.stats | .skipped == 0 and .expected > 0' report.json

      - uses: actions/upload-artifact@v4
        with:
          name: coppice-${{ matrix.os }}
          path: dist/Coppice-*
          if-no-files-found: error
