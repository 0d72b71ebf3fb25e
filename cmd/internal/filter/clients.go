package filter

import (
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/dissect"
)

type clientTerms struct {
	terms []clientTerm
	// known are the first few of the input's clients, to offer.
	known []string
}

// A clientTerm is a connection's number, or its client's port, address, player or champion.
type clientTerm struct {
	text    string
	number  int
	address netip.Addr
	whole   netip.AddrPort
	met     bool
}

const maxClientsKept = 64

func newClientTerms(typed []string) (t clientTerms) {
	for _, text := range typed {
		// What does not parse stays zero, and matches nothing.
		term := clientTerm{text: text}
		term.number, _ = strconv.Atoi(strings.TrimLeft(text, "#:"))
		term.address, _ = netip.ParseAddr(text)
		term.whole, _ = netip.ParseAddrPort(text)
		t.terms = append(t.terms, term)
	}
	return t
}

func (t *clientTerm) matches(c *dissect.Connection) bool {
	return t.number == c.Number ||
		c.Client.IsValid() && (t.number == int(c.Client.Port()) || t.address == c.Client.Addr() || t.whole == c.Client) ||
		c.Champion != nil && (strings.EqualFold(t.text, c.Champion.Player) || strings.EqualFold(t.text, c.Champion.Name))
}

func (t *clientTerms) match(c *dissect.Connection) (matched bool) {
	for i := range t.terms {
		if term := &t.terms[i]; term.matches(c) {
			term.met, matched = true, true
		}
	}
	return matched || len(t.terms) == 0
}

func (t *clientTerms) meet(c *dissect.Connection) {
	if t.match(c) || len(t.known) >= maxClientsKept {
		return
	}
	if t.known = append(t.known, c.ClientName()); c.Champion != nil {
		t.known = append(t.known, c.Champion.Player, c.Champion.Name)
	}
}

func (t *clientTerms) unmet() error {
	var faults []error
	for _, term := range t.terms {
		if !term.met {
			faults = append(faults, fmt.Errorf("the input has no client %q (riftcap summary lists them)%s", term.text, offer(term.text, t.known)))
		}
	}
	return errors.Join(faults...)
}
