package mask

import (
	"fmt"
	"hash/fnv"
	"net/url"
	"strings"
)

// A kind is a sort of secret.
type kind struct {
	label string
	stem  string // The placeholder without its number.
	rank  int    // A secret found in several ways takes the kind of the highest rank.
}

var (
	kindWord           = &kind{"your word", stemWord, 0}
	kindHost           = &kind{"host", stemHost, 0}
	kindPathPart       = &kind{"path part", stemPath, 0}
	kindEnv            = &kind{"environment value", stemValue, 1}
	kindHeader         = &kind{"header value", stemValue, 1}
	kindCard           = &kind{"card number", stemValue, 1}
	kindSocialSecurity = &kind{"social security number", stemValue, 1}
	kindPhone          = &kind{"phone number", stemValue, 1}
	kindGuess          = &kind{"possible credential", stemSecret, 2}
	kindURLKey         = &kind{"key in a URL", stemSecret, 2}
	kindSecret         = &kind{"secret value", stemSecret, 3}
	kindCookie         = &kind{"cookie", stemSecret, 4}
	kindCredential     = &kind{"authorization credential", stemToken, 4}
	kindPassword       = &kind{"password", stemPassword, 4}
	kindHome           = &kind{"home folder name", stemUser, 5}
	kindEmail          = &kind{"e-mail address", stemEmail, 5}
	kindPrivateKey     = &kind{"private key", stemKey, 6}
)

func tokenKind(label string) *kind { return &kind{label, stemToken, 6} }

// isOwn reports whether only the user's wish makes it a secret.
func (k *kind) isOwn() bool { return k.rank == 0 }

func (k *kind) category() Category {
	switch {
	case k == kindGuess || k == kindURLKey:
		return PossibleCredential
	case k.isOwn() || k.stem == stemValue || k == kindHome || k == kindEmail:
		return Private
	}
	return Credential
}

func (k *kind) isCredential() bool { return k.category() != Private }

type secret struct {
	text string
	kind *kind
	kept bool
}

func (s *secret) id() string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(s.text)) // A hash never fails.
	return fmt.Sprintf("%016x", hash.Sum64())
}

// A registry holds the secrets of a case.
type registry struct {
	bySpelling map[string]*secret
	words      map[string]*secret // The user's own, by their lower-case spelling.
	chosen     map[string]choice  // Their hosts and path parts, likewise.
	// Home folder names by their spelling in the name of a project folder.
	dashedHomes map[string]*secret
}

func newRegistry() *registry {
	return &registry{map[string]*secret{}, map[string]*secret{}, map[string]choice{}, map[string]*secret{}}
}

// add returns the one secret that stands for a text and its percent-encoded spellings.
func (r *registry) add(spelling string, k *kind) *secret {
	s := r.bySpelling[spelling]
	if s == nil {
		spelling = strings.Clone(spelling) // Let go of the decoded text around it.
		text, err := url.PathUnescape(spelling)
		if err != nil {
			text = spelling
		}
		s = r.bySpelling[text]
		if s == nil {
			s = &secret{text: text, kind: k}
		}
		r.bySpelling[text], r.bySpelling[spelling] = s, s
	}
	if k.rank > s.kind.rank {
		s.kind = k
	}
	if k == kindHome {
		r.dashedHomes[dashed(s.text)] = s
	}
	return s
}

func (r *registry) addWords(words []string) {
	for _, word := range words {
		word = strings.TrimSpace(word)
		if hasSubstance(word) && r.words[lowerASCII(word)] == nil {
			r.words[lowerASCII(word)] = r.add(word, kindWord)
		}
	}
}

func (r *registry) keep(ids []string) {
	if len(ids) == 0 {
		return
	}
	kept := setOf(strings.Join(ids, " "))
	for _, s := range r.bySpelling {
		s.kept = kept[s.id()]
	}
}

// reach says where a secret is replaced besides the places that gave it away.
type reach uint8

const (
	reachNowhere reach = iota // Too short or common to tell from other text.
	reachProse                // As a whole word, but not as a key or a type's name.
	reachName                 // As all of a host or a path part.
	reachWord                 // As a whole word.
	reachAnywhere
)

func (s *secret) reach() reach {
	text := s.text
	plain := all(text, letter|joiner)
	switch {
	case s.kind == kindEmail: // Not the tail of a longer address.
		return reachWord
	case len(text) < 4 || commonWords[lowerASCII(text)]:
		return reachNowhere
	case s.kind == kindHome && plain:
		return reachProse
	case isNumber(text):
		if len(text) < 6 || strings.HasSuffix(text, "000") {
			return reachNowhere
		}
		return reachWord
	case s.kind.stem == stemValue && len(text) < 10 && !hasAny(text, digit):
		return reachNowhere
	case s.kind.stem == stemValue && hasAny(text, blank) && isCommandName(text[:until(text, 0, "")]):
		return reachNowhere // A call that runs this command has to stay that command.
	case plain && len(text) < 6:
		return reachNowhere
	case plain && len(text) < 16:
		return reachProse
	case len(text) < 8 || s.kind == kindHome:
		return reachWord
	}
	return reachAnywhere
}

// commonWords are the default passwords, account names and platform terms that mean something
// else in most places where they occur.
var commonWords = setOf(`
	password passwd passphrase secret secrets token apikey api_key api-key admin administrator root
	user users username guest test tests testing tester demo example sample default local localhost
	home work workspace code coder build builder runner node ubuntu debian linux vagrant docker vscode
	codespace jenkins gitlab github deploy developer development staging production sandbox server
	client service agent claude anthropic data main master public private shared owner project app
	postgres postgresql mysql mariadb redis mongo mongodb rabbitmq elastic minio grafana oracle database
	python mark will bill page name type text file files path read write edit bash glob grep
	allow deny auto plan acceptedits bypasspermissions dontask always_allow always_ask custom command
	message content input output result error status session system assistant prompt string object
	number boolean enabled disabled true false null none http https stdio web_fetch web_search
	webfetch websearch permissions hooks model tools access`)
