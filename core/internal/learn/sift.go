package learn

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// A sifted log has each distinct call once, with how often it came.
type sifted struct {
	approved, refused []model.Prompt
	// total counts every prompt, whatever its answer, and simulated those that the log does not record.
	total, simulated int
}

type question struct {
	policy      policy.Policy
	tool, input string
	isRefused   bool
}

func sift(rows []*timeline.Row, proposer model.Proposer) sifted {
	var log sifted
	index := map[question]int{}
	add := func(list *[]model.Prompt, row *timeline.Row, isRefused bool) {
		q := question{row.Policy, row.Call.Tool, row.Call.Input.JSON(), isRefused}
		if _, found := index[q]; !found {
			index[q] = len(*list)
			*list = append(*list, model.Prompt{Call: row.Call, Policy: row.Policy})
		}
		(*list)[index[q]].Count++
	}
	for _, row := range rows {
		didRun := row.Outcome == timeline.Ran || row.Outcome == timeline.Failed
		isRefused := row.Outcome == timeline.Rejected || row.Outcome == timeline.Denied
		wouldAsk := row.Simulated == policy.Ask || (row.Simulated == policy.Depends && row.Recorded == policy.Ask)
		// A log that records no verdicts shows an approval only by the call's running.
		isInferred := row.Recorded == "" && didRun
		if isRefused {
			add(&log.refused, row, true)
		}
		if row.Policy == nil || !wouldAsk || !(isInferred || row.Recorded == policy.Ask) || !proposer.Counts(row.Call) {
			continue
		}
		log.total++
		if isInferred {
			log.simulated++
		}
		if isInferred || row.IsApproved {
			add(&log.approved, row, false)
		}
	}
	return log
}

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
	wanted := projectOf(options.Project)
	// A folder that was opened in a browser is known only by its last name.
	isOwn := func(project string) bool { return project == projectOf(root) || strings.HasSuffix(project, "/"+root) }
	if own := slices.IndexFunc(projects, isOwn); options.Project == "" && root != "" && own >= 0 {
		wanted = projects[own]
	}
	if wanted == "" {
		if len(projects) > 1 {
			notes = append(notes, "The logs are of "+words.Count(len(projects), "project")+", taken together: "+listed(projects)+". Choose one for rules of its own.")
		}
		return selected, notes
	}
	if others := slices.DeleteFunc(projects, func(project string) bool { return isWithin(wanted, project) }); len(others) > 0 {
		notes = append(notes, "Left out, as they are of other projects: the sessions in "+listed(others)+".")
	}
	return slices.DeleteFunc(selected, func(row *timeline.Row) bool { return row.Folder != "" && !isWithin(wanted, projectOf(row.Folder)) }), notes
}

func listed(projects []string) string {
	const most = 5
	if len(projects) > most {
		return strings.Join(words.Codes(projects[:most]), ", ") + " and more"
	}
	return words.And(words.Codes(projects))
}

var worktree = lazy.Regexp(`/(\.claude/worktrees|\.worktrees|worktrees)/.*`)

// projectOf takes a worktree for the project that holds it, as both follow the same settings.
func projectOf(folder string) string {
	if folder == "" {
		return ""
	}
	return worktree().ReplaceAllString(path.Clean(strings.ReplaceAll(folder, `\`, "/")), "")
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
