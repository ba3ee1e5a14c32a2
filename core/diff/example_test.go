package diff_test

import (
	"fmt"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
)

func ExampleCompare() {
	before := doc.Read(doc.Document{Text: `{"id": 9007199254740992, "tags": ["b"], "ratio": 1.0}`})
	after := doc.Read(doc.Document{Text: `{"id": 9007199254740993, "tags": ["a", "b"], "ratio": 1}`})
	found := diff.Compare(diff.One(before.Root()), diff.One(after.Root()))
	fmt.Printf("%d changes\n%s\n", found.Counts().Total(), found.Patch())
	// Output:
	// 2 changes
	// [
	//   {"op": "replace", "path": "/id", "value": 9007199254740993},
	//   {"op": "add", "path": "/tags/0", "value": "a"}
	// ]
}
