package extension

import (
	"cmp"
	"path"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
)

// Plugin is a folder with a manifest, and what it brings besides skills and subagents.
type Plugin struct {
	Name string
	// Root is its folder, as the documents' names give it.
	Root     string
	Manifest *doc.File
	// Hooks are maps of events, and Servers maps of MCP servers.
	Hooks, Servers []doc.Value
}

// PluginRoot returns the folder of the plugin whose manifest is at a path.
func PluginRoot(manifest string) (root string, isManifest bool) {
	folder := path.Dir(Slashed(manifest))
	return path.Dir(folder), path.Base(folder) == ".claude-plugin" && path.Base(Slashed(manifest)) == "plugin.json"
}

func pluginsIn(documents []model.Document) []*Plugin {
	library := &Library{}
	for _, d := range documents {
		if d.Kind != doc.KindPlugin {
			continue
		}
		root, _ := PluginRoot(d.Name)
		manifest := d.Root()
		library.Plugins = append(library.Plugins, &Plugin{
			Name: cmp.Or(manifest.Get("name").Str(), path.Base(root)), Root: root, Manifest: d.File,
			Hooks:   []doc.Value{cmp.Or(manifest.Get("hooks", "hooks"), manifest.Get("hooks"))},
			Servers: []doc.Value{manifest.Get("mcpServers")},
		})
	}
	for _, d := range documents {
		plugin := library.PluginOf(d.Name)
		switch {
		case plugin == nil && d.Kind == doc.KindPluginHooks:
			root := path.Dir(path.Dir(Slashed(d.Name)))
			library.Plugins = append(library.Plugins, &Plugin{Name: path.Base(root), Root: root, Manifest: d.File, Hooks: []doc.Value{d.Root().Get("hooks")}})
		case plugin == nil:
		case d.Kind == doc.KindPluginHooks:
			plugin.Hooks = append(plugin.Hooks, d.Root().Get("hooks"))
		case d.Kind == doc.KindMCP:
			plugin.Servers = append(plugin.Servers, cmp.Or(d.Root().Get("mcpServers"), d.Root()))
		}
	}
	return library.Plugins
}

// PluginOf returns the plugin that a file is a part of, or nil.
func (l *Library) PluginOf(name string) *Plugin {
	for _, plugin := range l.Plugins {
		inner, isInside := strings.CutPrefix(Slashed(name), strings.TrimPrefix(plugin.Root+"/", "./"))
		if isInside && PluginPart(inner) != "" {
			return plugin
		}
	}
	return nil
}

// PluginPart returns the kind of file that a plugin has at a path within its folder, or "".
func PluginPart(inner string) doc.Kind {
	top, _, _ := strings.Cut(inner, "/")
	isMarkdown := path.Ext(inner) == ".md"
	switch {
	case inner == ".claude-plugin/plugin.json":
		return doc.KindPlugin
	case inner == "hooks/hooks.json":
		return doc.KindPluginHooks
	case inner == ".mcp.json":
		return doc.KindMCP
	case top == "skills" && IsSkillFile(inner), top == "commands" && isMarkdown:
		return doc.KindSkill
	case top == "agents" && isMarkdown:
		return doc.KindSubagent
	}
	return ""
}

// Label names it in a sentence.
func (p *Plugin) Label() string { return "the plugin " + words.Code(p.Name) }

// ServerPrefix stands before the name of each of its MCP servers, in the names of their tools.
func (p *Plugin) ServerPrefix() string { return "plugin_" + p.Name + "_" }
