package bugzilla

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// maxPreamble bounds what may come before an attachment's content.
const maxPreamble = 64 << 10

// attachments lists a bug's files, but for those that were withdrawn as obsolete
// or emptied by an administrator. By default the list would hold all their content.
func (t *Tracker) attachments(ctx context.Context, id string) ([]bug.Attachment, error) {
	path, err := bugPath(id, "attachment")
	if err != nil {
		return nil, err
	}
	var answer struct{ Bugs map[string][]attachment }
	if err := t.get(ctx, path, url.Values{"exclude_fields": {"data"}}, &answer); err != nil {
		return nil, err
	}
	var files []bug.Attachment
	for _, a := range answer.Bugs[id] {
		if !a.Obsolete && a.Size > 0 {
			files = append(files, bug.Attachment{
				ID:       strconv.Itoa(a.ID),
				Name:     a.Name,
				Size:     a.Size,
				Author:   user(a.Creator),
				Created:  a.Created,
				Audience: privacy(a.Private, a.Groups),
				URL:      t.site.JoinPath("rest/bug/attachment", strconv.Itoa(a.ID)).String(),
			})
		}
	}
	return files, nil
}

// Open implements tracker.Reader. The file is decoded as it arrives, so memory
// use does not depend on its size.
func (t *Tracker) Open(ctx context.Context, id string, a bug.Attachment) (io.ReadCloser, error) {
	content, err := t.open(ctx, id, a.ID)
	if err != nil {
		return nil, fmt.Errorf("opening %s of bug %s: %w", a.Name, id, err)
	}
	return content, nil
}

func (t *Tracker) open(ctx context.Context, id, attachmentID string) (io.ReadCloser, error) {
	// Attachments are numbered across bugs, and the key opens them all.
	files, err := t.attachments(ctx, id)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(files, func(f bug.Attachment) bool { return f.ID == attachmentID }) {
		return nil, fmt.Errorf("the bug has no such attachment: %w", tracker.ErrGone)
	}
	resp, err := t.send(ctx, http.MethodGet, "bug/attachment/"+attachmentID, url.Values{"include_fields": {"data"}}, nil)
	if err != nil {
		return nil, err
	}
	var preamble bytes.Buffer
	offset, err := findData(io.TeeReader(io.LimitReader(resp.Body, maxPreamble), &preamble))
	if err != nil {
		resp.Body.Close()
		return nil, cmp.Or(t.failure(resp, preamble.Bytes()), fmt.Errorf("the answer has no content: %w", err))
	}
	encoded := &stringReader{r: bufio.NewReaderSize(io.MultiReader(bytes.NewReader(preamble.Bytes()[offset:]), resp.Body), 64<<10)}
	return struct {
		io.Reader
		io.Closer
	}{base64.NewDecoder(base64.StdEncoding, encoded), resp.Body}, nil
}

// findData reads JSON up to the key "data", and returns the offset that follows it.
func findData(r io.Reader) (int64, error) {
	decoder := json.NewDecoder(r)
	for {
		token, err := decoder.Token()
		if err != nil || token == "data" {
			return decoder.InputOffset(), err
		}
	}
}

// A stringReader reads the value that follows a key, which must be a string of
// base64. encoding/json can only return a string whole.
type stringReader struct {
	r             *bufio.Reader
	opened, ended bool
}

func (s *stringReader) Read(p []byte) (int, error) {
	n := 0
	for n < len(p) && !s.ended {
		c, err := s.r.ReadByte()
		if err == nil && c == '\\' {
			c, err = s.unescape()
		}
		switch {
		case errors.Is(err, io.EOF):
			return n, io.ErrUnexpectedEOF
		case err != nil:
			return n, err
		case c == '"':
			s.opened, s.ended = true, s.opened
		case s.opened:
			p[n] = c
			n++
		case !strings.ContainsRune(": \t\r\n", rune(c)):
			return n, errors.New("the attachment's content is not a string")
		}
	}
	if s.ended {
		return n, io.EOF
	}
	return n, nil
}

// unescape reads the rest of an escape. Encoders differ on escaping "/", "+" and
// "=", and Perl's base64 can have line breaks.
func (s *stringReader) unescape() (byte, error) {
	c, err := s.r.ReadByte()
	switch c {
	case 'n', 'r':
		return '\n', err
	case 'u':
		var digits [4]byte
		if _, err := io.ReadFull(s.r, digits[:]); err != nil {
			return 0, err
		}
		ascii, err := strconv.ParseUint(string(digits[:]), 16, 7)
		return byte(ascii), err
	}
	return c, err
}
