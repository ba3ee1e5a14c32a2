package mask

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func randomText(r *rand.Rand, alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

const (
	smallLetters = "abcdefghijklmnopqrstuvwxyz"
	digits       = "0123456789"
	base62       = smallLetters + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + digits
)

// credentialFor makes up a credential for the mark in a template.
func credentialFor(r *rand.Rand, mark string) string {
	word := func() string { return pick(r, "Winter", "Falcon", "Orchid", "Maple", "Harbor", "Quartz") }
	switch mark {
	case "<weak>": // Only its place can give it away.
		return strings.ToLower(word()) + randomText(r, digits, 2)
	case "<mixed>":
		return word() + randomText(r, digits, 3) + randomText(r, smallLetters, 4) + randomText(r, digits, 1)
	case "<marks>":
		return word() + randomText(r, "/@#!%^&+?;)", 1) + randomText(r, digits, 2) + randomText(r, "/@#!", 1) + "Zq" + randomText(r, smallLetters, 4)
	case "<words>":
		return strings.ToLower(word()) + " tulip " + strings.ToLower(word()) + " staple"
	case "<hex>":
		return randomText(r, "0123456789abcdef", 32)
	case "<base64>":
		return randomText(r, base62, 12) + "/" + randomText(r, base62, 14) + "+" + randomText(r, base62, 12)
	}
	return randomText(r, base62, 24+r.IntN(20))
}

var credentialMarks = []string{"<weak>", "<mixed>", "<marks>", "<words>", "<hex>", "<base64>", "<key>"}

// plantIn fills in a template's mark.
func plantIn(r *rand.Rand, template string) (text, credential string) {
	for _, mark := range credentialMarks {
		if strings.Contains(template, mark) {
			credential = credentialFor(r, mark)
			return strings.ReplaceAll(template, mark, credential), credential
		}
	}
	panic("no mark in " + template)
}

// survives reports whether a masked text has any five characters in a row of a credential that its template lacks.
func survives(credential, template, masked string) bool {
	const length = 5
	for i := 0; i+length <= len(credential); i++ {
		if piece := credential[i : i+length]; strings.Contains(masked, piece) && !strings.Contains(template, piece) {
			return true
		}
	}
	return false
}

// placesOf returns the documents in which a command can reach a link.
func placesOf(command string) []string {
	places := []string{
		toJSON(map[string]any{"type": "tool_use", "name": "Bash", "input": map[string]any{"command": command}}),
		toJSON(map[string]any{"hooks": []any{map[string]any{"type": "command", "command": command}}}),
		toJSON(map[string]any{"allow": []string{"Bash(" + command + ")"}}),
		toJSON(map[string]any{"allow": []string{"Bash(" + command + ":*)"}}),
		toJSON(map[string]any{"allow": []string{"Bash(" + strings.ReplaceAll(command, `"`, `\"`) + ")"}}),
		"steps:\n  - run: |\n      " + strings.ReplaceAll(command, "\n", "\n      ") + "\n",
	}
	if words := strings.Fields(command); !strings.ContainsAny(command, `"'|<>\`) {
		places = append(places,
			toJSON(map[string]any{"args": words[1:], "command": words[0]}),
			`{"command": `+toJSON(words[0])+`, "args": `+toJSON(words[1:])+`}`,
			"command: "+words[0]+"\nargs:\n  - "+strings.Join(words[1:], "\n  - ")+"\n")
	}
	return places
}

const plantedCommands = `htpasswd -b .htpasswd admin <weak>
htpasswd -nbB admin '<words>'
htpasswd -bc /etc/nginx/users ops "<marks>"
sqlplus scott/<weak>@orcl
sqlplus -s 'system/<marks>@//db.example.com:1521/XE' @report.sql
expdp hr/<weak> directory=dumps
echo "<weak>" | vercel env add DB_PASSWORD production
printf '%s' '<words>' | npx wrangler secret put API
echo -e "<weak>\n<weak>" | sudo passwd deploy
echo <weak> > ~/.vault_pass
echo -n 'admin:<weak>' | base64
echo 'db.example.com:5432:shop:app:<weak>' >> ~/.pgpass
vercel deploy --prod -t <weak>
smbclient //files/share -U ada%<weak> -c ls
smbclient -U 'CORP\ada%<marks>' -L files
smbclient //files/share <weak> -U ada
net use Z: //files/share /user:ada <weak>
lftp -u ada,<weak> ftp.example.com
curl --cert client.p12:<weak> https://example.com
curl -u 'ada:<marks>' https://example.com
curl https://api.example.com/v1/<key>/status
curl https://rpc.example.com/v3/<hex>
curl "https://example.com/feed?u=7&k=<hex>"
curl -X POST https://example.com/in -d <mixed>
rabbitmqctl add_user app <weak>
redis-cli -h cache AUTH <weak>
docker exec db mysql -uroot -p<weak> shop
mysql -u root -p'<words>' shop
mysqladmin -u root password <weak>
mc alias set store https://s3.example.com minio <weak>
ipmitool -H 10.0.0.7 -U admin -P <weak> power status
snmpwalk -v2c -c <weak> 10.0.0.1
plink -pw <weak> ada@host
security add-generic-password -a ada -s api -w <weak>
kubectl create secret generic db --from-literal=dsn=<weak>
vault kv put kv/app conn=<weak>
fly secrets set MAILER=<weak>
npm config set //registry.example.com/:_authToken <weak>
aws configure set aws_secret_access_key <base64>
poetry config http-basic.internal ada <weak>
dotnet nuget push a.nupkg -k <weak> -s internal
openssl passwd -6 <weak>
openssl pkcs12 -export -password pass:<weak>
unrar x -p<weak> a.rar
wpa_passphrase office '<words>'
psql postgres://app:<marks>@db.example.com/shop
git clone https://ada:<marks>@git.example.com/a.git
PGPASSWORD=<marks> psql -h db
tool --password 'it'\''s<weak>' --verbose
./deploy.sh staging <mixed>
./deploy.sh staging '<marks>'
acmectl connect -x <key>
acmectl connect -x<mixed>
acmectl connect <hex>
acmectl upload bucket <base64>
acmectl open ada/<mixed>
acmectl open ada:<mixed>@db
python3 -c "connect('db', 'app', '<mixed>')"`

func TestCredentialsInCommands(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for template := range strings.SplitSeq(plantedCommands, "\n") {
		for range 5 {
			command, credential := plantIn(r, template)
			for _, text := range placesOf(command) {
				if masked := maskText(text); survives(credential, template, masked) {
					t.Errorf("%s\nbecame\n%s", text, masked)
					break
				}
				checkLaws(t, "a", text)
			}
		}
	}
}

var plantedOutput = []string{
	"\x1b[32m<key>\x1b[0m",
	"\x1b[1mpassword\x1b[0m: \x1b[33m<weak>\x1b[0m",
	`echo -e "\033[1;32m<key>\033[0m"`,
	"Access key ID,Secret access key\r\nAK,<base64>\r\n",
	"User name,Password,Console sign-in URL\nada,<marks>,https://example.com\n",
	"\"name\",\"password\"\n\"ada\",\"<words>\"\n",
	" id | login | password\n----+-------+---------\n  1 | ada   | <weak>\n",
	"DB_HOST=db\nDB_PASSWORD=<words>\nDB_PORT=5432\n",
	"[client]\npassword = <words>\n",
	"DB_PASSWORD=<marks>\n",
	"Password: <words>\n",
	"config/db.yml:7:  password: <words>\n",
	"a.yml-3-password: |\na.yml-4-  <words>\n",
	"@@ -1,2 +1,2 @@\n db:\n+  password: <words>\n",
	"<mixed>\n",
	"Log in with admin / <mixed> and look.",
	"postgres://app:<words>@db/shop",
	"mongodb://app:12/<weak>@db/shop",
	"https://example.com/in?password=<marks>",
	"jdbc:oracle:thin:scott/<weak>@db:1521:XE",
	`{"kty":"EC","d":"<key>"}`,
	`{"stripe":"<key>"}`,
	`{"selector":"#password","value":"<weak>"}`,
	"kind: Secret\ndata:\n  url: <weak>\n",
	`{"data":{"name":"<weak>"},"kind":"Secret"}`,
}

func TestCredentialsInOutput(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for _, template := range plantedOutput {
		for range 10 {
			output, credential := plantIn(r, template)
			for _, text := range []string{output, toJSON(map[string]any{"content": output})} {
				if masked := maskText(text); survives(credential, template, masked) {
					t.Errorf("%q\nbecame\n%q", text, masked)
				}
				checkLaws(t, "a", text)
			}
		}
	}
}

const ordinaryCommands = `git checkout 3596bb8a8a35b328414c2203f9e30b93dcc12345 2>/dev/null && git log --oneline -5 feature/JIRA-1234-addOAuth2Login
docker run --name mongo -p 27017:27017 -d mongo:7.0.12-jammy
docker pull nginx@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
kubectl logs checkout-7d9f8b6c5d-x2k4q -n prod-eu-west-1
aws ec2 describe-instances --instance-ids i-0abc123def4567890 --region us-east-1
go test ./core/... -run TestBase64URLEncoding2 -bench BenchmarkSha256Sum
grep -rn "useState<Float32Array>" src/components/Html5Player.tsx
npm install react@18.3.1 @types/node@22 typescript@5.6.0-beta
curl https://api.example.com/v1/users/1b4e28ba-2fa1-11d2-883f-0016d3cca427/orders -H "Accept: */*"
curl -sL https://example.com/releases/v1.2.3/tool_1.2.3_Linux_x86_64.tar.gz -o /tmp/Xk29fLq0Zp/tool.tgz
date +%Y%m%dT%H%M%S; printf '%-20s%08d\n' name 42
java -Xmx2048m -XX:+UseG1GC -jar build/libs/App2024Final.jar
ffmpeg -i in.mp4 -c:v libx264 -s 1920x1080 out.mp4
vercel env add DB_PASSWORD production
echo done | tee log.txt | grep secret
htpasswd -c .htpasswd admin
sqlplus / as sysdba @scripts/report.sql
vault login -method=oidc
mysql -p shop -e "select 1"
gh secret set API_TOKEN < token.txt
git config --global credential.helper store
openssl req -new -key server.key -out server.csr
make build2&&make test;ls|wc`

func TestOrdinaryCommandsStayReadable(t *testing.T) {
	for command := range strings.SplitSeq(ordinaryCommands, "\n") {
		for _, text := range placesOf(command) {
			if masked := maskText(text); masked != text {
				t.Errorf("%s\nbecame\n%s", text, masked)
				break
			}
		}
	}
}
