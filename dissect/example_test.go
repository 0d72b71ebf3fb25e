package dissect_test

import (
	"context"
	"fmt"
	"log"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// How much gold did each champion end with?
func ExampleDissector() {
	gold := map[string]float32{}
	var d dissect.Dissector
	d.Subscribe(dissect.Subscriber{
		Messages: builds.SetOf(builds.Replication),
		OnMessage: func(m *dissect.Message) error {
			for _, entry := range m.Entries {
				for _, value := range entry.Values {
					if value.Field == tables.Gold {
						gold[entry.Unit.Name] = value.Float32()
					}
				}
			}
			return nil
		},
	})
	if _, err := d.Read(context.Background(), dissect.File("../testdata/duel.pcap.gz")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(gold)
	// Output: map[Annie:1076.6805 Ezreal:4636.772]
}

// What do these bytes say?
func ExampleDecoder() {
	d := dissect.Decoder{Build: builds.Newest(), OnMessage: func(m *dissect.Message) error {
		fmt.Println(m.Type, m.Field("level").Int())
		return nil
	}}
	if err := d.Decode([]byte{0x3F, 0x19, 0, 0, 0x40, 6, 1}); err != nil {
		log.Fatal(err)
	}
	// Output: LevelUp 6
}
