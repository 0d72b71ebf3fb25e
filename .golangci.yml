version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - ineffassign
    - misspell
    - nilerr
    - unconvert
    - unparam
    - wastedassign
  settings:
    misspell:
      ignore-rules: [armour, colour, neighbour]
formatters:
  enable:
    - gofmt
