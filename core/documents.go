package core

// Naming a pasted document needs its kind and syntax, and none of the validation that "check" does.
func init() {
	register("documents", func(w *Workspace, _ struct{}) ([]DocumentReport, []byte, error) { return w.Documents(), nil, nil })
}
