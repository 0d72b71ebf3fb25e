package units

import (
	"fmt"
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// A Unit is something on the field, as far as one connection knows it. It is
// never forgotten, since messages name the dead, and may be filled in later.
type Unit struct {
	ID   uint32
	Kind tables.Kind
	// Name is a champion's character, or what players call the unit. It and Player may hold any bytes.
	Name, Player string
	// Side is 0 where it is not known.
	Side int
	// Role tells apart the units that share the minion table.
	Role Role
	// Created says that a message created the unit or that the map holds it.
	// Inferred says that its Kind comes from its runs instead.
	Created, Inferred bool
	// Index counts a connection's units from 0, and Revision the changes to this one, for lookup tables.
	// Index is -1 for a unit that nothing has created or replicated so far. Such a one is not filled in later.
	Index, Revision int32

	// tables are those that the unit may have.
	tables builds.TableSet
}

// A Role is what a unit of the minion kind is to a player.
type Role uint8

const (
	NoRole Role = iota
	LaneMinion
	Monster
	Pet
)

func (u *Unit) String() string {
	switch {
	case u.Player != "":
		return fmt.Sprintf("%s (%s)", u.Name, u.Player)
	case u.Name != "":
		return u.Name
	}
	return fmt.Sprintf("%s %#x", u.Kind, u.ID)
}

// ShortID is the id in hex, without the leading digits that all of a server's units share.
func (u *Unit) ShortID() string {
	if u.ID>>24 == tables.FirstMadeID>>24 {
		return strconv.FormatUint(uint64(u.ID-tables.FirstMadeID), 16)
	}
	return strconv.FormatUint(uint64(u.ID), 16)
}

// ParseShortID undoes ShortID.
func ParseShortID(text string) (id uint32, ok bool) {
	number, err := strconv.ParseUint(text, 16, 32)
	if number < 1<<24 {
		number += tables.FirstMadeID
	}
	return uint32(number), err == nil
}
