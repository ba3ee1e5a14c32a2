package advise

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/policy"
)

func TestWhatPublishesDeploysOrDestroysIsHeldBack(t *testing.T) {
	const final = `./scripts/release.sh prod; scripts/release/start.sh; ./ship.sh; bin/redeploy; ./sync-assets.sh; ./setup.sh production
		make release VERSION=2; make promote; just ship; task db:seed; make sync; make ENV=prod up; RAILS_ENV=production rake db:setup
		npm run release:patch; npm run build:deploy; yarn version; npm version minor; npm dist-tag add a@1 latest; cargo yank --version 1.0.0
		aws s3 sync . s3://site; aws s3 cp a s3://site/a; aws --profile a lambda update-function-code; aws ec2 stop-instances
		gsutil cp a gs://site; gcloud compute instances create a; az webapp up; rclone copy . site:; vercel; vercel --prod; fly scale count 0
		kubectl rollout undo deployment/a; kubectl scale --replicas=0 a; helm install a b; terraform import a b; pulumi up; tofu taint a
		gh release edit v1; gh pr review 1 --approve; gh pr create --label help; gh api -X PUT repos/a/b; gh api repos/a/b/issues -f title=a
		twine check-and-send; goreleaser; semantic-release; fastlane beta; ./gradlew publishToMavenCentral; mvn release:perform
		docker build --push .; docker buildx build --push .; docker compose -f compose.prod.yml up; git tag v1; git branch -d a
		prisma migrate dev; alembic upgrade head; pg_restore a; systemctl restart a; curl -sX PUT https://example.com; http POST example.com`
	const tame = `cargo build --release; swift build -c release; npm run build:prod; NODE_ENV=production npm run build; make build-release
		./target/release/app; go test ./deploy/...; git commit -m "Ship the release"; git add deploy; git fetch origin; uv sync; make lint
		./scripts/test.sh; mkdir docs/release; aws s3 ls; aws --profile a ec2 describe-instances; kubectl get pods; terraform plan
		gh release list; gh pr view 1; gh api repos/a/b; docker build .; docker compose up; curl -fsSL https://example.com; pytest -x`
	for lines, want := range map[string]bool{final: true, tame: false} {
		for _, c := range shell.Parse(lines).Commands {
			if got := commandNeed(c).withheld; (got != "") != want {
				t.Errorf("%s: held back is %t, want %t: %s", c, !want, want, got)
			}
		}
	}
}

func TestToolsAndSkillsThatPublishAreHeldBack(t *testing.T) {
	for text, want := range map[string]bool{
		"mcp__forge__create_release": true, "mcp__chat__post_message": true, "mcp__cloud__promoteBuild": true, "Skill ship": true,
		"mcp__forge__get_latest_release": false, "mcp__cloud__list_deployments": false, "Skill review": false,
	} {
		tool, skill, _ := strings.Cut(text, " ")
		got := toolNeed(tool, policy.NewCall(tool, `{"skill":"`+skill+`"}`)).withheld
		if (got != "") != want {
			t.Errorf("%s: held back is %t, want %t", text, !want, want)
		}
	}
}

func TestNoWildcardIsProposedThatCouldPushAnImage(t *testing.T) {
	if n := commandNeed(shell.Parse("docker build -t a .").Commands[0]); n.withheld != "" || n.familyWithheld == "" {
		t.Errorf("got %+v, want only its family held back", n)
	}
}
