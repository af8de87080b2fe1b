// Package cases runs the examples that stand beside each signature, and drafts a
// new signature with its first examples.
//
// A case goes through the same reader and the same diagnosis as a user's archive.
// It meets only its own signature and those that it names. So a new signature never
// changes another's cases, and the time to test a catalogue grows only with its size.
package cases

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/signatures"
)

// pasteFile is the one file of a case of pasted text.
const pasteFile = "paste.txt"

// A Case is a small source, and what a signature should make of it.
type Case struct {
	Name  string
	line  int
	want  expectation
	files []txtar.File
}

// An expectation is the head of a case.
type expectation struct {
	Want string   `yaml:"want"`
	Also []string `yaml:"also"`

	// Version and From stand in for a ClusterVersion.
	Version string `yaml:"version"`
	From    string `yaml:"from"`

	Leads       string    `yaml:"leads"`
	ExplainedBy *[]string `yaml:"explainedBy"`
	Unexplained *[]string `yaml:"unexplained"`
	Summary     string    `yaml:"summary"`
	Steps       string    `yaml:"steps"`
	Bug         string    `yaml:"bug"`
	Regression  *bool     `yaml:"regression"`
	Advisory    *bool     `yaml:"advisory"`
}

const none = "none"

var (
	// repeated is a file name such as "current.log x200".
	repeated = regexp.MustCompile(`^(.+) x(\d{1,4})$`)
	// paddedMarker is one that txtar would take for a line of the file before it.
	paddedMarker = regexp.MustCompile(`(?m)^(-- .* --)[\t\p{Zs}]+$`)
	newline      = []byte("\n")
)

// File returns the name and content of the file of cases beside a signature or, if
// there is none, beside the signature that it replaces.
func File(s *signature.Signature) (name string, data []byte, err error) {
	name = strings.TrimSuffix(s.File(), filepath.Ext(s.File())) + ".txtar"
	if s.BuiltIn() {
		data, err = signatures.Cases.ReadFile(strings.TrimPrefix(filepath.ToSlash(name), "signatures/"))
	} else {
		data, err = os.ReadFile(name)
	}
	if errors.Is(err, fs.ErrNotExist) && s.Replaces() != nil {
		return File(s.Replaces())
	}
	return name, data, err
}

// Parse reads a signature's cases. The name is for errors.
func Parse(name string, data []byte) ([]*Case, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s:1: %w", name, err)
	}
	archive := txtar.Parse(paddedMarker.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), newline), []byte("$1")))
	var all []*Case
	line := 1 + bytes.Count(archive.Comment, newline)
	for _, f := range archive.Files {
		next := line + 1 + bytes.Count(f.Data, newline)
		if title, ok := strings.CutPrefix(f.Name, "case:"); ok {
			c := &Case{Name: strings.TrimSpace(title), line: line}
			if err := c.want.read(f.Data); err != nil {
				return nil, fmt.Errorf("%s:%d: %s: %w", name, line, c.Name, err)
			}
			all = append(all, c)
		} else if all == nil {
			return nil, fmt.Errorf(`%s:%d: %s belongs to no case; put "-- case: NAME --" before it`, name, line, f.Name)
		} else {
			all[len(all)-1].add(f)
		}
		line = next
	}
	return all, nil
}

func (e *expectation) read(data []byte) error {
	dec := yaml.NewDecoder(bytes.NewReader(data))
	dec.KnownFields(true)
	if err := dec.Decode(e); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if e.Want != "confirmed" && e.Want != "possible" && e.Want != none {
		return errors.New("want must be confirmed, possible or none")
	}
	return nil
}

func (c *Case) add(f txtar.File) {
	if m := repeated.FindStringSubmatch(f.Name); m != nil {
		times, _ := strconv.Atoi(m[2]) // a few digits
		f = txtar.File{Name: m[1], Data: bytes.Repeat(f.Data, times)}
	}
	c.files = append(c.files, f)
}

// Paste returns the case's text, if it is one of pasted text.
func (c *Case) Paste() (string, bool) {
	if len(c.files) != 1 || c.files[0].Name != pasteFile {
		return "", false
	}
	return string(c.files[0].Data), true
}
