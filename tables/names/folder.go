package names

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// MaxFiles is the most files and folders that Load looks at under one folder.
const MaxFiles = 500_000

// A folderWalk visits each folder once, so that links may be followed.
type folderWalk struct {
	*loader
	root     string
	visited  map[string]bool
	files    int
	archives bool
}

func (l *loader) folder(root string) error {
	// What a file means depends on the folders above it, which a path such as "." does not show.
	whole, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	w := folderWalk{loader: l, root: root, visited: map[string]bool{}}
	switch err := w.walk(whole); {
	case err != nil || l.found > 0:
		return err
	case w.archives:
		return fmt.Errorf("%s: no names; unpack the game's .raf archives first", root)
	}
	return fmt.Errorf("%s: no names; give an emulator's Content folder, a game's DATA folder or a text file", root)
}

func (w *folderWalk) walk(folder string) error {
	resolved, err := filepath.EvalSymlinks(folder)
	if err != nil || w.visited[resolved] {
		return err
	}
	w.visited[resolved] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	if w.files += len(entries); w.files > MaxFiles {
		return fmt.Errorf("%s: more than %d files; give the Content or DATA folder itself", w.root, MaxFiles)
	}
	for _, entry := range entries {
		path, kind := filepath.Join(folder, entry.Name()), entry.Type()
		if kind&fs.ModeSymlink != 0 {
			// A link to nothing holds no names.
			if target, err := os.Stat(path); err == nil {
				kind = target.Mode()
			}
		}
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case kind.IsDir():
			err = w.walk(path)
		case kind.IsRegular():
			err = w.file(path)
		}
		if err != nil || w.full {
			return err
		}
	}
	return nil
}

func (w *folderWalk) file(path string) error {
	folder, extension := filepath.Dir(path), strings.ToLower(filepath.Ext(path))
	if name, is := nameOfFile(path); is && (isParticle(name) || isSpells(folder)) {
		w.add(name)
	}
	switch extension {
	case ".raf":
		w.archives = true
	case ".json":
		if name := filepath.Base(path[:len(path)-len(extension)]); isSpells(filepath.Dir(folder)) && strings.EqualFold(name, filepath.Base(folder)) {
			w.add(name)
		}
		text, err := readText(path)
		eachParticleValue(text, w.add)
		return err
	case ".cs":
		text, err := readText(path)
		eachInScript(text, w.add)
		return err
	}
	return nil
}

const particleEnd = ".troy"

// gameFiles gives, for each kind of the game's files, what stands for its extension in the name on the wire.
var gameFiles = [...]struct{ extension, end string }{
	{".inibin", ""}, {".luaobj", ""}, {".troybin", particleEnd}, {particleEnd, particleEnd},
}

// nameOfFile gives the name that one of the game's files stands for.
func nameOfFile(path string) (name string, is bool) {
	base := path[strings.LastIndexAny(path, `/\`)+1:]
	for _, kind := range gameFiles {
		if endsIn(base, kind.extension) {
			return base[:len(base)-len(kind.extension)] + kind.end, true
		}
	}
	return "", false
}

func endsIn(text, end string) bool {
	return len(text) > len(end) && strings.EqualFold(text[len(text)-len(end):], end)
}

func isParticle(name string) bool { return endsIn(name, particleEnd) }

func isSpells(folder string) bool { return strings.EqualFold(filepath.Base(folder), "Spells") }

// eachParticleValue finds the quoted texts that end in .troy. It needs no well-formed JSON, which an edited file may not be.
func eachParticleValue(text string, each func(name string)) {
	for part := range strings.SplitSeq(text, `"`) {
		if isParticle(part) {
			each(part)
		}
	}
}

// scriptParts matches a C# class with its name, or a particle call with its arguments.
var scriptParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bclass\s+(\w+)|Particle\w*\s*\(([^;{]*)`)
})

// eachInScript finds the classes, which are named after their spells and buffs, and the particles that they show.
func eachInScript(text string, each func(name string)) {
	eachParticleValue(text, each)
	for _, match := range scriptParts().FindAllStringSubmatch(text, -1) {
		class, arguments := match[1], strings.Split(match[2], `"`)
		if class != "" {
			each(class)
		}
		for i := 1; i < len(arguments)-1; i += 2 {
			if quoted := arguments[i]; quoted != "" && !isParticle(quoted) {
				each(quoted + particleEnd)
			}
		}
	}
}
