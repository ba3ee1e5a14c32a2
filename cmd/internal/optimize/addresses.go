package main

import "slices"

// stackPointer is the local in which a Go function keeps its stack pointer.
const stackPointer = 1

// foldStackAddresses moves the offset of a place on the stack into the load or store that uses it.
// Go widens the stack pointer to 64 bits, adds the offset and narrows the sum again, which makes a
// sixth of all instructions. The sum cannot wrap round, as the stack lies in memory.
func foldStackAddresses(code []instruction) []instruction {
	const length = 5 // Of the instructions that work out an address.
	out := make([]instruction, 0, len(code))
	for at := 0; at < len(code); at++ {
		out = append(out, code[at])
		isAddress := code[at].is(opLocalGet, stackPointer) &&
			startsWith(code[at+1:], opI64ExtendU, opI64Const, opI64Add, opI32WrapI64)
		if !isAddress || code[at+2].value < 0 {
			continue
		}
		if access := accessOfAddress(code[at+length:]); access != nil {
			*access = withOffset(*access, access.value+code[at+2].value)
			at += length - 1
		}
	}
	return out
}

// accessOfAddress finds the load or store that takes the top of the stack as its address.
// It returns nil if something else may use that value first.
func accessOfAddress(code []instruction) *instruction {
	above := 0 // How many values lie on top of the address.
	for at, next := range code {
		if (next.op.isLoad() && above == 0) || (next.op.isStore() && above == 1) {
			return &code[at]
		}
		taken, isKnown := inputsOf(next.op)
		if !isKnown || taken > above {
			return nil
		}
		above += 1 - taken
	}
	return nil
}

// inputsOf counts the values that an instruction with one result takes. It knows the common ones.
func inputsOf(op opcode) (count int, isKnown bool) {
	isConversion := op.isIn(opI32WrapI64, opLastNumeric)
	isComparison := op.isIn(opI32Eqz, 0x66)
	isIntegerArithmetic := op.isIn(0x6a, 0x78) || op.isIn(opI64Add, 0x8a)
	switch {
	case op == opLocalGet, op == opGlobalGet, op.isIn(opI32Const, opF64Const):
		return 0, true
	case op.isLoad(), op == opI32Eqz, op == opI64Eqz, isConversion:
		return 1, true
	case isComparison, isIntegerArithmetic:
		return 2, true
	}
	return 0, false
}

func withOffset(access instruction, offset int) instruction {
	alignment := slices.Clone(access.operands[:1])
	return instruction{access.op, offset, appendNumber(alignment, offset)}
}
