package shell

// Cache remembers lines that were taken apart, as a log's calls are judged several times: for their verdicts,
// for their reasons, and under proposed rules. Whoever gets a script from it must leave its commands as they are.
type Cache struct {
	scripts map[[2]string]Script
	size    int
}

// maxCachedSize is in bytes of text.
const maxCachedSize = 250_000

// ParseAt is [ParseAt], done once for each line.
func (c *Cache) ParseAt(line, home string) Script {
	key := [2]string{line, home}
	if script, isKnown := c.scripts[key]; isKnown {
		return script
	}
	if c.scripts == nil || c.size > maxCachedSize {
		*c = Cache{scripts: map[[2]string]Script{}}
	}
	c.scripts[key] = ParseAt(line, home)
	c.size += len(line)
	return c.scripts[key]
}
