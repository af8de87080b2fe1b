# See docs/performance.md.

GO ?= go
FUZZTIME ?= 30s

.PHONY: bench fuzz

# One package at a time, so that no benchmark shares the cores with another.
bench:
	$(GO) test -run '^$$' -bench 'Gzip|StartUp|Signatures|Paste|SecondLook' -benchtime 15x ./internal/e2e/benchmark
	$(GO) test -run '^$$' -bench 'Ripgrep|^BenchmarkTenTimes|Bundle|FailingPods' -benchtime 3x ./internal/e2e/benchmark
	$(GO) test -run '^$$' -bench . -p 1 $$($(call packages-with,Benchmark) | grep -v /e2e/benchmark)

# Go fuzzes one target at a time.
fuzz:
	@set -e; for package in $$($(call packages-with,Fuzz)); do \
		for target in $$($(GO) test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			$(GO) test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done

packages-with = grep -rl --include '*_test.go' '^func $(1)' . | sed 's|/[^/]*$$||' | sort -u
