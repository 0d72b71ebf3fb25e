package replay

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// MaxRlpRecord is the most text that one record of an .rlp.json may take.
const MaxRlpRecord = 4 << 20

func isRlp(f *File) bool {
	text := headText(f.head)
	return isJSONList(text) && (bytes.Contains(text, []byte(`"Bytes"`)) || bytes.Contains(text, []byte(`"bytes"`)))
}

// isJSONList says whether text opens a list of objects.
func isJSONList(text []byte) bool {
	list, isList := bytes.CutPrefix(text, []byte("["))
	list = bytes.TrimSpace(list)
	return isList && (len(list) == 0 || list[0] == '{' || list[0] == ']')
}

func readRlp(f *File, r *Reader) error {
	return r.Play(&Recording{Name: f.name, Records: func(each func(*Record)) error { return playRlp(f.content, each) }})
}

// playRlp streams the records of an .rlp.json. A record whose values make no sense costs only itself.
func playRlp(r io.Reader, each func(*Record)) error {
	// The allowance is renewed for each record, which bounds the decoder's buffer.
	allowance := &io.LimitedReader{R: textOf(r), N: MaxRlpRecord}
	p := rlpParser{json: jsontext.NewDecoder(allowance, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	var count, skipped, firstSkipped int
	_, err := p.json.ReadToken()
	for err == nil && p.json.PeekKind() != ']' {
		var usable bool
		if usable, err = p.next(); err != nil {
			break
		}
		count++
		allowance.N = MaxRlpRecord
		if usable {
			each(&p.record)
		} else if skipped++; skipped == 1 {
			firstSkipped = count
		}
	}
	if err == nil {
		err = p.end()
	}
	var syntax *jsontext.SyntacticError
	const lack = "a number in Time or Channel, or base64 in Bytes"
	switch {
	case skipped > 0 && skipped == count:
		return fmt.Errorf("no record was read, as each lacks %s; this is not an .rlp.json as ENetUnpack writes it", lack)
	case err != nil && allowance.N <= 0:
		err = fmt.Errorf("record %d is longer than the limit of %d MiB; the reading ended there", count+1, MaxRlpRecord>>20)
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = fmt.Errorf("the recording is cut off after record %d", count)
	case errors.As(err, &syntax), errors.Is(err, errNotRecords):
		err = fmt.Errorf("record %d is not valid JSON or not an object; the reading ended there", count+1)
	}
	if skipped > 0 {
		err = errors.Join(fmt.Errorf("record %d lacks %s; %d such of the %d records were skipped", firstSkipped, lack, skipped, count), err)
	}
	return err
}

var errNotRecords = errors.New("not a list of records")

type rlpParser struct {
	json    *jsontext.Decoder
	record  Record
	scratch []byte
}

type rlpMember uint8

const (
	rlpTime rlpMember = 1 << iota
	rlpBytes
	rlpChannel
	rlpFlags
	rlpRequired = rlpTime | rlpBytes | rlpChannel
)

func (p *rlpParser) next() (usable bool, err error) {
	if opening, err := p.json.ReadToken(); err != nil {
		return false, err
	} else if opening.Kind() != '{' {
		return false, errNotRecords
	}
	p.record.Delivery = enet.Reliable
	var found rlpMember
	for p.json.PeekKind() != '}' {
		name, err := p.json.ReadValue()
		if err != nil {
			return false, err
		}
		member := rlpMemberNamed(name)
		value, err := p.json.ReadValue()
		if err != nil {
			return false, err
		}
		if p.take(member, value) {
			found |= member
		}
	}
	_, err = p.json.ReadToken()
	return found&rlpRequired == rlpRequired, err
}

func (p *rlpParser) end() error {
	if _, err := p.json.ReadToken(); err != nil {
		return err
	}
	_, err := p.json.ReadToken()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		return errNotRecords
	}
	return err
}

func rlpMemberNamed(quoted []byte) rlpMember {
	switch string(quoted) {
	case `"Time"`, `"time"`:
		return rlpTime
	case `"Bytes"`, `"bytes"`:
		return rlpBytes
	case `"Channel"`, `"channel"`:
		return rlpChannel
	case `"Flags"`, `"flags"`:
		return rlpFlags
	}
	return 0
}

func (p *rlpParser) take(member rlpMember, value jsontext.Value) bool {
	if member == rlpBytes {
		return p.takePayload(value)
	}
	if member == rlpTime {
		seconds, err := strconv.ParseFloat(string(value), 64)
		p.record.Seconds = seconds
		return err == nil && plausibleTime(seconds)
	}
	// A spreadsheet or a script may have made a whole number 3.0.
	number, err := strconv.Atoi(string(bytes.TrimSuffix(value, []byte(".0"))))
	if err != nil {
		return false
	}
	switch member {
	case rlpChannel:
		p.record.Channel = uint8(number)
		return number >= 0 && number < builds.MaxChannels
	case rlpFlags:
		const reliable, unsequenced = 128, 64
		if number&unsequenced != 0 {
			p.record.Delivery = enet.Unsequenced
		} else if number&reliable == 0 {
			p.record.Delivery = enet.Unreliable
		}
	}
	return true
}

func (p *rlpParser) takePayload(value jsontext.Value) bool {
	if value.Kind() != '"' {
		return false
	}
	var err error
	text := []byte(value[1 : len(value)-1])
	// Some writers escape the + and / of base64.
	if bytes.IndexByte(text, '\\') >= 0 {
		if p.scratch, err = jsontext.AppendUnquote(p.scratch[:0], value); err != nil {
			return false
		}
		text = p.scratch
	}
	p.record.Payload, err = base64.StdEncoding.AppendDecode(p.record.Payload[:0], text)
	return err == nil
}
