package learn

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/review"
)

// Select returns the rows that the options ask for, and says what it leaves out. root is the folder of the policy's project, or "".
func Select(rows []*timeline.Row, root string, options review.Learning) (selected []*timeline.Row, notes []string) {
	selected = slices.DeleteFunc(slices.Clone(rows), func(row *timeline.Row) bool {
		isEarly := !options.Since.IsZero() && row.Started.Before(options.Since)
		isLate := !options.Until.IsZero() && !row.Started.Before(options.Until)
		return !row.Started.IsZero() && (isEarly || isLate)
	})
	if left := len(rows) - len(selected); left > 0 {
		notes = append(notes, "Left out by their dates: "+words.Count(left, "call")+".")
	}
	projects := projectsOf(selected)
	root = resolved(root, options.Directory)
	wanted := cmp.Or(projectOf(resolved(options.Project, options.Directory)), ownProject(projects, root))
	if wanted == "" {
		return selected, append(notes, notesOnForeignLogs(projects, root)...)
	}
	others := slices.DeleteFunc(projects, func(project string) bool { return isWithin(wanted, project) })
	if len(others) > 0 {
		notes = append(notes, "Left out, as they are of other projects: the sessions in "+listed(others)+".")
	}
	return slices.DeleteFunc(selected, func(row *timeline.Row) bool { return row.Folder != "" && !isWithin(wanted, projectOf(row.Folder)) }), notes
}

// resolved makes a relative folder absolute, where the directory that it starts in is known.
func resolved(folder, directory string) string {
	isAbsolute := path.IsAbs(folder) || strings.Contains(folder, ":")
	if folder == "" || directory == "" || isAbsolute {
		return folder
	}
	return path.Join(directory, folder)
}

// ownProject returns the policy's project if a session ran in it, and else "".
func ownProject(projects []string, root string) string {
	if root == "" {
		return ""
	}
	for _, project := range projects {
		if isWithin(projectOf(root), project) {
			return projectOf(root)
		}
	}
	// In a browser, or with logs from another machine, only the folder's last name can tell.
	if at := slices.IndexFunc(projects, func(project string) bool { return path.Base(project) == path.Base(root) }); at >= 0 {
		return projects[at]
	}
	return ""
}

// notesOnForeignLogs says whose sessions are learned from, where none is known to be of the policy's project.
// They are not left out, as logs from another machine never have the project's path.
func notesOnForeignLogs(projects []string, root string) []string {
	switch {
	case len(projects) > 1:
		return []string{"The logs are of " + words.Count(len(projects), "project") + ", taken together: " + listed(projects) + ". Choose one for rules of its own."}
	case len(projects) == 1 && root != "" && root != ".":
		return []string{"No session ran in " + words.Code(root) + ". The rules are learned from those in " + listed(projects) + "."}
	}
	return nil
}

func listed(projects []string) string {
	const most = 5
	if len(projects) > most {
		return strings.Join(words.Codes(projects[:most]), ", ") + " and more"
	}
	return words.And(words.Codes(projects))
}

var (
	worktree = lazy.Regexp(`/(\.claude/worktrees|\.worktrees)/.*`)
	home     = lazy.Regexp(`^((\w:)?/(home|Users)/[^/]+|/root)?$`)
)

// projectOf takes a worktree for the project that holds it, as both follow the same settings.
// A home folder holds the worktrees of many projects, and is none itself.
func projectOf(folder string) string {
	if folder == "" {
		return ""
	}
	folder = path.Clean(strings.ReplaceAll(folder, `\`, "/"))
	holder := worktree().ReplaceAllString(folder, "")
	if home().MatchString(holder) {
		return folder
	}
	return holder
}

func projectsOf(rows []*timeline.Row) []string {
	var projects []string
	previous := ""
	for _, row := range rows {
		if row.Folder != previous && row.Folder != "" {
			projects = append(projects, projectOf(row.Folder))
		}
		previous = row.Folder
	}
	slices.Sort(projects)
	return slices.Compact(projects)
}

func isWithin(project, folder string) bool { return strings.HasPrefix(folder+"/", project+"/") }
