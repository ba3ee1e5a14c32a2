package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	moduleHeader = "\x00asm\x01\x00\x00\x00"
	codeSection  = 10
	dataSection  = 11
)

// rewriteModule returns the module with its code and its data rewritten.
func rewriteModule(module []byte) ([]byte, error) {
	sections, isModule := bytes.CutPrefix(module, []byte(moduleHeader))
	if !isModule {
		return nil, errors.New("the input is not a WebAssembly module")
	}
	out := []byte(moduleHeader)
	for r := (&reader{sections}); len(r.rest) > 0; {
		id := r.take(1)[0]
		content := r.take(r.number())
		var err error
		switch id {
		case codeSection:
			content, err = rewriteCode(content)
		case dataSection:
			content, err = rewriteData(content)
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, id), content)
	}
	return out, nil
}

func rewriteCode(section []byte) ([]byte, error) {
	r := &reader{section}
	count := r.number()
	out := appendNumber(nil, count)
	for range count {
		locals, encoded := splitBody(r.take(r.number()))
		code, err := decode(encoded)
		if err != nil {
			return nil, err
		}
		out = appendSized(out, slices.Concat(locals, encode(optimize(code))))
	}
	return out, nil
}

// splitBody parts a function's declarations of locals from its code.
func splitBody(body []byte) (locals, code []byte) {
	r := &reader{body}
	for range r.number() {
		r.number() // How many locals,
		r.take(1)  // and their type.
	}
	return body[:len(body)-len(r.rest)], r.rest
}

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

// appendNumber writes LEB128, which Go calls a varint.
func appendNumber(out []byte, number int) []byte {
	return binary.AppendUvarint(out, uint64(number))
}

// appendSignedNumber writes a number that is not negative, for a reader that takes the seventh bit
// of the last byte for a sign.
func appendSignedNumber(out []byte, number int) []byte {
	for ; number >= 0x40; number >>= 7 {
		out = append(out, byte(number)|0x80)
	}
	return append(out, byte(number))
}

// A reader takes bytes and numbers from the front of its input. It panics where that is cut short.
type reader struct{ rest []byte }

func (r *reader) take(count int) []byte {
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// number reads a number without a sign in LEB128.
func (r *reader) number() int {
	number, size := binary.Uvarint(r.rest)
	r.take(size)
	return int(number)
}

// signedNumber reads a number in LEB128, whose last byte has the sign in its seventh bit.
func (r *reader) signedNumber() int {
	number := 0
	for shift := 0; ; shift += 7 {
		next := int(r.take(1)[0])
		number |= (next & 0x7f) << shift
		if next < 0x40 {
			return number
		}
		if next < 0x80 {
			return number | -1<<(shift+7)
		}
	}
}
