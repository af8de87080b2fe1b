//go:build aws

package awstest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

// Make runs one of the Makefile's targets.
func Make(t *testing.T, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "make", append([]string{"-C", Root()}, args...)...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// Build builds the template's functions as `sam build` does, but for this
// machine's processor, each into the folder of its name under the one returned.
// Paths are not trimmed, so that what `make build` compiled is used again.
func (s *Stack) Build() string {
	dir := s.t.TempDir()
	for name, resource := range s.template.Resources {
		if resource.Type == "AWS::Serverless::Function" {
			Make(s.t, "build-"+name, "ARTIFACTS_DIR="+filepath.Join(dir, name), "LAMBDA_ARCH="+runtime.GOARCH, "LAMBDA_FLAGS=")
		}
	}
	return dir
}

// Settings are a function's properties in the template.
type Settings struct {
	Handler, Role       string
	Timeout, MemorySize int
	Environment         struct{ Variables map[string]string }
	Events              map[string]struct {
		Type       string
		Properties Trigger
	}
}

// A Trigger is what invokes a function: a route, a queue or a schedule.
type Trigger struct {
	Method, Path, PayloadFormatVersion string
	Queue                              string
	BatchSize                          int32
	FunctionResponseTypes              []string
	ScheduleExpression                 string
}

// Settings returns those of a function, laid over the template's globals.
func (s *Stack) Settings(resource string) (settings Settings) {
	s.decode(s.template.Globals["Function"], &settings)
	s.Properties(resource, &settings)
	return settings
}

// A Function is one instance of a function. It takes one event at a time.
type Function struct {
	*process
	Trigger Trigger
	t       *testing.T
	url     string
	pidFile string
	source  Queue
	turn    sync.Mutex
}

// Launch runs the function built in dir until the test ends. The folder layer
// takes the place of /opt.
func (s *Stack) Launch(dir, layer string, settings Settings) *Function {
	address := freeAddress(s.t)
	f := &Function{t: s.t, url: "http://" + address + "/2015-03-31/functions/function/invocations", pidFile: filepath.Join(s.t.TempDir(), "pid")}
	for _, event := range settings.Events {
		f.Trigger = event.Properties
	}
	if arn := f.Trigger.Queue; arn != "" {
		// Lambda receives with the function's role.
		url := s.Value(s.resourceOf(arn))
		f.source = Queue{s.t, sqs.NewFromConfig(s.configOf(settings.Role)), url}
	}
	cmd := exec.Command(sharedtest.Program(s.t, "aws-lambda-rie"), "--log-level=error",
		"--runtime-interface-emulator-address="+address, "--runtime-api-address="+freeAddress(s.t),
		"/bin/sh", "-c", `echo $$ >"$PID_FILE" && exec "$0"`, filepath.Join(dir, settings.Handler))
	cmd.Dir = dir
	cmd.Env = append(dummyEnvironment(settings.Role), "AWS_ENDPOINT_URL="+s.url, "PID_FILE="+f.pidFile, "TMPDIR="+s.t.TempDir(),
		fmt.Sprint("AWS_LAMBDA_FUNCTION_TIMEOUT=", settings.Timeout), fmt.Sprint("AWS_LAMBDA_FUNCTION_MEMORY_SIZE=", settings.MemorySize))
	for name, value := range settings.Environment.Variables {
		cmd.Env = append(cmd.Env, name+"="+strings.Replace(value, "/opt/", layer+"/", 1))
	}
	f.process = startProcess(s.t, cmd, address)
	s.t.Cleanup(func() {
		f.stop()
		if s.t.Failed() {
			s.t.Logf("log of %s:\n%s", filepath.Base(dir), f)
		}
	})
	return f
}

func (s *Stack) resourceOf(arn string) string {
	for name := range s.template.Resources {
		if s.values[name+".Arn"] == arn {
			return name
		}
	}
	return arn
}

// Invoke returns an error if the function does, or crashes, or times out.
func (f *Function) Invoke(event, result any) error {
	payload, err := json.Marshal(event)
	if err != nil {
		return err
	}
	f.turn.Lock()
	defer f.turn.Unlock()
	response, err := http.Post(f.url, "application/json", bytes.NewReader(payload))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	var failure struct{ ErrorMessage string }
	if response.StatusCode != http.StatusOK || json.Unmarshal(body, &failure) != nil || failure.ErrorMessage != "" {
		return fmt.Errorf("%s: %s", response.Status, body)
	}
	return json.Unmarshal(body, result)
}

// Step gives the function one batch from its queue, if there is one, and
// deletes the messages that it dealt with.
func (f *Function) Step() (events.SQSEvent, error) {
	batch := f.source.Receive(f.Trigger.BatchSize)
	if len(batch.Records) == 0 {
		return batch, nil
	}
	var response events.SQSEventResponse
	if err := f.Invoke(batch, &response); err != nil {
		return batch, err
	}
	if len(f.Trigger.FunctionResponseTypes) == 0 {
		response.BatchItemFailures = nil // Lambda ignores them unless asked.
	}
	f.source.Settle(batch, response)
	return batch, nil
}

// Pending counts the messages in the function's queue.
func (f *Function) Pending() int { return f.source.Len() }

// Kill ends the function's process as running out of memory would. The next
// event starts another.
func (f *Function) Kill() {
	text, err := os.ReadFile(f.pidFile)
	check(f.t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	check(f.t, err)
	check(f.t, syscall.Kill(pid, syscall.SIGKILL))
}
