package mask

import "strings"

// A look is what a word seems to be, going by its characters alone.
type look uint8

const (
	looksOrdinary look = iota
	// These two are credentials in a command as often as they are not, and seldom elsewhere.
	looksLikeName // A word with a number, such as Summer2024, or a short run of small letters and digits.
	looksLikeHash // Hexadecimal, and as long as a key.
	looksLikePassword
	looksLikeKey
)

// lookOf judges a word of letters, digits, - and _ and [passwordMarks].
func lookOf(word string) look {
	if !hasAny(word, letter) || !hasAny(word, digit|upper) || isID(word) || isUUID(word) || isPublicPrefix(word) {
		return looksOrdinary
	}
	if !all(word, wordChar) && isPasswordWithMarks(word) {
		return looksLikePassword
	}
	best, parts := looksOrdinary, 0
	for i := 0; i < len(word); i++ {
		start := i
		i = skip(word, i, alnum)
		best = max(best, lookOfRun(word[start:i]))
		parts++
	}
	if parts > 1 && best != looksLikeKey && len(word) >= 20 && isRandomBase64(word) {
		return looksLikeKey
	}
	if parts > 1 && best == looksLikeName { // The name of a pod, a branch or a release.
		return looksOrdinary
	}
	return best
}

// lookOfRun judges a run of letters and digits.
func lookOfRun(run string) look {
	if len(run) < shortestGuess || !hasAny(run, letter) {
		return looksOrdinary
	}
	if isHex(run) {
		if len(run) >= 32 {
			return looksLikeHash
		}
		return looksOrdinary
	}
	m := measure(run)
	isMixedCase := hasAny(run, lower) && hasAny(run, upper)
	switch {
	case m.numbers == 0:
		if len(run) >= 16 && isMixedCase && m.scraps*4 >= len(run) {
			return looksLikeKey
		}
	case len(run) >= 16 && m.oddities() >= 3 && m.oddities()*8 >= len(run):
		return looksLikeKey
	case isMixedCase && m.oddities() >= 2 && m.oddities()*8 >= len(run):
		return looksLikePassword
	case !isMixedCase && len(run) >= 10 && m.oddities() >= 2:
		return looksLikeName
	case isMixedCase && (m.digits >= 2 || m.breaks > 0) && len(run) <= 24 && is(run[0], upper):
		return looksLikeName
	}
	return looksOrdinary
}

// measures count what sets a run apart from an identifier, which is words with a number at most between them.
type measures struct {
	numbers, digits int // Those of terms such as sha256 are not counted.
	breaks          int // Numbers that a small letter follows.
	scraps          int // Pieces of letters that are no word.
}

func (m measures) oddities() int { return max(0, m.numbers-1) + m.breaks + m.scraps }

func measure(run string) measures {
	var m measures
	for i := 0; i < len(run); {
		if length := termLength(run[i:]); length > 0 {
			i += length
			continue
		}
		if end := skip(run, i, digit); end > i {
			m.numbers++
			m.digits += end - i
			unit := run[end:skip(run, end, lower)]
			if unit != "" && !units[unit] {
				m.breaks++
			}
			i = end
			continue
		}
		end := pieceEnd(run, i)
		if !isWordLike(run[i:end]) {
			m.scraps++
		}
		i = end
	}
	return m
}

// pieceEnd returns the end of the word or the acronym at i in a camel-case name.
func pieceEnd(run string, i int) int {
	capitals := skip(run, i, upper)
	end := skip(run, capitals, lower)
	if capitals-i > 1 && end > capitals {
		return capitals - 1
	}
	return end
}

var (
	// Terms with digits that identifiers hold.
	terms = strings.Fields(`base64 base32 base58 sha256 sha512 sha384 sha1 md5 utf8 utf16 utf32 int8 int16 int32 int64 uint8 uint16 uint32 uint64
		float16 float32 float64 x509 x86 x64 amd64 arm64 aarch64 win32 win64 i18n l10n a11y k8s e2e oauth2 auth0 http2 ipv4 ipv6 ec2 route53
		ed25519 aes128 aes256 pbkdf2 pkcs8 pkcs12 iso8601 rfc3339 h264 html5 python2 python3 sqlite3 log4j neo4j web3 crc32 v1alpha1 v1beta1`)
	units      = setOf("px em ms s m h d k x xx kb mb gb th st nd rd bit fa")
	shortWords = setOf(`a i v x y t id is in to of on at by as or if no do go up my me we be it an db ui io os js ts py ok ai ip fn api url uri sql css
		xml csv pdf jwt ssl tls ssh cli sdk cpu gpu aws dns tcp udp rpc src cfg ctx msg str cmd tmp std http https html json grpc smtp`)
)

// termLength measures the term that a run starts with, or is 0.
func termLength(run string) int {
	const longestStem = 6
	if !hasAny(run[:min(len(run), longestStem+1)], digit) {
		return 0
	}
	for _, term := range terms {
		if len(run) >= len(term) && lowerByte(run[0]) == term[0] && strings.EqualFold(run[:len(term)], term) && !is(at(run, len(term)), digit) {
			return len(term)
		}
	}
	return 0
}

// neverAfter lists, for each letter from a to z, the letters that hardly ever follow it within an English word.
var neverAfter = [26]string{
	"", "fghknqvwxz", "bfgjnpvwxz", "kqxz", "", "bdghjkmnpqvwxz", "bcfjkqvwxz", "cfghjkpqvxz", "wy", "bcdfghjklmnpqrtvwxyz",
	"bcjkmqvxz", "hjqxz", "ghjkqrvwxz", "qx", "q", "bfgjkqvwxz", "abcdefghijkmnopqrstvwxyz", "jqxz", "jvxz", "jkqvx",
	"hjqwu", "bcdfghjklmnpqrstvwxz", "bcfgjkmpqtuvwxyz", "bdfgjklmnqrsvwz", "fghjkquvxy", "bcdfghjkmnpqrstvwx",
}

// isWordLike reports whether a piece of a name could be a word or a usual abbreviation.
func isWordLike(piece string) bool {
	word := lowerASCII(piece)
	if shortWords[word] {
		return true
	}
	if len(word) < 3 || !strings.ContainsAny(word, "aeiouy") {
		return false
	}
	rarePairs := 0
	for i := 1; i < len(word); i++ {
		if isOneOf(word[i], neverAfter[word[i-1]-'a']) {
			rarePairs++
		}
	}
	return rarePairs <= len(word)/7 // A compound has one where its words meet.
}

// isPasswordWithMarks reports whether a word mixes letters, digits and symbols as a password policy asks.
func isPasswordWithMarks(word string) bool {
	const longest = 64
	inner := strings.TrimRight(strings.TrimLeft(word, "!@#*~+^&?"), "?*+")
	if word[0] == '^' || !hasAny(word, upper) { // The end of a regular expression.
		inner = strings.TrimSuffix(inner, "$")
	}
	name, version, _ := strings.Cut(inner, "@")
	isPackage := !hasAny(name, upper) && all(name, wordChar) && isHex(strings.TrimLeft(version, "v^~"))
	if len(word) > longest || all(inner, wordChar) || isPackage {
		return false
	}
	var plain strings.Builder
	for _, part := range strings.FieldsFunc(inner, func(r rune) bool { return !is(byte(r), alnum) }) {
		plain.WriteString(part)
	}
	m := measure(plain.String())
	isMixedCase := hasAny(inner, lower) && hasAny(inner, upper)
	isArithmetic := !strings.ContainsAny(inner, "!@#$%&")
	switch {
	case m.numbers == 0:
		return isMixedCase && m.scraps >= 4 && !isArithmetic
	case isArithmetic:
		return isMixedCase && m.breaks+m.scraps >= 2
	}
	isRemainder := is(inner[0], lower) && m.digits == 1 && m.oddities() == 0 && !strings.ContainsAny(inner, "!@#$") // As in index%2.
	endsInBang := strings.HasSuffix(inner, "!") && m.digits >= 2
	return (isMixedCase && !isRemainder) || m.oddities() >= 2 || endsInBang
}

// isRandomBase64 tells random base64 from a path or a name, whose letters come as words.
func isRandomBase64(text string) bool {
	if !hasAny(text, lower) || !hasAny(text, upper) {
		return false
	}
	text = text[:min(len(text), 128)]
	changes := 0
	for i := 1; i < len(text); i++ {
		if (is(text[i], upper) && is(text[i-1], lower|digit)) || (is(text[i], lower) && is(text[i-1], digit)) {
			changes++
		}
	}
	if changes*8 < len(text) {
		return false
	}
	oddities := 0
	for i := 0; i < len(text); i++ {
		start := i
		i = skip(text, i, alnum)
		if run := text[start:i]; !isHex(run) || hasAny(run, upper) {
			oddities += measure(run).oddities()
		}
	}
	return oddities*5 >= len(text)
}

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdefABCDEF") == "" }

// These start identifiers, checksums and public keys.
var publicPrefixes = setOf(`sha1 sha256 sha384 sha512 pk call chatcmpl resp run thread asst cus acct ch pi pm sub evt price prod prj dpl team
	org proj user usr session cse wf wt`)

func isPublicPrefix(word string) bool {
	end := skip(word, 0, alnum)
	isTestOrLive := strings.HasPrefix(word[end:], "_live_") || strings.HasPrefix(word[end:], "_test_")
	isGenerated := end < len(word) && is(word[end], joiner) && len(word)-end > 12
	isPublishable := isGenerated && publicPrefixes[word[:end]] && (word[:end] == "pk" || !isTestOrLive)
	isPublicSSHKey := strings.HasPrefix(word, "AAAAB3Nza") || strings.HasPrefix(word, "AAAAC3Nza")
	return isPublishable || isPublicSSHKey
}

// fileEnding reports whether text ends as the name of a file does.
func fileEnding(text string) bool {
	const longest = 5
	start := skipBack(text, len(text), lower|digit)
	return at(text, start-1) == '.' && start < len(text) && len(text)-start <= longest
}
