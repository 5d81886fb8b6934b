name: Check Claude Code hooks
description: Lints hooks and rules, runs the saved cases, and finds what a pull request changes in their decisions.
inputs:
  project:
    description: The folder that holds .claude.
    default: .
  base:
    description: The branch or commit that the change starts from. By default, the pull request's base branch.
    default: ""
  run-options:
    description: Options for running handlers, one a line, such as --allow-network.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-java@v6
      with:
        distribution: temurin
        java-version: 17
    - name: Install what the sandbox needs
      id: studio
      shell: bash
      run: '"$GITHUB_ACTION_PATH/studio.sh" prepare >>"$GITHUB_OUTPUT"'
    - uses: actions/cache/restore@v6
      id: cache
      with:
        path: ${{ steps.studio.outputs.folder }}
        key: hook-studio-${{ runner.os }}-${{ runner.arch }}-${{ steps.studio.outputs.sources }}
    - name: Build Hook Studio
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/studio.sh" build'
    # Saved here and not after the job, so that a job that fails keeps its build too.
    - uses: actions/cache/save@v6
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ steps.studio.outputs.folder }}
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Check
      shell: bash
      working-directory: ${{ inputs.project }}
      env:
        HOOK_STUDIO: ${{ steps.studio.outputs.folder }}/bin/hook-studio
        BASE: ${{ inputs.base || github.base_ref }}
        RUN_OPTIONS: ${{ inputs.run-options }}
      run: '"$GITHUB_ACTION_PATH/check.sh"'
