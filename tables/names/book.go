package names

import (
	"strconv"
	"strings"
	"sync"
)

const (
	// MaxLength is the most bytes that a name may have. No field on the wire holds a longer one.
	MaxLength = 128
	// MaxNames is the most that a Book takes. Each one makes a chance match with an unknown name's hash more likely.
	MaxNames = 100_000
	// MaxChildNames is the most that a Child takes. A match of ten champions gives a few hundred.
	MaxChildNames = 4096
)

// A Book finds names by their hashes. Every Book knows the built-in names, the zero
// value and nil too. Its methods may be called from several goroutines at once.
type Book struct {
	parent *Book
	// child is set apart from parent, which may be nil.
	child bool

	mu    sync.RWMutex
	added index
}

// Child makes a Book for the names that one connection's traffic carries. It knows
// b's names as well, and what is added to it does not reach b.
func (b *Book) Child() *Book { return &Book{parent: b, child: true} }

// Name is the name that has a hash, or "" if no name has it or several do. It does not allocate.
func (b *Book) Name(hash uint32) string {
	name, found := builtIn()[hash]
	for ; b != nil; b = b.parent {
		if other, has := b.own(hash); has && found {
			name = agree(name, other)
		} else if has {
			name, found = other, true
		}
	}
	return name
}

// Add learns the name of a spell, buff or particle, or of a package such as [Character]Ezreal00.
// It ignores a text that cannot be a name, and any name once the Book is full. b must not be nil.
func (b *Book) Add(name string) { b.add(hashOf(name), name) }

// impliedNames are what the game puts before and after a character's name to name its attacks, its script and its package.
var impliedNames = [...]struct{ before, after string }{
	{"", "BasicAttack"}, {"", "BasicAttack2"}, {"", "BasicAttack3"}, {"", "CritAttack"}, {"", "CritAttack2"}, {"CharScript", ""},
	// A skin may use the files of the default one, and LeagueSandbox leaves the skin out.
	{"[Character]", "00"}, {"[Character]", ""},
}

// AddCharacter learns the names that follow from a unit's character, such as Ezreal or Dragon: the
// package of its skin, the character itself, and its attacks. b must not be nil.
func (b *Book) AddCharacter(name string, skin int) {
	if !valid(name) {
		return
	}
	if skin > 0 {
		b.Add("[Character]" + name + strconv.Itoa(skin/10) + strconv.Itoa(skin%10))
	}
	if b.add(SDBM(name), name) {
		for _, implied := range impliedNames {
			b.Add(implied.before + name + implied.after)
		}
	}
}

func (b *Book) own(hash uint32) (name string, found bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	name, found = b.added[hash]
	return name, found
}

// add says whether it changed the Book.
func (b *Book) add(hash uint32, name string) bool {
	if !admissible(hash, name) {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if old, found := b.added[hash]; found && agree(old, name) == old || !found && len(b.added) >= b.limit() {
		return false
	}
	if b.added == nil {
		b.added = index{}
	}
	// The name may be a part of a large text, which the Book must not keep.
	b.added.put(hash, strings.Clone(name))
	return true
}

func (b *Book) limit() int {
	if b.child {
		return MaxChildNames
	}
	return MaxNames
}

// noHash stands for no script in some events, as 0 does everywhere.
const noHash = 0xFFFFFFFF

// admissible says whether a Book with room would take a name under a hash.
func admissible(hash uint32, name string) bool { return hash != 0 && hash != noHash && valid(name) }

// valid admits only printable ASCII, since it is not known how the game hashes other letters.
func valid(name string) bool {
	return name != "" && len(name) <= MaxLength && !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' })
}

// An index has a name for each hash, and "" for a hash that different names share.
type index map[uint32]string

func (x index) put(hash uint32, name string) {
	if old, found := x[hash]; found {
		name = agree(old, name)
	}
	x[hash] = name
}

// agree gives the first of two spellings of one name, and "" for two names.
func agree(first, second string) string {
	if strings.EqualFold(first, second) {
		return first
	}
	return ""
}
