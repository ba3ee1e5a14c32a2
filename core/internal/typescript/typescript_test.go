package typescript

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/finding"
)

type color string

const (
	red  color = "red"
	blue color = "blue"
)

type spot struct {
	Line int      `json:"line"`
	Tags []string `json:"tags"`
}

// A tree holds itself.
type tree struct {
	spot
	// Line hides the spot's.
	Line     string          `json:"line"`
	Children []tree          `json:"children" ts:"nullable"`
	Counts   map[color]int   `json:"counts,omitempty"`
	Pair     [2]bool         `json:"pair"`
	Parent   *tree           `json:"parent"`
	Raw      json.RawMessage `json:"raw,omitzero"`
	Skipped  int             `json:"-"`
}

type remark struct {
	*spot
	Text string `json:"text"`
}

func TestTypesFollowTheirJSON(t *testing.T) {
	got, err := Generate("../../..", []Operation{
		{"tree.grow", reflect.TypeFor[struct{}](), reflect.TypeFor[*tree]()},
		{"remarks", reflect.TypeFor[struct {
			Of color `json:"of"`
		}](), reflect.TypeFor[[]remark]()},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := header + `
/** Each operation's parameters and result. */
export interface Operations {
  "tree.grow": { params: Record<string, never>; result: Tree };
  remarks: { params: { of: Color }; result: Remark[] };
}

export type Color = "red" | "blue";

export type Remark = (Spot | { [Key in keyof Spot]?: undefined }) & {
  text: string;
};

export interface Spot {
  line: number;
  tags: string[];
}

/** A tree holds itself. */
export interface Tree extends Omit<Spot, "line"> {
  /** Line hides the spot's. */
  line: string;
  children: Tree[] | null;
  counts?: Partial<Record<Color, number>>;
  pair: [boolean, boolean];
  parent: Tree | null;
  raw?: unknown;
}
`
	if got != want {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestNamesakesAreToldApartByTheirPackages(t *testing.T) {
	type Place struct{}
	got, err := Generate("../../..", []Operation{{"a", reflect.TypeFor[Place](), reflect.TypeFor[finding.Place]()}})
	if want := "a: { params: TypescriptPlace; result: FindingPlace };"; err != nil || !strings.Contains(got, want) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAFieldNeedsAJSONTag(t *testing.T) {
	_, err := Generate("../../..", []Operation{{"a", reflect.TypeFor[struct{ Bare int }](), reflect.TypeFor[int]()}})
	if err == nil || !strings.Contains(err.Error(), "Bare") {
		t.Errorf("got %v", err)
	}
}

func TestUndeclaredNullsAreFound(t *testing.T) {
	encoded, err := json.Marshal(tree{spot: spot{Tags: []string{}}, Children: []tree{{}}, Counts: map[color]int{red: 1, blue: 2}})
	if err != nil {
		t.Fatal(err)
	}
	var decoded any
	if err := json.Unmarshal(encoded, &decoded); err != nil {
		t.Fatal(err)
	}
	got := UndeclaredNulls(decoded, reflect.TypeFor[tree]())
	if want := []string{"/children/*/tags"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
