name: Hooks
on: pull_request
permissions:
  contents: read
jobs:
  hooks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
      - name: Install what the hooks need
        # A hook that cannot start is untested, so a change to it fails the job. For example:
        #   npm ci
        #   pip install -r .claude/hooks/requirements.txt
        run: echo "The hooks need nothing more."
      - name: Allow the user namespaces that the sandbox needs
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - uses: %s/.github/actions/check@%s
        with:
          project: %s
