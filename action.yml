name: Pollux
description: Fails a pull request on the security flaws and secrets that it brings in. Needs no model and no key.
branding:
  icon: shield
  color: blue

inputs:
  fail-on:
    description: The least severity that fails the job. Empty means none does.
    default: high
  root:
    description: The folder to analyse.
    default: .
  import:
    description: Other scanners' SARIF files, one a line.
    default: ""
  lookups:
    description: Whether package names and versions may go to osv.dev and deps.dev, to find advisories.
    default: "false"
  upload:
    description: Whether to upload the results to code scanning, which needs the permission security-events.
    default: "true"
  token:
    description: For fetching the base, and for the upload.
    default: ${{ github.token }}

outputs:
  sarif-file:
    description: The path of the results.
    value: ${{ steps.scan.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - name: Build Pollux from its lockfile
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --ignore-scripts --include=dev
        node scripts/build.mjs cli worker
    - name: Scan
      id: scan
      shell: bash
      env:
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_IMPORT: ${{ inputs.import }}
        INPUT_LOOKUPS: ${{ inputs.lookups }}
        INPUT_TOKEN: ${{ inputs.token }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_ref }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
    - name: Upload the results
      if: ${{ !cancelled() && inputs.upload == 'true' && steps.scan.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@0499de31b99561a6d14a36a5f662c2a54f91beee # v4.31.2
      with:
        sarif_file: ${{ steps.scan.outputs.sarif-file }}
        token: ${{ inputs.token }}
