package simulate

import (
	"path"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

// processLink matches the symbolic links that every Linux process has to its working directory and its root.
var processLink = lazy.Regexp(`^(?:/proc/self|/proc/thread-self|/dev/fd/\.\.)/(cwd|root)(/.*|$)`)

// followProcessLink returns where a path through one of those links leads. Claude Code follows every link
// on the disk, and these are the ones that can be known without it.
func (s *Simulator) followProcessLink(written string) (target string, isLink bool) {
	match := processLink().FindStringSubmatch(written)
	if match == nil || !release.ProcessLinks.Applies() {
		return "", false
	}
	if match[1] == "cwd" {
		return path.Join(s.Cwd, match[2]), true
	}
	return path.Join("/", match[2]), true
}
