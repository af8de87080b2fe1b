package emf_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/running/metrics/emf"
)

func TestEachMeasurementIsOneLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		var r metrics.Recorder = emf.New(&out, "Dejabug/prod")
		r.Look("ocp", "ok")
		r.Finding("ocp", "etcd-slow")
		r.DownloadFailure("ocp", "login")
		r.TimeToComment("ocp", 1500*time.Millisecond)

		const line = `{"_aws":{"Timestamp":946684800000,"CloudWatchMetrics":[{"Namespace":"Dejabug/prod","Dimensions":[["Project"]],` +
			`"Metrics":[{"Name":%[1]q,"Unit":%[2]q}]}]},"Project":"ocp",%[1]q:%[3]s}` + "\n"
		want := fmt.Sprintf(line, "Looks", "Count", `1,"Outcome":"ok"`) +
			fmt.Sprintf(line, "Findings", "Count", `1,"Signature":"etcd-slow"`) +
			fmt.Sprintf(line, "DownloadFailures", "Count", `1,"Cause":"login"`) +
			fmt.Sprintf(line, "TimeToComment", "Seconds", `1.5`)
		if diff := cmp.Diff(want, out.String()); diff != "" {
			t.Error(diff)
		}
	})
}
