package advise

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// This file tells by its words whether a command publishes, deploys or destroys. To hold back a harmless
// rule costs a prompt, and to propose a harmful one can cost far more, so a doubt counts against the rule.
var (
	// finalActions are hard to take back, whatever they are done to.
	finalActions = strings.Fields(`ship promote rollout rollback upload push submit distribute provision yank deprecate bump
		migrate migration migrations seed teardown nuke destroy wipe purge drop flush flushall flushdb expire discard decommission restart`)
	// liveTargets make a command final, unless it only builds or checks: compare `make release` and `cargo build --release`.
	liveTargets = strings.Fields("release prod production live staging")
	// taskActions are final as the name of a script, and tame as a subcommand such as `uv sync`.
	taskActions = strings.Fields("sync tag cleanup restore")
	taskRunners = strings.Fields("make just task rake mage")

	// remotePrograms act on a cloud, a registry or a database. Only their reading subcommands are proposed.
	remotePrograms = strings.Fields(`aws gcloud gsutil bq az azd doctl oci hcloud linode-cli fly flyctl heroku vercel netlify firebase wrangler
		railway render supabase amplify eb copilot surge serverless sls sst sam cdk cdktf pulumi terraform tofu terragrunt packer
		kubectl oc helm helmfile eksctl kops argocd flux nomad consul skaffold kamal cap dokku fab salt rclone s3cmd s5cmd azcopy mc
		gh glab hub twine flit goreleaser np changeset vsce ovsx fastlane eas stripe sentry-cli crane skopeo oras
		flyway liquibase alembic dbmate goose atlas dbt pg_restore mongorestore systemctl launchctl`)
	readingVerbs = strings.Fields(`ls list get describe view show status logs log tail top history current plan preview synth validate diff
		template lint fmt init checks search whoami version help`)

	// senders do nothing but send or overwrite.
	senders = strings.Fields("mail mailx sendmail mutt ftp lftp wipefs fdisk parted diskutil dropuser")
	// finalSubcommands say nothing by their words alone.
	finalSubcommands = map[string]string{
		"npm": "version dist-tag owner access", "pnpm": "version", "yarn": "version", "lerna": "version", "cargo": "owner", "gem": "owner",
		"git": "tag gc -d", "svn": "commit ci", "docker": "swarm service", "http": "POST PUT PATCH", "xh": "POST PUT PATCH post put patch",
	}

	// sendingFlags match the flags with which a program does more than fetch. Short ones may be bundled, as in `-sX`.
	sendingFlags = map[string]func() *regexp.Regexp{
		"curl": lazy.Regexp(`^(-[a-zA-Z]*[XdFT]|--(request|data|form|json|upload-file))`),
		"wget": lazy.Regexp(`^--(post|method|body)`),
		"gh":   lazy.Regexp(`^(-[XfF]|--(method|field|raw-field|input))`),
	}

	nameWord = lazy.Regexp(`[A-Z]?[a-z]+|[A-Z]+`)
)

// wordsOf splits a name such as `db:dropAll` into its words, in lower case.
func wordsOf(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(nameWord().FindAllString(name, -1), " ")))
}

func hasWord(name string, list []string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(list, word) })
}

func startsWithWord(name string, list []string) bool {
	all := wordsOf(name)
	return len(all) > 0 && slices.Contains(list, all[0])
}

func namesFinalAction(name string) bool {
	lower := strings.ToLower(name)
	return hasWord(name, finalActions) || strings.Contains(lower, "deploy") || strings.Contains(lower, "publish")
}

// isFinalTask judges the name of a script, a target of `make`, a skill or a tool.
func isFinalTask(name string) bool {
	if namesFinalAction(name) {
		return true
	}
	isTame := startsWithWord(path.Base(name), tameSubcommands)
	return !isTame && (hasWord(name, liveTargets) || hasWord(name, taskActions))
}

// isFinalTool judges the name of an MCP tool. One such as `get_release` only reads.
func isFinalTool(name string) bool {
	return !hasWord(name, readingVerbs) && (isFinalTask(name) || hasWord(name, []string{"post", "comment"}))
}

// isFinal reports whether a command publishes, deploys or destroys. Its assignments can name its target.
func isFinal(assignments, command []string) bool {
	program := path.Base(command[0])
	arguments := command[1:]
	script := program
	if path.Ext(program) != "" {
		script = command[0] // A script's folder tells what it is for, and that of `target/release/app` does not.
	}
	if isFinalTask(script) || slices.Contains(senders, program) {
		return true
	}
	sends := sendingFlags[program] != nil && slices.ContainsFunc(arguments, sendingFlags[program]().MatchString)
	switch {
	case program == "gh" && len(arguments) > 0 && arguments[0] == "api":
		return sends
	case slices.Contains(remotePrograms, program):
		return !onlyReads(arguments)
	case sends:
		return true
	}
	if _, isTame := subcommandLength(command); isTame {
		return isFinalDespiteSubcommand(command)
	}
	runsTasks := slices.Contains(taskRunners, program) || slices.Contains(scriptRunners, program)
	builds := len(arguments) > 0 && startsWithWord(arguments[0], tameSubcommands)
	for _, word := range slices.Concat(assignments, arguments) {
		switch {
		case slices.Contains(strings.Fields(finalSubcommands[program]), word):
			return true
		case isFileOrText(word):
		case namesFinalAction(word), !builds && runsTasks && isFinalTask(word), !builds && hasWord(word, liveTargets):
			return true
		}
	}
	return false
}

// isFinalDespiteSubcommand finds the likes of `docker build --push` and `npm run build:deploy`. What else
// follows a tame subcommand is an operand, such as a package or a message.
func isFinalDespiteSubcommand(command []string) bool {
	length, _ := subcommandLength(command)
	return namesFinalAction(command[length-1]) || slices.ContainsFunc(command[length:], func(word string) bool {
		flag, _, _ := strings.Cut(word, "=")
		return strings.HasPrefix(flag, "--") && namesFinalAction(flag)
	})
}

// isFileOrText reports whether a word says nothing of what a command does. The name of a configuration file may.
func isFileOrText(word string) bool {
	isConfiguration := slices.Contains([]string{".yml", ".yaml", ".toml", ".mk"}, path.Ext(word))
	return strings.Contains(word, " ") || (strings.ContainsAny(word, "/.") && !isConfiguration)
}

// onlyReads reports whether a reading verb comes before any final one, among the first words that are no flags.
func onlyReads(arguments []string) bool {
	const maxSubcommandWords = 4
	named := slices.DeleteFunc(slices.Clone(arguments), func(word string) bool { return strings.HasPrefix(word, "-") || isFileOrText(word) })
	if len(named) == 0 {
		return slices.Equal(arguments, []string{"--version"}) || slices.Equal(arguments, []string{"--help"})
	}
	for _, word := range named[:min(len(named), maxSubcommandWords)] {
		if startsWithWord(word, readingVerbs) {
			return true
		}
		if slices.Contains(finalActions, word) || startsWithWord(word, changingVerbs) {
			return false
		}
	}
	return false
}

// changingVerbs keep a later word, as in `gh pr create --label help`, from passing for the subcommand.
var changingVerbs = strings.Fields("create edit update set put add install upgrade up close comment review cp sync scale patch start deploy publish")
