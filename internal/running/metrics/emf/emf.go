// Package emf writes the bot's metrics in CloudWatch's embedded metric format.
// Lambda sends those lines to the log, and CloudWatch makes metrics of them, so
// recording one needs no request and no permission.
package emf

import (
	"io"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// A Recorder is a metrics.Recorder. CloudWatch bills for each combination of
// dimensions, so the project is the only one. Outcomes, signatures and causes
// are properties of the line, which Logs Insights can count by.
type Recorder struct {
	lines     *zap.Logger
	namespace string
}

// New returns a Recorder that writes one line to w for each measurement.
func New(w io.Writer, namespace string) *Recorder {
	bare := zapcore.NewJSONEncoder(zapcore.EncoderConfig{})
	return &Recorder{zap.New(zapcore.NewCore(bare, zapcore.Lock(zapcore.AddSync(w)), zap.InfoLevel)), namespace}
}

// Look implements metrics.Recorder.
func (r *Recorder) Look(project, outcome string) {
	r.write(metric{"Looks", "Count"}, 1, project, zap.String("Outcome", outcome))
}

// Finding implements metrics.Recorder.
func (r *Recorder) Finding(project, id string) {
	r.write(metric{"Findings", "Count"}, 1, project, zap.String("Signature", id))
}

// DownloadFailure implements metrics.Recorder.
func (r *Recorder) DownloadFailure(project, cause string) {
	r.write(metric{"DownloadFailures", "Count"}, 1, project, zap.String("Cause", cause))
}

// TimeToComment implements metrics.Recorder.
func (r *Recorder) TimeToComment(project string, d time.Duration) {
	r.write(metric{"TimeToComment", "Seconds"}, d.Seconds(), project, zap.Skip())
}

type (
	metadata struct {
		Timestamp         int64
		CloudWatchMetrics []directive
	}
	directive struct {
		Namespace  string
		Dimensions [][]string
		Metrics    []metric
	}
	metric struct{ Name, Unit string }
)

func (r *Recorder) write(m metric, value float64, project string, property zap.Field) {
	header := metadata{time.Now().UnixMilli(), []directive{{r.namespace, [][]string{{"Project"}}, []metric{m}}}}
	r.lines.Info("", zap.Reflect("_aws", header), zap.String("Project", project), zap.Float64(m.Name, value), property)
}
