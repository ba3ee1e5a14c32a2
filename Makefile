GOLANGCI_VERSION := v2.15.0
GOLANGCI := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
# Later releases send a BiDi command that Firefox ESR 153 does not know.
FIREFOX_PLAYWRIGHT := 1.62.1
PACKAGES := web/node_modules/.package-lock.json
# Without the checkout's path in them, compiled packages are shared with the clone that a test builds.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

.PHONY: dist quick serve protocol test test-go test-web test-sdk test-firefox test-webkit bench conformance lint lint-go lint-web fmt clean

dist: $(PACKAGES)
	cd web && node scripts/build.mjs && node scripts/ship.mjs

quick: $(PACKAGES)
	cd web && node scripts/build.mjs --quick

serve: quick
	go run serve.go $(if $(PORT),-port $(PORT))

# Writes web/src/engine/generated.ts from the engine's Go types.
protocol:
	go test ./core/internal/engine -run TypesAreUpToDate -update

test: test-go test-web

test-go:
	go test ./...

test-web: quick
	cd web && node scripts/ship.mjs && node scripts/install-tools.mjs
	cd web && npx playwright test $(SPEC)

bench: dist
	cd web && node scripts/install-tools.mjs && node bench/run.mjs $(PARTS)

# Opt-in: the SDK takes over a minute to compile.
test-sdk:
	go test -C core/internal/platforms/managed/reply/sdk .

# Opt-in: it needs Firefox on the PATH.
test-firefox: quick
	npm install --silent --no-audit --prefix .cache/playwright-firefox @playwright/test@$(FIREFOX_PLAYWRIGHT)
	cd web && ../.cache/playwright-firefox/node_modules/.bin/playwright test \
		--config playwright.firefox.ts $(or $(SPEC),main-job)

# Opt-in: it needs the packages webkit2gtk-driver and xvfb.
test-webkit: quick
	cd web && xvfb-run -a node scripts/webkit.mjs

# Opt-in, and never part of CI: it downloads and runs Claude Code. See docs/conformance.md.
CONFORMANCE = go run ./cmd/internal/conformance $(1) $(if $(VERSION),-version $(VERSION))
conformance:
	$(call CONFORMANCE,check) $(if $(SAMPLE),-sample $(SAMPLE)) core/internal/platforms/claudecode/testdata/recorded/*.jsonl; checked=$$?; \
	$(call CONFORMANCE,draw) $(if $(SEED),-seed $(SEED)) $(if $(CALLS),-calls $(CALLS)) $(addprefix -real ,$(wildcard ../shared/claude-code/real)) && exit $$checked

lint: lint-go lint-web

lint-go: $(GOLANGCI)
	$(GOLANGCI) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./wasm/...

lint-web: $(PACKAGES)
	cd web && npx biome check --error-on-warnings
	cd web && npx tsc

fmt: $(GOLANGCI) $(PACKAGES)
	$(GOLANGCI) fmt ./...
	cd web && npx biome check --write

clean:
	rm -rf .cache dist web/node_modules web/test-results

$(PACKAGES): web/package.json web/package-lock.json
	cd web && npm ci

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
