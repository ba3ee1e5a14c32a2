package shell

import (
	"slices"
	"testing"
)

// FuzzParse holds that a deny rule sees a command at least as it is once nothing covers it.
func FuzzParse(f *testing.F) {
	for _, line := range []string{
		"A=1 sudo -u a /bin/rm -rf 'a b' 2>&1 | tee log", "git commit -m \"$(cat <<'EOF'\na\nEOF\n)\"", "for f in *; do cat \"$f\"; done",
		"a=b; $a ${c:-d} $((1+2)) <(e)", "time -p { a; } &", "[[ -f a ]] && echo 'open", "cat <<EOF", "a ) b ;; `c", "env -S 'a b'", "sh -c 'eval a'",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		script := ParseAt(line, "/home/dev")
		if len(script.Commands) > 2*maxCommands {
			t.Errorf("%d commands", len(script.Commands))
		}
		if script.SkipsFileChecks && script.Obstacle == "" {
			t.Error("the line is lost, and nothing says why")
		}
		for _, c := range script.Commands {
			c.Launched()
			c.WithoutGlobalOptions()
			if innermost := c.Innermost().Unquoted(); !slices.Contains(c.AllSpellings(), innermost) {
				t.Errorf("no spelling of %q is %q", c, innermost)
			}
		}
	})
}
