GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build demo demo-stop test lint lint-go lint-js lint-sh check-compose clean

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

lint: lint-go lint-js lint-sh

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run ./...

lint-js: node_modules/.package-lock.json
	npm run --silent lint

lint-sh:
	shellcheck .ci/run deploy/*.sh scripts/*.sh

COMPOSE ?= docker compose
check-compose:
	$(COMPOSE) config --quiet

clean:
	rm -rf bin .demo node_modules

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
