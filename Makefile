GOLANGCI_VERSION := v2.15.0
GOLANGCI ?= bin/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
# The drill waits the longest and e2e works the longest, so they start first.
PACKAGES ?= ./e2e/drill ./e2e ./...
PREFIX ?= /usr/local
VERSION ?= $(shell git describe --tags --dirty 2>/dev/null || echo 0.0.0-$$(git describe --always --dirty 2>/dev/null || echo unknown))
BUILD := go build -ldflags '-X main.version=$(VERSION)'

# With the same settings throughout, building, testing and linting compile each package once between them.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

# Tests spend part of their time waiting, so more of them run at once than there are processors.
# The compiler, the linker and the tests all end soon, and save time by collecting garbage less often.
CORES = $(shell getconf _NPROCESSORS_ONLN)
TEST = GOGC=400 go run ./app/platform/store/storetest/withserver \
	go test -count=1 -timeout=30m -vet=off -p=$$(($(CORES) + 1)) -parallel=$$((2 * $(CORES)))

BROWSERS := chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable
SUDO := $(if $(filter 0,$(shell id -u)),,sudo -n)
APT := $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get -qq
GO_FILES := find . -name '*.go' -not -path './.*'

# $(call install,PACKAGE,WHAT) installs a Debian package, or says what is missing.
install = { echo "Installing $(2)"; $(APT) update && $(APT) install -y --no-install-recommends $(1); } \
	|| { echo "The tests need $(2). Install it (on Debian: sudo apt-get install $(1)), then run make test again." >&2; exit 1; }

.PHONY: help build run test drill browser pgbouncer screenshots lint generate install dist
.PHONY: test-platform test-carrier test-domain test-engine test-query test-admin test-dev test-work test-web test-e2e

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/simdesk
	$(BUILD) -o bin/simdesk ./cmd/simdesk

run: build ## Start the demo on loopback; ARGS='--cards 500' adds flags
	@exec bin/simdesk demo $(ARGS)

test: browser pgbouncer ## Run the tests on a throwaway PostgreSQL; PACKAGES=./app/... narrows them
	$(TEST) $(PACKAGES)

test-platform: pgbouncer ## Test app/platform
test-carrier: ## Test app/carrier
test-domain: ## Test app/domain
test-engine: ## Test app/engine
test-query: ## Test app/query
test-admin: ## Test app/admin
test-dev: ## Test app/dev
test-platform test-carrier test-domain test-engine test-query test-admin test-dev:
	$(TEST) ./app/$(@:test-%=%)/...

test-work: ## Test app/work, and the jobs that run it
	$(TEST) ./app ./app/work/... ./jobs/...

test-web: ## Test the handlers, the API, the views and the commands, without a browser
	$(TEST) ./web/... ./views/... ./static/... ./cmd/...

test-e2e: browser pgbouncer ## Test the built program, and the console in a browser
	$(TEST) ./e2e/...

drill: ## Put five processes through 100 faults; FAULTS=20 SEED=7 change the run
	go test -count=1 -v -timeout=0 ./e2e/drill -faults=$(or $(FAULTS),100) -seed=$(or $(SEED),0)

screenshots: browser ## Take the manual's pictures again, in both languages
	SIMDESK_DOCS="$(CURDIR)/docs" go run ./app/platform/store/storetest/withserver go test -count=1 ./e2e -run TheManualsPictures

browser: ## Install Chromium and a Chinese font for the tests, if they are missing
	@for name in $(BROWSERS); do command -v $$name >/dev/null && exit; done; \
		test -d '/Applications/Google Chrome.app' || $(call install,chromium-headless-shell,Chromium)
	@test "$$(uname)" = Darwin || fc-list :lang=zh 2>/dev/null | grep -q . \
		|| $(call install,fontconfig fonts-noto-cjk,a Chinese font)

pgbouncer: ## Install PgBouncer for the tests, if it is missing; they start their own, and need no service
	@command -v pgbouncer >/dev/null || test -x /usr/sbin/pgbouncer || $(call install,pgbouncer,PgBouncer)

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

install: ## Install the program, its manual and a systemd unit under PREFIX (/usr/local)
	$(BUILD) -o '$(DESTDIR)$(PREFIX)/bin/simdesk' ./cmd/simdesk
	mkdir -p '$(DESTDIR)$(PREFIX)/share/doc/simdesk' '$(DESTDIR)$(PREFIX)/lib/systemd/system'
	cp -R README.md docs '$(DESTDIR)$(PREFIX)/share/doc/simdesk/'
	rm '$(DESTDIR)$(PREFIX)/share/doc/simdesk/docs/'*.go
	sh cmd/simdesk/licences.sh > '$(DESTDIR)$(PREFIX)/share/doc/simdesk/THIRD-PARTY-LICENSES.txt'
	sed 's|@PREFIX@|$(abspath $(PREFIX))|' cmd/simdesk/simdesk.service > '$(DESTDIR)$(PREFIX)/lib/systemd/system/simdesk.service'

dist: dist-amd64 dist-arm64 ## Leave archives for Linux in dist/

dist-%: name = simdesk_$(VERSION)_linux_$*
dist-%:
	rm -rf dist/$(name)
	GOOS=linux GOARCH=$* $(MAKE) -s install PREFIX=/usr/local DESTDIR=dist/$(name).root
	mv dist/$(name).root/usr/local dist/$(name)
	@test $* = amd64 || echo 'The $* build is cross-built, and untested.' | tee dist/$(name)/UNTESTED.txt
	tar -czf dist/$(name).tar.gz --owner=0 --group=0 -C dist $(name)
	rm -rf dist/$(name) dist/$(name).root

# The linter stays out of go.mod, where its dependencies would move the program's.
bin/golangci-lint-%/golangci-lint:
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
