version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gochecknoglobals
    - gochecknoinits
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # Imports run one way: cmd → bridge → shots → render → boards. templates is a leaf.
      rules:
        boards:
          files: ["${base-path}/boards/**"]
          deny:
            - { pkg: boardshot/bridge, desc: boards is the lowest layer }
            - { pkg: boardshot/shots, desc: boards is the lowest layer }
            - { pkg: boardshot/render, desc: boards is the lowest layer }
            - { pkg: boardshot/templates, desc: boards is the lowest layer }
            - { pkg: net/http, desc: boards knows no network }
            - { pkg: database/sql, desc: boards knows no database }
        templates:
          files: ["${base-path}/templates/**"]
          deny:
            - { pkg: boardshot/bridge, desc: templates is a leaf }
            - { pkg: boardshot/shots, desc: templates is a leaf }
            - { pkg: boardshot/render, desc: templates is a leaf }
            - { pkg: boardshot/boards, desc: templates is a leaf }
        render:
          files: ["${base-path}/render/**"]
          deny:
            - { pkg: boardshot/bridge, desc: render is below bridge }
            - { pkg: boardshot/shots, desc: render is below shots }
        shots:
          files: ["${base-path}/shots/**"]
          deny:
            - { pkg: boardshot/bridge, desc: shots is below bridge }
        rod:
          files: ["$all", "!${base-path}/shots/internal/browser/**"]
          deny:
            - { pkg: github.com/go-rod/rod, desc: only shots/internal/browser knows rod }
    errcheck:
      check-type-assertions: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go
        linters: [errcheck]
        source: '\.\([^()]+\)' # a failed type assertion fails the test anyway

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
