package tables

// A Type is what a field's bits stand for, whatever their width on the wire.
type Type uint8

const (
	Unsigned Type = iota // in a run, a counted value
	Signed
	Float // in a run, a measured value
	Double
	Wide // 64 bits, more than a JSON number holds
	UnsignedWide
	Bool
	Flags // one byte whose bits are named by Field.Names
	Enum  // a number named by Field.Names
	UnitID
	ObjectID // the net id of what is not a unit: a missile, a particle, a region
	Hash     // the hash of a name
	Item
	Vec2        // x and z, on the ground
	Vec3        // x, height and z
	PackedPoint // a Vec3 whose x and z are packed as a path's are
	Path
	Text
	Bytes
	Record
	List
	Padding
	Carried // whole messages, which follow as messages of their own
	Secret  // bytes that may hold a key
	RawRun  // replicated values that could not be read
)

func (t Type) String() string {
	return [...]string{
		Unsigned: "integer", Signed: "signed integer", Float: "float", Double: "64-bit float",
		Wide: "64-bit integer", UnsignedWide: "64-bit integer", Bool: "boolean", Flags: "flags", Enum: "enumeration",
		UnitID: "unit", ObjectID: "id", Hash: "hashed name", Item: "item",
		Vec2: "position", Vec3: "position with height", PackedPoint: "packed position", Path: "path",
		Text: "text", Bytes: "bytes", Record: "record", List: "list",
		Padding: "padding", Carried: "messages", Secret: "secret", RawRun: "unread run",
	}[t]
}

// Holds says that a field of the type holds other fields.
func (t Type) Holds() bool { return t == Record || t == List }
