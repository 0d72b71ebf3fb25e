package layout

import "github.com/riftcap/riftcap/tables"

// An action is what the decoder does for a step.
type action uint8

const (
	// readFixed takes a fixed count of bytes, and keeps the first eight as a number.
	readFixed action = iota
	readSigned
	readBytes
	readText
	readTextToZero
	readPath
	readBits
	readRecord
	// readJoined reads a block whose members join their parent.
	readJoined
	readList
	compute
	// sift marks the items of an earlier list that are stray memory.
	sift
)

// A builtIn is a type that the language has of itself.
type builtIn struct {
	action action
	tables.Type
	width int
}

var builtIns = map[string]builtIn{
	"u8": {readFixed, tables.Unsigned, 1}, "u16": {readFixed, tables.Unsigned, 2},
	"u32": {readFixed, tables.Unsigned, 4}, "u64": {readFixed, tables.UnsignedWide, 8},
	"i8": {readSigned, tables.Signed, 1}, "i16": {readSigned, tables.Signed, 2},
	"i32": {readSigned, tables.Signed, 4}, "i64": {readFixed, tables.Wide, 8},
	"f32": {readFixed, tables.Float, 4}, "f64": {readFixed, tables.Double, 8},
	"bool": {readFixed, tables.Bool, 1}, "flags": {readFixed, tables.Flags, 1},
	"unit": {readFixed, tables.UnitID, 4}, "id": {readFixed, tables.ObjectID, 4},
	"hash": {readFixed, tables.Hash, 4}, "item": {readFixed, tables.Item, 4},
	"vec2": {readFixed, tables.Vec2, 8}, "vec3": {readFixed, tables.Vec3, 12}, "point": {readFixed, tables.PackedPoint, 8},
	"text": {readText, tables.Text, 0}, "textz": {readTextToZero, tables.Text, 0},
	"bytes": {readBytes, tables.Bytes, 0}, "messages": {readBytes, tables.Carried, 0},
	"path": {readPath, tables.Path, 0}, "value": {compute, tables.Signed, 0},
	"bits": {readBits, tables.Record, 0}, "record": {readRecord, tables.Record, 0},
}

// sized says that the type is written with an expression in brackets.
func (t builtIn) sized() bool {
	return t.action == readBytes || t.action == readText || t.action == readPath || t.action == compute
}

// styles are the words that may follow "as".
var styles = map[string]tables.Style{
	"":              tables.Plain,
	"side":          tables.SideNumber,
	"origin":        tables.Origin,
	"multiplier":    tables.Multiplier,
	"yesNo":         tables.YesNo,
	"seconds":       tables.Seconds,
	"milliseconds":  tables.Milliseconds,
	"moment":        tables.Moment,
	"timerStart":    tables.TimerStart,
	"spellSlot":     tables.SpellSlot,
	"inventorySlot": tables.InventorySlot,
	"tooltipSlot":   tables.TooltipSlot,
	"targeters":     tables.TargetTeams,
	"mastery":       tables.Mastery,
	"heading":       tables.Heading,
}
