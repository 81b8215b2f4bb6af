GOLANGCI_VERSION := v2.15.0
GOLANGCI ?= bin/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
PACKAGES ?= ./...

# With the same settings throughout, building, testing and linting compile each package once between them.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

BROWSERS := chromium chromium-browser google-chrome google-chrome-stable
SUDO := $(if $(filter 0,$(shell id -u)),,sudo -n)
APT := $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get -qq
GO_FILES := find . -name '*.go' -not -path './.*'

# $(call install,PACKAGE,WHAT) installs a Debian package, or says what is missing.
install = { echo "Installing $(2)"; $(APT) update && $(APT) install -y --no-install-recommends $(1); } \
	|| { echo "The tests need $(2). Install it (on Debian: sudo apt-get install $(1)), then run make test again." >&2; exit 1; }

.PHONY: help build run test browser screenshots lint generate

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/simdesk
	go build -o bin/simdesk ./cmd/simdesk

run: build ## Start the demo on loopback; ARGS='--cards 500' adds flags
	@exec bin/simdesk demo $(ARGS)

test: browser ## Run the tests on a throwaway PostgreSQL; PACKAGES=./app/... narrows them
	go run ./app/store/storetest/withserver go test -count=1 $(PACKAGES)

screenshots: browser ## Take the manual's pictures again
	SIMDESK_DOCS_IMAGES="$(CURDIR)/docs/images" go run ./app/store/storetest/withserver go test -count=1 ./e2e -run TheManualShows

browser: ## Install Chromium and a Chinese font for the tests, if they are missing
	@for name in $(BROWSERS); do command -v $$name >/dev/null && exit; done; \
		test -d '/Applications/Google Chrome.app' || $(call install,chromium,Chromium)
	@test "$$(uname)" = Darwin || fc-list :lang=zh 2>/dev/null | grep -q . \
		|| $(call install,fontconfig fonts-noto-cjk,a Chinese font)

lint: $(GOLANGCI) ## Check formatting, vet, lint, and that generated files are current
	@unformatted=$$($(GO_FILES) -exec gofmt -l {} +) && test -z "$$unformatted" \
		|| { echo "Run gofmt -w on: $$unformatted" >&2; exit 1; }
	@before=$$($(GO_FILES) -exec cksum {} +) && $(MAKE) -s generate || exit; \
		stale=$$($(GO_FILES) -exec cksum {} + | grep -vxF "$$before" | cut -d ' ' -f 3-); \
		test -z "$$stale" || { echo "These were out of date, and are now regenerated: $$stale" >&2; exit 1; }
	go vet $(PACKAGES)
	$(GOLANGCI) run $(PACKAGES)

generate: ## Regenerate the templ pages and the API's code
	go tool templ generate -log-level warn
	go generate ./...

# The linter stays out of go.mod, where its dependencies would move the program's.
bin/golangci-lint-%/golangci-lint:
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
