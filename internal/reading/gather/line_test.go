package gather_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const etcdLog = "namespaces/openshift-etcd/pods/etcd-m0/etcd/etcd/logs/current.log"

func TestLinesKeepTheirNumbersAndNeighbours(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 20_000)
	var want []string
	for i := range lines {
		lines[i] = strings.Repeat("x", random.IntN(200))
		if i == 0 || i == len(lines)-1 || random.IntN(3) == 0 {
			lines[i] += "slow fdatasync" + strings.Repeat(" slow fdatasync", random.IntN(2))
		}
	}
	for i, line := range lines {
		if strings.Contains(line, "slow") {
			want = append(want, fmt.Sprint(i+1, lines[max(i-3, 0):i], line, lines[i+1:min(i+6, len(lines))]))
		}
	}
	var got []string
	r := reading{onLine: func(l *gather.Line) { got = append(got, fmt.Sprint(l.Number, l.Before(3), l.Text, l.After(5))) }}
	data := holding(etcdLog, []byte(strings.Join(lines, "\n"))).Tar(t)
	_, err := gather.NewReader(config.DefaultLimits(), plan).Stream(t.Context(), "a", bytes.NewReader(data), r.visit)
	check(t, err)
	wantEqual(t, "lines", got, want)
}

func TestTheRestOfALongLineIsSkipped(t *testing.T) {
	limits := config.DefaultLimits()
	limits.Line = 20
	long := strings.Repeat("x", 1000)
	r, err := tryRead(t, limits, holding(etcdLog, []byte("slow fdatasync "+long+"\n"+long+"slow fdatasync\nslow fdatasync\n")).Tar(t))
	check(t, err)
	wantEqual(t, "lines", r.first().seen[1:], []string{"line [0] " + etcdLog + ":1 slow fdatasync xxxxx", "line [0] " + etcdLog + ":3 slow fdatasync"})
	wantEqual(t, "skipped", r.Gathers[0].Skipped, []finding.Skip{{File: etcdLog, Why: "the rest of a line longer than 20 B, the limit"}})
}

func TestLogsAreNamedByTheirPaths(t *testing.T) {
	for _, want := range []gather.Log{
		{File: "nodes/m0/m0_logs_kubelet.gz", Unit: "kubelet", Node: "m0"},
		{File: "namespaces/openshift-a/pods/p/c/c/logs/previous.insecure.log", Namespace: "openshift-a", Pod: "p", Container: "c", Previous: true},
		{File: "namespaces/openshift-etcd/pods/p/etcd/etcd/logs/rotated/0.log.gz", Namespace: "openshift-etcd", Pod: "p", Container: "etcd"},
		{
			File:      "static-pods/kube-apiserver/m0-termination.log.gz",
			Namespace: "openshift-kube-apiserver", Pod: "kube-apiserver-m0", Container: "kube-apiserver", Previous: true,
		},
	} {
		var got gather.Log
		r := reading{onLine: func(l *gather.Line) { got = *l.Log }}
		files := holding(want.File, []byte("panic: slow fdatasync, PLEG is not healthy")).Under("a/b")
		_, err := gather.NewReader(config.DefaultLimits(), plan).FS(t.Context(), "", files.FS(), r.visit)
		check(t, err)
		wantEqual(t, "log", got, want)
	}
}

func TestTimes(t *testing.T) {
	gathered := time.Date(2024, 1, 1, 10, 0, 0, 0, time.UTC)
	for line, want := range map[string]string{
		"2023-10-24T13:34:43.623715765Z I1024 text": "2023-10-24 13:34:43 I1024 text",
		"2023-10-24T15:34:43+02:00 text":            "2023-10-24 13:34:43 text",
		"Jan 01 09:00:11.679593 m0 kubelet: text":   "2024-01-01 09:00:11 m0 kubelet: text",
		"Dec 31 23:59:00 m0 kubelet: text":          "2023-12-31 23:59:00 m0 kubelet: text",
		"Jan  1 10:05:00 m0 kubelet: text":          "2024-01-01 10:05:00 m0 kubelet: text",
		"I0101 09:08:18.945973 1 main.go:2] text":   "2024-01-01 09:08:18 I0101 09:08:18.945973 1 main.go:2] text",
		"the quick brown fox jumps":                 "0001-01-01 00:00:00 the quick brown fox jumps",
		"":                                          "0001-01-01 00:00:00 ",
	} {
		at, rest := gather.CutTime(line)
		wantEqual(t, line, gather.Dated(at, gathered).Format(time.DateTime)+" "+rest, want)
	}
}

func TestParseTime(t *testing.T) {
	for _, s := range []string{
		"2024-03-01T12:00:00Z", "2024-03-01T13:00:00+01:00", "2024-03-01T13:00:00+0100", "2024-03-01T12:00:00",
		"2024-03-01 12:00:00", "2024-03-01 12:00:00 UTC", "2024-03-01 12:00:00.000+00:00", "2024-03-01 12:00:00.000000000 Z",
		"2024-03-01 07:00:00 -05:00", "2024-03-01 14:00:00 +0200 CEST m=+138.368642668",
	} {
		wantEqual(t, s, gather.ParseTime(s).Format(time.RFC3339), "2024-03-01T12:00:00Z")
	}
	for _, s := range []string{"", "null", "xxxx-xx-xx", "01/03/2024 12:00", "2024-03-01 12:00:00 CST"} {
		wantEqual(t, s, gather.ParseTime(s), time.Time{})
	}
}
