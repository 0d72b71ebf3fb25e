package detection

// Evidence is what told a connection's build. Greater evidence overrules lesser.
type Evidence uint8

const (
	NoEvidence Evidence = iota
	FromTraffic
	FromHeader
	FromSameMatch
	FromVersionSync
	FromReplay
	FromRegister
	FromClientVersion
	FromCaller
)

func (e Evidence) String() string {
	return [...]string{
		"unknown", "assumed from the traffic", "datagram header", "another connection of the match",
		"VersionSync", "replay header", "Register", "ClientVersion", "--build",
	}[e]
}
