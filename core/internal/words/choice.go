package words

import (
	"fmt"
	"slices"
)

// CheckChoice refuses a value that is none of the choices, and lists those. what is a noun, such as "scope".
// An empty value is no choice, and passes.
func CheckChoice[Choice ~string](what string, chosen Choice, choices []Choice) error {
	if chosen == "" || slices.Contains(choices, chosen) {
		return nil
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = Code(string(choice))
	}
	return fmt.Errorf("%s is not a %s: use %s", Code(string(chosen)), what, Or(quoted))
}
