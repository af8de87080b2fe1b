GO ?= go
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
TRACKER ?= jira
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
RELEASE_FLAGS = -trimpath -ldflags '-s -w -X main.release=$(VERSION)'
SHA256 := $(shell command -v sha256sum || echo shasum -a 256)

.PHONY: build demo test evaluate dist clean

build:
	CGO_ENABLED=0 $(GO) build -ldflags '-X main.release=$(VERSION)' -o bin/dejabug ./cmd/dejabug

# make demo [TRACKER=jira|github|bugzilla] [ARCHIVE=FILE]
# Make passes ARCHIVE through the environment, where no file name needs quoting.
demo: build
	@$(GO) run ./internal/e2e/demo -bot bin/dejabug -tracker '$(TRACKER)' -archive "$$ARCHIVE"

test:
	$(GO) test -timeout 30m ./...

# See docs/evaluation.md.
evaluate: build
	$(GO) test -count=1 -v -run '^Test(Evaluate|Corpus|OverMasking)' \
		./internal/deciding/diagnosis ./signatures ./internal/values/redact
	set -e; for history in ../shared/corpus/duplicates/*.jsonl.gz; do \
		echo "$$history"; bin/dejabug similar replay "$$history" >/dev/null; \
	done

dist: lambda-zips
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=dejabug_$(VERSION)_$${os}_$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch $(GO) build $(RELEASE_FLAGS) -o dist/$$name/dejabug ./cmd/dejabug; \
		cp -R LICENSE README.md CHANGELOG.md docs infra dist/$$name/; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $(SHA256) *.tar.gz *.zip >checksums.txt

clean:
	rm -rf bin dist

-include aws.mk bench.mk
