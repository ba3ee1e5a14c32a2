version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - gocognit
    - gocritic
    - godot
    - misspell
    - nakedret
    - nestif
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      # Where printing fails there is nowhere left to report it.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 35
    gocritic:
      # It takes strings.Contains("abc", char) for a mistake.
      disabled-checks: [argOrder]
    nestif:
      min-complexity: 7
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
        - name: indent-error-flow
        - name: receiver-naming
        - name: superfluous-else
    staticcheck:
      # ST1005 wants errors in lower case, but ours are sentences that users read.
      checks: [all, -ST1005, -ST1000, -ST1003, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]
  exclusions:
    rules:
      # A test lists its steps in order, and reads best in one piece.
      - path: _test\.go
        linters: [gocognit]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
