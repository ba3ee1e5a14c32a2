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
		prisma migrate dev; alembic upgrade head; pg_restore a; systemctl restart a; curl -sX PUT https://example.com; http POST example.com
		make build release; make build-and-release; ./build-and-release.sh; make test tag; npm run docs:release; DEPLOY=1 npm run build
		zig build deploy; dotnet build -t:Publish; make db.drop; npm run test:prod; mise run lint deploy; http example.com a=b
		mix ecto.drop; mix ecto.reset; rails db:schema:load; git switch -f main; git branch -f main HEAD~3; hg revert --all
		terraform init -force-copy; npm run gh-pages; gh-pages -d dist; npm pub; yarn pub; mvn jib:build; docker build --output type=registry .
		py a.py; pythonw a.py; bun -e 1; bun a.ts; rails runner a.rb; swift a.swift; zx a.mjs; vite-node test.ts; yarn tsx a.ts; set; export -p
		kubectl -n logs cordon n1; frobnicate --all; node_modules/.bin/frobnicate; find . -delete
		bin/rails console; ./gradlew jib; make distclean; aws s3 mv list s3://a; aws logs create-export-task; gh auth status --show-token
		yarn vercel --yes; pnpm np patch; yarn rimraf dist; pnpm create vite; ko build; userdel test; mvn compile jib:build; ./gradlew test flywayClean
		dotnet build /t:PublishContainer; kubectl cordon search-node-1; gh workflow disable lint; systemctl disable log-shipper; gh auth status -t
		gcloud compute instances suspend log-server; aws logs disassociate-kms-key; kubectl config view --raw; tar --remove-files -cf a.tar src
		git branch -fD old; git switch -C main HEAD~5; ./gradlew build :app:jib; pnpm --filter a run deploy`
	const tame = `cargo build --release; swift build -c release; npm run build:prod; NODE_ENV=production npm run build; make build-release
		./target/release/app; go test ./deploy/...; git commit -m "Ship the release"; git add deploy; git fetch origin; uv sync; make lint
		./scripts/test.sh; mkdir docs/release; aws s3 ls; aws --profile a ec2 describe-instances; kubectl get pods; terraform plan
		gh release list; gh pr view 1; gh api repos/a/b; docker build .; docker compose up; curl -fsSL https://example.com; pytest -x
		make; just docs; yarn storybook; npm run dev; npm ci; npm i -D left-pad; pnpm install; git switch main; git -C app status; go mod download
		mvn -q test; ./gradlew test; hg status; kubectl -n app get pods; flutter pub get; frobnicate --version; gh run view 1; golangci-lint run
		mvn verify; mvn dependency:tree; ./gradlew :app:test --tests Cart; ./gradlew assembleDebug; npm audit; npm t; ./node_modules/.bin/tsc --noEmit
		npx jest --forceExit; .venv/bin/pytest; uv venv; uv pip install -e .; uv run ruff check .; cargo +nightly fmt; cargo nextest run; go work sync
		bin/rails routes; docker compose -f dc.yml up -d; dotnet restore; npm run test:run; bundle exec rspec --seed 1; gcloud compute instances list`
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
		"mcp__forge__create_gist": true, "mcp__forge__create_or_update_file": true, "mcp__bank__create_payout": true,
		"mcp__cloud__promote_preview": true, "mcp__cloud__redeploy_current": true, "mcp__cms__unpublish_list": true, "mcp__db__write_query": true,
		"mcp__browser__browser_click": false, "mcp__forge__get_file_contents": false, "mcp__forge__pull_request_read": false,
		"mcp__forge__get_latest_release": false, "mcp__cloud__list_deployments": false, "Skill review": false,
	} {
		tool, skill, _ := strings.Cut(text, " ")
		got := toolNeed(tool, policy.NewCall(tool, `{"skill":"`+skill+`"}`)).withheld
		if (got != "") != want {
			t.Errorf("%s: held back is %t, want %t", text, !want, want)
		}
	}
}

func TestNoWildcardIsProposedThatCouldPublish(t *testing.T) {
	for _, c := range shell.Parse("docker build -t a .; dotnet build app; zig build test; helm template a ./chart; mise run lint").Commands {
		if n := commandNeed(c); n.withheld != "" || n.familyWithheld == "" {
			t.Errorf("got %+v, want only its family held back", n)
		}
	}
}

func TestAQueryIsCodeUnlessItIsASearch(t *testing.T) {
	for text, want := range map[string]bool{
		"mcp__db__query DROP TABLE a": true, "mcp__db__read_query select 1": true,
		"mcp__docs__search create a table": false, "mcp__wiki__query leave policy": false,
	} {
		tool, query, _ := strings.Cut(text, " ")
		if got := toolNeed(tool, policy.NewCall(tool, `{"query":"`+query+`"}`)).withheld; (got != "") != want {
			t.Errorf("%s: held back is %t, want %t", text, !want, want)
		}
	}
}
