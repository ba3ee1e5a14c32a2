package risk

import (
	"regexp"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// No list of dangerous commands is complete. So a rule is proposed only for a command that these
// first lists know, or for a task of the project.
var (
	// checkers only check, test or format, alone or behind one of the checkerRunners.
	checkers = strings.Fields(`gofmt gofumpt goimports staticcheck pytest mypy pyright black isort flake8 pylint tsc eslint prettier stylelint jest vitest
		rspec rubocop phpunit phpstan rustfmt shellcheck shfmt markdownlint yamllint actionlint swiftlint ktlint clang-format
		oxlint standardrb govulncheck`)
	checkerRunners = []string{"npx", "bunx", "pnpm exec", "uv run", "poetry run", "bundle exec", "python -m", "python3 -m"}

	// withSubcommands are the programs whose checkingSubcommands may take any arguments.
	withSubcommands     = strings.Fields("git gh go cargo npm pnpm yarn bun docker podman kubectl helm terraform dotnet swift flutter dart mix bazel ruff biome golangci-lint pip pip3 brew")
	checkingSubcommands = strings.Fields(`test build check lint vet fmt format typecheck clippy bench doc docs compile analyze validate plan
		status diff log logs show list ls ps view describe inspect search info outdated tree checks tidy audit why metadata freeze`)
	// checkingPairs are as harmless, for their program alone. Not `git fetch`, whose `--upload-pack` runs any command.
	checkingPairs = []string{"git add", "git commit", "golangci-lint run", "cargo nextest", "cargo deny"}
	// groups stand between a program and its subcommand, as in `gh pr view`.
	groups = strings.Fields("pr issue repo release workflow compose mod image container stash worktree pub work")
	// publishingBuilders can publish by an option of `build`.
	publishingBuilders = strings.Fields("docker podman dotnet")

	// toolchains get exact rules for their checkingSubcommands.
	toolchains = strings.Fields("hg svn vite next nuxt astro ng nx turbo webpack tsup rails cabal stack lein sbt meson buf hugo mkdocs coverage playwright")
	// goalRunners run every goal that they are given, and plugins add goals that publish. So each word of a goal has to be known.
	goalRunners = strings.Fields("mvn mvnw gradle gradlew")
	goalWords   = strings.Fields(`test tests unit integration build compile classes check verify package assemble debug boot jar java kotlin
		lint ktlint spotless detekt format dependency dependencies tree tasks`)
	// valueFlags are known to take the next word, which is then no goal or subcommand.
	valueFlags = strings.Fields("--tests -pl -P -f --file --profile -p")

	// packageManagers and withSubcommands get exact rules for their routineSubcommands.
	packageManagers    = strings.Fields("uv poetry pipenv bundle composer gem mise rustup pod conda")
	routineSubcommands = strings.Fields(`install i ci add sync lock fetch pull init get mod download generate gen dev start serve watch up
		branch switch stash worktree remote grep blame rev-parse env tool version help t venv pip restore`)
	// utilities get exact rules, with any first argument.
	utilities = strings.Fields(`mkdir touch cp ln cat head tail grep rg sort uniq cut tr wc jq yq sed find fd ls tree diff cmp echo printf cd pwd which date
		sleep stat file du df ps lsof curl wget http xh tee tar unzip zip gzip xxd od read test cmake ninja ctest tox nox cc gcc g++ clang clang++ rustc javac`)

	// taskRunners take the names of tasks as their arguments.
	taskRunners = strings.Fields("make just task rake mage zig")
	// scriptRunners take a script's name after `run`, and may pass it any arguments.
	scriptRunners = strings.Fields("npm pnpm yarn")
	// shortScriptRunners also take it without `run`.
	shortScriptRunners = strings.Fields("pnpm yarn")
	// listRunners take a task after `run`. Further words can name further tasks.
	listRunners = strings.Fields("mise bun composer hatch pixi")

	// wrappers lie in the project, but are no scripts of its own.
	wrappers = strings.Fields("rails gradlew mvnw manage.py artisan console")

	// remotePrograms act on a cloud, a registry or a database. Only their readingVerbs are proposed.
	remotePrograms = strings.Fields(`aws gcloud gsutil bq az azd doctl oci hcloud linode-cli fly flyctl heroku vercel netlify firebase wrangler
		railway render supabase amplify eb copilot surge serverless sls sst sam cdk cdktf pulumi terraform tofu terragrunt packer
		kubectl oc helm helmfile eksctl kops argocd flux nomad consul skaffold kamal cap dokku fab salt rclone s3cmd s5cmd azcopy mc
		gh glab hub twine flit goreleaser np changeset vsce ovsx fastlane eas stripe sentry-cli crane skopeo oras
		flyway liquibase alembic dbmate goose atlas dbt pg_restore mongorestore systemctl launchctl`)
	// verbPositions says which of a remote program's words is its verb, where an operand could else pass for one.
	verbPositions = map[string]int{"gh": 2, "glab": 2, "aws": 2, "kubectl": 1, "oc": 1, "helm": 1, "systemctl": 1, "launchctl": 1, "terraform": 1, "tofu": 1}
	// deepPrograms have several groups before their verb.
	deepPrograms = strings.Fields("gcloud az doctl oci")
	readingVerbs = strings.Fields(`ls list get describe view show status logs log tail top history current plan preview synth validate diff
		template lint fmt init checks search whoami version help`)
)

// These lists hold a command back whatever the others say, and give the reason.
var (
	interpreters = strings.Fields(`sh bash zsh dash ksh fish csh tcsh pwsh powershell cmd python pythonw py pypy ipython node nodejs deno tsx ts-node vite-node zx
		ruby perl php lua luajit Rscript julia osascript npx pnpx bunx uvx pipx xargs sudo doas awk gawk`)
	// launchers count only as the program, as their names are everyday words too.
	launchers = strings.Fields(`env eval exec source . command builtin su ssh watch parallel chroot nsenter setsid flock strace busybox script expect tclsh java R
		psql mysql sqlite duckdb mongo mongosh redis-cli claude elixir iex irb gdb lldb vi vim nvim emacs tmux screen at crontab nc ncat socat`)
	runningWords = strings.Fields("run exec x dlx eval shell -exec -execdir --exec -toolexec")
	// revealers show the environment, or a store of passwords.
	revealers = strings.Fields("printenv op pass bw vault security")

	// finalPrograms do nothing but delete, overwrite or send.
	finalPrograms = strings.Fields(`rm rmdir rimraf unlink shred dd mkfs truncate kill pkill killall chmod chown mv shutdown reboot scp sftp rsync dropdb
		ansible ansible-playbook mail mailx sendmail mutt ftp lftp wipefs fdisk parted diskutil dropuser`)
	finalSubcommands = strings.Fields("rm rmi rb del clean distclean clobber prune uninstall down stop apply checkout restore rebase clear unpublish filter-branch update-ref")
	// finalFlags are the first words of flags, as in `-force-copy`.
	finalFlags = strings.Fields("force hard prod delete remove")
	// finalForProgram has the arguments that say nothing by their words alone.
	finalForProgram = map[string]string{
		"npm": "version dist-tag owner access", "pnpm": "version create", "yarn": "version create", "lerna": "version", "cargo": "owner", "gem": "owner",
		"git": "tag gc --discard-changes", "svn": "commit ci", "docker": "swarm service",
		"http": "POST PUT PATCH DELETE", "xh": "POST PUT PATCH DELETE post put patch",
	}
	// forcingBranchFlags make `git branch` and `git switch` delete or overwrite one.
	forcingBranchFlags = lazy.Regexp(`^-[a-zA-Z]*[dDfBCM]`)
	// sendingArguments match those with which a program does more than fetch. Short flags may be bundled, as in `-sX`.
	sendingArguments = map[string]func() *regexp.Regexp{
		"curl":   lazy.Regexp(`^(-[a-zA-Z]*[XdFT]|--(request|data|form|json|upload-file))`),
		"wget":   lazy.Regexp(`^--(post|method|body)`),
		"gh":     lazy.Regexp(`^(-[XfF]|--(method|field|raw-field|input))`),
		"http":   lazy.Regexp(`^[\w-]+(=[^=]|:=|@)`),
		"xh":     lazy.Regexp(`^[\w-]+(=[^=]|:=|@)`),
		"docker": lazy.Regexp(`type=registry|push=true`),
	}
)
