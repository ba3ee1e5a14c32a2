package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// This file knows how Go 1.26 lays out its table of functions: see runtime/symtab.go.

var errUnknownLayout = errors.New("this Go lays out its table of functions in another way: update functable.go")

// tableMagic starts a runtime.pcHeader.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Where the fields of a runtime.pcHeader lie.
const (
	headerCount     = 8
	headerNames     = 32
	headerValues    = 56
	headerFunctions = 64
)

// Where the fields of a runtime._func lie.
const (
	funcName       = 4
	funcStackSizes = 16
	funcFiles      = 20
	funcLines      = 24
	funcExtraCount = 28
	funcUnit       = 32
	funcFirstLine  = 36
	funcExtra      = 44
)

// runtime.findfunctab has this many buckets, of this size, for each function.
const (
	bucketsPerFunction = 16
	bucketSize         = 20
)

func uint32At(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }

// blankFunctionTable blanks the names, files and lines of functions, which only a stack trace shows.
// It keeps the values by which the collector and recover walk the stack.
func blankFunctionTable(memory []byte) error {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 || start != bytes.LastIndex(memory, []byte(tableMagic)) {
		return errUnknownLayout
	}
	table := memory[start:]
	count := uint32At(table, headerCount)
	namesAndFiles := table[uint32At(table, headerNames):uint32At(table, headerValues)]
	values := table[uint32At(table, headerValues):uint32At(table, headerFunctions)]
	functions := table[uint32At(table, headerFunctions):]

	kept := make([]byte, len(values))
	for index := range count {
		// The index of functions is pairs of an address and an offset.
		function := functions[uint32At(functions, 8*index+4):]
		for _, at := range neededValues(function) {
			copy(kept[at:], valueList(values[at:]))
		}
		for _, field := range []int{funcName, funcFiles, funcLines, funcUnit, funcFirstLine} {
			clear(function[field : field+4])
		}
	}
	clear(namesAndFiles)
	copy(values, kept)
	return blankUnreadBuckets(memory, count)
}

// neededValues returns where the lists start that the runtime reads to walk a function's frame.
func neededValues(function []byte) []int {
	starts := []int{uint32At(function, funcStackSizes)}
	for extra := range uint32At(function, funcExtraCount) {
		starts = append(starts, uint32At(function, funcExtra+4*extra))
	}
	const noList = 0
	return slices.DeleteFunc(starts, func(start int) bool { return start == noList })
}

// valueList returns the list at the front of values. A list is pairs of a change and a length, and
// after the first pair a change of zero ends it.
func valueList(values []byte) []byte {
	r := &reader{values}
	for {
		r.number()
		r.number()
		if r.rest[0] == 0 {
			return values[:len(values)-len(r.rest)]
		}
	}
}

// blankUnreadBuckets keeps the first bucket of each function, as WebAssembly reads no other.
func blankUnreadBuckets(memory []byte, count int) error {
	start := bytes.Index(memory, slices.Concat(bucketsOf(1), bucketsOf(2)))
	if start < 0 {
		return errUnknownLayout
	}
	rest := memory[start:]
	for index := 1; index < count-1; index++ {
		buckets := bucketsOf(index)
		if !bytes.HasPrefix(rest, buckets) {
			return errUnknownLayout
		}
		clear(rest[bucketSize:len(buckets)])
		rest = rest[len(buckets):]
	}
	return nil
}

// bucketsOf returns the buckets of a function as Go writes them: each holds only its number.
func bucketsOf(index int) []byte {
	bucket := make([]byte, bucketSize)
	binary.LittleEndian.PutUint32(bucket, uint32(index))
	return bytes.Repeat(bucket, bucketsPerFunction)
}
