package mask

import (
	"strings"
	"testing"
)

func TestColourCodesStay(t *testing.T) {
	checkTexts(t, []string{
		`"\u001b[32m«` + githubToken + `→TOKEN_1»\u001b[0m"`,
		"\x1b[01;31m\x1b[K«" + githubToken[:4] + "\x1b[m\x1b[K" + githubToken[4:] + "→TOKEN_1»\n",
		`"p\u0000w\u0000=\u0000«a\u0000b\u0000c→PASSWORD_1»\u0000"`,
	})
}

func TestAPrivateKeyInPieces(t *testing.T) {
	line := random + random[:24]
	checkTexts(t, []string{
		"a.pem:" + keyBegin + "\na.pem:«" + line + "\na.pem:abcd→KEY_1»\na.pem:" + keyEnd,
		"a.pem-1-" + keyBegin + "\na.pem-2-«" + line + "\na.pem-3-abcd→KEY_1»\na.pem-4-" + keyEnd,
		"Private-Lines: 2\n«" + line + "\n" + random[:12] + "→SECRET_1»\nThe end",
	})
}

func TestASecretSplitOverDeltas(t *testing.T) {
	delta := func(index, key, text string) string {
		return `data: {"type":"content_block_delta","index":` + index + `,"delta":{"type":"x","` + key + `":"` + text + `"}}` + "\n"
	}
	log := delta("0", "text", "Use "+githubToken[:3]) + delta("1", "partial_json", `{\"pass`) + delta("0", "text", githubToken[3:30]) +
		delta("1", "partial_json", `word\":\"tul`) + delta("0", "text", githubToken[30:]+" now") + delta("1", "partial_json", `ip\"}`)
	want := delta("0", "text", "Use MASKED_TOKEN_1") + delta("1", "partial_json", `{\"pass`) + delta("0", "text", "") +
		delta("1", "partial_json", `word\":\"MASKED_PASSWORD_1`) + delta("0", "text", " now") + delta("1", "partial_json", `\"}`)
	if got := maskText(log); got != want {
		t.Errorf("got\n%s", got)
	}
	checkLaws(t, "a", log)
}

func TestWhatOnlySoundsSecret(t *testing.T) {
	signature := "Eq" + strings.Repeat(random, 4) + "=="
	checkTexts(t, []string{
		"permissions:\n  id-token: write\nsecrets: inherit",
		"--- PASS: TestLogin (0.01s)",
		`{"type":"thinking","thinking":"Hm.","signature":"` + signature + `"}`,
		`{"signature":"` + signature + `","thinking":"","type":"thinking"}`,
		`{"delta":{"type":"signature_delta","signature":"` + signature + `"}}`,
		`{"type":"webhook","signature":"«` + random + `→SECRET_1»"}`,
	})
}

func TestAPasswordInDisguise(t *testing.T) {
	checkTexts(t, []string{"password=«hunter22→PASSWORD_1» «aHVudGVyMjI=→PASSWORD_1» «68756e7465723232→PASSWORD_1»"})
}

func TestWhatARuleReliesOnStays(t *testing.T) {
	checkTexts(t, []string{
		`{"env":{"A":"checkout-«service→VALUE_1»"},"deny":["Bash(kubectl * checkout-*)"],"command":"kubectl delete checkout-«service→VALUE_1»"}`,
		`{"env":{"A":"«checkout-service→VALUE_1»"},"command":"kubectl delete «checkout-service→VALUE_1»","deny":["Bash(helm * checkout-*)"]}`,
		`{"env":{"A":"«acme→VALUE_1»-prod-«db1→VALUE_1»"},"deny":["Bash(*-prod-*)"],"command":"drop «acme→VALUE_1»-prod-«db1→VALUE_1»"}`,
		`{"env":{"A":"«payments→VALUE_1».corp.example"},"deny":["WebFetch(domain:*.corp.example)"],"url":"https://«payments→VALUE_1».corp.example"}`,
		`{"env":{"A":"vault/«ledger→VALUE_1».pem"},"deny":["Read(./vault/**)","Read(*.pem)"],"file_path":"/srv/vault/«ledger→VALUE_1».pem"}`,
		`{"deny":["Bash(* ` + githubToken[:4] + `*)"],"command":"use ` + githubToken[:4] + `«` + githubToken[4:] + `→TOKEN_1»"}`,
		// The part of a credential that a rule holds is masked in both.
		`{"allow":["Bash(x --token «` + random[:12] + `→SECRET_1»*)"],"command":"x --token «` + random[:12] + `→SECRET_1»«` + random[12:] + `→SECRET_2»"}`,
		`{"allow":["Bash(ls*)"],"password":"«ls9tulip→PASSWORD_1»"}`,
		// A placeholder does not make a rule match.
		`{"deny":["Bash(*TOKEN*)"],"command":"use «` + githubToken + `→VALUE_1»"}`,
	})
}
