package download

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// minProgress is what a stream must deliver within the idle time. A byte now and
// then would otherwise hold a worker for ever.
const minProgress = 32 << 10

// Bound applies the size limit and the stall watchdog to r, and reports a broken
// stream as a temporary failure. Closing r must end a Read that is waiting.
func (c *Client) Bound(r io.ReadCloser) io.ReadCloser {
	return &bounded{r: r, close: sync.OnceValue(r.Close), limit: c.limit, idle: c.idle}
}

type bounded struct {
	r     io.Reader
	close func() error
	limit config.Size
	idle  time.Duration

	total int64
	// Only time inside Read counts as waiting: a slow scan is not a slow server.
	waited   time.Duration
	progress int
	err      error
}

func (b *bounded) Read(p []byte) (int, error) {
	if b.err != nil {
		return 0, b.err
	}
	start := time.Now()
	watchdog := time.AfterFunc(b.idle-b.waited, func() { _ = b.close() })
	n, err := b.r.Read(p)
	stalled := !watchdog.Stop()

	b.waited += time.Since(start)
	if b.progress += n; b.progress >= minProgress {
		b.progress, b.waited = 0, 0
	}
	b.total += int64(n)
	switch excess := b.total - int64(b.limit); {
	case excess > 0:
		n, b.err = n-int(excess), overLimit(b.limit)
	case stalled:
		b.err = fail(finding.Temporary, "the download made next to no progress for %v (limits.downloadIdle)", b.idle)
	case err == io.EOF:
		b.err = err
	case err != nil:
		b.err = readFailure(err)
	}
	return n, b.err
}

func (b *bounded) Close() error { return b.close() }

// readFailure keeps a broken connection from passing for a cut-off archive, which
// would never be tried again.
func readFailure(err error) error {
	_, explained := errors.AsType[*finding.Failure](err)
	if explained || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fail(finding.Temporary, "the download broke off")
}
