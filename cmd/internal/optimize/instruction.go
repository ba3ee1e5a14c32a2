package main

import (
	"fmt"
	"slices"
)

type opcode byte

const (
	opBlock        opcode = 0x02
	opLoop         opcode = 0x03
	opIf           opcode = 0x04
	opEnd          opcode = 0x0b
	opBr           opcode = 0x0c
	opBrIf         opcode = 0x0d
	opBrTable      opcode = 0x0e
	opReturn       opcode = 0x0f
	opCall         opcode = 0x10
	opCallIndirect opcode = 0x11
	opLocalGet     opcode = 0x20
	opLocalSet     opcode = 0x21
	opGlobalGet    opcode = 0x23
	opGlobalSet    opcode = 0x24
	opMemorySize   opcode = 0x3f
	opMemoryGrow   opcode = 0x40
	opI32Const     opcode = 0x41
	opI64Const     opcode = 0x42
	opF32Const     opcode = 0x43
	opF64Const     opcode = 0x44
	opI32Eqz       opcode = 0x45
	opI64Eqz       opcode = 0x50
	opI64Add       opcode = 0x7c
	opI32WrapI64   opcode = 0xa7
	opI64ExtendU   opcode = 0xad
	// opLastNumeric ends the conversions, which start at opI32WrapI64.
	opLastNumeric opcode = 0xc4
	// opPrefix is followed by the number of a further instruction.
	opPrefix opcode = 0xfc

	// noResult is the type of a block that leaves nothing on the stack.
	noResult = 0x40
)

func (op opcode) isIn(first, last opcode) bool { return first <= op && op <= last }

func (op opcode) opensBlock() bool { return op.isIn(opBlock, opIf) }
func (op opcode) isLoad() bool     { return op.isIn(0x28, 0x35) }
func (op opcode) isStore() bool    { return op.isIn(0x36, 0x3e) }

// isNumeric tells the comparisons, the arithmetic and the conversions.
func (op opcode) isNumeric() bool { return op.isIn(opI32Eqz, opLastNumeric) }

// withoutOperands are unreachable, nop, else, end, return, drop and select.
var withoutOperands = []opcode{0x00, 0x01, 0x05, opEnd, opReturn, 0x1a, 0x1b}

type instruction struct {
	op opcode
	// value is the constant, the variable, the label, the block's type, or the offset of a load or store.
	value int
	// operands are all that follows the opcode, encoded.
	operands []byte
}

// newInstruction returns an instruction whose one operand is a number without a sign.
func newInstruction(op opcode, value int) instruction {
	return instruction{op, value, appendNumber(nil, value)}
}

func (i instruction) is(op opcode, value int) bool { return i.op == op && i.value == value }

// startsWith reports whether code starts with instructions of these opcodes.
func startsWith(code []instruction, ops ...opcode) bool {
	hasOpcode := func(i instruction, op opcode) bool { return i.op == op }
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, hasOpcode)
}

func encode(code []instruction) (out []byte) {
	for _, i := range code {
		out = append(append(out, byte(i.op)), i.operands...)
	}
	return out
}

// decode knows the instructions that Go emits, and refuses any other.
func decode(encoded []byte) ([]instruction, error) {
	code := make([]instruction, 0, len(encoded)/2)
	for r := (&reader{encoded}); len(r.rest) > 0; {
		op := opcode(r.take(1)[0])
		start := r.rest
		value, isKnown := r.operands(op)
		if !isKnown {
			return nil, fmt.Errorf("this Go emits an instruction with the opcode %#x: teach it to instruction.go", op)
		}
		code = append(code, instruction{op, value, start[:len(start)-len(r.rest)]})
	}
	return code, nil
}

func (r *reader) operands(op opcode) (value int, isKnown bool) {
	switch {
	case op.opensBlock(), op == opBr, op == opBrIf, op == opCall, op.isIn(opLocalGet, opGlobalSet), op == opMemorySize, op == opMemoryGrow:
		return r.number(), true
	case op == opI32Const, op == opI64Const:
		return r.signedNumber(), true
	case op.isLoad(), op.isStore(), op == opCallIndirect:
		r.number() // The alignment, or the type of what is called.
		return r.number(), true
	case op == opBrTable:
		r.labels()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		return 0, r.prefixed()
	default:
		return 0, op.isNumeric() || slices.Contains(withoutOperands, op)
	}
	return 0, true
}

// labels reads the operands of br_table. The last label is taken for any index past the others.
func (r *reader) labels() []int {
	labels := make([]int, r.number()+1)
	for i := range labels {
		labels[i] = r.number()
	}
	return labels
}

func (r *reader) prefixed() (isKnown bool) {
	const lastTruncation, memoryCopy, memoryFill = 7, 10, 11
	switch number := r.number(); number {
	case memoryCopy:
		r.take(2)
	case memoryFill:
		r.take(1)
	default:
		return number <= lastTruncation
	}
	return true
}
