package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
)

// A discovery is the setups that a platform found in some files.
type discovery struct {
	files  model.Files
	setups []*model.Setup
}

// FilesFor returns a platform's documents, but for the baseline and any others to leave out.
func (w *Workspace) FilesFor(p model.Platform, without ...*Document) model.Files {
	files := model.Files{Context: w.subject.Context}
	for _, d := range w.documents {
		if w.IsEarlier(d.Name) || slices.Contains(without, d) {
			continue
		}
		if d.Kind.ID == doc.KindTools {
			files.ToolLists = append(files.ToolLists, d.File)
		}
		if d.Kind.Platform == p {
			files.Documents = append(files.Documents, d.ForPlatform())
		}
	}
	return files
}

// IsEarlier reports whether a document is the baseline, or lies in the baseline's folder.
func (w *Workspace) IsEarlier(name string) bool {
	context := w.subject.Context
	return name == context.Baseline || (context.BaselineFolder != "" && strings.HasPrefix(name, context.BaselineFolder+"/"))
}

// Discover asks a platform for the setups of some files, unless it has just answered that.
func (w *Workspace) Discover(p model.Platform, files model.Files) []*model.Setup {
	id := p.About().ID
	kept, isKept := w.cache.discoveries[id]
	isSame := kept.files.Context.Equal(files.Context) && kept.files.AreOneSetup == files.AreOneSetup &&
		slices.Equal(kept.files.Documents, files.Documents) && slices.Equal(kept.files.ToolLists, files.ToolLists)
	if isKept && isSame {
		return kept.setups
	}
	if w.cache.discoveries == nil {
		w.cache.discoveries = map[string]discovery{}
	}
	setups := p.Discover(files)
	w.cache.discoveries[id] = discovery{files, setups}
	return setups
}

// SetupsOf returns a platform's outermost setups. It has none if the case has no document of it.
func (w *Workspace) SetupsOf(p model.Platform) []*model.Setup {
	files := w.FilesFor(p)
	standsAlone := p.About().StandsAlone
	hasPlatformFiles := slices.ContainsFunc(w.documents, func(d *Document) bool { return d.Kind.Platform != nil })
	if files.Documents == nil && (hasPlatformFiles || standsAlone == nil || !standsAlone(files.Context)) {
		return nil
	}
	return w.Discover(p, files)
}

// Setups returns every setup of the case, each before those within it.
func (w *Workspace) Setups() []*model.Setup {
	var all []*model.Setup
	for _, p := range Platforms {
		all = append(all, model.Flatten(w.SetupsOf(p))...)
	}
	return all
}

// Chosen returns one setup for each platform that the case has documents of: the one that the
// context chooses, or else the platform's default.
func (w *Workspace) Chosen() []*model.Setup {
	var chosen []*model.Setup
	for _, p := range Platforms {
		if setups := w.SetupsOf(p); setups != nil {
			chosen = append(chosen, cmp.Or(SetupWith(w.subject.Context.Setup, setups), setups[0]).Calling())
		}
	}
	return chosen
}

// Explained returns the setups that a report on the whole case covers: the chosen one of a platform
// if the context chooses, and else its outermost ones and any other that has a log.
func (w *Workspace) Explained() []*model.Setup {
	var explained []*model.Setup
	for _, p := range Platforms {
		outermost := w.SetupsOf(p)
		if chosen := SetupWith(w.subject.Context.Setup, outermost); chosen != nil {
			explained = append(explained, chosen.Calling())
			continue
		}
		for _, setup := range model.Flatten(outermost) {
			if slices.Contains(outermost, setup) || (setup.Caller == nil && setup.Timeline() != nil) {
				explained = append(explained, setup.Calling())
			}
		}
	}
	return explained
}

// Asked returns the setups that a typed call is put to: the chosen one of each platform and, unless
// the context chooses, the projects beside it. Sessions share their agent, so one speaks for all.
func (w *Workspace) Asked() []*model.Setup {
	var asked []*model.Setup
	for _, setup := range w.Chosen() {
		outermost := w.SetupsOf(PlatformOf(setup))
		if setup.Kind == model.Project && SetupWith(w.subject.Context.Setup, outermost) == nil {
			asked = append(asked, outermost...)
		} else {
			asked = append(asked, setup)
		}
	}
	return asked
}

// SetupWith returns the setup whose own file a document is, or else the first that reads it, or nil.
func SetupWith(document string, setups []*model.Setup) *model.Setup {
	all := slices.DeleteFunc(model.Flatten(setups), func(setup *model.Setup) bool { return setup.Caller != nil })
	for _, setup := range all {
		if document != "" && setup.Document == document {
			return setup
		}
	}
	for _, setup := range all {
		if slices.ContainsFunc(setup.Sources, func(source model.Source) bool { return source.Name == document }) {
			return setup
		}
	}
	return nil
}

// ChosenOf returns the chosen setup of one platform.
func (w *Workspace) ChosenOf(platformID string) (*model.Setup, error) {
	for _, setup := range w.Chosen() {
		if setup.Platform == platformID {
			return setup, nil
		}
	}
	return nil, fmt.Errorf("the case has no document of the platform %q", platformID)
}

// OnlyPolicy returns the chosen setup of the one platform that the case has a policy for.
func (w *Workspace) OnlyPolicy() (*model.Setup, error) {
	found := slices.DeleteFunc(w.Chosen(), func(setup *model.Setup) bool { return setup.Policy == nil })
	switch len(found) {
	case 0:
		return nil, w.WhyNoPolicy()
	case 1:
		return found[0], found[0].ContextError
	}
	return nil, errors.New("the case has policies of two platforms, so it is not clear which one the calls are for")
}

// ErrNoPolicy says that there is nothing to judge a call by.
var ErrNoPolicy = errors.New("the case has no policy to judge a call by: add an agent's configuration or a settings file")

// WhyNoPolicy names a document that was not read, since that is likely to be the policy.
func (w *Workspace) WhyNoPolicy() error {
	for _, d := range w.documents {
		if d.Kind.ID == doc.KindOtherAgent {
			return errors.New("the case has no policy to judge a call by. " + d.WhyUnjudged())
		}
		at := slices.IndexFunc(d.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error })
		if at >= 0 && !d.IsWhole() {
			fault := d.Findings[at]
			return fmt.Errorf("the case has no policy to judge a call by, and %s cannot be read at line %d. %s", words.Code(d.Name), fault.Line, fault.Message)
		}
	}
	return ErrNoPolicy
}

// CheckContext refuses a context that whoever opens the case would be refused, also once they add a policy.
func (w *Workspace) CheckContext() error {
	setups := w.Chosen()
	context := w.subject.Context
	for _, p := range Platforms {
		alone := doc.Context{Mode: context.Mode, Hooks: context.Hooks, Sandbox: context.Sandbox}
		setups = append(setups, p.Discover(model.Files{Context: alone})...)
	}
	for _, setup := range setups {
		if setup.ContextError != nil {
			return setup.ContextError
		}
	}
	return nil
}
