package ecb

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"golang.org/x/crypto/blowfish"
)

func TestDecipherUndoesXCrypto(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	random := rand.New(source)
	for range 200 {
		key, plain := make([]byte, 1+random.IntN(56)), make([]byte, random.IntN(1200))
		_, _ = source.Read(key)
		_, _ = source.Read(plain)
		reference, err := blowfish.NewCipher(key)
		if err != nil {
			t.Fatal(err)
		}
		data := bytes.Clone(plain)
		for i := 0; i+BlockSize <= len(data); i += BlockSize {
			reference.Encrypt(data[i:], data[i:])
		}
		c, err := New(key)
		if err != nil {
			t.Fatal(err)
		}
		if c.Decipher(data); !bytes.Equal(data, plain) {
			t.Fatalf("key %x: %d bytes came back wrong", key, len(plain))
		}
	}
}

func TestDecipherAtTouchesOnlyItsBlocks(t *testing.T) {
	c, _ := New([]byte("a key"))
	data := bytes.Repeat([]byte{7}, 30)
	want := bytes.Clone(data)
	c.Decipher(want[3:11])
	c.Decipher(want[20:28])
	if c.DecipherAt(data, []uint32{3, 20}); !bytes.Equal(data, want) {
		t.Errorf("got %s, want %s", hex.EncodeToString(data), hex.EncodeToString(want))
	}
}

func BenchmarkDecipher(b *testing.B) {
	c, _ := New([]byte("a key"))
	data := make([]byte, 4096)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		c.Decipher(data)
	}
}
