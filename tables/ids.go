package tables

// FirstMadeID is where servers begin to number the units that they create.
const FirstMadeID = 0x40000000
