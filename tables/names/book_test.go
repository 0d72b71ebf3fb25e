package names

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestHashes(t *testing.T) {
	for name, want := range map[string]uint32{
		"EzrealMysticShot": 0x017F4044, "SummonerFlash": 0x06496EA8, "Recall": 0x078B982C,
		"Dragon": 0x06B87E5E, "Baron": 0x0068895E, "[Shared]": 0xD553FFBD, "511": 0x3841, "4111": 0x37441,
	} {
		if got := hashOf(strings.ToUpper(name)); got != want {
			t.Errorf("%s has hash %#x, want %#x", name, got, want)
		}
		for _, b := range []*Book{nil, {}, (*Book)(nil).Child()} {
			if got := b.Name(want); got != name {
				t.Errorf("%#x is named %q, want %s", want, got, name)
			}
		}
	}
}

func TestBuiltInNamesDoNotShareHashes(t *testing.T) {
	for hash, name := range builtIn() {
		if hash == 0 || !valid(name) {
			t.Errorf("%#x is named %q", hash, name)
		}
	}
}

// These have one hash: a step up in a letter is worth sixteen steps down in the next.
const oneName, itsTwin = "Testbuffaq", "Testbuffba"

func TestSharedHashHasNoName(t *testing.T) {
	hash := ELF(oneName)
	var b Book
	b.Add(oneName)
	b.Add(strings.ToUpper(oneName))
	child := b.Child()
	if child.Name(hash) != oneName {
		t.Errorf("two spellings gave %q", child.Name(hash))
	}
	if child.Add(itsTwin); child.Name(hash) != "" || b.Name(hash) != oneName {
		t.Errorf("the child has %q and its parent %q", child.Name(hash), b.Name(hash))
	}
	b.Add(itsTwin)
	if b.Add(oneName); b.Name(hash) != "" {
		t.Errorf("two names gave %q", b.Name(hash))
	}
	if b.Add("Stv^"); b.Name(ELF("Stun")) != "" {
		t.Error("a built-in name won over another")
	}
}

func TestWhatIsNoName(t *testing.T) {
	var b Book
	for _, text := range []string{"", "a\x1b[2J", "Équipe", strings.Repeat("a", MaxLength+1)} {
		b.Add(text)
		b.AddCharacter(text, 0)
	}
	if len(b.added) != 0 || b.Name(0) != "" {
		t.Errorf("learnt %v", b.added)
	}
}

func TestCharacter(t *testing.T) {
	b := new(Book).Child()
	b.AddCharacter("Dragon", 0)
	b.AddCharacter("Newcomer", 3)
	b.AddCharacter("Newcomer", 12)
	for _, name := range []string{"[Character]Newcomer03", "[Character]Newcomer12", "NewcomerBasicAttack2", "NewcomerCritAttack"} {
		if got := b.Name(hashOf(name)); got != name {
			t.Errorf("%s is named %q", name, got)
		}
	}
	if got := b.Name(0xBCD4BC13); got != "Dragon" {
		t.Errorf("the dragon's character is named %q", got)
	}
}

func TestChildIsBounded(t *testing.T) {
	b := new(Book).Child()
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			for i := range 2 * MaxChildNames {
				b.Add(fmt.Sprint("Buff", i))
				b.Name(uint32(i))
			}
		})
	}
	if group.Wait(); len(b.added) != MaxChildNames || b.Name(ELF("Buff7")) != "Buff7" {
		t.Errorf("the child has %d names", len(b.added))
	}
}

func TestLookingUpDoesNotAllocate(t *testing.T) {
	b := new(Book).Child()
	b.Add(oneName)
	if n := testing.AllocsPerRun(10, func() { b.Name(ELF(oneName)); b.Name(1); b.Add(oneName); Item(1055, 4020, 4020) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestItem(t *testing.T) {
	for _, c := range []struct {
		id          uint32
		first, last int
		want        string
	}{
		{1055, 3008, 4020, "Doran's Blade"}, {1055, 126, 126, ""}, {1055, 3007, 3008, ""}, {9, 4020, 4020, ""},
		{2044, 3008, 3013, "Sight Ward"}, {2044, 3014, 3014, "Stealth Ward"}, {2044, 3013, 4001, ""},
		{3114, 4002, 4002, ""}, {3114, 4003, 4010, "Forbidden Idol"},
	} {
		if got := Item(c.id, c.first, c.last); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
	for id, rows := range items() {
		for i, row := range rows {
			if row.name == "" || row.first > row.last || i > 0 && rows[i-1].last >= row.first {
				t.Errorf("item %d has the rows %v", id, rows)
			}
		}
	}
}
