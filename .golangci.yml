version: "2"
issues:
  max-same-issues: 0
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - nilerr
    - unconvert
    - wastedassign
  settings:
    gocritic:
      # Writers append through a local and store the result back.
      disabled-checks: [appendAssign]
  exclusions:
    rules:
      # The game chose the cipher.
      - linters: [staticcheck]
        text: "SA1019: .*x/crypto/blowfish"
formatters:
  enable:
    - gofmt
