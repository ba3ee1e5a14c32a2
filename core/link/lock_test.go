package link

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// storedLocked is to locked links what storedVersion1 is to open ones: never edit or regenerate it.
// A separate encoder made it, with Node's crypto and zlib.
const (
	storedLocked = "pl1e002yjB82WWTX5rxuJ5wfRu7PCwNtAsQQowVHSPuD1G3r9ET5CFKYPgNWCcXboITE6Lt5v12aAmeZLSbGBfD18CIvgCQdnj0M" +
		"0KI90qMRTC3uWTETAsHE13aRH6M4Vo8Dd1tBsShJcS493mxWNi56yErFecUDZipK0tnwsbsoj8U0XDQQS1Y8"
	storedPhrase = "plum élan orbit tack"
)

func TestStoredLockedLinkOpensWhole(t *testing.T) {
	want := doc.Case{
		Version:   1,
		Documents: []doc.Document{{Name: "settings.json", Scope: "user", Text: `{"permissions": {"deny": ["Bash"]}}`}},
		Context:   doc.Context{Mode: "plan"},
	}
	if got, err := DecodeLocked("https://example.com/#"+storedLocked, " "+strings.ReplaceAll(storedPhrase, "é", "e\u0301")+"\r\n"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLockedLinksRoundTripAndDiffer(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	first, _ := EncodeLocked(version1, storedPhrase, random)
	second, _ := EncodeLocked(version1, storedPhrase, random)
	if got, err := DecodeLocked(first, storedPhrase); err != nil || !reflect.DeepEqual(got, version1) || first[20:40] == second[20:40] {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := EncodeLocked(version1, " ", random); err == nil {
		t.Error("a blank passphrase locked a link")
	}
	if _, err := EncodeLocked(version1, storedPhrase, strings.NewReader("too few")); err == nil {
		t.Error("a link was locked without a whole salt and nonce")
	}
}

func TestAWrongPassphraseIsToldFromADamagedLink(t *testing.T) {
	for _, test := range []struct {
		fragment, passphrase string
		want                 error
	}{
		{storedLocked, "", ErrLocked},
		{storedLocked, "Plum élan orbit tack", ErrWrongPassphrase},
		{storedLocked[:50] + strings.ToLower(storedLocked[50:]), storedPhrase, errDamaged},
		{frame("pl1e", []byte("short")), storedPhrase, errDamaged},
		{storedVersion1, storedPhrase, nil},
	} {
		if _, err := DecodeLocked(test.fragment, test.passphrase); !errors.Is(err, test.want) {
			t.Errorf("%.20s with %q: got %v, want %v", test.fragment, test.passphrase, err, test.want)
		}
	}
}
