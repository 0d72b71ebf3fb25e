// Package names gives names to the numbers that stand for items, spells, buffs,
// masteries, particles and packages on the wire. docs/names.md has the sources.
package names

// ELF is the 28-bit hash by which the wire names a spell, buff, mastery or particle. It ignores case.
func ELF(name string) uint32 {
	var hash uint32
	for i := range len(name) {
		hash = hash<<4 + lower(name[i])
		high := hash & 0xF0000000
		hash = (hash ^ high>>24) &^ high
	}
	return hash
}

// SDBM is the hash by which the wire names a package or a monster's character. It ignores case.
func SDBM(name string) uint32 {
	var hash uint32
	for i := range len(name) {
		hash = hash*65599 + lower(name[i])
	}
	return hash
}

// hashOf picks the hash that a name is sent by. Only packages have names that begin with a bracket.
func hashOf(name string) uint32 {
	if name != "" && name[0] == '[' {
		return SDBM(name)
	}
	return ELF(name)
}

func lower(c byte) uint32 {
	if 'A' <= c && c <= 'Z' {
		c += 'a' - 'A'
	}
	return uint32(c)
}
