//go:build unix

package benchmark

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// scratch lasts for the whole run.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "dejabug-bench-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(scratch, "dejabug")
	cmd := exec.Command("go", "build", "-o", binary, "github.com/dejabug/dejabug/cmd/dejabug")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the command: %w\n%s", err, out)
	}
	return binary, nil
})

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// A command is run again and again, and remembers what each run cost.
type command struct {
	args []string
	// verify, if set, is shown the output, since a fast wrong answer is no result.
	verify func(out []byte)
	// prepare, if set, gives the process its folder and its environment.
	prepare func(ctx context.Context, args ...string) *exec.Cmd

	wall, cpu []time.Duration
	peak      int64 // bytes
}

// scan returns a scan that must read all of its input, and find exactly these causes.
func scan(b *testing.B, input string, causes []string, flags ...string) *command {
	binary, err := build()
	check(b, err)
	return &command{args: slices.Concat([]string{binary, "scan", "--json"}, flags, []string{input}), verify: func(out []byte) {
		var r finding.Result
		check(b, json.Unmarshal(out, &r))
		var found []string
		for _, f := range r.Findings {
			if len(f.ExplainedBy) == 0 {
				found = append(found, f.ID)
			}
		}
		if !slices.Equal(found, causes) || r.Partial != "" || len(r.Skipped) > 0 {
			b.Fatalf("%s: found %v, want %v; partial %q, skipped %v", input, found, causes, r.Partial, r.Skipped)
		}
	}}
}

func (c *command) run(b *testing.B) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(c.args[0], c.args[1:]...)
	if c.prepare != nil {
		cmd = c.prepare(b.Context(), c.args[1:]...)
	}
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%v: %v\n%s", c.args, err, &stderr)
	}
	c.wall = append(c.wall, time.Since(start))
	c.cpu = append(c.cpu, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	c.peak = max(c.peak, int64(peak)) //nolint:unconvert // it has 32 bits on some systems
	if c.verify != nil {
		c.verify(stdout.Bytes())
	}
}

// race runs the commands in turn, so that a busy moment slows them all, and
// reports the first one's costs.
func race(b *testing.B, commands ...*command) {
	for b.Loop() {
		for _, c := range commands {
			c.run(b)
		}
	}
	b.ReportMetric(0, "ns/op") // that would be the sum of all the commands
	b.ReportMetric(commands[0].milliseconds(), "ms")
	b.ReportMetric(median(commands[0].cpu), "cpu-ms")
	b.ReportMetric(float64(commands[0].peak)/(1<<20), "peak-MiB")
}

func (c *command) milliseconds() float64 { return median(c.wall) }

// compare reports one command's time as a multiple of another's, by the clock and in processor time.
func compare(b *testing.B, c, with *command, name string) {
	b.ReportMetric(c.milliseconds()/with.milliseconds(), "x-"+name)
	b.ReportMetric(median(c.cpu)/median(with.cpu), "x-"+name+"-cpu")
}

func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}
