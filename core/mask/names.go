package mask

import (
	"slices"
	"strings"
)

// A role says what a value is, going by its name or its place.
type role uint8

const (
	roleNone    role = iota
	roleKeyLike      // A secret only if it looks random.
	roleEnv
	roleHeader
	roleSecret
	rolePassword
	roleAuthorization
	roleCookie
)

var kindOfRole = [...]*kind{
	roleKeyLike: kindSecret, roleEnv: kindEnv, roleHeader: kindHeader, roleSecret: kindSecret,
	rolePassword: kindPassword, roleAuthorization: kindCredential, roleCookie: kindCookie,
}

// A name is what a key, variable or flag says about its value.
type name struct {
	role  role
	holds holds // If the value is an object or a list.
	// isSetting marks a name such as LOG_LEVEL, whose value is harmless unless it looks random.
	isSetting  bool
	isEndpoint bool
	isCount    bool // A number here is an amount.
	// isReference marks a name such as PROJECT_ID or PUBLIC_KEY, whose value is no secret however it looks.
	isReference bool
	// isPublic marks those, and names such as commit or etag, whose value is not guessed to be a credential.
	isPublic  bool
	isCommand bool
}

// The last word of a name decides: secret_name is a name, and client_secret a secret.
var (
	roleOfWord = map[string]role{
		"secret": roleSecret, "secrets": roleSecret, "token": roleSecret, "credential": roleSecret,
		"credentials": roleSecret, "creds": roleSecret, "bearer": roleSecret, "jwt": roleSecret, "pat": roleSecret,
		"apikeys": roleSecret, "otp": roleSecret, "mnemonic": roleSecret, "psk": roleSecret,
		"password": rolePassword, "passwords": rolePassword, "passwd": rolePassword, "passphrase": rolePassword,
		"pass": rolePassword, "pwd": rolePassword, "pw": rolePassword, "passcode": rolePassword, "requirepass": rolePassword,
		"authorization": roleAuthorization, "cookie": roleCookie, "cookies": roleCookie,
		"key": roleKeyLike, "keys": roleKeyLike, "auth": roleKeyLike, "signature": roleKeyLike, "sig": roleKeyLike,
		"salt": roleKeyLike, "pepper": roleKeyLike, "pin": roleKeyLike, "sk": roleKeyLike, "appid": roleKeyLike,
		"sessionid": roleKeyLike, "jsessionid": roleKeyLike, "phpsessid": roleKeyLike,
	}
	secretQualifiers = setOf(`api secret private access auth license licence signing encryption master client
		app application subscription account service admin session shared ssh deploy refresh bearer consumer role`)
	openQualifiers = setOf(`public publishable page next continuation pagination sync cursor idempotency cache sort
		partition primary foreign max min num total eos bos pad stop cancellation first second last by`)
	// After a secret's name, these say which one it is, and those say that the value is about it.
	variantWords = setOf("value string data base hash prod production staging dev test live local admin old new ro rw")
	aboutWords   = setOf("id ids name names arn ref file path dir url uri endpoint helper command hint fingerprint sha digest")
	settingWords = setOf(`model region level mode editor visual pager shell term lang locale tz timezone branch tier effort
		version env environment format type encoding language protocol transport provider backend exporter port timeout ms
		seconds interval limit size length count tokens retries prefix accept beta agent control connection theme all`)
	publicWords = setOf(`id ids uuid guid arn ref file path dir fingerprint sha md digest hash checksum integrity etag commit revision rev version
		signature cursor nonce slug base image branch tag model class type func function def struct interface import`)
	commandWords = setOf("command commands cmd script run entrypoint helper")
	holdsOfName  = map[string]holds{
		"env": holdsEnv, "envs": holdsEnv, "env vars": holdsEnv, "environment variables": holdsEnv,
		"string data": holdsSecretData, "environment": holdsVariables, "args": holdsArguments, "argv": holdsArguments, "input": holdsInput, "tool input": holdsInput,
		"properties": holdsSchemas, "defs": holdsSchemas, "definitions": holdsSchemas,
	}
)

// nameOf remembers its answers, since a log repeats a few keys a million times.
func (s *scanner) nameOf(text string) name {
	const longest, mostRemembered = 80, 10_000
	if len(text) > longest {
		return name{}
	}
	n, known := s.names[text]
	if !known {
		n = classify(text)
		if len(s.names) < mostRemembered {
			s.names[strings.Clone(text)] = n
		}
	}
	return n
}

func classify(text string) name {
	words := wordsOf(text)
	if len(words) == 0 || strings.ContainsAny(text, "/(") || strings.Contains(text, "MASKED_") || strings.Count(text, " ") > 2 {
		return name{}
	}
	last := words[len(words)-1]
	n := name{
		role:       roleOfWords(words, !hasAny(text, lower)),
		holds:      holdsOfName[strings.Join(words, " ")],
		isSetting:  settingWords[last],
		isEndpoint: last == "url" || last == "uri" || last == "endpoint" || last == "webhook",
		isCount:    last == "tokens" || last == "secrets" || (last == "pass" && len(words) == 1),

		isReference: aboutWords[last] || (len(words) > 1 && openQualifiers[words[len(words)-2]]),
	}
	n.isPublic = publicWords[last] || (len(words) > 1 && openQualifiers[words[len(words)-2]])
	n.isCommand = (commandWords[last] && text[0] != '-') || text == "awsAuthRefresh" || text == "awsCredentialExport"
	switch {
	case n.holds == holdsSecretData:
	case last == "headers" && !strings.Contains(lowerASCII(text), "allow"):
		n.holds = holdsHeaders
	case n.role >= roleSecret:
		n.holds = holdsSecrets
	}
	return n
}

func roleOfWords(words []string, isCapitals bool) role {
	last, before := words[len(words)-1], ""
	if len(words) > 1 {
		before = words[len(words)-2]
	}
	switch {
	case openQualifiers[before], before == "endpoint", before == "" && last == "pwd" && isCapitals:
		return roleNone
	case variantWords[last]:
		if before == "" {
			return roleNone
		}
		return roleOfWords(words[:len(words)-1], isCapitals)
	case last == "tokens" && (before == "" || secretQualifiers[before]):
		return roleSecret
	case (last == "key" || last == "keys") && (secretQualifiers[before] || (isCapitals && before != "")):
		return roleSecret
	case last == "pin" && before == "", last == "auth" && isCapitals && before != "" && !slices.Contains(words, "skip"),
		last == "phrase" && (before == "seed" || before == "recovery" || before == "pass"),
		last == "id" && before == "key" && slices.Contains(words, "access"):
		return roleSecret
	}
	if r := roleOfWord[last]; r != roleNone {
		return r
	}
	for _, ending := range []string{"password", "passwd", "storepass", "keypass"} { // PGPASSWORD
		if strings.HasSuffix(last, ending) {
			return rolePassword
		}
	}
	for _, ending := range []string{"token", "secret", "apikey", "accesskey", "authkey", "secretkey", "privatekey", "sshpass"} {
		if strings.HasSuffix(last, ending) {
			return roleSecret
		}
	}
	if before != "" && !aboutWords[last] && !settingWords[last] && roleOfWords(words[:len(words)-1], isCapitals) >= roleSecret {
		return roleKeyLike // API_KEY_OPENAI
	}
	return roleNone
}

// wordsOf splits a name in any case style into lower-case words, without digits.
func wordsOf(text string) []string {
	var words []string
	for i := 0; i < len(text); {
		capitals := skip(text, i, upper)
		end := skip(text, capitals, lower)
		if capitals-i > 1 && end > capitals+1 { // The API of APIKey.
			end = capitals - 1
		}
		if end > i {
			words = append(words, lowerASCII(text[i:end]))
		}
		i = max(end, i+1)
	}
	return words
}
