package tables

import (
	"hash/crc32"
	"strings"
)

// The sides.
const (
	Blue    = 100
	Purple  = 200
	Neutral = 300
)

// SideName is what players call a side, or "" for a number that is none.
func SideName(side int) string {
	switch side {
	case Blue:
		return "blue"
	case Purple:
		return "purple"
	case Neutral:
		return "neutral"
	}
	return ""
}

// A MapObject is something that a map holds and no message creates.
type MapObject struct {
	Name string
	Kind Kind
	Side int
	// Lane is set for a minion spawn point.
	Lane string
	// Health is the figure that a server should send for a nexus or an inhibitor, by map.
	Health map[int]float32
}

// MapObjectByID finds a nexus, inhibitor, minion spawn point or shop.
func MapObjectByID(id uint32) (MapObject, bool) {
	object, found := mapObjects[id]
	return object, found
}

// FromMap says whether an id is of the form that a map gives its objects.
func FromMap(id uint32) bool { return id>>24 == 0xFF }

func mapObjectID(mapName string) uint32 { return crc32.ChecksumIEEE([]byte(mapName)) | 0xFF000000 }

var (
	nexusHealth     = map[int]float32{1: 5500, 10: 5500, 11: 5500, 12: 0}
	inhibitorHealth = map[int]float32{1: 4000, 10: 3000, 11: 4000, 12: 0}
)

var mapObjects = func() map[uint32]MapObject {
	objects := map[uint32]MapObject{}
	for _, team := range []struct {
		side         int
		number, word string
	}{{Blue, "T1", "Order"}, {Purple, "T2", "Chaos"}} {
		add := func(mapName, name string, kind Kind, lane string, health map[int]float32) {
			objects[mapObjectID(mapName)] = MapObject{SideName(team.side) + " " + name, kind, team.side, lane, health}
		}
		add("HQ_"+team.number, "nexus", Building, "", nexusHealth)
		add(team.word+"Shop01", "shop", Unknown, "", nil)
		add(strings.ToLower(team.word)+"Shop01", "shop", Unknown, "", nil)
		for letter, lane := range map[string]string{"L": "top", "C": "mid", "R": "bottom"} {
			add("Barracks_"+team.number+"_"+letter+"1", lane+" inhibitor", Building, "", inhibitorHealth)
			add("__P_"+team.word+"_Spawn_Barracks__"+letter+"01", lane+" spawn point", Building, lane, nil)
		}
	}
	return objects
}()

// TurretName gives the name that players use for a turret, and its side, from
// the name that the map has for it. Places are known for Summoner's Rift only.
func TurretName(mapName string, mapNumber int) (name string, side int) {
	short := strings.TrimSuffix(strings.TrimPrefix(mapName, "Turret_"), "_A")
	switch {
	case strings.HasPrefix(short, "T1_"), strings.HasPrefix(short, "Order"):
		side = Blue
	case strings.HasPrefix(short, "T2_"), strings.HasPrefix(short, "Chaos"):
		side = Purple
	default:
		return mapName, 0
	}
	if strings.Contains(short, "TurretShrine") {
		return SideName(side) + " fountain turret", side
	}
	if place, known := riftTurrets[short]; known && (mapNumber == 1 || mapNumber == 11) {
		return SideName(side) + " " + place + " turret", side
	}
	return SideName(side) + " turret " + short, side
}

// The lane letter in a name is not always the turret's lane.
var riftTurrets = map[string]string{
	"T1_L_03": "top outer", "T1_L_02": "top inner", "T1_C_06": "top inhibitor",
	"T1_C_05": "mid outer", "T1_C_04": "mid inner", "T1_C_03": "mid inhibitor",
	"T1_R_03": "bottom outer", "T1_R_02": "bottom inner", "T1_C_07": "bottom inhibitor",
	"T1_C_01": "nexus", "T1_C_02": "nexus",
	"T2_L_03": "top outer", "T2_L_02": "top inner", "T2_L_01": "top inhibitor",
	"T2_C_05": "mid outer", "T2_C_04": "mid inner", "T2_C_03": "mid inhibitor",
	"T2_R_03": "bottom outer", "T2_R_02": "bottom inner", "T2_R_01": "bottom inhibitor",
	"T2_C_01": "nexus", "T2_C_02": "nexus",
}
