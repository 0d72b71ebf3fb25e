// Package advice has the advice that more than one part of the command gives.
package advice

// Key says where a user finds a match's key.
const Key = `the key is the third word of the client's launch argument "IP PORT KEY PLAYER", or a player's blowfishKey in the emulator's GameInfo.json; give it with --key or --key-file`
