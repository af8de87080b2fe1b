//go:build unix

package benchmark

import (
	"archive/tar"
	"fmt"
	"strings"
	"testing"
)

const manyPods = 15_000

// BenchmarkFailingPods compares a cluster whose pods are all crash-looping with one
// that has as many healthy pods.
func BenchmarkFailingPods(b *testing.B) {
	broken, size := writeArchive(b, podWriter(crashing, panicked), manyPods)
	well, _ := writeArchive(b, podWriter(running, ""), manyPods)
	failing, healthy := scan(b, broken, []string{"operator-go-panic"}), scan(b, well, nil)
	race(b, failing, healthy)
	b.ReportMetric(float64(size>>20), "input-MiB")
	compare(b, failing, healthy, "healthy")
}

const (
	running = `    lastState: {}
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: "2024-03-01T09:00:00Z"
`
	crashing = `    lastState:
      terminated:
        exitCode: 2
        finishedAt: "2024-03-01T11:58:00Z"
        reason: Error
        startedAt: "2024-03-01T11:57:59Z"
    ready: false
    restartCount: 30
    state:
      waiting:
        message: back-off 5m0s restarting failed container=app
        reason: CrashLoopBackOff
`
	panicked = `2024-03-01T11:58:00.1Z panic: assignment to entry in nil map
2024-03-01T11:58:00.1Z 
2024-03-01T11:58:00.1Z goroutine 1 [running]:
2024-03-01T11:58:00.1Z main.run()
`
)

// podWriter writes pods as a must-gather does: in their namespace's List, and each in
// a file of its own, beside its logs. They have the metadata and the spec of a real one.
func podWriter(state, lastWords string) func(*testing.B, *tar.Writer, int) {
	return func(b *testing.B, w *tar.Writer, n int) {
		const perNamespace = 100
		write := func(name, text string) { writeFile(b, w, name, text, 0, func(int) []byte { return nil }) }
		pod, log := realPod(b, state), strings.Repeat("2024-03-01T11:57:59.1Z I0301 11:57:59.1 1 main.go:10] working\n", 50)
		for first := 0; first < n; first += perNamespace {
			namespace := fmt.Sprint("openshift-load-", first/perNamespace)
			list := []string{"apiVersion: v1\nitems:\n"}
			for i := first; i < first+perNamespace; i++ {
				name := fmt.Sprint("app-5d8f-", i)
				text := strings.NewReplacer("$NAMESPACE", namespace, "$NAME", name).Replace(pod)
				list = append(list, "- "+strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ")+"\n")
				folder := "namespaces/" + namespace + "/pods/" + name + "/"
				write(folder+name+".yaml", text)
				write(folder+"app/app/logs/current.log", log+lastWords)
				write(folder+"app/app/logs/previous.log", lastWords)
			}
			write("namespaces/"+namespace+"/core/pods.yaml", strings.Join(list, "")+"kind: PodList\n")
		}
		write("timestamp", "2024-03-01 12:00:00 +0000 UTC")
	}
}

func realPod(b *testing.B, state string) string {
	const namespace = "openshift-dns-operator"
	list := string(realFile(b, "/"+namespace+"/core/pods.yaml"))
	_, pod, _ := strings.Cut(list, "\n- ")
	pod, _, _ = strings.Cut(strings.ReplaceAll(pod, "\n  ", "\n"), "\nstatus:")
	start := strings.Index(pod, "\n  name: ")
	end := start + strings.Index(pod[start:], namespace) + len(namespace)
	return pod[:start] + "\n  name: $NAME\n  namespace: $NAMESPACE" + pod[end:] +
		"\nstatus:\n  containerStatuses:\n  - name: app\n" + state + "  phase: Running\n"
}
