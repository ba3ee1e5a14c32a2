name: Permlens
description: Checks a project's agent policies, and fails a pull request that lets an agent do more.
inputs:
  base:
    description: The commit or branch to compare with. The checkout needs the history back to it.
    default: ${{ github.event.pull_request.base.sha }}
  path:
    description: The project's folder.
    default: .
  fail-on:
    description: The least severity of a finding that fails the job, `error` or `warning`.
    default: warning
  page:
    description: The address of your Permlens page, for the link in the review.
    default: ""
outputs:
  review:
    description: A Markdown file with the review, to post as a comment.
    value: ${{ steps.review.outputs.file }}
  sarif:
    description: A SARIF file with the findings, to upload.
    value: ${{ steps.check.outputs.file }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Build Permlens
      id: build
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/permlens" ./cmd/permlens
    - name: Check the files
      id: check
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        echo "file=$RUNNER_TEMP/permlens.sarif" >> "$GITHUB_OUTPUT"
        # The second run fails for whatever this one does, and says why.
        "$RUNNER_TEMP/permlens" check --sarif -- "$FOLDER" > "$RUNNER_TEMP/permlens.sarif" || true
        "$RUNNER_TEMP/permlens" check --fail-on "$FAIL_ON" -- "$FOLDER"
    - name: Review the change
      id: review
      if: ${{ !cancelled() && steps.build.outcome == 'success' && inputs.base != '' }}
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        PAGE: ${{ inputs.page }}
      run: |
        echo "file=$RUNNER_TEMP/permlens.md" >> "$GITHUB_OUTPUT"
        "$RUNNER_TEMP/permlens" diff --git "$BASE" --fail-on wider --markdown --base "$PAGE" -- "$FOLDER" |
          tee "$RUNNER_TEMP/permlens.md" >> "$GITHUB_STEP_SUMMARY"
