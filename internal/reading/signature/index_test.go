package signature

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	assert "github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/signatures"
)

// indexed loads a folder with the index that its signatures gave as they were before.
func indexed(t *testing.T, before, now string) *Catalogue {
	t.Helper()
	old, index := newCatalogue(), map[string]abstract{}
	assert.NoError(t, old.add(os.DirFS(before), "", nil))
	for _, e := range old.byID {
		index[e.Sum] = e.abstract
	}
	c := newCatalogue()
	assert.NoError(t, c.add(os.DirFS(now), "", index))
	c.join()
	return c
}

func TestIndexThatIsOutOfDateChangesNoResult(t *testing.T) {
	write := func(phrase string) string {
		dir := folder(t, map[string]string{
			"own": "checks: {a: {log: {}, text: " + phrase + "}}", "listed": "checks: {a: {log: {}, text: $trouble}}",
		})
		assert.NoError(t, os.WriteFile(filepath.Join(dir, listsFile), []byte("trouble: "+phrase), 0o666))
		return dir
	}
	c := indexed(t, write("the disk is full"), write("the belt has slipped"))
	assert.Equal(t, "new words", outline(c.JudgeText("t", "the belt has slipped")), []string{"listed possible", "own possible"})
	assert.Equal(t, "old words", outline(c.JudgeText("t", "the disk is full")), nil)
}

func TestIndexSparesTheSignaturesThatASourceShowsNothingOf(t *testing.T) {
	dir := folder(t, map[string]string{
		"disk": "checks: {a: {log: {}, text: the disk is full}}", "belt": "checks: {a: {log: {}, text: the belt has slipped}}",
	})
	c := indexed(t, dir, dir)
	c.byID["belt"].signature = func() *Signature { panic("it was parsed") }
	assert.Equal(t, "in text", outline(c.JudgeText("t", "the disk is full")), []string{"disk possible"})
	v := judge(t, c, "-- "+podLog+" --\n2024-01-01T11:59:00Z the disk is full\n")
	assert.Equal(t, "in a log", outline(v), []string{"disk confirmed"})
}

// Every signature is tried on a sample of the cases, as if there were no index of words.
func TestIndexOfWordsLosesNoFinding(t *testing.T) {
	c, err := Load(nil, nil)
	assert.NoError(t, err)
	names, err := fs.Glob(signatures.Cases, "*/*")
	assert.NoError(t, err)
	found := 0
	for i := 0; i < len(names); i += 8 {
		data, err := signatures.Cases.ReadFile(names[i])
		assert.NoError(t, err)
		v := c.JudgeText("t", string(data))
		for _, s := range c.All() {
			isFound := slices.ContainsFunc(v.Findings, func(f finding.Finding) bool { return f.ID == s.ID })
			assert.Equal(t, s.ID+" in "+strings.TrimSuffix(names[i], ".txtar"), isFound, v.try(s).found())
		}
		found += len(v.Findings)
	}
	if found == 0 {
		t.Error("the cases gave no finding")
	}
}
