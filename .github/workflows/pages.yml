# Publishes the site at this repository's GitHub Pages address. docs/site.md says how to turn it on.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  write:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install ".[site]"
      - name: Fetch the files that open pages still need
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          address=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          python scripts/fetch_published.py "$address" "$RUNNER_TEMP/site"
          echo "SITE_ADDRESS=$address" >> "$GITHUB_ENV"
      - name: Write the site, with each notebook in lessons/
        run: |
          shopt -s nullglob
          options=()
          for notebook in lessons/*.ipynb; do options+=(--lesson "$notebook"); done
          porch site "$RUNNER_TEMP/site" --notebooks --address "$SITE_ADDRESS" "${options[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: write
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
