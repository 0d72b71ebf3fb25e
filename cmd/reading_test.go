package cmd

import (
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
	"github.com/riftcap/riftcap/tables/names"
)

const (
	ezrealID = 0x40000019
	annieID  = 0x4000001a
)

// A scene is a match of two champions to which a test adds messages by their names.
type scene struct{ *dt.Client }

func newScene(version string) scene {
	c := dt.New().Client(version, 50000).Join("CLASSIC")
	c.Champion(ezrealID, "Ezreal", "One", tables.Blue, 0)
	c.Champion(annieID, "Annie", "Two", tables.Purple, 1)
	return scene{c}
}

func (s scene) send(message string, header uint32, fields dt.Fields) {
	s.SendFields(builds.MustMessage(message), header, fields)
}

func (s scene) walk() {
	s.send("WaypointGroup", 0, dt.Fields{
		"_count": dt.U16(2), "movements[0]._pointCount": {2}, "movements[0].unit": dt.U32(ezrealID),
		"movements[0].points":      dt.Path(1, tables.Point{X: 1001, Z: 2001}, tables.Point{X: 3001, Z: 4001}),
		"movements[1]._pointCount": {1}, "movements[1].unit": dt.U32(annieID), "movements[1].points": dt.Path(1, tables.Point{X: 5001, Z: 6001}),
	})
}

func hashed(name string) []byte { return dt.U32(names.ELF(name)) }

var runsOfSpaces = regexp.MustCompile(` +`)

// says checks that an output has some texts, with one space for each run of them, and lacks those that begin with "!".
func says(t *testing.T, out string, texts ...string) {
	t.Helper()
	out = runsOfSpaces.ReplaceAllString(out, " ")
	for _, text := range texts {
		if text, unwanted := strings.CutPrefix(text, "!"); strings.Contains(out, text) == unwanted {
			t.Errorf("%q: wanted %t in\n%s", text, !unwanted, out)
		}
	}
}

func TestMessagesAreChosenInManyWays(t *testing.T) {
	s := newScene("4.20.0.315")
	s.send("EffectAdded", ezrealID, nil)
	s.send("EffectRemoved", ezrealID, nil)
	s.send("Damage", ezrealID, nil)
	file := s.File(t)
	for typed, want := range map[string]string{
		"buffs": "EffectAdded EffectRemoved", "effect*": "EffectAdded EffectRemoved", "NPC_Buff*": "EffectAdded EffectRemoved",
		"npc_buffadd2": "EffectAdded", "183": "EffectAdded", "0XB7,combat": "EffectAdded Damage", "182": "",
	} {
		var got []string
		for _, line := range dt.ParseLines[struct{ Message string }](t, succeed(t, file, "--json", "-m", typed)) {
			got = append(got, line.Message)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("-m %s gives %v", typed, got)
		}
	}
	says(t, run(t, file, "-m", "CastSpellAns").stderr, "did you mean NPC_CastSpellAns?")
	says(t, run(t, file, "-m", "Teapot").stderr, "riftcap tables commands", "!did you mean")
	says(t, run(t, file, "-m", "Effect[").stderr, "is not a pattern")
	says(t, run(t, file, "-u", "Zoe").stderr, `no unit "Zoe"`, "!did you mean")
	says(t, succeed(t, "__complete", "-m", ""), "\nbuffs\n", "\nNPC_BuffAdd2\n", "\nEffectAdded\n")
	says(t, succeed(t, "__complete", "-F", ""), "\nmHP\n", "\nmovements.points\n", "\nhealth\n")
}

func TestACommandNumberMeansWhatEachBuildMakesOfIt(t *testing.T) {
	capture := dt.New()
	for port, version := range []string{"4.10.0.100", "4.13.0.100"} {
		scene{capture.Client(version, uint16(50000+port)).Join("CLASSIC")}.send("EffectAdded", ezrealID, nil)
	}
	file := capture.File(t)
	says(t, succeed(t, file, "--json", "-m", "182"), `"build":"4.10"`, `!"build":"4.13"`)
	says(t, succeed(t, file, "--json", "-m", "183"), `!"build":"4.10"`, `"build":"4.13"`)
	says(t, succeed(t, "summary", file, "--json", "-m", "182", "--client", "1"), `"EffectAdded":{"count":1`)
	says(t, succeed(t, "summary", file, "--json", "-m", "182", "--client", "2"), "!EffectAdded")
}

func TestFieldsAreChosenByPathAndAlias(t *testing.T) {
	s := newScene("4.20.0.315")
	s.Replicate(1, dt.Entry(ezrealID, dt.Run(3, 0b101, dt.Measured(400), dt.Measured(500))))
	s.walk()
	file := s.File(t)
	says(t, succeed(t, file, "-F", "mhp"), "health 400", "!maxHealth")
	says(t, succeed(t, "timeline", file, "-F", "mMaxHP", "-o", "csv"), "maxHealth", "500")
	says(t, succeed(t, file, "-F", "movements[1].points"), "(5001, 6001)", "!1001", "!syncId")
	for _, path := range []string{"movements[].points", "Movements.Points"} {
		says(t, succeed(t, file, "-F", path), "(5001, 6001)", "(1001, 2001) > (3001, 4001)")
	}
	says(t, run(t, file, "-F", "movements[0].point").stderr, "did you mean movements.points?")
	says(t, succeed(t, file, "-m", "WaypointGroup", "-u", "Annie", "--json"), `"x":5001`, "!Ezreal")
	says(t, succeed(t, "tables", "-F", "movements[0].points", "--json"), `"offset":null,"field":"movements[].points"`)
}

func TestEveryTypeInEveryFormat(t *testing.T) {
	s := newScene("4.13.0.100")
	s.send("ItemAdded", ezrealID, dt.Fields{"item": dt.U32(1055), "slot": {2}, "announce": {1}})
	s.send("EffectAdded", ezrealID, dt.Fields{"effect": hashed("SummonerDot"), "package": dt.U32(77), "kind": []byte("debuff"), "duration": dt.F32(25000), "caster": dt.U32(annieID)})
	s.send("EffectRemoved", ezrealID, dt.Fields{"timeLeft": dt.F32(1.5)})
	s.send("AttackFrom", ezrealID, dt.Fields{"missile": dt.U32(0x40000100), "slot": {64}, "from": dt.Vector(1.5, 2)})
	s.send("CameraBehaviour", ezrealID, dt.Fields{"at": dt.Vector(1, 2, 3)})
	s.send("MatchIdentity", 0, dt.Fields{"game": slices.Concat(dt.U32(0), dt.U32(1<<24))})
	s.Send(builds.LevelUp, ezrealID, []byte{2, 1, 0xab, 0xcd})
	s.send("SpawnUnit", 0, dt.Fields{"unit": dt.U32(0x40000200), "side": dt.U16(200), "targetableBy": dt.U32(0x01000000), "name": []byte("Ward")})
	s.send("ParticlesCreated", 0, dt.Fields{"_count": {1}, "groups[0]._count": {1}, "groups[0].particles[0].at": slices.Concat(dt.U16(5), dt.F32(7), dt.U16(10))})
	s.walk()
	file := s.File(t)
	says(t, succeed(t, file, "--all", "--json"),
		`"item":{"id":1055,"name":"Doran's Blade"}`, `"announce":true`, `"kind":"debuff"`, `"name":"SummonerDot"},"package":{"id":77}`,
		`"caster":{"id":1073741850,"kind":"champion","name":"Annie"`, `"missile":1073742080`, `"from":{"x":1.5,"z":2}`, `"at":{"x":1,"y":2,"z":3}`,
		`"game":"72057594037927936"`, `"surplus":2,"unread":"abcd"`, `"name":"Ward"`, `"at":{"x":7001,"y":7,"z":7243}`, `"points":[{"x":1001,"z":2001},{"x":3001,"z":4001}]`)
	says(t, succeed(t, file, "--all", "-o", "csv"),
		",item,1055\n", ",item.name,Doran's Blade\n", ",announce,true\n", ",kind,debuff\n", ",effect.name,SummonerDot\n", ",caster,1073741850\n", ",from.z,2\n",
		",at.y,2\n", ",game,72057594037927936\n", ",unread,abcd\n", ",name,Ward\n", ",groups[0].particles[0].at.x,7001\n", ",movements[0].points[1].z,4001\n")
	says(t, succeed(t, file, "--all"),
		"item Doran's Blade\n", "slot 2 item3\n", "announce true\n", "kind debuff\n", "package 0x4d\n", "duration 25000 permanent\n", "timeLeft 1.5 seconds\n",
		"caster Annie (Two)\n", "missile 0x40000100\n", "slot 64 basic attack\n", "unread abcd\n", "from (1.5, 2)\n", "at (1, 2, 3)\n", `name "Ward"`, "side 200 purple\n",
		"targetableBy 0x1000000 not by enemies\n", "seats 12 of 12 empty\n", "!seats[0]")
}

func TestSpellSlotsHaveThePlayersNames(t *testing.T) {
	for _, test := range []struct {
		version, message string
		fields           dt.Fields
		want             string
	}{
		{"4.13.0.100", "SpellCastAnswer", dt.Fields{"spell": hashed("EzrealEssenceFlux"), "slot": {1}}, "slot 1 W\n"},
		{"4.13.0.100", "SpellCastAnswer", dt.Fields{"spell": hashed("SummonerFlash"), "slot": {1}}, "slot 1 F\n"},
		{"4.13.0.100", "SpellCastAnswer", dt.Fields{"spell": dt.U32(1), "slot": {1}}, "slot 1\n"},
		{"4.13.0.100", "SpellCooldown", dt.Fields{"summonerSpell": {1}}, "slot 0 D\n"},
		{"4.13.0.100", "SpellCooldown", dt.Fields{"slot": {6}}, "slot 6 item3\n"},
		{"4.13.0.100", "SpellCooldown", dt.Fields{"slot": {45}}, "slot 45\n"},
		{"4.13.0.100", "ItemUsed", dt.Fields{"slot": {6}}, "slot 6 trinket\n"},
		{"3.8.0.100", "ItemUsed", dt.Fields{"slot": {6}}, "slot 6 recall\n"},
		{"4.20.0.315", "SpellCastAnswer", dt.Fields{"spell": dt.U32(1), "slot": {1}}, "slot 1 W\n"},
		{"4.20.0.315", "CastSpell", dt.Fields{"summonerSpell": {1}, "slot": {5}}, "slot 5 F\n"},
		{"4.16.0.100", "SpellCooldown", dt.Fields{"slot": {6}}, "slot 6\n"},
	} {
		s := newScene(test.version)
		s.send(test.message, ezrealID, test.fields)
		says(t, succeed(t, s.File(t), "-m", test.message, "-F", "slot"), test.want)
	}
}

func TestMissilesAndBuffSlotsAreNamed(t *testing.T) {
	const missile = 0x40000100
	s := newScene("4.13.0.100")
	s.send("SpellCastAnswer", ezrealID, dt.Fields{"spell": hashed("EzrealMysticShot"), "missile": dt.U32(missile)})
	s.send("MissileHits", missile, dt.Fields{"_count": dt.U16(1), "targets[0]": dt.U32(annieID)})
	s.send("DestroyMissile", missile+1, nil)
	s.send("EffectAdded", annieID, dt.Fields{"slot": {3}, "effect": hashed("SummonerDot")})
	s.send("EffectCountGroup", 0, dt.Fields{"_count": {2}, "entries[0].unit": dt.U32(annieID), "entries[0].slot": {3}, "entries[1].unit": dt.U32(ezrealID), "entries[1].slot": {3}})
	s.send("EffectCount", annieID, dt.Fields{"slot": {3}, "stacks": {2}, "timeLeft": dt.F32(4)})
	s.send("EffectRemoved", annieID, dt.Fields{"slot": {3}})
	s.send("EffectCounter", annieID, dt.Fields{"slot": {3}})
	s.send("EffectAdded", annieID, dt.Fields{"slot": {4}, "effect": hashed("SummonerDot")})
	s.Missed(func() { s.send("EffectAdded", annieID, dt.Fields{"slot": {4}, "effect": hashed("Recall")}) })
	s.send("EffectReplaced", annieID, dt.Fields{"slot": {4}})
	file := s.File(t)
	says(t, succeed(t, file, "--json", "-m", "MissileHits"), `"name":"EzrealMysticShot"},"caster":{"id":1073741849`)
	says(t, succeed(t, file, "--json", "-m", "DestroyMissile,EffectCounter,EffectReplaced"), "!caster\":{\"id\":1", "!effect")
	says(t, succeed(t, file, "-m", "EffectCountGroup"), "entries[0].effect SummonerDot", "entries[1].stacks", "!entries[1].effect")
	says(t, succeed(t, file, "--all", "--brief"), "MissileHits Ezreal EzrealMysticShot hits Annie\n", "EffectCount Annie SummonerDot x2, 4 s\n")
}

func TestRepeatedAttacksMissileHasItsCasterAndNoSlot(t *testing.T) {
	const missile = 0x40000100
	s := newScene("3.8.0.154")
	s.send("MissileLaunched", annieID, dt.Fields{"missile": dt.U32(missile)})
	s.send("DestroyMissile", missile, nil)
	for _, message := range []string{"MissileLaunched", "DestroyMissile"} {
		says(t, succeed(t, s.File(t), "-m", message), "caster Annie", "!slot", "!spell")
	}
}

func TestBrief(t *testing.T) {
	s := newScene("4.20.0.315")
	s.send("BuyItem", ezrealID, dt.Fields{"item": dt.U32(1055)})
	s.send("ItemAdded", ezrealID, dt.Fields{"item": dt.U32(1055), "slot": {1}})
	s.send("Damage", 0, dt.Fields{"target": dt.U32(ezrealID), "source": dt.U32(annieID), "amount": dt.F32(80.126), "result": []byte("critical")})
	s.send("MissileSpeed", 1, dt.Fields{"speed": dt.F32(900)})
	s.walk()
	s.Send(builds.LevelUp, ezrealID, []byte{2})
	s.Send(builds.ExperienceGained, 0, dt.U32(ezrealID), dt.F32(5), []byte{1, 2})
	file := s.File(t)
	says(t, succeed(t, file, "--all", "--brief"),
		"→ BuyItem Ezreal Doran's Blade\n", "← ItemAdded Ezreal Doran's Blade in slot 1 answers frame", "Damage Ezreal takes 80.13 physical from Annie (critical)\n",
		"MissileSpeed speed 900\n", "WaypointGroup Ezreal (1001, 2001) to (3001, 4001); Annie at (5001, 6001)\n",
		"LevelUp Ezreal level 2 error: the body is too short for its pointsToSpend hex 3f", "5 experience unread bytes: 2\n")
	says(t, succeed(t, file, "--brief", "-m", "Damage", "-F", "amount"), "Damage Ezreal amount 80.13\n")
	says(t, succeed(t, file, "--brief", "-m", "WaypointGroup", "-u", "Annie"), "WaypointGroup Annie at (5001, 6001)\n")
	says(t, run(t, file, "--brief", "--json").stderr, "--brief is a form of the table")

	s.Champion(annieID+1, "Ezreal", "Three", tables.Purple, 2)
	s.send("DeathTimer", ezrealID, nil)
	says(t, succeed(t, s.File(t), "--all", "--brief"), "CreateChampion Ezreal (Three)", "DeathTimer Ezreal (One)")
}

func TestStrayMemoryIsNotPrinted(t *testing.T) {
	s := newScene("4.13.0.100")
	s.send("VersionSync", 0, dt.Fields{"text": []byte("Version 4.13.0.100"), "variantCount": {1}, "variants[0]": []byte("URF"), "variants[1]": []byte("junk")})
	s.send("InventorySnapshot", ezrealID, dt.Fields{"cooldowns[0]": dt.F32(-1), "maxCooldowns[0]": dt.F32(777), "cooldowns[1]": dt.F32(3), "maxCooldowns[1]": dt.F32(60)})
	file := s.File(t)
	says(t, succeed(t, file, "--all", "--json"), `"variants":["URF"]`, `"maxCooldowns":[null,60,null`)
	for _, format := range []string{"table", "json", "csv"} {
		says(t, succeed(t, file, "--all", "-o", format), "URF", "!junk", "!777")
	}
}

func TestSecretFieldsAreNeverPrinted(t *testing.T) {
	const secret = `{"encryptionKey":"hush"}`
	c := dt.New().Client("4.20.0.315", 1)
	whole := c.Message(builds.MustMessage("StreamMetadata"), 0, dt.U32(0), []byte(secret))
	for _, view := range [][]string{{"-o", "table"}, {"-o", "json"}, {"-o", "csv"}, {"--brief"}, {"--bytes"}} {
		for _, payload := range [][]byte{whole, whole[:len(whole)-2], slices.Concat(whole[:5], []byte("hus"))} {
			r := run(t, append([]string{"decode", "-b", "4.20", "-x", hex.EncodeToString(payload)}, view...)...)
			says(t, r.stdout+r.stderr, "StreamMetadata", "!hus", "!687573", "!68 75 73")
		}
		// The same bytes under a command that no build has, and in a container that ends too soon.
		for _, payload := range [][]byte{slices.Concat([]byte{0xFE, 0, 0, 0, 0, 0xFF, 0x7F}, whole[5:]), slices.Concat([]byte{0xFF, 1, 200}, whole)} {
			r := run(t, append([]string{"decode", "-b", "4.20", "--sender", "server", "--channel", "events", "-x", hex.EncodeToString(payload)}, view...)...)
			says(t, r.stdout+r.stderr, "Unknown", "!hus", "!687573", "!68 75 73")
		}
	}
}

func TestNamesFromAFileAndFromTheCapture(t *testing.T) {
	s := newScene("4.20.0.315")
	s.send("AppearancePushed", ezrealID, dt.Fields{"asset": []byte("QuinnValor")})
	s.send("EffectAdded", ezrealID, dt.Fields{"effect": hashed("MyOwnBuff"), "package": dt.U32(names.SDBM("[Character]QuinnValor00"))})
	s.send("EffectAdded", ezrealID, dt.Fields{"package": dt.U32(names.SDBM("[Character]Annie"))})
	list := filepath.Join(t.TempDir(), "names.txt")
	if err := os.WriteFile(list, []byte("MyOwnBuff\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	says(t, succeed(t, s.File(t), "-m", "buffs"), "!MyOwnBuff", "package [Character]QuinnValor00\n", "package [Character]Annie\n")
	says(t, succeed(t, s.File(t), "-m", "buffs", "--names", list), "effect MyOwnBuff\n")
	says(t, run(t, s.File(t), "--names", list+"x").stderr, "--names:")
}

func TestDecodeTakesSenderChannelAndMap(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	decode := func(name string, fields dt.Fields, flags ...string) string {
		m := builds.MustMessage(name)
		return succeed(t, append([]string{"decode", "-b", "4.20", fmt.Sprintf("%x", c.Message(m, 0, c.Body(m, fields)))}, flags...)...)
	}
	walk := dt.Fields{"_count": dt.U16(1), "movements[0]._pointCount": {1}, "movements[0].points": slices.Concat(dt.U16(5), dt.U16(10))}
	says(t, decode("WaypointGroup", walk, "--json"), `{"x":7001,"z":7243}`)
	says(t, decode("WaypointGroup", walk, "--json", "--map", "8"), `{"x":6957,"z":6629}`)
	says(t, decode("WaypointGroup", walk, "--json", "--map", "0"), `{"dx":10,"dz":20}`)
	says(t, decode("WaypointGroup", walk, "-o", "csv", "--map", "0"), ",movements[0].points[0].dz,20\n")
	says(t, decode("WaypointGroup", walk, "--map", "0"), "origin+(10, 20)")
	says(t, decode("Chat", nil, "--json", "--sender", "client", "--channel", "chat"), `"channel":"chat","sender":"client","message":"Chat"`)
	says(t, decode("Chat", nil, "--json", "--sender", "server", "--channel", "5"), `"channel":"chat","message":"Chat"`)
}
