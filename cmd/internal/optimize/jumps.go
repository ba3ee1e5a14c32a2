package main

import "slices"

// WebAssembly has no goto, and a goroutine must be able to resume in the middle of a function.
// So Go lays out each function as a dispatcher:
//
//	block                   ;; left to unwind the stack
//	  loop
//	    block block block
//	    local.get 0         ;; the place to go on at
//	    br_table            ;; leaves as many blocks as it takes to get there
//	    end  ...code...
//	    end  ...code...
//	    end  ...code...
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Every jump sets local 0 and restarts the loop. That is slow, and a browser takes each such jump
// for a turn of a hot loop, so it spends the first seconds optimising code that runs once.

// nextPlace is the local that the dispatcher reads.
const nextPlace = 0

// A nesting lists the blocks that are open, outermost first, by the index of their first instruction.
type nesting []int

func (n *nesting) follow(at int, op opcode) {
	switch {
	case op.opensBlock():
		*n = append(*n, at)
	case op == opEnd && len(*n) > 0: // The last end is the function's own.
		*n = (*n)[:len(*n)-1]
	}
}

// labelOf returns the label by which a branch names a block: how many blocks are open inside it.
func (n *nesting) labelOf(block int) (label int, isOpen bool) {
	position, isOpen := slices.BinarySearch(*n, block)
	return len(*n) - 1 - position, isOpen
}

type dispatcher struct {
	// loop and innermost are indexes of instructions: of the loop, and of the last block that opens in it.
	loop, innermost int
	labels          []int
}

func findDispatcher(code []instruction) (d dispatcher, found bool) {
	table := slices.IndexFunc(code, func(i instruction) bool { return i.op == opBrTable })
	if table < 2 || !code[table-1].is(opLocalGet, nextPlace) {
		return d, false
	}
	d = dispatcher{loop: table - 2, innermost: table - 2, labels: (&reader{code[table].operands}).labels()}
	for d.loop > 0 && code[d.loop].is(opBlock, noResult) {
		d.loop--
	}
	return d, code[d.loop].op == opLoop
}

// directLabel returns the label that leads straight to where the jump at the start of code goes.
// Only a jump forwards has one, as the block that ends at its target is still open.
func (d dispatcher) directLabel(code []instruction, open *nesting) (label int, found bool) {
	if !startsWith(code, opI32Const, opLocalSet, opBr) || code[1].value != nextPlace {
		return 0, false
	}
	if restart, isInLoop := open.labelOf(d.loop); !isInLoop || code[2].value != restart {
		return 0, false
	}
	place := min(code[0].value, len(d.labels)-1)
	return open.labelOf(d.innermost - d.labels[place])
}

// jumpDirectly turns each jump forwards into one branch, which skips the dispatcher.
func jumpDirectly(code []instruction) []instruction {
	d, found := findDispatcher(code)
	if !found {
		return code
	}
	out := make([]instruction, 0, len(code))
	var open nesting
	for at := 0; at < len(code); at++ {
		if label, isDirect := d.directLabel(code[at:], &open); isDirect {
			out = append(out, newInstruction(opBr, label))
			at += 2
			continue
		}
		open.follow(at, code[at].op)
		out = append(out, code[at])
	}
	return out
}

// joinConditionalJumps writes `if br end` as `br_if`.
func joinConditionalJumps(code []instruction) []instruction {
	out := make([]instruction, 0, len(code))
	for at := 0; at < len(code); at++ {
		if startsWith(code[at:], opIf, opBr, opEnd) && code[at+1].value > 0 {
			out = append(out, newInstruction(opBrIf, code[at+1].value-1))
			at += 2
			continue
		}
		out = append(out, code[at])
	}
	return out
}

// returnInPlace replaces each branch to the function's `return 1`, which follows every call, by that return.
// The code gets longer but compresses better, as each branch has a different label and each return is the same.
func returnInPlace(code []instruction) []instruction {
	last := len(code) - 3
	if last < 0 || code[last].op != opEnd || !code[last+1].is(opI32Const, 1) {
		return code
	}
	var open nesting
	for at := range last {
		open.follow(at, code[at].op)
	}
	exit := open[0]
	if !code[exit].is(opBlock, noResult) {
		return code
	}

	inPlace := []instruction{newInstruction(opIf, noResult), code[last+1], {op: opReturn}, {op: opEnd}}
	out := make([]instruction, 0, len(code))
	open = nil
	for at, next := range code {
		open.follow(at, next.op)
		if next.op == opBrIf && isLabelOf(exit, next.value, open) {
			out = append(out, inPlace...)
		} else {
			out = append(out, next)
		}
	}
	return out
}

func isLabelOf(block, label int, open nesting) bool {
	own, isOpen := open.labelOf(block)
	return isOpen && own == label
}
