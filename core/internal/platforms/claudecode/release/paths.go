package release

import (
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// No rule can allow a write to a protected path. The names are in lower case, as case does not count.
var (
	// ProtectedDirectories are protected with all that they hold, at any depth.
	ProtectedDirectories = strings.Fields(".git .config/git .vscode .idea .husky .cargo .devcontainer .yarn .mvn .lefthook .lefthook-local .claude")
	// ProtectedFiles are protected in any directory.
	ProtectedFiles = strings.Fields(`.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout
		.zshrc .zprofile .zshenv .zlogin .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.js .pnp.data.json .pnp.loader.mjs
		.pnpmfile.cjs .pnpmfile.mjs bunfig.toml .bunfig.toml .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml .pre-commit-config.yml
		prek.toml gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc pyrightconfig.json .mcp.json .claude.json`)
	// ProtectedFilePattern matches further names of protected files.
	ProtectedFilePattern = lazy.Regexp(`^\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)$`)
)

// Worktrees lies in a protected directory, and is not protected itself.
const Worktrees = "/.claude/worktrees/"

// CopiedFreely matches the parts of `.claude` that are protected against a write, but not as the source of `cp`.
var CopiedFreely = lazy.Regexp(`(?i)/\.claude/(skills|agents|commands|scheduled_tasks\.json)(/|$)`)

// TopLevelDirectories are the names that make `rm $A/NAME` a critical removal, as `$A` may be empty.
var TopLevelDirectories = strings.Fields("bin boot dev etc home lib lib64 media mnt opt proc root run sbin srv sys tmp usr var")
