package engine

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/workspace"
)

// operations returns all that the page can ask, by name.
var operations = sync.OnceValue(func() map[string]operation {
	all := map[string]operation{
		"catalog":       plain(listCatalog),
		"documents":     plain(listDocuments),
		"records":       plain(listRecords),
		"window":        plain(textWindow),
		"complete":      plain(complete),
		"hover":         plain(hover),
		"check":         plain(check),
		"builtinSchema": withPayload(readBuiltinSchema),
		"format":        withPayload(formatDocument),

		"folder.find":    plain(findInFolder),
		"folder.keep":    plain(keepFound),
		"folder.digests": plain(digestScripts),
		"folder.scripts": plain(listScripts),
		"folder.review":  plain(reviewFolders),
		"audit.grid":     plain(auditForPage),
		"audit.closing":  plain(closeCapability),
		"audit.markdown": withPayload(writeAudit),
		"tidy":           plain(tidy),
		"tidy.preview":   plain(previewTidy),

		"subjects":          plain(listSubjects),
		"contextShowing":    plain(contextShowing),
		"decide":            plain(decide),
		"timeline.overview": onTimeline(timelineOverview),
		"timeline.window":   onTimeline(timelineWindow),
		"timeline.missing":  onTimeline(timelineMissing),
		"timeline.follow":   onTimeline(timelineFollow),
		"timeline.story":    onTimeline(timelineStory),
		"timeline.similar":  onTimeline(timelineSimilar),
		"timeline.compare":  onTimeline(timelineCompare),
		"proposals":         plain(propose),
		"pins":              plain(listPins),
		"pins.make":         plain(makePin),
		"pins.export":       withPayload(exportPins),

		"diff":     withPayload(diffForPage),
		"versions": plain(listVersions),
		"replay":   plain(replay),
		"comment":  withPayload(writeComment),

		"maskOffers":     plain(share.Offers),
		"callChoices":    plain(listCallChoices),
		"maskPreview":    onShared(preparation.preview),
		"sharedPage":     onShared(preparation.page),
		"maskedText":     onShared(preparation.wholeText),
		"maskedCaseFile": onShared(preparation.caseFile),
		"share":          onShared(preparation.link),

		"writeUp": withPayload(writeUp),

		"findLink":     plain(findLinkIn),
		"openLink":     withPayload(openLink),
		"isCaseFile":   plain(isCaseFile),
		"openCaseFile": withPayload(openCaseFile),
		"embed":        withPayload(openEmbed),

		// These serve the JavaScript library, whose results are those of the command line.
		"explain": plain(explainForLibrary),
		"audit":   plain(auditForLibrary),
		"propose": plain(proposeForLibrary),
		"compare": withPayload(compareForLibrary),
		"mask":    withPayload(maskForLibrary),
		"encode":  withPayload(encodeUnmasked),
	}
	for _, p := range workspace.Platforms {
		about := p.About()
		for name, view := range about.Views {
			all[about.ID+"."+name] = onSetup(about.ID, view)
		}
	}
	return all
})

// An operation answers one kind of request. Its payload is bulk output.
type operation struct {
	// params and result are the types that travel as JSON.
	params, result reflect.Type
	run            func(w *workspace.Workspace, params json.RawMessage) (result any, payload []byte, err error)
}

// noParams is for an operation that the case alone decides.
type noParams struct{}

func withPayload[Params, Result any](handle func(*workspace.Workspace, Params) (Result, []byte, error)) operation {
	run := func(w *workspace.Workspace, raw json.RawMessage) (any, []byte, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, nil, err
		}
		return handle(w, params)
	}
	return operation{reflect.TypeFor[Params](), reflect.TypeFor[Result](), run}
}

func plain[Params, Result any](handle func(*workspace.Workspace, Params) (Result, error)) operation {
	return withPayload(func(w *workspace.Workspace, params Params) (Result, []byte, error) {
		result, err := handle(w, params)
		return result, nil, err
	})
}

// onSetup puts a platform's own view to its chosen setup.
func onSetup(platformID string, view model.View) operation {
	run := func(w *workspace.Workspace, params json.RawMessage) (any, []byte, error) {
		setup, err := w.ChosenOf(platformID)
		if err != nil {
			return nil, nil, err
		}
		result, err := view.Answer(setup, params)
		return result, nil, err
	}
	return operation{view.Params, view.Result, run}
}

// library gives a workspace the methods that a Go program would call.
func library(w *workspace.Workspace) *core.Workspace { return (*core.Workspace)(w) }
