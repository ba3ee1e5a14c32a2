package compare

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/accepted"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// A folderReview gathers the review of two versions of a project.
type folderReview struct {
	*folders
	review.Folder
	// told has the changed files that some entry has looked at.
	told map[string]bool
	// others are directories in which a claim has to hold too, as the case does not tell the real ones.
	others []model.Folders
}

// ReviewFolders compares every setup of the case's folder with that of its baseline folder.
func ReviewFolders(w *workspace.Workspace) (review.Folder, error) {
	return workspace.Remember(w, "folders", struct{}{}, func() (review.Folder, error) {
		context := w.Case().Context
		first, err := reviewIn(w, context)
		if err != nil {
			return review.Folder{}, err
		}
		for _, other := range first.others {
			if !first.Passes {
				break
			}
			placed := context
			placed.Cwd = cmp.Or(other.Cwd, context.Cwd)
			placed.Home = cmp.Or(other.Home, context.Home)
			if second, err := reviewIn(w, placed); err == nil && !second.Passes {
				second.Headline += " That is in " + words.Code(cmp.Or(other.Cwd, other.Home)) + ", as the case does not tell the real directories."
				return second.Folder, nil
			}
		}
		return first.Folder, nil
	})
}

func reviewIn(w *workspace.Workspace, context doc.Context) (*folderReview, error) {
	f, err := splitFolders(w, context)
	if err != nil {
		return nil, err
	}
	if err := f.after.CheckContext(); err != nil {
		return nil, err
	}
	r := &folderReview{folders: f, told: map[string]bool{}, Folder: review.Folder{
		Capabilities: []review.CapabilityChange{}, Changes: []review.SetupChange{}, Acceptances: []review.Acceptance{}, Findings: []finding.Finding{},
	}}
	if f.changed != nil {
		r.addProjects()
		r.addOtherFiles()
		r.addAcceptances()
		r.addFindings()
	}
	r.conclude()
	return r, nil
}

func projectsOf(w *workspace.Workspace) []*model.Setup {
	return slices.DeleteFunc(w.Setups(), func(setup *model.Setup) bool { return setup.Kind != model.Project })
}

func (r *folderReview) addProjects() {
	earlier := projectsOf(r.before)
	for _, after := range projectsOf(r.after) {
		if at := slices.IndexFunc(earlier, func(before *model.Setup) bool { return before.Root == after.Root }); at >= 0 {
			r.addProject(earlier[at], after)
		}
	}
}

func (r *folderReview) addProject(before, after *model.Setup) {
	var own, all []string
	for _, source := range after.Sources {
		earlier := r.before.Find(source.Name)
		if !slices.Contains(r.changed, source.Name) || earlier == nil || earlier.Kind.ID != source.Kind {
			continue
		}
		all = append(all, source.Name)
		if !workspace.KindByID(source.Kind).ComesInNumbers {
			own = append(own, source.Name)
		}
	}
	if all == nil && !slices.ContainsFunc(before.Sources, func(source model.Source) bool { return r.isGone[source.Name] }) {
		return
	}
	mainWidens := r.addSetup(before, after, own, own)
	for _, caller := range after.Callers() {
		twin := before
		isTwin := func(other *model.Setup) bool { return other.Kind == caller.Kind && other.Name == caller.Name }
		if at := slices.IndexFunc(before.Callers(), isTwin); at >= 0 {
			twin = before.Callers()[at]
		}
		file := caller.Caller.File.Name
		isPlain := caller.Caller.IsPlain && (twin.Caller == nil || twin.Caller.IsPlain)
		hasOtherFile := twin.Caller == nil || twin.Caller.File.Name != file
		switch {
		case slices.Contains(all, file) && !r.told[file+caller.Name]:
			r.told[file+caller.Name] = true
			r.addSetup(twin, caller, []string{file}, slices.Concat(own, []string{file}))
		case !isPlain && (hasOtherFile || (own != nil && !mainWidens)):
			r.addSetup(twin, caller, nil, r.policyFiles())
		case caller.Kind == model.Job && mainWidens:
			r.addGainsOfJob(twin, caller)
		}
	}
}

// addSetup compares two versions of a setup, and the keys of some of its files. It reports whether more may run.
func (r *folderReview) addSetup(before, after *model.Setup, keyed, files []string) bool {
	earlier := before.Reviewable(nil)
	later := after.Reviewable(nil)
	var unseen model.Unseen
	for _, name := range keyed {
		r.told[name] = true
		was := before.Reviewable(r.before.Find(name).File)
		if was == nil {
			unseen.Report(codes.WhyKeyChanged, doc.Value{}, words.Code(name)+" is new in this project.")
			continue
		}
		more := after.Reviewable(r.after.Find(name).File).Unseen(was)
		// Each job has its own entry here.
		isOfOtherJob := func(reason policy.Reason) bool { return reason.Code == codes.WhyOtherJobChanged.ID }
		unseen.Open = append(unseen.Open, slices.DeleteFunc(more.Open, isOfOtherJob)...)
		unseen.Tightened = append(unseen.Tightened, more.Tightened...)
	}
	access := reviewer.CompareWith(earlier, later, unseen)
	if r.others == nil {
		r.others = later.OtherFolders(earlier)
	}
	if access.Summary == review.Same {
		return false
	}
	label := r.labelOf(after)
	if files == nil {
		files = r.policyFiles()
	}
	r.add(label, files, access)
	if before.Policy != nil && after.Policy != nil {
		r.addCapabilities(label, r.labelOf(after.Main()), before.Policy.Auditor(), after.Policy.Auditor())
	}
	return access.Summary.MayWiden()
}

// policyFiles are the changed files but for the list of acceptances, which cannot be a part of its own fingerprint.
func (r *folderReview) policyFiles() []string {
	return slices.DeleteFunc(slices.Clone(r.changed), func(name string) bool { return path.Base(name) == accepted.FileName })
}

func (r *folderReview) labelOf(setup *model.Setup) string {
	if setup.Root == setup.Context.Folder || setup.Root == "" {
		return setup.Label()
	}
	return setup.Label() + " of " + words.Code(r.inner(setup.Root))
}

func (r *folderReview) add(label string, files []string, access review.Access) {
	change := review.SetupChange{Setup: label, Access: access, Fingerprint: r.fingerprint(files)}
	for _, name := range files {
		change.Files = append(change.Files, r.inner(name))
	}
	change.Accepted = r.after.Accepted()[change.Fingerprint]
	r.Changes = append(r.Changes, change)
}

// addCapabilities leaves out, for a skill or the like, what the main session has gained or lost too.
func (r *folderReview) addCapabilities(label, mainLabel string, before, after model.Auditor) {
	for _, change := range capabilityChanges(label, before, after) {
		isTold := func(told review.CapabilityChange) bool {
			return told.ID == change.ID && told.After == change.After && told.Setup == mainLabel
		}
		if !slices.ContainsFunc(r.Capabilities, isTold) {
			r.Capabilities = append(r.Capabilities, change)
		}
	}
}

// addGainsOfJob tells what a change to the settings gives a job. Nobody watches one, and strangers may start it.
func (r *folderReview) addGainsOfJob(before, after *model.Setup) {
	for _, gain := range gravestGains(r.labelOf(after), before, after) {
		gain.Summary = describeCapability(gain) + " " + after.Caller.Remark
		r.Capabilities = append(r.Capabilities, gain)
	}
}

// addOtherFiles looks at each changed file that no project has: an agent, a script, a link, or one that is gone.
func (r *folderReview) addOtherFiles() {
	scripts := r.after.Scripts()
	for _, name := range r.changed {
		was, is := r.before.Find(name), r.after.Find(name)
		d := cmp.Or(is, was)
		label := words.Code(r.inner(name))
		var unseen model.Unseen
		switch {
		case r.told[name], d.Kind.ID == doc.KindAccepted:
			continue
		case d.Kind.ID == doc.KindScript && scripts[name] == "", d.Kind.ID == doc.KindScript && r.isNew[name] && r.before.Scripts()[name] == "":
			continue // The change to the hook itself has been told.
		case d.Kind.ID == doc.KindScript:
			unseen.Report(codes.WhyKeyChanged, doc.Value{}, label+" changed, and is run by "+scripts[name]+".")
		case r.isGone[name] && (d.Kind.ComesInNumbers || d.Kind.ID == doc.KindAgent):
			unseen.Tighten(codes.WhyKeyTightened, doc.Value{}, label+" is gone.")
		case was != nil && is != nil && was.Kind.ID == is.Kind.ID && r.addAgent(was, is):
			continue
		case is != nil && is.Kind.ComesInNumbers && r.after.Unread()[name] != "" && is.IsWhole():
			continue // It does not load, so it gives nothing.
		case r.isGone[name]:
			unseen.Report(codes.WhyKeyChanged, doc.Value{}, label+" is gone, and may have restricted something.")
		default:
			unseen.Report(codes.WhyKeyChanged, d.Root(), label+" is new or changed, and Permlens has nothing to compare it with.")
		}
		r.add(label, []string{name}, reviewer.OfUnseen(unseen))
	}
}

// addAgent reviews two versions of an agent or an environment, and reports whether they are that.
func (r *folderReview) addAgent(was, is *workspace.Document) bool {
	if is.Kind.ID != doc.KindAgent && is.Kind.ID != doc.KindEnvironment {
		return false
	}
	earlier := doc.Document{Name: "earlier/" + was.Name, Kind: was.Kind.ID, Text: was.Text}
	both, err := workspace.Open(doc.Case{Documents: []doc.Document{earlier, {Name: is.Name, Kind: is.Kind.ID, Text: is.Text}}})
	if err != nil {
		return false
	}
	reviewed, err := Review(both, doc.Selection{Document: earlier.Name}, doc.Selection{Document: is.Name})
	if err != nil || reviewed.Access == nil {
		return false
	}
	if reviewed.Access.Summary != review.Same {
		r.add(words.Code(r.inner(is.Name)), []string{is.Name}, *reviewed.Access)
		r.addAgentCapabilities()
	}
	return true
}

func (r *folderReview) addAgentCapabilities() {
	earlier, _ := r.before.Audit() // The context has been checked.
	later, _ := r.after.Audit()
	for _, after := range later.Of {
		at := slices.IndexFunc(earlier.Of, func(before *model.Setup) bool { return before.Kind == model.Agent && before.Name == after.Name })
		if after.Kind == model.Agent && at >= 0 && !r.told["agent "+after.Name] {
			r.told["agent "+after.Name] = true
			r.addCapabilities(after.Label(), "", earlier.Of[at].Policy.Auditor(), after.Policy.Auditor())
		}
	}
}

func (r *folderReview) addAcceptances() {
	earlier := r.before.Accepted()
	later := r.after.Accepted()
	for _, fingerprint := range slices.Sorted(maps.Keys(later)) {
		if earlier[fingerprint] != later[fingerprint] {
			r.Acceptances = append(r.Acceptances, review.Acceptance{Fingerprint: fingerprint, Reason: later[fingerprint]})
		}
	}
}

func (r *folderReview) addFindings() {
	isKnown := map[string]bool{}
	for _, f := range r.before.Findings().All() {
		isKnown[f.Fingerprint] = true
	}
	for _, f := range r.after.Findings().All() {
		if f.Severity != finding.Hint && !isKnown[f.Fingerprint] {
			r.Findings = append(r.Findings, f)
		}
	}
}

var byConcern = []review.Summary{review.Same, review.Narrower, review.Unknown, review.Mixed, review.Wider}

func (r *folderReview) conclude() {
	concern := func(c review.SetupChange) int { return slices.Index(byConcern, c.Access.Summary) }
	slices.SortStableFunc(r.Changes, func(a, b review.SetupChange) int {
		return cmp.Or(score(b.Blocks())-score(a.Blocks()), concern(b)-concern(a))
	})
	slices.SortStableFunc(r.Capabilities, func(a, b review.CapabilityChange) int { return score(b.IsGain) - score(a.IsGain) })
	r.Summary = review.Same
	r.Passes = !slices.ContainsFunc(r.Changes, review.SetupChange.Blocks)
	if len(r.Changes) == 0 {
		r.Headline = "Same: no setup of this project gets more or less access."
		return
	}
	worst := slices.MaxFunc(r.Changes, func(a, b review.SetupChange) int { return concern(a) - concern(b) })
	r.Summary = worst.Access.Summary
	switch first := r.Changes[0]; {
	case r.Passes && r.Summary.MayWiden():
		r.Headline = "Accepted: each change that may give more access has been reviewed."
	case len(r.Capabilities) > 0 && r.Capabilities[0].IsGain:
		r.Headline = "Wider. " + describeCapability(r.Capabilities[0])
	default:
		r.Headline = first.Access.Headline + " That is in " + first.Setup + "."
	}
}
