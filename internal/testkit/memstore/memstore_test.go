package memstore_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/memstore"
	"github.com/dejabug/dejabug/internal/testkit/storetest"
)

func TestStore(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Store { return memstore.New() })
}
