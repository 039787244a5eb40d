version: "2"
linters:
  default: standard
  enable: [errorlint, funlen, gocritic, misspell, revive, testableexamples, unconvert, unparam]
  settings:
    funlen: {lines: 50, statements: -1, ignore-comments: false}
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
