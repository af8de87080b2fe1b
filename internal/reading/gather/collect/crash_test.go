package collect_test

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

const stack = `
goroutine 7 [running]:
k8s.io/apimachinery/pkg/util/runtime.HandleCrash({0x0, 0x0})
	/src/vendor/k8s.io/apimachinery/pkg/util/runtime/runtime.go:56 +0xcd
panic({0x1, 0x2})
	/usr/lib/golang/src/runtime/panic.go:914 +0x21f
net/http.(*conn).serve(0xc0)
	/usr/lib/golang/src/net/http/server.go:1 +0x1
example.com/widget/pkg/sync.(*Loop).run(0xc0, {0x1, 0x2})
	/src/pkg/sync/loop.go:10 +0x1`

func TestCrashes(t *testing.T) {
	log := func(namespace, name, text string) string {
		const stamp = "2024-03-01T10:00:00.1Z "
		return "-- namespaces/" + namespace + "/pods/p/c/c/logs/" + name + " --\n" + stamp + strings.ReplaceAll(text, "\n", "\n"+stamp)
	}
	pod := func(status string) string {
		return "-- namespaces/openshift-a/pods/p/p.yaml --\napiVersion: v1\nkind: Pod\nmetadata: {name: p, namespace: openshift-a}\n" +
			"status: {containerStatuses: [{name: c, " + status + "}]}"
	}
	crash := func(message, frame string) []cluster.Crash {
		return []cluster.Crash{{Namespace: "openshift-a", Container: "c", Message: message, Frame: frame}}
	}
	const frame = "example.com/widget/pkg/sync.(*Loop).run"
	looping := pod(`state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: Error, message: "starting\nno such file\n"}}`)
	for name, test := range map[string]struct {
		file string
		want []cluster.Crash
	}{
		"panic":               {log("openshift-a", "previous.log", "panic: boom [recovered]\n"+stack), crash("boom", frame)},
		"fatal error":         {log("openshift-a", "previous.log", "fatal error: concurrent map writes\n"+stack), crash("concurrent map writes", frame)},
		"observed":            {log("openshift-a", "current.log", "E0301 10:00:00.1 1 runtime.go:79] Observed a panic: boom"+stack), crash("boom", frame)},
		"aborted request":     {log("openshift-a", "current.log", "E0301 10:00:00.1 1 runtime.go:79] Observed a panic: net/http: abort Handler"+stack), nil},
		"the word in a line":  {log("openshift-a", "previous.log", "do not panic: boom"+stack), nil},
		"no stack":            {log("openshift-a", "previous.log", "fatal error: no such bucket"), nil},
		"a user's namespace":  {log("shop", "previous.log", "panic: boom\n"+stack), nil},
		"crash loop":          {looping, crash("no such file", "")},
		"the panic explains":  {looping + "\n" + log("openshift-a", "previous.log", "panic: boom\n"+stack), crash("boom", frame)},
		"a loop that is over": {pod(`state: {running: {}}, lastState: {waiting: {reason: CrashLoopBackOff}}`), nil},
	} {
		t.Run(name, func(t *testing.T) { check.Equal(t, "crashes", snapshot(t, test.file).Crashes, test.want) })
	}
}
