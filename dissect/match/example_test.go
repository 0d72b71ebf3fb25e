package match_test

import (
	"context"
	"fmt"
	"log"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

func Example_killFeed() {
	var d dissect.Dissector
	match.FollowMatches(&d, func(_ *dissect.Match, m *match.Model) {
		match.OnEvent(m, func(k *match.Kill) {
			fmt.Printf("%.0f s: %v killed %v\n", k.Clock.Seconds, k.Unit, k.Victim)
		})
	}, match.Deaths)
	if _, err := d.Read(context.Background(), dissect.File("../../testdata/duel.pcap.gz")); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 122 s: GiantWolf killed Ezreal (Quillfeather)
}

func Example_itemBuild() {
	var d dissect.Dissector
	match.FollowMatches(&d, func(_ *dissect.Match, m *match.Model) {
		match.OnEvent(m, func(e *match.ItemEvent) {
			if e.Kind != "purchase" || e.Unit.Name != "Annie" {
				return
			}
			fmt.Printf("%3.0f s: %s\n", e.Clock.Seconds, e.Item.Name)
			for _, part := range e.Parts {
				fmt.Println("       from", part.Name)
			}
		})
	}, match.Items)
	if _, err := d.Read(context.Background(), dissect.File("../../testdata/duel.pcap.gz")); err != nil {
		log.Fatal(err)
	}
	// Output:
	//   0 s: Warding Totem (Trinket)
	//   0 s: Doran's Shield
	//   2 s: Long Sword
	//  42 s: Amplifying Tome
	//  82 s: Cloth Armor
	// 113 s: Dagger
	// 152 s: The Brutalizer
	//        from Long Sword
	// 182 s: The Bloodthirster
}
