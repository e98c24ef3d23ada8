# Judges a pull request with `freshmap check`. Copy this to .github/workflows/, and set the repository's variable
# FRESHMAP_PACKAGE to freshmap's git URL or to the URL of its tarball. None of the project's code is installed or run.
name: freshmap check

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: oven-sh/setup-bun@v2
      - name: Install freshmap
        run: bun add --global "${PACKAGE:?Set the variable FRESHMAP_PACKAGE}"
        env:
          PACKAGE: ${{ vars.FRESHMAP_PACKAGE }}
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - name: Write the summary
        run: freshmap check "$BASE" --merge-base --format markdown >> "$GITHUB_STEP_SUMMARY" || true
      - name: Check the change
        run: freshmap check "$BASE" --merge-base --format github
      - name: Check it against what the base has gained since
        run: freshmap check --with "$BASE" --format github
