package builds

import "github.com/riftcap/riftcap/tables"

var (
	playerID    = i64("playerId", "the player's account")
	proof       = i64("proof", "the player id again, enciphered on the wire")
	leading     = part("leading", tables.Bytes, 3, "bytes with no meaning")
	versionText = text("text", 256, "the client's build")
	mapNumber   = i32("map", "the map's number").at(1)
	serverText  = text("text", 256, "the server's build")
	mode        = text("mode", 128, "the game mode")
)

var joiningLayouts = map[*Message][]*Layout{
	Register: {
		whole(patch126, "", leading, clientID, playerID, proof),
		whole(since("3.01"), "", leading, clientID, playerID, u32("version", "the build as a number, from 4.5"), proof,
			part("trailing", tables.Bytes, 4, "bytes with no meaning")),
	},
	Registered: {partly(Everything, "", 0, clientID.at(3), playerID)},
	ClientVersion: {
		partly(patch126, "", 0, clientID.at(4), versionText),
		partly(since("3.01"), "", 0, clientID, versionText),
	},
	VersionSync: {
		partly(patch126, "", 0, mapNumber, serverText.at(1049), mode),
		partly(since("3.01"), "", 0, mapNumber, serverText.at(2177), mode),
	},
	StatsRequest: {partly(Everything, InHeader, 0)},
	StreamChunk: {partly(since("3.12"), "", 0,
		u32("chunk", "the chunk's or key frame's number"),
		u32("fragments", "how many pieces it comes in"),
		u32("index", "this piece's place, from 0"),
		enum("kind", "the sort of chunk", "", "ordinary", "keyFrame", "endOfStartup", "gameStart", "startup"),
		u32("size", "the whole chunk's length in bytes"),
		u32("duration", "the seconds it covers"),
		u32("nextChunk", "for a key frame, the chunk that follows it"))},
}
