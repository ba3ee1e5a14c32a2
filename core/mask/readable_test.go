package mask

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCheckReadable(t *testing.T) {
	wide := strings.Join(strings.Split(`{"password":"abc"}`, ""), "\x00")
	r := rand.New(rand.NewPCG(4, 4))
	encrypted := make([]byte, 300)
	for i := range encrypted {
		encrypted[i] = byte(1 + r.IntN(255))
	}
	for name, row := range map[string]struct {
		text       string
		isReadable bool
	}{
		"empty":                     {"", true},
		"UTF-8 with a BOM":          {"\uFEFF{\"é\": 1}", true},
		"Latin-1":                   {"caf\xe9", true},
		"terminal output":           {strings.Repeat("\x1b[1ma\x1b[0m\r\n", 9), true},
		"a log padded by a crash":   {"{}\n" + strings.Repeat("\x00", 500) + "{}\n", true},
		"UTF-16LE":                  {wide + "\x00", false},
		"UTF-16BE":                  {"\x00" + wide, false},
		"UTF-16 appended to UTF-8":  {strings.Repeat("{}\n", 9000) + wide, false},
		"binary without zero bytes": {string(encrypted), false},
	} {
		if err := CheckReadable(caseOf("{}", row.text)); (err == nil) != row.isReadable {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
