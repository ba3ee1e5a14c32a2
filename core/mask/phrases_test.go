package mask

import (
	"strings"
	"testing"
)

func TestACommandLastsToItsEnd(t *testing.T) {
	checkTexts(t, []string{
		`curl https://example.com/${ID} -d {} -u a:«bcd→PASSWORD_1»; mysql -h ${HOST} -p«efg→PASSWORD_2»`,
		`curl https://example.com/login -u a:«bcd→PASSWORD_1»; redis-cli -h mysql -a «efg→PASSWORD_2»`,
		`curl $(TOKEN=«abc→SECRET_1» cat a | head) -u a:«bcd→PASSWORD_1»`,
		`sshpass -p «abc→PASSWORD_1» ssh -p 2222 host`,
		`[{"command":"curl"},{"args":["-u","1000:1000"]}]`,
	})
}

func TestMorePrograms(t *testing.T) {
	checkTexts(t, []string{
		`curl -u :«abc→PASSWORD_1» x; curl.exe -u a:«def→PASSWORD_2»; curl -u «` + random + `→SECRET_1»: x; http -a a:«ghi→PASSWORD_3» x`,
		`sqlcmd -P «abc→PASSWORD_1»; ldapsearch -w «def→PASSWORD_2»; openssl rsa -passin pass:«ghi→PASSWORD_3»; grep -P abcd -w efgh`,
		`gh secret set A --body "«abc→PASSWORD_1»"; gh pr create --body text; keytool -storepass «def→PASSWORD_2»`,
		`echo «abc→PASSWORD_1» | docker login --password-stdin; echo -n '«def→PASSWORD_2»' | sudo -S ls; echo "root:«ghi→PASSWORD_3»" | chpasswd`,
		`echo $PW | sudo -S ls; echo hello | wc; echo start && cat key | docker login --password-stdin`,
		`["Bash(echo * | sudo -S *)","Bash(zip -P:*)","Bash(gh secret set -b *)","Bash(vault login *)"]`,
		`{"apiKeyHelper":"echo «tulip→SECRET_1»"}`,
		`{"apiKeyHelper":"echo $ANTHROPIC_KEY"}`,
		`vault kv put secret/db value=«tulip→SECRET_1»; heroku config:set STAGE=production SHOP=«orchid→VALUE_1»`,
		`root:«Tr0ub4!dor→PASSWORD_1»@tcp(db)/x postgres://app:«/abc/def→PASSWORD_2»@db/x file://C:/a@b`,
	})
}

func TestNamesWithAnEnding(t *testing.T) {
	checkTexts(t, []string{
		`DB_PASSWORD_STAGING=«abc→PASSWORD_1» API_KEY_OPENAI=«` + random + `→SECRET_1» TOKEN_ISSUER=acme`,
		`{"SecretString":"«abc→SECRET_1»","client-key-data":"«` + random + `→SECRET_2»"}`,
		`{"secret_id":"` + random + `","token_file":"` + random + `"}`,
	})
}

func TestOtherWaysToGiveAValue(t *testing.T) {
	checkTexts(t, []string{
		"ENV API_KEY «abc→SECRET_1»\nsetx DB_PASSWORD \"«def→PASSWORD_1»\"\nAPI_KEY ?= «ghi1→SECRET_2»\nA_TOKEN=$'«jkl→SECRET_3»'",
		`os.Setenv("API_KEY", "«abc→SECRET_1»"); env.TOKEN || "«def→SECRET_2»"; f("color", "red"); print("Bad token", "x")`,
		"apiKey: string = \"«abc→SECRET_1»\"\ntoken = `«def→SECRET_2»`\nsecret = b'«ghi→SECRET_3»'\npassword = \"\"\"«jkl→PASSWORD_1»\"\"\"",
		`<password>«abc→PASSWORD_1»</password> <add key="ApiKey" value="«def→SECRET_1»"/> <key>Label</key> <token> is needed`,
		"**Password:** «abc1→PASSWORD_1»\n**Token**: `«def→SECRET_1»`\nhttps://example.com/?user[password]=«ghi→PASSWORD_2»",
		`The key is «` + random + `→SECRET_1». The key is missing. alter user a identified by '«abc→PASSWORD_1»'`,
		`{"headers":{"X-Org":["«acme-42→VALUE_1»"],"Accept":["text/plain"]}}`,
		`{"password":"«P@$sword→PASSWORD_1»","pw":"«$Uperman→PASSWORD_2»","token":"$apiKey","secret":"$db"}`,
	})
}

func TestStructureAroundASecretStays(t *testing.T) {
	checkTexts(t, []string{
		`{"headers":["x-api-key",{"a":"1"}],"args":["--token",[true]]}`,
		`token: "«\U0001F600abc→SECRET_1»"` + "\n" + `a: "mysql -p«def\U0001F600→PASSWORD_1»"`,
	})
}

func TestDeclarations(t *testing.T) {
	checkTexts(t, []string{
		"const PASSWORD: &str = \"«abc→PASSWORD_1»\";\nval apiKey: String = \"«def→SECRET_1»\"\ntoken: Optional[str] = None\napi_key: str = '«ghi→SECRET_2»'",
		"#define WIFI_PASSWORD \"«abc→PASSWORD_1»\"\nchar password[] = \"«def→PASSWORD_2»\";\nset -gx API_TOKEN «ghi→SECRET_1»",
		`getenv("DB_PASSWORD", default="«abc→PASSWORD_1»"); get(u, auth=("me", "«def→PASSWORD_2»")); smtp.login('me', '«ghi→PASSWORD_3»'); login(me, pw)`,
	})
}

func TestAPasswordAfterBlanks(t *testing.T) {
	checkTexts(t, []string{
		"machine example.com login me password «sunflower→PASSWORD_1»\nmachine example.org\n  login me\n  password «tulip→PASSWORD_2»",
		"requirepass «Summer24→PASSWORD_1»\nDB_PASSWORD\t«Autumn24→PASSWORD_2»\nUse password \"«Winter24→PASSWORD_3»\". Your API key is: «" + random + "→SECRET_1»",
		"The login and password fields. A password reset, a password 12 characters long, password v2.",
		`alter user a identified with mysql_native_password by '«abc→PASSWORD_1»'`,
	})
}

func TestSecretsOnStandardInput(t *testing.T) {
	checkTexts(t, []string{
		`printf '%s' '«abc→PASSWORD_1»' | docker login --password-stdin; echo «def→PASSWORD_2» | wrangler secret put API; printf '%s:%s' a b | sudo -S ls`,
		"sudo -S ls <<< '«abc→PASSWORD_1»'\ngh auth login --with-token <<< \"$TOKEN\"\nwc <<< text",
		`aws ssm put-parameter --name /a --value «abc→PASSWORD_1»; ssh-keygen -N '«def→PASSWORD_2»'; ssh -N host; ssh-keygen -N "" -f key`,
	})
}

func TestKeysUnderNamesThatTellNothing(t *testing.T) {
	checkTexts(t, []string{
		`claude mcp add a -e BRAVE=«` + random + `→SECRET_1» -- npx b`,
		`COMMIT=` + strings.ToLower(random) + ` SHEET_ID=` + random + ` PUBLIC_KEY=` + random + ` CLASS=MyLongClassNameForOAuth2Client`,
		"apiVersion: v1\ndata:\n  dsn: «cG9zdGdyZXM=→SECRET_1»\nkind: Secret\nstringData:\n  conn: «one two→SECRET_2»",
		"apiVersion: v1\nkind: ConfigMap\ndata:\n  colour: blue",
		`[{"element":"Password field","ref":"e5","text":"«tulip→PASSWORD_1»"},{"element":"Search","text":"rose"}]`,
		`https://acme.webhook.office.com/webhookb2/«` + random + `→SECRET_1»/x https://example.com/docs/webhooks/getting-started`,
	})
}
