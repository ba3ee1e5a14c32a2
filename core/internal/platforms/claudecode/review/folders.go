package review

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/model"
)

// maxClimb bounds the depth of a made-up working directory.
const maxClimb = 30

// OtherFolders makes up folders that no path of the settings can meet by chance: their names occur
// in none, neither lies in the other, and no `..` climbs out of them. One path then lies within
// another only if it does so in every working directory and home.
func (p *Policy) OtherFolders(against model.Reviewable) []model.Folders {
	if !p.IsCwdAssumed && !p.IsHomeAssumed {
		return nil
	}
	var written []string
	climb := 0
	hasBackslash := false
	for _, side := range []*Policy{p, against.(*Policy)} {
		for _, r := range side.Written {
			written = append(written, r.Specifier)
		}
		for _, folder := range side.Directories {
			entry := folder.At.Str()
			written = append(written, entry)
			climb = max(climb, strings.Count(entry, ".."))
			hasBackslash = hasBackslash || strings.Contains(entry, `\`)
		}
	}
	taken := strings.ToLower(strings.Join(written, "\n"))
	unused := func(name string) string {
		for strings.Contains(taken, name) {
			name += "-" + name
		}
		return name
	}

	var folders model.Folders
	if p.IsCwdAssumed {
		parents := slices.Repeat([]string{unused("elsewhere")}, min(max(climb, 1), maxClimb))
		folders.Cwd = path.Join("/", path.Join(parents...), unused("checkout-folder"))
	}
	if p.IsHomeAssumed {
		folders.Home = path.Join("/", unused("homes"), unused("someone"))
	}
	// On Windows a backslash separates names, so `..\lib` leaves the working directory.
	if hasBackslash && p.IsCwdAssumed && p.IsHomeAssumed {
		return []model.Folders{folders, {Cwd: "Q:" + folders.Cwd, Home: "Q:" + folders.Home}}
	}
	return []model.Folders{folders}
}
