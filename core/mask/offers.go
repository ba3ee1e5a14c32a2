package mask

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// Offers are what a case holds that could go into [Options.Hosts] and [Options.PathParts].
type Offers struct {
	Hosts     []string `json:"hosts"`
	PathParts []string `json:"pathParts"`
}

const (
	maxOffers = 60
	// offersRead is how many bytes of documents are searched in all.
	offersRead  = 2_000_000
	longestName = 80
)

var (
	// Endings that tell a host from a file or a member, where nothing before it does.
	hostEndings = setOf("com org net io dev ai app co cloud edu gov internal corp lan intranet example test eu uk de fr jp")
	// Folders that every machine has.
	systemFolders = setOf("home users usr bin sbin etc var tmp dev null opt srv mnt lib")
)

// Offer lists the most frequent hosts and path parts that masking leaves in a case, in alphabetical order.
func Offer(c doc.Case) Offers {
	c.Documents = slices.Clone(c.Documents)
	for i, d := range c.Documents {
		c.Documents[i].Text = d.Text[:min(len(d.Text), offersRead/len(c.Documents))]
	}
	_, fields := fieldsOf(Case(c, Options{}).Case)
	hosts, parts := map[string]int{}, map[string]int{}
	for _, f := range fields {
		countNames(plainSeparators.Replace(f.text), hosts, parts)
	}
	return Offers{mostFrequent(hosts), mostFrequent(parts)}
}

// plainSeparators reads JSON's escapes as what they part names by.
var plainSeparators = strings.NewReplacer(`\\`, "/", `\/`, "/", `\n`, " ", `\r`, " ", `\t`, " ", `\"`, `"`)

func countNames(text string, hosts, parts map[string]int) {
	for start := 0; start < len(text); start++ {
		end := skipName(text, start)
		if end == start {
			start = max(start, skip(text, start, dot)-1)
			continue
		}
		before, name := text[:start], text[start:end]
		host := lowerASCII(strings.TrimLeft(name, "."))
		followsLead := strings.HasSuffix(before, "://") || strings.HasSuffix(before, "domain:") || strings.HasSuffix(before, "domain:*")
		hasEnding := hostEndings[strings.TrimPrefix(path.Ext(host), ".")] && at(text, start-1) != '/'
		switch {
		case len(name) > longestName || hasPlaceholder(name) || !hasSubstance(name):
		case followsLead && strings.Contains(host, "."), hasEnding:
			hosts[host]++
		case followsLead, isNumber(name), len(name) < 2, systemFolders[host], at(text, start-1) == '*', strings.HasSuffix(before, "</"):
		case at(text, start-1) == '/' || at(text, end) == '/':
			parts[name]++
		}
		start = end
	}
}

func mostFrequent(counts map[string]int) []string {
	names := slices.AppendSeq([]string{}, maps.Keys(counts))
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	names = names[:min(len(names), maxOffers)]
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(lowerASCII(a), lowerASCII(b)) })
	return slices.CompactFunc(names, strings.EqualFold)
}
