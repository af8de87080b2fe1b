package bot_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/running/cases"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// signatureFrom writes a signature from a bug, tests it, and gives it to the bot.
func (s *story) signatureFrom(t *testing.T, number int) (id, yaml string) {
	t.Helper()
	specimen, err := s.bot.Specimen(background, s.project.Name, s.site.Key(number))
	check.NoError(t, err)
	id, yaml, txtar, err := cases.FromSpecimen("", specimen)
	check.NoError(t, err)
	dir := t.TempDir()
	check.NoError(t, os.WriteFile(filepath.Join(dir, id+".yaml"), []byte(yaml), 0o600))
	check.NoError(t, os.WriteFile(filepath.Join(dir, id+".txtar"), []byte(txtar), 0o600))
	t.Log(yaml + txtar)
	catalogue, err := signature.Load([]string{dir}, nil)
	check.NoError(t, err)
	written, err := catalogue.Lookup(id)
	check.NoError(t, err)
	_, err = cases.Test(background, catalogue, written)
	check.NoError(t, err)
	s.config.Signatures.Dirs = []string{dir}
	s.restart()
	return id, yaml
}

func (s *story) expectFires(id string, archive []byte) {
	s.t.Helper()
	n := s.file(standin.Bug{}, archive)
	s.expectText(s.comment(s.triager, n, "/dejabug explain"), id+" (confirmed)")
}

func TestSpecimenOfALessonBecomesASignature(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 2)
		s.comment(s.triager, bugs[0], "/known-issue\n"+s.code("oc debug node/<node> -- rebuild-ledger")+"\nThen wait: it is slow.")
		s.triager.MarkDuplicate(bugs[1], bugs[0])
		s.triager.SetFixVersions(bugs[0], "4.3.9")
		s.triager.Close(bugs[0], standin.Fixed)
		s.settle()
		id, yaml := s.signatureFrom(t, bugs[1])
		check.Contains(t, yaml, s.site.BugURL(bugs[0]), "fixed: 4.3.9", "oc debug node/NODE -- rebuild-ledger", "Trouble at site 1")
		check.Lacks(t, yaml, "ip-10-0", "suggested")
		s.expectFires(id, drifting(7).Archive())
	}, "jira-cloud")
}

func TestSpecimenOfACrashBecomesASignature(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		crashing := func(volume string) []byte {
			return sample.Cluster{Crash: `F0303 08:59:00.000000 1 main.go:42] quorum ledger of volume "` + volume + `" is corrupted beyond replay`}.Archive()
		}
		id, yaml := s.signatureFrom(t, s.file(standin.Bug{}, crashing("pvc-1")))
		check.Contains(t, yaml, "log: {namespace:", "suggested: true")
		s.expectFires(id, crashing("pvc-2"))
	}, "github")
}

func TestSpecimenOfAGeneralErrorIsRefused(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		general := sample.Cluster{Degraded: []sample.Operator{{Name: "storage", Reason: "Sync", Message: "SyncDegraded: context deadline exceeded"}}}
		specimen, err := s.bot.Specimen(background, s.project.Name, s.site.Key(s.file(standin.Bug{}, general.Archive())))
		check.NoError(t, err)
		if _, yaml, _, err := cases.FromSpecimen("", specimen); err == nil {
			t.Errorf("it wrote:\n%s", yaml)
		}
	}, "github")
}
