# The AWS deployment. docs/deploy-aws.md explains it.

# The configuration to deploy, with the files that it names.
CONFIG ?= dejabug.yaml
STACK ?= dejabug
# Template parameters, as in PARAMETERS="AlarmEmail=team@example.com".
PARAMETERS ?=
LAMBDA_ARCH ?= arm64
LAMBDA_FLAGS ?= -trimpath

layer := dist/configuration
functions := webhook look scan sweep poll
function_targets := build-WebhookFunction build-LookFunction build-ScanFunction build-SweepFunction build-PollFunction

# $(call build_function,NAME,FOLDER)
build_function = CGO_ENABLED=0 GOOS=linux GOARCH=$(LAMBDA_ARCH) \
	$(GO) build $(LAMBDA_FLAGS) -buildvcs=false -tags lambda.norpc -ldflags '-s -w' -o "$(2)/bootstrap" ./functions/$(1)

.PHONY: deploy configuration-layer lambda-zips test-aws $(function_targets)

deploy: configuration-layer
	sam build
	sam deploy --stack-name "$(STACK)" --resolve-s3 --capabilities CAPABILITY_IAM --no-fail-on-empty-changeset \
		$(if $(PARAMETERS),--parameter-overrides $(PARAMETERS))

configuration-layer:
	rm -rf "$(layer)"
	$(GO) run ./functions/internal/layer "$(CONFIG)" "$(layer)"

# `sam build` calls these, and sets ARTIFACTS_DIR.
build-WebhookFunction: function := webhook
build-LookFunction: function := look
build-ScanFunction: function := scan
build-SweepFunction: function := sweep
build-PollFunction: function := poll
$(function_targets):
	$(call build_function,$(function),$(or $(ARTIFACTS_DIR),dist/$(function)))

lambda-zips: $(functions:%=lambda-zip-%)

lambda-zip-%:
	$(call build_function,$*,dist/$*)
	rm -f dist/$*.zip
	zip -q -j -X dist/$*.zip dist/$*/bootstrap
	rm -r dist/$*

# This needs the emulators that .ci/install-tools installs.
test-aws:
	DEJABUG_TEST_REQUIRE_ALL=1 $(GO) test -count=1 -tags aws -timeout 20m ./functions ./internal/running/store/aws ./internal/running/queue/aws
	DEJABUG_TEST_REQUIRE_ALL=1 $(GO) test -count=1 -tags aws -run OnAStack ./cmd/dejabug
