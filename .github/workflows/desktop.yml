# Runs the window's specs in Electron on each system, then builds its installer, installs that and starts the app.
name: Desktop

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  # Never Chromium in its place.
  KEYGLASS_TEST_ELECTRON: '1'

jobs:
  specs:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npx install-electron
      - run: npm run build
      # Windows has no redis-server, so the specs that need one skip there.
      - name: Install the servers, and start a display
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends redis-server openssh-server xvfb
          Xvfb :99 -screen 0 1600x1000x24 >/dev/null 2>&1 &
          echo DISPLAY=:99 >>"$GITHUB_ENV"
      - if: runner.os == 'macOS'
        run: brew install redis
      # With CI set, a missing reference server is an error. One worker, since all share the system's clipboard.
      - name: Run the specs in Electron
        run: CI='' npx playwright test --forbid-only --retries 1 --workers 1 --max-failures 10
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures-${{ runner.os }}
          path: |
            test-results/**/test-failed-*.png
            test-results/**/error-context.md
          retention-days: 7

  installer:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            program: /usr/bin/keyglass-desktop
          - os: macos-15
            program: /Applications/Keyglass.app/Contents/MacOS/Keyglass
          - os: windows-2025
            program: C:\Program Files\Keyglass\Keyglass.exe
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # No cache: what is handed to users is built from the lock file alone.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - run: npm run dist
        env:
          # There is no certificate to guard, and without this a pull request's app gets no ad hoc signature.
          CSC_FOR_PULL_REQUEST: 'true'
      - name: Install the .deb, and start a display
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends ./dist/*.deb xvfb
          Xvfb :99 -screen 0 1600x1000x24 >/dev/null 2>&1 &
          echo DISPLAY=:99 >>"$GITHUB_ENV"
      - name: Install from the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*-arm64.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Keyglass.app" /Applications/Keyglass.app
          codesign --verify --deep --strict /Applications/Keyglass.app
      - name: Run the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: exit (Start-Process (Get-Item dist/*.exe).FullName -ArgumentList /S -Wait -PassThru).ExitCode
      - name: Start the installed app
        run: CI='' npx playwright test --project=local installed-app
        env:
          KEYGLASS_TEST_INSTALLED: ${{ matrix.program }}
      - uses: actions/upload-artifact@v6
        with:
          name: installer-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error
