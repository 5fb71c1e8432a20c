# Publishes the course as web pages. In the repository's settings, set Pages > Source to GitHub Actions.
# Checked with actionlint. It has not been run on GitHub.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  export:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - run: python -m pip install ".[deno]"
      - name: Fetch Python for the browser, or fail rather than publish pages that can only be read
        run: python -c "from perceptron_lab.course.runtime import get_runtime; get_runtime()"
      - run: perceptron-lab export _site --lang en # the language of the front page: en or zh
      - uses: actions/upload-pages-artifact@v3

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
