//go:build aws

package aws_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/store/aws"
	"github.com/dejabug/dejabug/internal/testkit/awstest"
	"github.com/dejabug/dejabug/internal/testkit/storetest"
)

func TestStore(t *testing.T) {
	cloud := awstest.Start(t)
	open := func(t *testing.T) store.Store {
		stack := cloud.Deploy(t)
		return aws.New(cloud.Config(), stack.Value("Table"), stack.Value("Bucket"))
	}
	storetest.Run(t, open)

	t.Run("a swap that the SDK repeats is no conflict", func(t *testing.T) {
		s, item := open(t), store.Item{Key: store.Key{Partition: "p", Name: "n"}}
		for _, what := range []string{"create", "replace"} {
			cloud.DropAnswer("dynamodb:PutItem")
			var err error
			if item.Version, err = s.Swap(t.Context(), item); err != nil {
				t.Fatalf("%s: %v", what, err)
			}
		}
	})
}
