package commands

import "strings"

// checkPs rejects any word that could be BSD options with `e`, which show each process's environment.
func checkPs(a arguments) string {
	a.operands = a.all
	return operandsMust(func(word string) bool { return strings.HasPrefix(word, "-") || !strings.Contains(word, "e") })(a)
}

// checkIfconfig passes one interface, and no setting for it.
func checkIfconfig(a arguments) string {
	a.operands = a.operands[min(1, len(a.operands)):]
	return noOperands(a)
}

func isDateFormat(operand string) bool { return strings.HasPrefix(operand, "+") }
