package shellquote_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
)

func TestAShellReadsEachWordBack(t *testing.T) {
	texts := []string{"", "plain", "a b", "it's", "''", `"$HOME"`, "$(echo no)", "`echo no`", "a\nb\n", "a\\\nb", "!!", "~", "*", "{a,b}", "#", "é…", "a\u202eb\u00a0\U000e0041"}
	for c := rune(1); c < 128; c++ {
		texts = append(texts, string(c), "a"+string(c)+"z")
	}
	command := `printf '%s\0'`
	for _, text := range texts {
		command += " " + shellquote.Word(text)
	}
	if hidden := words.FirstHidden(command); hidden != "" {
		t.Errorf("the command holds %q", hidden)
	}
	out, err := exec.Command("sh", "-c", command).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, texts) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAPlainWordStaysBare(t *testing.T) {
	if got := shellquote.Word("/srv/app_1.2"); got != "/srv/app_1.2" {
		t.Errorf("got %s", got)
	}
}
