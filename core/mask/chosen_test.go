package mask_test

import (
	"reflect"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/mask"
)

func TestHostsAndPathParts(t *testing.T) {
	hosts := func(names ...string) mask.Options { return mask.Options{Hosts: names} }
	parts := func(names ...string) mask.Options { return mask.Options{PathParts: names} }
	for _, test := range []struct {
		options    mask.Options
		text, want string
	}{
		{hosts("api.corp.example"), "https://api.corp.example/x *.corp.example www.corp.example", "https://maskedhost1.maskedhost2.example/x *.maskedhost2.example www.maskedhost2.example"},
		{hosts("corp.example"), "corp.example CORP.example my-corp.example corp.examples api.corp.io", "maskedhost1.example Maskedhost1.example my-corp.example corp.examples api.corp.io"},
		{hosts("https://Corp.co.uk:8443/x", "*.b.example"), `"corp.co.uk\nb.example"`, `"maskedhost1.co.uk\nmaskedhost2.example"`},
		{hosts("10.0.0.5", "wiki"), "http://10.0.0.5/ 10.0.0.50 http://wiki/", "http://maskedhost1/ 10.0.0.50 http://maskedhost2/"},
		{hosts("", ".", "*", "a..b"), "a.b . *", "a.b . *"},
		{parts("payroll"), "Read(./payroll/**) cd Payroll payroll-2024.csv payrolls", "Read(./maskedpath1/**) cd Maskedpath1 maskedpath1-2024.csv payrolls"},
		{parts("hr/wages.csv"), `C:\hr\wages.csv wages.* *.csv`, `C:\maskedpath1\maskedpath2.csv maskedpath2.* *.csv`},
		{parts(".env"), ".env* prod.env .env.local env", ".maskedpath1* prod.maskedpath1 .maskedpath1.local env"},
		{parts("input"), `{"type": "input", "input": {"/a/input": "input"}}`, `{"type": "input", "input": {"/a/maskedpath1": "maskedpath1"}}`},
		{parts("", "/", "..", "*"), "../a/*", "../a/*"},
		{mask.Options{}, "/Users/marisol/a /Users/Marisol/b /USERS/MARISOL/c", "/Users/maskeduser1/a /Users/Maskeduser1/b /USERS/mAskeduser1/c"},
	} {
		masked := mask.Case(doc.Case{Documents: []doc.Document{{Name: "x", Text: test.text}}}, test.options).Case
		if got := masked.Documents[0].Text; got != test.want {
			t.Errorf("%+v:\n got %s\nwant %s", test.options, got, test.want)
		}
		if again := mask.Case(masked, test.options).Case; !reflect.DeepEqual(again, masked) {
			t.Errorf("masked again, %s is %s", test.want, again.Documents[0].Text)
		}
	}
}

func TestOffer(t *testing.T) {
	got := mask.Offer(doc.Case{
		Documents: []doc.Document{{Name: "x", Text: `{"type": "agent.tool_use", "allow": ["WebFetch(domain:*.corp.example)", "Read(./.git/**)", "Read(src/*.ts)"],
			"domains": ["Docs.acme.com"], "text": "see\nhttps://api.corp.example/wiki </div>"}`}},
		Context: doc.Context{Cwd: "/home/marisol/payroll"},
	})
	want := mask.Offers{Hosts: []string{"api.corp.example", "corp.example", "docs.acme.com"}, PathParts: []string{".git", "payroll", "src", "wiki"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
