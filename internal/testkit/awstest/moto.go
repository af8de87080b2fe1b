//go:build aws

// Package awstest runs template.yaml on this machine: moto stands in for SQS,
// DynamoDB, S3 and Secrets Manager, and AWS's runtime interface emulator for
// Lambda. Everything listens on 127.0.0.1, and no real credentials are read.
package awstest

import (
	"bytes"
	"fmt"
	"net"
	"os/exec"
	"sync"
	"syscall"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/dejabug/dejabug/internal/testkit/queuetest"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

const (
	region  = "us-east-1"
	account = "123456789012" // Moto's.
)

// A Cloud is a running moto, behind a gate that applies the template's roles.
type Cloud struct {
	*gate
	url string
}

// Start runs a cloud until the test ends.
func Start(t *testing.T) *Cloud {
	address := freeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	moto := exec.Command(sharedtest.Program(t, "moto_server"), "--host", host, "--port", port)
	moto.Env = dummyEnvironment(administrator)
	p := startProcess(t, moto, address)
	t.Cleanup(p.stop)
	g, url := startGate(t, address)
	return &Cloud{g, url}
}

// Config is for clients that may do anything.
func (c *Cloud) Config() aws.Config { return c.configOf(administrator) }

// Environment is Config for a program.
func (c *Cloud) Environment() []string {
	return append(dummyEnvironment(administrator), "AWS_ENDPOINT_URL="+c.url)
}

// The access key tells the gate who is calling.
func (c *Cloud) configOf(caller string) aws.Config {
	return aws.Config{Region: region, BaseEndpoint: &c.url, Credentials: credentials.NewStaticCredentialsProvider(caller, "dummy", "")}
}

// dummyEnvironment inherits nothing, so that a child finds no real account.
func dummyEnvironment(caller string) []string {
	return []string{
		"AWS_ACCESS_KEY_ID=" + caller, "AWS_SECRET_ACCESS_KEY=dummy", "AWS_REGION=" + region,
		"AWS_EC2_METADATA_DISABLED=true", "AWS_CONFIG_FILE=/dev/null", "AWS_SHARED_CREDENTIALS_FILE=/dev/null",
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// used keeps a port from being given out twice before its server has started.
var used sync.Map

func freeAddress(t *testing.T) string {
	for {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		check(t, l.Close())
		if _, taken := used.LoadOrStore(l.Addr().String(), true); !taken {
			return l.Addr().String()
		}
	}
}

// A process is a server, with what it has printed.
type process struct {
	stop   func()
	mu     sync.Mutex
	output bytes.Buffer
}

func (p *process) Write(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(b)
}

func (p *process) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// startProcess returns once cmd listens on address.
func startProcess(t *testing.T, cmd *exec.Cmd, address string) *process {
	p := &process{}
	cmd.Stdout, cmd.Stderr = p, p
	check(t, cmd.Start())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	p.stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // It may have ended already.
		<-exited
	})
	queuetest.Eventually(t, fmt.Sprint(cmd, " listens"), func() bool {
		if len(exited) > 0 {
			t.Fatalf("%s ended: %v\n%s", cmd, <-exited, p)
		}
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return p
}
