name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write # the GitHub release
      id-token: write # trusted publishing
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      # npm refuses a package whose repository is not the one that its provenance names, and by then the release is out.
      - name: Name this repository in the package
        if: vars.PUBLISH_TO_NPM == 'true'
        env:
          IS_PRIVATE: ${{ github.event.repository.private }}
        run: |
          if [ "$IS_PRIVATE" = true ]; then
            echo '::error::npm takes provenance only from a public repository.'
            exit 1
          fi
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm pack
      - run: gh release create "$GITHUB_REF_NAME" ./*.tgz --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
      - if: vars.PUBLISH_TO_NPM == 'true'
        run: npm publish ./*.tgz --provenance --access public
