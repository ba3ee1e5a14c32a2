package doc

// Progress says how far a pass over a long file has come.
type Progress struct {
	// Activity names the pass, as in "Reading".
	Activity string `json:"activity"`
	File     string `json:"file"`
	// Done and Total count bytes.
	Done  int `json:"done"`
	Total int `json:"total"`
}

// progressStep is how many bytes lie between two reports. A shorter file gets none.
const progressStep = 512 << 10

// ReadWatched is [Read] for a caller that shows progress. watch hears of this pass over the file,
// and of each later one. Unlike others, such a file is not safe for concurrent use.
func ReadWatched(d Document, watch func(Progress)) *File {
	f := &File{Name: d.Name, Text: d.Text, Syntax: SyntaxJSON, watch: watch}
	f.readAll(hintOf(d))
	return f
}

// Reached tells the watcher of v's file, if it has one, that a pass has come to v.
func (v Value) Reached(activity string) {
	if v.file != nil {
		v.file.reached(activity, int(v.node().start))
	}
}

func (f *File) reached(activity string, offset int) {
	if step := offset / progressStep; f.watch != nil && step != f.reportedStep {
		f.reportedStep = step
		f.watch(Progress{activity, f.Name, offset, len(f.Text)})
	}
}
