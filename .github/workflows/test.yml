name: Test
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
        java: [17, 25]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - name: Run every test
        if: runner.os == 'Linux'
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          installer/test.sh
      - name: Run the tests that need neither bubblewrap nor Linux's paths
        if: runner.os != 'Linux'
        run: mvn -B --no-transfer-progress test -Dtest='ArchitectureTest,DocumentTest,MergeTest,MatchingTest,AnyTextTest'
      - name: Run a sample's cases in the sandbox of macOS
        if: runner.os == 'macOS'
        run: |
          cd sample-projects/security-guard
          ../../installer/run.sh test --project project --home home --managed-dir managed
