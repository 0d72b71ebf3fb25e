package builds

// laneMinions names the kinds of SpawnFromBarracks, which each server numbers in its own way.
var laneMinions = []row[*[4]string]{
	{just("3.8"), &[4]string{"melee", "caster", "cannon", ""}},
	{just("4.12"), &[4]string{"melee", "caster", "cannon", ""}},
	{just("4.13"), &[4]string{"super", "melee", "cannon", "caster"}},
	{just("4.20"), &[4]string{"melee", "super", "cannon", "caster"}},
}
