// Package answers pairs a client's requests with the server's answers.
//
// The pairs are data. An answer's definition in builds/messages has the head line
//
//	answers REQUEST [by KEY...] [within SECONDS] [or later]
//
// A key is a field that the two have alike, or ANSWER'S=REQUEST'S where its names differ. The key
// "champion" says that the answer is about the champion who asked, and "championOrNone" also allows id 0.
// A server may change a key that ends in "?", so that one only chooses among several requests.
// The answer is due within a second unless another time is given. With "or later", a late one still counts.
package answers

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/riftcap/riftcap/builds"
)

// A Pair is a request and the message that answers it.
type Pair struct {
	Request, Answer *builds.Message
	// Due is how long an answer may take. No message says "refused", so after it the request counts as unanswered.
	Due time.Duration

	orLater          bool
	champion, orNone bool
	keys             []key
}

// A key names a field in the request, and the one in the answer that has the same value.
type key struct {
	request, answer string
	optional        bool
}

const maxKeys = 2

// Pairs lists every pair.
func Pairs() []*Pair { return pairs() }

var pairs = sync.OnceValue(func() (all []*Pair) {
	for _, m := range builds.Messages() {
		if line, found := m.Fact("answers"); found {
			all = append(all, parsePair(m, line))
		}
	}
	return all
})

func parsePair(answer *builds.Message, line string) *Pair {
	p := &Pair{Answer: answer, Due: time.Second}
	line, p.orLater = strings.CutSuffix(line, " or later")
	line, within, _ := strings.Cut(line, " within ")
	if seconds, err := strconv.Atoi(within); err == nil {
		p.Due = time.Duration(seconds) * time.Second
	}
	request, keys, _ := strings.Cut(line, " by ")
	p.Request = builds.MustMessage(request)
	for word := range strings.FieldsSeq(keys) {
		if word == "champion" || word == "championOrNone" {
			p.champion, p.orNone = true, word != "champion"
			continue
		}
		word, optional := strings.CutSuffix(word, "?")
		inAnswer, inRequest, _ := strings.Cut(word, "=")
		p.keys = append(p.keys, key{cmp.Or(inRequest, inAnswer), inAnswer, optional})
	}
	return p
}

// Messages lists the requests and answers of all the pairs.
func Messages() (all []*builds.Message) {
	for _, p := range Pairs() {
		all = append(all, p.Request, p.Answer)
	}
	return all
}
