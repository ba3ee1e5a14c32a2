package mask

import "strings"

// A shape is a credential that its issuer marks with a prefix.
type shape struct {
	prefix  string
	body    class
	minBody int
	kind    *kind
}

// shapes lists a longer prefix before one that it starts with.
var shapes = []struct {
	label, prefixes string
	body            class
	minBody         int
}{
	{"Anthropic key", "sk-ant-", wordChar, 12},
	{"OpenRouter key", "sk-or-v1-", alnum, 20},
	{"OpenAI key", "sk-proj- sk-svcacct- sk-admin-", wordChar, 16},
	{"API key", "sk-", wordChar, 20},
	{"GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", alnum, 16},
	{"GitHub token", "github_pat_", wordChar, 20},
	{"GitLab token", "glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glagent- glft- glimt-", wordChar | dot, 16},
	{"Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxd- xoxe- xoxe.xoxp- xoxe.xoxb- xapp-", wordChar, 10},
	{"AWS access key", "AKIA ASIA ABIA ACCA", upper | digit, 16},
	{"AWS Bedrock key", "ABSK bedrock-api-key-", alnum | base64Mark, 60},
	{"Google API key", "AIza", wordChar, 30},
	{"Google OAuth secret", "GOCSPX- ya29.", wordChar | dot, 20},
	{"Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_", alnum, 10},
	{"webhook secret", "whsec_", alnum | base64Mark, 16},
	{"npm token", "npm_", alnum, 30},
	{"PyPI token", "pypi-AgE", wordChar, 20},
	{"Hugging Face token", "hf_", alnum, 30},
	{"Linear key", "lin_api_ lin_oauth_", alnum, 20},
	{"Notion token", "ntn_ secret_", alnum, 36},
	{"Sentry token", "sntrys_ sntryu_ sntrya_", wordChar | base64Mark, 20},
	{"SendGrid key", "SG.", wordChar | dot, 40},
	{"Atlassian token", "ATATT ATCTT", wordChar | base64Mark, 40},
	{"Shopify token", "shpat_ shpss_ shpca_ shppa_", alnum, 30},
	{"DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", alnum, 40},
	{"Docker token", "dckr_pat_ dckr_oat_", wordChar, 20},
	{"Supabase key", "sbp_ sb_secret_", wordChar, 24},
	{"Vault token", "hvs. hvb.", wordChar, 24},
	{"Grafana token", "glsa_ glc_", wordChar | base64Mark, 30},
	{"Databricks token", "dapi", alnum, 32},
	{"Figma token", "figd_", wordChar, 30},
	{"Postman key", "PMAK-", wordChar, 40},
	{"Tailscale key", "tskey-", wordChar, 20},
	{"Groq key", "gsk_", alnum, 40},
	{"xAI key", "xai-", alnum, 40},
	{"Perplexity key", "pplx-", alnum, 40},
	{"Replicate token", "r8_", alnum, 30},
	{"Tavily key", "tvly-", wordChar, 24},
	{"Context7 key", "ctx7sk-", wordChar, 24},
	{"NVIDIA key", "nvapi-", wordChar, 40},
	{"LangSmith key", "lsv2_pt_ lsv2_sk_", wordChar, 30},
	{"Pinecone key", "pcsk_", wordChar, 40},
	{"HubSpot token", "pat-na1- pat-eu1-", wordChar, 36},
	{"Doppler token", "dp.st. dp.pt. dp.sa. dp.ct.", wordChar | dot, 40},
	{"Square token", "sq0atp- sq0csp-", wordChar, 22},
	{"Pulumi token", "pul-", alnum, 40},
	{"Netlify token", "nfp_", alnum, 36},
	{"RubyGems key", "rubygems_", alnum, 48},
	{"New Relic key", "NRAK-", alnum, 27},
	{"PlanetScale secret", "pscale_pw_ pscale_tkn_ pscale_oauth_", wordChar, 32},
	{"1Password token", "ops_eyJ", wordChar | base64Mark, 60},
	{"API key", "sk_", alnum, 40},
	{"age key", "AGE-SECRET-KEY-1", alnum, 40},
}

// shortestToken is the least length of any shape.
const shortestToken = 15

var (
	kindJWT = tokenKind("JSON Web Token")

	shapesByInitial = func() (table [256][]shape) {
		for _, s := range shapes {
			k := tokenKind(s.label)
			for prefix := range strings.FieldsSeq(s.prefixes) {
				table[prefix[0]] = append(table[prefix[0]], shape{prefix, s.body, s.minBody, k})
			}
		}
		return table
	}()
)

// tokenAt returns the length and kind of the token that text starts with, or 0.
// One that is masked already has no kind.
func tokenAt(text string) (int, *kind) {
	if len(text) < shortestToken {
		return 0, nil
	}
	if text[:3] == "eyJ" {
		return jwtLength(text), kindJWT
	}
	for _, s := range shapesByInitial[text[0]] {
		if text[1] != s.prefix[1] || !strings.HasPrefix(text, s.prefix) {
			continue
		}
		body := strings.TrimRight(text[len(s.prefix):skip(text, len(s.prefix), s.body)], ".")
		// A name such as sk-learn-classification-demo is made of small words.
		isName := (s.prefix == "sk-" && !looksRandom(body)) || (all(body, lower|joiner) && strings.ContainsAny(body, "-_"))
		if hasPlaceholder(body) {
			return len(s.prefix) + len(body), nil
		}
		if len(body) >= s.minBody && !isName {
			return len(s.prefix) + len(body), s.kind
		}
	}
	return 0, nil
}

func jwtLength(text string) int {
	end, parts := skip(text, 0, wordChar), 1
	header := end
	for parts < 5 && at(text, end) == '.' && is(at(text, end+1), wordChar) && (parts < 3 || text[header+1] != 'e') {
		end = skip(text, end+1, wordChar)
		parts++
	}
	if header < 10 || parts < 2 || (parts == 2 && !strings.HasPrefix(text[header:], ".ey")) {
		return 0
	}
	return end
}

// tokens looks for a token at the start of a word and, in a long one, after each - and _.
func (l *layer) tokens(start, end int) {
	const mostTries = 4
	for i, tries := start, 0; i < end && i >= l.tokenEnd && tries < mostTries; tries++ {
		if length, k := tokenAt(l.text[i:]); length > 0 {
			if k != nil {
				l.add(i, i+length, k)
			}
			l.tokenEnd = i + length
		}
		if end-i <= shortestToken {
			return
		}
		i = skip(l.text, skip(l.text, i, alnum), joiner)
	}
}

const (
	pemDashes = "-----"
	// Shorter runs of base64 within a damaged key could as well be words.
	shortestKeyLine = 16
)

// privateKey masks the body of the key whose "-----BEGIN" ends at i.
func (l *layer) privateKey(i int) {
	text := l.text
	titleEnd := skip(text, i, upper|digit|blank)
	if !strings.HasPrefix(text[titleEnd:], pemDashes) {
		return
	}
	if title := text[i:titleEnd]; !strings.Contains(title, "PRIVATE KEY") {
		if strings.Contains(title, "CERTIFICATE") || strings.Contains(title, "PUBLIC KEY") {
			l.publicEnd = titleEnd + len(pemDashes) + strings.Index(text[titleEnd+len(pemDashes):], pemDashes)
		}
		return
	}
	start := skipKeyBreaks(text, titleEnd+len(pemDashes))
	length := strings.Index(text[start:], pemDashes)
	closed := length >= 0 && strings.HasPrefix(strings.TrimLeft(text[start+length:], "-"), "END")
	if length < 0 {
		length = len(text) - start
	}
	body := text[start : start+length]
	if hasPlaceholder(body[:min(len(body), 2*shortestKeyLine)]) {
		return
	}
	// In a list of lines or in source code, the key goes on in the strings that follow.
	l.inKey = start == len(text)

	var joined strings.Builder
	first, end := 0, 0
	for i := 0; i < len(body); {
		if !closed {
			i += marginLength(body[i:])
			if end == 0 {
				first = i
			}
		}
		lineEnd := skip(body, i, alnum|base64Mark)
		isLine := lineEnd-i >= shortestKeyLine || strings.HasSuffix(body[i:lineEnd], "=")
		if (!closed && !isLine) || isOneOf(body[i], `"$<{`) {
			break
		}
		joined.WriteString(body[i:lineEnd])
		if lineEnd > i {
			end = lineEnd
		}
		i = skipKeyBreaks(body, max(lineEnd, i+1))
	}
	if joined.Len() >= 8 {
		l.hits = append(l.hits, hit{start: start + first, end: start + end, secret: l.known.add(joined.String(), kindPrivateKey)})
		l.guessEnd = max(l.guessEnd, start+end)
	}
}

// marginLength measures what grep, a comment or a quotation has put before a full line of a key, or is 0.
func marginLength(text string) int {
	const longestLine, shortestFullLine = 300, 40
	end := lineEnd(text[:min(len(text), longestLine)], 0)
	start := skipBack(text, end, alnum|base64Mark)
	if end == longestLine || end-start < shortestFullLine || skip(text, 0, alnum|base64Mark) >= shortestFullLine || !isOneOf(at(text, start-1), ":- \t") {
		return 0
	}
	return start
}

// skipKeyBreaks passes white space and line breaks that are still written as escapes.
func skipKeyBreaks(text string, i int) int {
	for {
		i = skip(text, i, space)
		letter := i
		for at(text, letter) == '\\' {
			letter++
		}
		if letter == i || !isOneOf(at(text, letter), "nr") {
			return i
		}
		i = letter + 1
	}
}

// keyLine masks a string that goes on with a private key, and notes where the key ends.
func (l *layer) keyLine() {
	line := strings.TrimSpace(l.text)
	l.inKey = line != "" && all(line, alnum|base64Mark) && (len(line) >= shortestKeyLine || len(line)%4 == 0)
	if l.inKey {
		start := skip(l.text, 0, space)
		l.add(start, start+len(line), kindPrivateKey)
	}
}
