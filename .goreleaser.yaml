# goreleaser release --snapshot --clean builds the archives in dist/ and publishes nothing.
version: 2
project_name: riftcap

before:
  hooks:
    - go run ./cmd/manual packaging

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, windows, darwin]
    goarch: [amd64, arm64]
    # -buildvcs records the tag or revision that --version prints, even where GOFLAGS turns that off.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: '{{ .ProjectName }}_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*
      - testdata/duel.pcap.gz
      - { src: packaging/man/*, dst: man, strip_parent: true }
      - { src: packaging/completions/*, dst: completions, strip_parent: true }

checksum:
  name_template: checksums.txt

# The changes are in CHANGELOG.md.
changelog:
  disable: true
