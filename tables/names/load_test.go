package names

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func expectNames(t *testing.T, path string, want ...string) {
	t.Helper()
	var b Book
	added, err := b.Load(path)
	if got := slices.Sorted(maps.Values(b.added)); err != nil || added != len(want) || !slices.Equal(got, want) {
		t.Errorf("added %d: %q, %v; want %q", added, got, err, want)
	}
	if added, err := b.Load(path); added != 0 || err != nil {
		t.Errorf("a second load added %d, %v", added, err)
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	const plain = "Fire.troy\nTime Warp\n"
	for name, text := range map[string]string{
		"plain":       plain,
		"Windows":     "\ufeffFire.troy\r\n\r\nTime Warp\x1a",
		"old Mac":     "# mine\rFire.troy\rTime Warp",
		"UTF-16":      "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		"spreadsheet": "\"Fire.troy\";;\n Time Warp\u00a0,\n",
		"commented":   "# für Zilean\n“Fire.troy”\nTime Warp  # E\ntime warp\n",
		"file names":  "DATA\\Particles\\Fire.troybin\nDATA/Spells/Time Warp.inibin\n",
	} {
		t.Run(name, func(t *testing.T) {
			expectNames(t, filepath.Join(write(t, map[string]string{"list": text}), "list"), "Fire.troy", "Time Warp")
		})
	}
}

func TestContentFolder(t *testing.T) {
	root := write(t, map[string]string{
		"Default/Spells/Zap/Zap.json":    `{"HitEffectName": "zap_tar.troy", "Sound": "zap.wav",}`,
		"Default/Stats/Annie/Annie.json": `{}`,
		"Scripts/Q.cs": `public class Burn : IBuff { void F() {
			AddParticleTarget(owner, Pick(1),
				"burn", unit); Say("hello"); var p = "ash.troy"; } }`,
		".git/Old.cs": "class Old {}",
	})
	// Windows may not allow links.
	_ = os.Symlink(root, filepath.Join(root, "Scripts", "loop"))
	expectNames(t, root, "Burn", "Zap", "ash.troy", "burn.troy", "zap_tar.troy")
	t.Chdir(filepath.Join(root, "Default", "Spells"))
	expectNames(t, ".", "Zap", "zap_tar.troy")
}

func TestDataFolder(t *testing.T) {
	expectNames(t, write(t, map[string]string{
		"Spells/Zap.inibin": "", "Characters/Annie/spells/Burn.LUAOBJ": "", "Characters/Annie/Annie.inibin": "", "Particles/Fire.troybin": "",
	}), "Burn", "Fire.troy", "Zap")
}

func TestLoadErrors(t *testing.T) {
	var many strings.Builder
	for i := range MaxChildNames + 1 {
		fmt.Fprintf(&many, "B%d\n", i)
	}
	root := write(t, map[string]string{
		"empty": "# nothing\n", "binary": "\xd4\xc3\x00", "accent": "Zap\r\nÉclair", "long": strings.Repeat("a", 200), "many": many.String(),
		"huge": strings.Repeat("\n", MaxFileSize+1), "game/a.raf": "", "photos/a.jpg": "",
	})
	for path, want := range map[string]string{
		"empty": "no names", "binary": "not a text file", "accent": "line 2", "long": "at most 128", "many": "more than 4096 names",
		"huge": "more than 16 MiB", "game": "unpack", "photos": "no names", "missing": "missing",
	} {
		if _, err := new(Book).Child().Load(filepath.Join(root, path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func FuzzTexts(f *testing.F) {
	f.Add("Zap\r\n\"a.troybin\";b # c")
	f.Add(`class A { AddParticle(x, "b"); }`)
	f.Fuzz(func(t *testing.T, text string) {
		l := loader{book: new(Book)}
		_ = eachListed(text, l.add)
		eachInScript(text, l.add)
		for hash, name := range l.book.added {
			if name != "" && (!valid(name) || hashOf(name) != hash) {
				t.Errorf("%#x is named %q", hash, name)
			}
		}
	})
}
