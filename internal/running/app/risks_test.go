package app

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
)

const declaration = "to: 4.14.1\nfrom: .*\n"

func scannerOf(t *testing.T) (*riskScanner, *observer.ObservedLogs) {
	core, logs := observer.New(zap.WarnLevel)
	return &riskScanner{location: t.TempDir(), log: zap.New(core)}, logs
}

func declare(t *testing.T, s *riskScanner, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(s.location, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestARiskThatCannotBeUnderstoodIsLoggedOnce(t *testing.T) {
	s, logs := scannerOf(t)
	declare(t, s, "good.yaml", declaration)
	declare(t, s, "bad.yaml", "to: 4.14.2\n")
	s.currentRisks(t.Context())
	if s.currentRisks(t.Context()) == nil {
		t.Error("the good file was lost")
	}
	if logs.Len() != 1 || logs.FilterField(zap.String("file", "bad.yaml")).Len() != 1 {
		t.Errorf("logged %v", logs.All())
	}
}

func TestRisksThatCannotBeReadAreLeftAloneForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, logs := scannerOf(t)
		s.currentRisks(t.Context())
		s.currentRisks(t.Context())
		if logs.Len() != 1 {
			t.Errorf("two scans made %d tries", logs.Len())
		}
		declare(t, s, "good.yaml", declaration)
		time.Sleep(risksRetryAfter)
		if s.currentRisks(t.Context()) == nil {
			t.Error("they were not read again")
		}
	})
}
