package download

import (
	"context"
	"errors"
	"io"
	"sync"
)

// Concat reads the parts of a split archive as one stream. It opens each part
// only on reaching it, since a server drops a connection that is kept waiting.
// Close may be called during a Read, and ends it.
func Concat(ctx context.Context, opens ...func(context.Context) (io.ReadCloser, error)) io.ReadCloser {
	ctx, cancel := context.WithCancel(ctx)
	return &concat{ctx: ctx, cancel: cancel, opens: opens}
}

type concat struct {
	ctx    context.Context
	cancel context.CancelFunc
	opens  []func(context.Context) (io.ReadCloser, error)

	part      io.Reader
	closePart func()
	err       error
}

func (c *concat) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 && c.err == nil {
		if c.part == nil {
			c.err = c.next()
			continue
		}
		if n, c.err = c.part.Read(p); errors.Is(c.err, io.EOF) {
			c.closePart()
			c.part, c.err = nil, nil
		}
	}
	return n, c.err
}

func (c *concat) next() error {
	if len(c.opens) == 0 {
		return io.EOF
	}
	if err := c.ctx.Err(); err != nil {
		return err
	}
	part, err := c.opens[0](c.ctx)
	if err != nil {
		return err
	}
	c.opens, c.part = c.opens[1:], part
	c.closePart = sync.OnceFunc(func() { _ = part.Close() })
	context.AfterFunc(c.ctx, c.closePart)
	return nil
}

func (c *concat) Close() error {
	c.cancel()
	return nil
}
