package main

import (
	"bytes"
	"errors"
)

// longestGap is how many zeros in a row end a segment.
const longestGap = 256

// rewriteData blanks what the program never reads, and joins the segments.
func rewriteData(section []byte) ([]byte, error) {
	memory, err := flatten(section)
	if err != nil {
		return nil, err
	}
	if err := blankFunctionTable(memory); err != nil {
		return nil, err
	}
	return segmentsOf(memory), nil
}

// flatten returns the memory as the segments of a data section fill it.
func flatten(section []byte) ([]byte, error) {
	var memory []byte
	r := &reader{section}
	for range r.number() {
		hasFixedAddress := bytes.Equal(r.take(2), []byte{0, byte(opI32Const)})
		if !hasFixedAddress {
			return nil, errors.New("the module has an unknown kind of data segment")
		}
		address := r.signedNumber()
		r.take(1) // The end of the address.
		content := r.take(r.number())
		if missing := address + len(content) - len(memory); missing > 0 {
			memory = append(memory, make([]byte, missing)...)
		}
		copy(memory[address:], content)
	}
	return memory, nil
}

// segmentsOf writes a data section. Go skips even short runs of zeros, with up to 100,000 segments,
// and those pack far worse than the zeros do.
func segmentsOf(memory []byte) []byte {
	gap := make([]byte, longestGap)
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		address := len(memory) - len(rest)
		content, after, _ := bytes.Cut(rest, gap)
		segments = append(segments, 0, byte(opI32Const))
		segments = appendSignedNumber(segments, address)
		segments = append(segments, byte(opEnd))
		segments = appendSized(segments, content)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(appendNumber(nil, count), segments...)
}
