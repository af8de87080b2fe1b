package vocabulary

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWords(t *testing.T) {
	var got []string
	for w := range Words("The KubeAPIServer's max_pods isn't 4.14.1. Crashing Überall") {
		got = append(got, w.Term)
	}
	want := []string{"kubeapiserv", "kube", "api", "server", "max_pod", "max", "pod", "4.14.1", "crash", "überal"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
