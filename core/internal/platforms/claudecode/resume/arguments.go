package resume

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

var takePaths = strings.Fields("--settings --mcp-config --add-dir --plugin-dir --resume")

// An option is a flag with its values, or a word that belongs to no flag.
type option struct {
	flag   string
	values []string
	// written are its items in the record.
	written []doc.Value
}

func (o option) lacksValue() bool {
	return o.values == nil && release.FlagNeedsValue(o.flag)
}

// isUnknownFlag reports whether the option is a flag that may take the next word for its value, for all that Permlens knows.
func (o option) isUnknownFlag() bool {
	return strings.HasPrefix(o.flag, "-") && o.values == nil && !slices.Contains(release.Flags, o.flag)
}

// arguments is a record's `resume`.
type arguments struct {
	options []option
	// rest starts at a `--`, after which nothing is a flag.
	rest []doc.Value
}

func readArguments(list doc.Value) (a arguments) {
	items := slices.Collect(list.Items())
	if len(items) > 0 && items[0].Str() == "claude" { // The whole command line was saved.
		items = items[1:]
	}
	for len(items) > 0 {
		if items[0].Str() == "--" {
			a.rest = items
			break
		}
		o := readOption(items)
		a.options = append(a.options, o)
		items = items[len(o.written):]
	}
	return a
}

func readOption(items []doc.Value) option {
	flag, value, hasValue := strings.Cut(items[0].Str(), "=")
	flag = release.LongFlag(flag)
	o := option{flag: flag, written: items[:1]}
	if hasValue {
		o.values = []string{value}
		return o
	}
	for _, item := range items[1:] {
		if !release.FlagTakes(flag, len(o.values), item.Str()) {
			break
		}
		o.values = append(o.values, item.Str())
		o.written = items[:len(o.written)+1]
	}
	return o
}

// splitUnknownEnd returns the options, and apart from them the unknown flags that they end in.
func (a arguments) splitUnknownEnd() (body, end []option) {
	n := len(a.options)
	for n > 0 && a.options[n-1].isUnknownFlag() {
		n--
	}
	return a.options[:n], a.options[n:]
}

func (a arguments) lastIndex(flags ...string) int {
	for i, o := range slices.Backward(a.options) {
		if slices.Contains(flags, o.flag) {
			return i
		}
	}
	return -1
}

// find returns the last use of one of the flags.
func (a arguments) find(flags ...string) (option, bool) {
	if i := a.lastIndex(flags...); i >= 0 {
		return a.options[i], true
	}
	return option{}, false
}

func (a arguments) has(flags ...string) bool { return a.lastIndex(flags...) >= 0 }

// values returns those of every use of a flag.
func (a arguments) values(flag string) (all []string) {
	for _, o := range a.options {
		if o.flag == flag {
			all = append(all, o.values...)
		}
	}
	return all
}

func (a arguments) isEmpty() bool { return a.options == nil && a.rest == nil }
