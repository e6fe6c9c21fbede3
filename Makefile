GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build demo demo-stop test accuracy accessibility interop bench soak flags frame-times pictures viewer-pictures lint lint-go lint-js lint-sh check-compose clean

build:
	CGO_ENABLED=0 go build -o bin/boardshot ./cmd/boardshot

demo: build
	@bash scripts/setup.sh browser demo
	@bash scripts/demo.sh "$(CURDIR)/bin/boardshot" "$(CURDIR)/.demo"

# The demo's sidecar ends when its data folder goes.
demo-stop:
	rm -rf .demo/data.*

test:
	@bash scripts/setup.sh browser test
	go test $(TESTFLAGS) ./...

accuracy:
	ACCURACY_BOARDS=1000 go test ./shots/accuracy -count=1 -v -timeout 60m

accessibility: node_modules/.package-lock.json
	go test ./bridge/viewertest -tags axe -run Axe -count=1

interop: build interop/node_modules/.package-lock.json
	@bash scripts/setup.sh browser
	cd interop && npm run --silent lint:types && npm test --silent

bench: build bench/node_modules/.package-lock.json
	@bash scripts/setup.sh browser
	node bench/run.js

soak:
	@bash scripts/setup.sh browser
	go test ./cmd/boardshot -tags soak -run Soak -count=1 -v -timeout 60m

flags:
	WRITE_FLAGS=1 go test ./cmd/boardshot -run FlagReference -count=1

frame-times:
	go test ./bridge/viewertest -run '^$$' -bench Frames -benchtime 1x

viewer-pictures:
	go test ./bridge/viewertest -tags pictures -run TestPictures -count=1

# These boards have faults on purpose, so exit code 1 is no failure.
SHOOT = shoot() { bin/boardshot shot "$$1" -o "docs/pictures/$$2.png" --max-width "$$3" $$4 || test $$? = 1; }
pictures: build viewer-pictures
	@mkdir -p docs/pictures/checks
	@set -e; $(SHOOT); shoot examples/bakery.json bakery 1240; \
	for file in examples/checks/*.canvas examples/checks/*.html; do \
		shoot $$file checks/$$(basename $${file%.*}) 540 "--viewports 360x200 --marks"; \
	done; \
	for board in examples/checks/*.json; do \
		name=checks/$$(basename $$board .json); \
		shoot $$board $$name 540; \
		bin/boardshot fix $$board >bin/fixed.json 2>/dev/null || test $$? = 1; \
		cmp -s $$board bin/fixed.json || shoot bin/fixed.json $$name-fixed 540; \
	done; rm bin/fixed.json

lint: lint-go lint-js lint-sh

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run --build-tags axe,pictures,soak ./...

lint-js: node_modules/.package-lock.json bench/node_modules/.package-lock.json
	npm run --silent lint
	cd bench && npx tsc --project tsconfig.json

lint-sh:
	shellcheck .ci/run deploy/*.sh scripts/*.sh

COMPOSE ?= docker compose
check-compose:
	$(COMPOSE) config --quiet
	APP_TOKEN=any $(COMPOSE) -f docker-compose.yml -f examples/app/docker-compose.yml config --quiet

clean:
	rm -rf bin .demo node_modules */node_modules interop/dist

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --ignore-scripts
