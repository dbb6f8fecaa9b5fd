name: Plans

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:

permissions:
  contents: read
  pull-requests: read

jobs:
  plans:
    runs-on: ubuntu-latest
    steps:
      # The gate needs the history to rebase a plan that has gone stale.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false

      # A pull request enters a merge queue only once this job has passed on its last commit, so
      # its label still counts there. The queue's event has no labels, but its branch has the number.
      - name: Read the label in a merge queue
        id: queue
        if: ${{ github.event_name == 'merge_group' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          number=${GITHUB_REF##*/pr-}
          labels=$(gh pr view "${number%%-*}" --repo "$GITHUB_REPOSITORY" --json labels --jq '.labels[].name')
          if grep -qix plan-amended <<<"$labels"; then echo amended=yes >>"$GITHUB_OUTPUT"; fi

      # It goes outside the checkout, where the gate would take any new file for a change.
      - name: Install plandiff
        id: install
        run: |
          git clone --quiet --shared . "$RUNNER_TEMP/plandiff"
          cd "$RUNNER_TEMP/plandiff"
          npm ci
          echo "$RUNNER_TEMP/plandiff/node_modules/.bin" >>"$GITHUB_PATH"

      - name: Check the plans
        run: mkdir -p plans && plandiff check --strict --allow-empty --format github plans

      # Outside a merge queue, HEAD is the pull request merged into its base, so HEAD^ is the base.
      # Adding the label plan-amended accepts the amendments that the pull request has then.
      # It counts only in the run that it starts. After a push, remove it and add it again.
      - name: Hold the change to its plans
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        env:
          BASE: ${{ github.event.merge_group.base_sha || 'HEAD^' }}
          AMENDED: ${{ github.event.action == 'labeled' && github.event.label.name == 'plan-amended' && 'yes' || steps.queue.outputs.amended }}
        run: plandiff gate --since "$BASE" --format github --summary "$GITHUB_STEP_SUMMARY" ${AMENDED:+--allow-amended}

      - name: Build the plans' pages
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: plandiff build plans --out-dir plan-pages

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        with:
          name: plan-pages
          path: plan-pages
