package ecb

// A Payload has its first block in the clear, and the rest deciphered on demand.
type Payload struct {
	Bytes []byte
	// Cipher is set while the blocks after the first are still enciphered.
	Cipher *Cipher
}

// Decipher makes all of the payload clear, in place.
func (p *Payload) Decipher() {
	if p.Cipher != nil {
		p.Cipher.Decipher(p.Bytes[BlockSize:])
		p.Cipher = nil
	}
}
