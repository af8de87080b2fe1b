package octext_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/reading/gather/collect/octext"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

var update = flag.Bool("update", false, "rewrite the snapshots in testdata")

func read(text string) *cluster.Snapshot {
	return octext.Read([]octext.Text{{File: "paste", Body: text}}, nil, time.Hour)
}

var (
	stamp = regexp.MustCompile(`"\d{4}-\d\d-\d\dT[^"]*Z"`)
	key   = regexp.MustCompile(`"file":"paste",|"(\w+)"(:)`)
)

// show gives each item a line, with its times as ages.
func show(s *cluster.Snapshot) string {
	if s == nil {
		return ""
	}
	var out strings.Builder
	add := func(name string, item any) {
		data, _ := json.Marshal(item)
		text := stamp.ReplaceAllStringFunc(string(data), func(quoted string) string {
			t, _ := time.Parse(`"`+time.RFC3339+`"`, quoted)
			return s.Now.Sub(t).String()
		})
		fmt.Fprintln(&out, name, key.ReplaceAllString(text, "$1$2"))
	}
	fmt.Fprintln(&out, "Now", s.Now.Format(time.RFC3339), s.Clock)
	if s.Version != nil {
		add("Version", s.Version)
	}
	for field, list := range reflect.ValueOf(*s).Fields() {
		for i := 0; list.Kind() == reflect.Slice && i < list.Len(); i++ {
			add(field.Name, list.Index(i).Interface())
		}
	}
	return out.String()
}

// cases returns the files of testdata, each with a text and its snapshot.
func cases(tb testing.TB) map[string]*txtar.Archive {
	names, err := filepath.Glob("testdata/*.txtar")
	check.NoError(tb, err)
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		all[name], err = txtar.ParseFile(name)
		check.NoError(tb, err)
	}
	return all
}

func TestReadFillsTheSnapshot(t *testing.T) {
	for name, c := range cases(t) {
		got := show(read(string(c.Files[0].Data)))
		if *update {
			c.Files[1].Data = []byte(got)
			check.NoError(t, os.WriteFile(name, txtar.Format(c), 0o644))
		}
		check.Equal(t, name, got, string(c.Files[1].Data))
	}
}

func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func TestPastingChangesNothing(t *testing.T) {
	for how, paste := range map[string]func(string) string{
		"CRLF":             replacing(`\n`, "\r\n"),
		"no-break spaces":  replacing(` `, "\u00a0"),
		"quoted twice":     replacing(`(?m)^`, "> > "),
		"indented":         replacing(`(?m)^`, "    "),
		"trailing spaces":  replacing(`\n`, "  \n"),
		"single spaces":    replacing(`(\S) +`, "$1 "),
		"tabs":             replacing(`(\S)  +`, "$1\t"),
		"squeezed margins": replacing(` +`, " "),
		"no margins":       replacing(`(?m)^ +| +( )`, "$1"),
		"coloured":         replacing(`Running|False`, "\x1b[01;31m\x1b[K$0\x1b[m\x1b[K"),
		"Jira's markup":    replacing(`(?s)\A(.*)\n\z`, "{code:java}$1{code}"),
	} {
		for name, c := range cases(t) {
			text := string(c.Files[0].Data)
			if strings.Contains(how, "margins") && strings.Contains(name, "objects") {
				continue // YAML is nothing without them
			}
			got, want := show(read(paste(text))), show(read(text))
			check.Equal(t, name+", "+how, strings.Split(got, "\n"), strings.Split(want, "\n"))
		}
	}
}

func TestProseIsNoObject(t *testing.T) {
	for _, text := range []string{
		"After 5m the pod was 0/1 Running 3 times in 10m",
		"then web-1 0/1 Running 0 5m",
		"oc logs shows nothing\nand neither does the console",
		"oc get pods shows that\nweb 1/1 5m",
		"$ oc logs web-1\n\nThat printed nothing at all.",
		"$ oc logs web-1\nError from server (BadRequest): container \"web\" in pod \"web-1\" is waiting to start",
		"Name: dana\nStatus: Running\nReason: late",
		"Events:\nWarning signs were there 5m before it failed",
		"$ oc describe pod web-1\nError from server (NotFound): pods \"web-1\" not found",
		"$ oc describe pod web-1\n\nStatus: still broken after the update",
		"$ oc describe machine w-1\nName: w-1\nNamespace: openshift-machine-api\nStatus:\n  Phase: Failed",
		"Name: web\nAPI Version: serving.knative.dev/v1\nKind: Service",
		"$ oc get machinesets\nNAME DESIRED CURRENT READY AVAILABLE AGE\nworkers-a 2 2 1 1 4d",
		"$ oc get alertmanagers\nNAME READY AGE\nmain 1/2 4d",
		"$ oc get services.serving.knative.dev\nNAME READY AGE\nmain 1/2 4d",
		"replicas 3 3 2 5m\nenabled True False False",
		"Apply this:\napiVersion: v1\nkind: Pod\nmetadata:\n  name: web-1\nspec:\n  containers: []",
		"1. oc logs web-1\n2. See that it fails",
		"still Pending after 5m",
		"    State:  Waiting\n      Reason:  CrashLoopBackOff",
	} {
		check.Equal(t, text, show(read(text)), "")
	}
}

func TestListedOnlyWhenSurelyWhole(t *testing.T) {
	const header, row = "NAME READY STATUS RESTARTS AGE\n", "web-1 1/1 Running 0 5m\n"
	for text, want := range map[string]bool{
		"$ oc get pods -n shop\n" + header + row + "$":                                 true,
		"```\n$ oc get pods -n shop -o wide\n" + header + row + "```":                  true,
		"Output of `oc get pods -n shop`:\n```\n" + header + row + "```":               true,
		"$ oc get pods -A\nNAMESPACE " + header + "bank " + row + "$":                  true,
		"$ oc get pods -n shop\n" + header + row:                                       false,
		"$ oc get pods -n shop\n" + header + row + "\nand so on\n$":                    false,
		"$ oc get pods -n shop\n" + header + "...\n" + row + "$":                       false,
		"$ oc get pods -n shop\n" + header + row + "web-2 1/1 Runn\n$":                 false,
		"$ oc get pods -n shop\n" + header + "$":                                       false,
		"$ oc get pods -n shop\n" + row + "$":                                          false,
		"$ oc get pods -n shop | head\n" + header + row + "$":                          false,
		"$ oc get pods -n shop -l app=web\n" + header + row + "$":                      false,
		"$ oc get pods -n shop web-1\n" + header + row + "$":                           false,
		"$ oc get pods -n $NS\n" + header + row + "$":                                  false,
		"$ oc get pods\n" + header + row + "$":                                         false,
		"$ oc project shop\n$ oc login -u me\n$ oc get pods\n" + header + row + "$ ls": false,
	} {
		s := read(text)
		check.Equal(t, text, s != nil && s.ListsAll("Pod", "shop"), want)
	}
}

func TestALogIsGivenOnlyToThePodThatWroteIt(t *testing.T) {
	const pods = "$ oc get pods -n shop\nweb-7c9f8d6b5-x2k4q 1/1 Running 0 5m\nweb-5d6f7b8c9-b7m2z 0/1 Error 2 1m\n"
	for text, want := range map[string]string{
		"$ oc logs web-5d6f7b8c9-b7m2z server -n shop\nboom":            "shop/web-5d6f7b8c9-b7m2z/server",
		"$ oc logs -f pod/web-5d6f7b8c9-b7m2z --container=server\nboom": "shop/web-5d6f7b8c9-b7m2z/server",

		"$ oc logs deploy/web -n shop\nFound 2 pods, using pod/web-7c9f8d6b5-x2k4q\nboom": "shop/web-7c9f8d6b5-x2k4q/",
		"$ oc logs db-0 -n bank\nDefaulted container \"pg\" out of: pg, proxy\nboom":      "bank/db-0/pg",
		"$ oc logs deploy/web -n shop\nboom":                                              "shop//",
		"$ oc logs $POD -n shop\nboom":                                                    "shop//",
	} {
		log := read(pods + text).Logs[0]
		check.Equal(t, text, log.Namespace+"/"+log.Pod+"/"+log.Container, want)
		check.Equal(t, text, log.Tail[0].Text, "boom")
	}
}

// A description may be cut anywhere, and what remains must not show a fault that was not there.
func TestNoPartOfAHealthyPodLooksUnhealthy(t *testing.T) {
	lines := strings.SplitAfter(`Name:  web-1
Namespace:  shop
Node:  w-1/192.0.2.21
Status:  Running
Init Containers:
  setup:
    Image:  setup
    State:  Terminated
      Reason:  Completed
    Ready:  True
Containers:
  server:
    Image:  web
    State:  Running
      Started:  Fri, 01 Mar 2024 10:00:09 +0000
    Last State:  Terminated
      Reason:  Error
    Ready:  True
Conditions:
  Type   Status
  Ready  True
`, "\n")
	for from := range lines {
		for to := from + 1; to < len(lines); to++ {
			text := "$ oc describe pod web-1 -n shop\n" + strings.Join(lines[from:to], "")
			for _, pod := range cmp.Or(read(text), &cluster.Snapshot{}).Pods {
				check.Equal(t, text, pod.Name, "web-1")
				for _, c := range pod.Containers {
					check.Equal(t, text, c.Ready, true)
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases(f) {
		f.Add(string(c.Files[0].Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := read(text)
		if s == nil {
			return
		}
		_, err := json.Marshal(s)
		check.NoError(t, err)
		check.Equal(t, "a second reading", show(read(text)), show(s))
		check.Equal(t, "has a clock", s.Clock != "", !s.Now.IsZero())
		for _, p := range s.Pods {
			if p.Name == "" || p.Line < 1 || p.Line > strings.Count(text, "\n")+1 {
				t.Errorf("pod %q is at line %d", p.Name, p.Line)
			}
		}
	})
}
