package stage

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

// A server is one run of `dejabug serve`.
type server struct {
	cmd *exec.Cmd
	// address gets the address that the server listens on. It is closed when the log ends.
	address chan string

	mu  sync.Mutex
	log strings.Builder
}

func (s *server) follow(log io.Reader) {
	defer close(s.address)
	for lines := bufio.NewReader(log); ; {
		line, err := lines.ReadBytes('\n')
		s.mu.Lock()
		s.log.Write(line)
		s.mu.Unlock()
		var entry struct{ Msg, Address string }
		if json.Unmarshal(line, &entry) == nil && entry.Msg == "listening" {
			s.address <- entry.Address
		}
		if err != nil {
			return
		}
	}
}

// Log returns what the last server has logged.
func (s *Stage) Log() string {
	if s.server == nil {
		return ""
	}
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	return s.server.log.String()
}

// Serve starts the server, and points the trackers' webhooks at it.
func (s *Stage) Serve(ctx context.Context) error {
	return s.ServeWith(ctx, s.Command(context.WithoutCancel(ctx), "serve"))
}

// ServeWith is Serve, by a command that the caller has prepared.
func (s *Stage) ServeWith(ctx context.Context, cmd *exec.Cmd) error {
	log, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.server = &server{cmd: cmd, address: make(chan string, 1)}
	go s.server.follow(log)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case address, ok := <-s.server.address:
		if !ok {
			return fmt.Errorf("the server did not start: %w\n%s", cmd.Wait(), s.Log())
		}
		s.URL = "http://" + address
	}
	for _, site := range s.sites {
		site.Deliver(s.WebhookURL(site))
	}
	return nil
}

// WebhookURL returns where the running server takes a site's webhooks.
func (s *Stage) WebhookURL(site *sites.Site) string { return s.URL + "/webhook/" + site.Project.Name }

// Stop signals the server, if it runs, and waits for it to end.
func (s *Stage) Stop(signal syscall.Signal) error {
	if s.server == nil || s.server.cmd.ProcessState != nil {
		return nil
	}
	for _, site := range s.sites {
		site.Deliver("")
	}
	cmd := s.server.cmd
	signalErr := cmd.Process.Signal(signal)
	<-s.server.address
	// A process that a signal ended has the code -1.
	if err := cmd.Wait(); err != nil && (signal != syscall.SIGKILL || cmd.ProcessState.ExitCode() != -1) {
		return fmt.Errorf("the server ended badly: %w; its log:\n%s", err, s.Log())
	}
	return signalErr
}

// Settle waits until the server has dealt with everything that has happened.
func (s *Stage) Settle(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	for _, site := range s.sites {
		if site.Project.WebhookSecretEnv == "" {
			if _, err := s.Run(ctx, "poll", "--project", site.Project.Name); err != nil {
				return err
			}
		}
	}
	for {
		out, err := s.Run(ctx, "queue", "--json")
		var depth struct{ Waiting, Started int }
		if err == nil {
			err = json.Unmarshal([]byte(out), &depth)
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return fmt.Errorf("%w; the server's log:\n%s", err, s.Log())
		}
		if depth.Waiting+depth.Started == 0 {
			return nil
		}
		time.Sleep(200 * time.Millisecond)
	}
}
