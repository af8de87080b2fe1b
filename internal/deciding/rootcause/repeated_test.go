package rootcause_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

func TestRepeatedErrorIsNotCountedFromBeforeItsCause(t *testing.T) {
	broke := time.Date(2025, 3, 1, 10, 0, 0, 0, time.UTC)
	now := broke.Add(40 * time.Minute)
	operator := func(name, message string) cluster.Operator {
		return cluster.Operator{Object: cluster.Object{
			Ref:        cluster.Ref{Kind: "ClusterOperator", Name: name},
			Conditions: cluster.Conditions{{Type: "Available", Status: "False", Message: message, Since: broke}},
		}}
	}
	for offset, counted := range map[time.Duration]bool{time.Minute: true, -9 * time.Minute: false} {
		logged := cluster.Repeated{Count: 37, First: broke.Add(offset), Last: now}
		logged.Text = `Get "https://oauth-openshift.apps.example.com/healthz": EOF`
		causes := rootcause.Trace(&cluster.Snapshot{
			Now:       now,
			Operators: []cluster.Operator{operator("authentication", ""), operator("ingress", `secret "tls" not found`)},
			Logs: []cluster.Log{
				{Namespace: "openshift-authentication-operator", Pod: "authentication-operator-0", Errors: []cluster.Repeated{logged}},
			},
		}, nil)
		top := causes[0].Chain[0]
		check.Equal(t, "chain", top.Name+" > "+causes[0].Culprit().Name, "authentication > ingress")
		check.Equal(t, top.Problem, strings.Contains(top.Problem, "37 times"), counted)
	}
}
