version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - godox
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - sqlclosecheck
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Clean-up whose failure changes nothing. A file that was written is still
      # closed with a check.
      exclude-functions:
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (io/fs.File).Close
        - (*os.File).Close
        - (*os.Root).Close
        - (*database/sql.Rows).Close
        - (*database/sql.Conn).Close
        - (github.com/jackc/pgx/v5.Tx).Rollback
        - (simdesk/app/platform/sheet.Writer).Close
        - os.Remove
        - os.RemoveAll
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - simdesk/app/dev/apptest.Refused # It returns the refusal that it has checked.
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all, -ST1000, -ST1005] # revive checks package comments and error strings.
  exclusions:
    generated: lax

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [simdesk]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
