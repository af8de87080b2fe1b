package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"dejabug": func() { os.Exit(run()) }})
}

func TestScripts(t *testing.T) {
	shared, haveShared := sharedtest.Dir()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SHARED", shared)
			return nil
		},
		Condition: func(cond string) (bool, error) {
			if cond != "shared" {
				return false, fmt.Errorf("unknown condition %q", cond)
			}
			return haveShared, nil
		},
	})
}
