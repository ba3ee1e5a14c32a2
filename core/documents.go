package core

// Naming a pasted document needs its kind and syntax, and none of the validation that "check" does.
func init() {
	register("documents", func(w *Workspace, _ struct{}) ([]nameableDocument, []byte, error) {
		documents := make([]nameableDocument, len(w.documents))
		for i, report := range w.Documents() {
			documents[i].DocumentReport = report
			if d := w.documents[i]; d.kind.NameOf != nil {
				documents[i].FileName = d.kind.NameOf(d.File)
			}
		}
		return documents, nil, nil
	})
}

type nameableDocument struct {
	DocumentReport
	// FileName fits the content better than its kind's does.
	FileName string `json:"fileName,omitempty"`
}
