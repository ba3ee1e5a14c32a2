package risk

import (
	"path"
	"slices"
	"strings"
)

var (
	secretNames = strings.Fields(".ssh .aws .gnupg .kube .netrc .npmrc .pem .key id_rsa id_ed25519 credentials secret keychain .env /environ")
	// sourceExtensions mark code, which deals with secrets far more often than it holds them.
	sourceExtensions = strings.Fields(".go .rs .c .h .cc .cpp .cs .java .kt .swift .dart .py .rb .js .mjs .ts .tsx .jsx .vue .svelte .md")
	// pipelines are how the paths of CI configuration start.
	pipelines = strings.Fields(`.github/workflows .github/actions .forgejo/workflows .gitea/workflows .gitlab-ci .circleci .buildkite
		.woodpecker .drone. .travis. Jenkinsfile azure-pipelines bitbucket-pipelines cloudbuild. buildspec. appveyor. .appveyor.`)
)

// NamesSecret reports whether a path or command names a usual place for secrets.
func NamesSecret(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(secretNames, func(name string) bool { return strings.Contains(text, name) })
}

// IsSourceFile reports whether a file is a program's source or its documentation.
func IsSourceFile(file string) bool { return slices.Contains(sourceExtensions, path.Ext(file)) }

// ReachesPipeline reports whether a path within a project is CI configuration, or a folder that holds some.
func ReachesPipeline(relative string) bool {
	return slices.ContainsFunc(pipelines, func(start string) bool {
		return strings.HasPrefix(relative, start) || strings.HasPrefix(start, relative+"/")
	})
}
