package rootcause_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

func TestInnermost(t *testing.T) {
	for _, test := range []struct {
		message, want string
		reason        rootcause.Reason
	}{
		{"", "", rootcause.Unknown},
		{"DNS default is degraded", "DNS default is degraded", rootcause.Unknown},
		{"sync failed: timed out waiting for the condition", "sync failed: timed out waiting for the condition", rootcause.Unknown},
		{"could not start: failed to load: open /etc/a.conf: permission denied", "open /etc/a.conf: permission denied", rootcause.Error},
		{"could not start: the disk is read-only", "could not start: the disk is read-only", rootcause.Error},
		{
			`could not apply: ConfigMap "a" is invalid: metadata.uid: Invalid value: "": must not be empty`,
			`ConfigMap "a" is invalid: metadata.uid: Invalid value: "": must not be empty`, rootcause.InvalidObject,
		},
		{
			`E0301 10:00:00.000001       1 base_controller.go:271] "Unhandled Error" err="sync failed: secrets \"tls\" not found"`,
			`secrets "tls" not found`, rootcause.MissingReference,
		},
		{
			`{"level":"error","msg":"Reconciler error","error":"get: Get \"https://a.example\": dial tcp 192.0.2.1:443: i/o timeout","stacktrace":"x"}`,
			"dial tcp 192.0.2.1:443: i/o timeout", rootcause.Connection,
		},
		{
			"2024-03-01T10:00:00.000Z\tERROR\toperator.init\tcontroller/controller.go:261\tReconciler error\t{\"error\": \"zone is full\"}",
			"Reconciler error: zone is full", rootcause.Error,
		},
		{
			`time="2024-03-01T10:00:00Z" level=error msg="failed to fetch: Get \"https://a.example\": x509: certificate signed by unknown authority"`,
			`Get "https://a.example": x509: certificate signed by unknown authority`, rootcause.Certificate,
		},
		{
			`pull failed: [retrying\nError: pinging container registry r.example: dial tcp: lookup r.example on 192.0.2.2:53: no such host\n: exit status 125]`,
			"lookup r.example on 192.0.2.2:53: no such host", rootcause.DNS,
		},
		{
			`Status: (reason: create: Internal error occurred: failed calling webhook "a.example": Post "https://a.b.svc": EOF), retrying`,
			`failed calling webhook "a.example": Post "https://a.b.svc": EOF`, rootcause.Webhook,
		},
	} {
		check.Equal(t, test.message, rootcause.Innermost(test.message), test.want)
		check.Equal(t, test.message, rootcause.Classify(test.message), test.reason)
	}
}

func TestInnermostKeepsBothEndsOfALongError(t *testing.T) {
	got := rootcause.Innermost(`Pod "a" is invalid: ` + strings.Repeat("é, ", 400) + "the end")
	check.Equal(t, "length", utf8.RuneCountInString(got), 300)
	check.Contains(t, got, `Pod "a" is invalid`, "the end")
}
