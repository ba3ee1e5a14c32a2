package mask

import (
	"regexp"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// Fake credentials are put together here, so that no scanner takes them for real.
const random = "Zk3j2h4G5f6D7s8A9q0W" + "p1Lm8Nx2Vb6Cy4Tr7Ue5"

var (
	githubToken = "gh" + "p_" + random[:36]
	keyBegin    = "-----BEGIN RSA " + "PRIVATE KEY-----"
	keyEnd      = "-----END RSA " + "PRIVATE KEY-----"
)

func caseOf(texts ...string) doc.Case {
	c := doc.Case{Version: doc.Version}
	for i, text := range texts {
		c.Documents = append(c.Documents, doc.Document{Name: string(rune('a' + i)), Text: text})
	}
	return c
}

func maskText(text string, words ...string) string {
	return Case(caseOf(text), Options{Words: words}).Case.Documents[0].Text
}

// In the tables, «secret→placeholder» is a replacement. All other text must stay.
var marked = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

func checkTexts(t *testing.T, rows []string, words ...string) {
	t.Helper()
	for _, row := range rows {
		text := marked.ReplaceAllString(row, "$1")
		want := marked.ReplaceAllStringFunc(row, func(mark string) string {
			name := marked.FindStringSubmatch(mark)[2]
			if is(name[0], upper) && is(name[1], upper) {
				return "MASKED_" + name
			}
			return name
		})
		if got := maskText(text, words...); got != want {
			t.Errorf("masking\n     %s\n got %s\nwant %s", text, got, want)
		} else if again := maskText(got, words...); again != got {
			t.Errorf("masking again\n     %s\n got %s", got, again)
		}
	}
}

func TestTokenShapes(t *testing.T) {
	for _, s := range shapes {
		for prefix := range strings.FieldsSeq(s.prefixes) {
			body := random + random
			if s.body&lower == 0 {
				body = strings.ToUpper(random[:16])
			}
			result := Case(caseOf("see "+prefix+body+". Next"), Options{})
			if got := result.Case.Documents[0].Text; got != "see MASKED_TOKEN_1. Next" || result.Replacements[0].Label != s.label {
				t.Errorf("%s: got %q, %v", prefix, got, result.Replacements)
			}
		}
	}
	checkTexts(t, []string{
		`"line\n«` + githubToken + `→TOKEN_1»" key-«` + githubToken + `→TOKEN_1»`,
		"«ey" + "JhbGciOiJIUzI1NiJ9.ey" + "JzdWIiOiIxIn0." + random + "→TOKEN_1».",
		"https://hooks.slack" + ".com/services/«T01/B02/" + random[:24] + "→TOKEN_1»",
		"sk-learn-classification-demo task-runner-for-the-big-project npm_config_registry sk-ant-... ghp_short",
	})
}

func TestPrivateKeys(t *testing.T) {
	checkTexts(t, []string{
		"a: |\n  " + keyBegin + "\n  «" + random + "\n  ab==→KEY_1»\n  " + keyEnd + "\n" +
			`private_key: "` + keyBegin + `\n«` + random + `\nab==→KEY_1»\n` + keyEnd + `\n"`,
		`"KEY=` + keyBegin + `\\n«` + random + `→KEY_1»\\n` + keyEnd + `"`,
		`["` + keyBegin + `","«` + random + `→KEY_1»","«abcd→KEY_2»","` + keyEnd + `","more"]`,
		keyBegin + "\n«" + random + "→KEY_1»\n(cut off)",
		"grep '" + keyBegin + "' file",
		"-----BEGIN CERTIFICATE-----\n" + random + "\n-----END CERTIFICATE-----",
	})
}

func TestKeys(t *testing.T) {
	checkTexts(t, []string{
		`{"token":"«first→SECRET_1»","token":"«second→SECRET_2»"} // token: «third3→SECRET_3»`,
		`{"clientSecret": "«a b→SECRET_1»", "APIKey":` + "\n" + `"«k\"1→SECRET_2»", "pass\u0077ord": "«é→PASSWORD_1»"}`,
		`{"pin":«1234→999000999001»,"password":«-1.5e3→999000999002»,"secret":true,"token":null,"pwd":""}`,
		`{"secret_name":"FOO","max_tokens":100,"input_tokens":123456,"tokens":123,"apiKeyHelper":"x.sh","next_page_token":"` + random + `"}`,
		`{"token_endpoint_auth":{"type":"client_secret_basic","client_secret":"«b2→SECRET_1»"},"secret_value":"«c→SECRET_2»"}`,
		`{"key":"color","auth":"oauth","x":{"key":"«` + random + `→SECRET_1»"},"id":{"key":"sevt_` + random[4:28] + `"}}`,
		`[{"name":"API_KEY","value":"«abc→SECRET_1»"},{"value":"«def→PASSWORD_1»","name":"DB_PASSWORD"},{"name":"color","value":"red"}]`,
		`{"secrets":["API_TOKEN"],"api_keys":["«k1→SECRET_1»","«k2→SECRET_2»"],"credentials":{"user":"bob","a":"«vvv→VALUE_1»"}}`,
		`{"properties":{"password":{"type":"string"},"env":{"type":"object","default":"abc"}},"required":["password","token"]}`,
		`{"token":"<your-token>","secret":"YOUR_SECRET_HERE","password":"****","api_key":"...","private_key":"~/.ssh/id"}`,
		`{"body":"{\"inner\":\"{\\\"password\\\":\\\"«hunter2→PASSWORD_1»\\\"}\",\"pin\":«4711→999000999001»}"}`,
	})
}

func TestEnvAndHeaders(t *testing.T) {
	checkTexts(t, []string{
		`{"env":{"DEBUG":"1","MS":"300000","LOG_LEVEL":"fine","AWS_REGION":"us-east-1","DIR":"./x","ORG":"«acme→VALUE_1»"},"n":1,"ORG":"acme"}`,
		`{"env":{"DB":"postgres://app:«pw→PASSWORD_1»@db.example.com/x","BASE":"https://example.com","HOOK":"«https://example.com/a→VALUE_1»"}}`,
		`{"env":{"A":"${A}","B":"$B","C":"${C:-«fallback→VALUE_1»}","D":"${D:-}","E":"{{e}}/x","F":"${F}-«` + random + `→VALUE_2»"}}`,
		`{"env":["A=«bcd→VALUE_1»","B=1"],"x":{"env":[{"name":"A","value":"«efg→VALUE_2»"}]}}`,
		`{"headers":{"Content-Type":"application/json","X-Org":"«acme-42→VALUE_1»","Authorization":"Bearer «abc→TOKEN_1»"}}`,
		`{"headers":{"Authorization":"Bearer ${TOKEN}","Cookie":"a=«b1b2→SECRET_1»; n=1; sid=«zzz→SECRET_2»"}}`,
		`{"headers":[["x-api-key","«abc→SECRET_1»"],["accept","json"]]}`,
		`{"environment":{"networking":"limited","ORG":"«acme→VALUE_1»"}}`,
	})
}

func TestYAML(t *testing.T) {
	checkTexts(t, []string{
		"env:\n  A: «one two→VALUE_1» # note\n  B: '«it''s→VALUE_2»'\n\n  C: true\nother: text\n",
		"env:\r\n  A: «one→VALUE_1»\r\nother: text\r\n",
		"password: |\n  «one\n  two→PASSWORD_1»\ntoken:\n  «abc→SECRET_1»\nother: text",
		"args:\n  - --token\n  - «abc→SECRET_1»\n  - --port\n  - 80",
		"args: [--token, «abc→SECRET_1», x]\nheaders: {X-A: «foo→VALUE_1», X-B: «bar→VALUE_2»}",
		"env:\n- name: A\n  value: «abc→VALUE_1»\n- B=«def→VALUE_2»\nlist:\n- C=ghi",
		"secret: &a «abc→SECRET_1»\ntoken: *a\n# api_key: «old→SECRET_2»",
	})
}

func TestCommands(t *testing.T) {
	checkTexts(t, []string{
		`curl -sSu bob:«pw→PASSWORD_1» -H "X-Api-Key: «k3y→SECRET_1»" -H 'Accept: */*' -H 'X-Org: «blue→VALUE_1»' -b 'a=«bcd→SECRET_2»'`,
		`curl 'https://example.com/x?api_key=«q1→SECRET_1»&page=2&key=«zz→SECRET_2»#top' -d '{"password":"«p\"q→PASSWORD_1»"}'`,
		`{"command":"curl -H \"Authorization: Basic «YTpi→TOKEN_1»\" \\\n --user a:«b→PASSWORD_1» x"}`,
		`mysql -u root -p«S3→PASSWORD_1» db; mkdir -pv x; mysql -p db; docker login -p «abc→PASSWORD_2»; docker run -p 80:80 -u 1:1`,
		`{"DB_PASSWORD":"«my $ecret pass→PASSWORD_1»","API_TOKEN":"«hunté$1→SECRET_1»","A_PASSWORD":"$secret","B_PASSWORD":"a-$SUFFIX"}`,
		`A_TOKEN=«abc→SECRET_1» PGPASSWORD='«a b→PASSWORD_1»' x --password «pa$$w0rd→PASSWORD_2» --api-key=«def→SECRET_2»&&y`,
		`TOKEN=$FOO TOKEN="$(cat x)" TOKEN=${X:-«abc→SECRET_1»} ${API_KEY:-«def→SECRET_2»} PWD=/tmp x --password-stdin y --token-file f --token --v`,
		`{"command":"mysql","args":["-uroot","-p«abc→PASSWORD_1»","--token","«def→SECRET_1»","-e","GH_TOKEN=«ghi→SECRET_2»"]}`,
		`{"a":"export TOKEN=","b":"x --token","c":"y"} echo "TOKEN=" "b"`,
		`Server=x;Password=«Pa55→PASSWORD_1»;Db=y redis://:«p/w→PASSWORD_2»@h:6379 u:«pp→PASSWORD_3»@tcp(h)/db`,
		`https://«` + random + `→SECRET_1»@example.com https://bob@example.com:8080/a@b http://u:«p@w→PASSWORD_1»@example.com`,
		`{"url":"https://example.com/s/«` + random + `→SECRET_1»/v1","input":{"url":"https://example.com/d/«` + random[5:30] + `→SECRET_2»"}}`,
		`claude mcp add x https://mcp.example.com/«` + random + `→SECRET_1»/sse`,
		`?next=https%3A%2F%2Fu%3A«pw→PASSWORD_1»%40example.com`,
	})
}

func TestRulesKeepTheirWildcards(t *testing.T) {
	checkTexts(t, []string{
		`["Bash(TOKEN=* make *)","Bash(mysql -p:*)","Bash(mysql -p*)","Bash(curl -u *:* *)","Bash(curl -u:*)","Bash(x --token *)"]`,
		`["Bash(gh auth token:*)","Bash(x --password:*)","Bash(curl -H \"Authorization: Bearer *\" *)","Read(//home/*/.ssh/**)"]`,
		`["Bash(TOKEN=«abc→SECRET_1»:*)","Bash(TOKEN=«def→SECRET_2»)","Bash(TOKEN=sk-* x)","Bash(x --token «` + random + `→SECRET_3»*)"]`,
	})
}

func TestProseAndCode(t *testing.T) {
	checkTexts(t, []string{
		"Use the --token flag. Invalid token: expired today. Set `API_KEY=«abc→SECRET_1»`. My password is «hunter2→PASSWORD_1».",
		"token = getToken()\npassword: string;\nif token == x\nself.token = token\nf(api_key=api_key)\nlogin({password: pw, token: t})",
		`const apiKey = "«abc→SECRET_1»"; token := "«def→SECRET_2»"; env["TOKEN"] = '«ghi→SECRET_3»'`,
	})
}

func TestBrokenText(t *testing.T) {
	checkTexts(t, []string{
		`{'password': '«a b→PASSWORD_1»', 'x': True} {“token”: “«abc→SECRET_1»”}`,
		`{"env":{"password":"«cut of→PASSWORD_1»` + "\n" + `{"next":"line"}`,
		`le\",\"password\":\"«abc→PASSWORD_1»\"}"}`,
		`{"token": «abc→SECRET_1», password: «def→PASSWORD_1»,}`,
		`a 5" disk, don't TOKEN="«abc→SECRET_1»"`,
	})
}

func TestPeople(t *testing.T) {
	checkTexts(t, []string{
		`/home/«dev→maskeduser1»/x /dev/null "dev" /Users/Shared /home/$USER src/home/index https://example.com/home/about`,
		`C:\Users\«nick→maskeduser1»\x "C:\Users\«nick→maskeduser1»" "C:\\Users\\«Ada Byron→maskeduser2»\\x" "\/home\/«zoë→maskeduser3»"`,
		`projects/-Users-«ada-byron→maskeduser1»-src /Users/«ada.byron→maskeduser1»/src C--Users-«bo→maskeduser2»-x --home-dir`,
		`/mnt/c/Users/«carol→maskeduser1» %2Fhome%2F«carol→maskeduser1» owner «carol→maskeduser1», carols`,
		`<«a.b+c@example.co.uk→EMAIL_1»>. mailto:«x%40example.com→EMAIL_2» {"«x@example.com→EMAIL_2»":1}`,
		`git@github.com:a/b.git pkg@1.2.3 @scope/pkg@latest logo@2x.png tool@1.2.3-rc.final; ssh deploy@example.com; scp a b@example.com:/x`,
	})
}

func TestRecurrences(t *testing.T) {
	checkTexts(t, []string{
		`{"a":"x«p@ss/w\"0rd→PASSWORD_1»x","password":"«p@ss\/w\u00220rd→PASSWORD_1»","u":"?q=«p%40ss%2Fw%220rd→PASSWORD_1»"}`,
		`{"password":"«two w0rds→PASSWORD_1»","u":"?q=«two+w0rds→PASSWORD_1»&r=«two%2520w0rds→PASSWORD_1»"}`,
		`{"password":"«postgres→PASSWORD_1»","u":"postgres://h","passwd":"«password→PASSWORD_2»"}`,
		`{"secret":"«sunshine→SECRET_1»","sunshine":1,"type":"sunshine","text":"say «sunshine→SECRET_1», not sunshines"}`,
		`{"pin":«471147→999000999001»,"n":[«471147→999000999001»,1471147,0.471147],"s":"«471147→999000999001»"}`,
		`MASKED_SECRET_1 token=«abc→SECRET_2» token=MASKED_SECRET_3 token=«def→SECRET_4»`,
	})
}

func TestWords(t *testing.T) {
	checkTexts(t, []string{
		`{"«acme→maskedword1»":"https://«ACME→Maskedword1»corp.com/«\u0061cme→maskedword1»","a":"«hr→maskedword2» three"}`,
		`{"a":[true,12.5,"«true→maskedword1»"],"b":«12→999000999001»,"token":"«abc→SECRET_1»"}`,
	}, "acme", " hr ", "", ",", "true", "12", "masked", "word")
}

func TestListings(t *testing.T) {
	checkTexts(t, []string{
		`{"content":"     9→env:\n    10→  ORG: «acme-42→VALUE_1»\n    11→db:\n    12→  password: «two words→PASSWORD_1»\n    13→  host: db"}`,
		"The file now reads:\n1\tpassword: |\n2\t  «tulip→PASSWORD_1»\n3\tother: text",
		"1\t" + keyBegin + "\n2\t«" + random + "\n3\t" + random + "→KEY_1»",
		"a.pem:1:" + keyBegin + "\na.pem-2-«" + random + "\na.pem-3-" + random + "→KEY_1»\n--",
		"# " + keyBegin + "\n# «" + random + "→KEY_1»\nThe rest is cut off.",
	})
}
