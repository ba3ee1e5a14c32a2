// Package release holds the facts about the release of Claude Code that Permlens models: its tools, the paths,
// variables and commands that it treats specially, and the oddities of its Bash checks. It has tables and no logic.
// To follow a new release, run `make conformance` against it and correct the tables here.
package release

// Version is the release of Claude Code whose behaviour was measured.
const Version = "2.1.358"
