package mask

import (
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestNumbersOfCustomers(t *testing.T) {
	checkTexts(t, []string{
		`pay --card «4111-1111-1111-1111→VALUE_1» --ssn «078-05-1120→VALUE_2»`,
		`{"note":"«4111 1111 1111 1111→VALUE_1», «3782-822463-10005→VALUE_2»"}`,
		`echo 4111111111111112 0.4111111111111111 2026-01-15 $((now+1700000000))`,
	})
	text := `{"card":4111111111111111,"command":"sms --to +14155550123"}`
	masked := Case(doc.Case{Documents: []doc.Document{{Name: "a.json", Text: text}}}, Options{}).Case.Documents[0].Text
	if want := `{"card":999000999001,"command":"sms --to +999000999002"}`; masked != want {
		t.Errorf("got %s, want %s", masked, want)
	}
}
