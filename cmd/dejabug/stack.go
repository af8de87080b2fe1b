package main

import (
	"context"
	"fmt"
	"os"
	"time"

	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/app"
	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/running/queue"
	awsstore "github.com/dejabug/dejabug/internal/running/store/aws"
	"github.com/dejabug/dejabug/internal/values/config"
)

// These point commands at the store of an AWS stack, so that they see its
// records and take its leases.
const (
	tableEnv  = "DEJABUG_TABLE"
	bucketEnv = "DEJABUG_BUCKET"
)

func onStack() bool { return os.Getenv(tableEnv)+os.Getenv(bucketEnv) != "" }

func openStack(cmd *cobra.Command, log *zap.Logger) (*deployment, error) {
	table, bucket := os.Getenv(tableEnv), os.Getenv(bucketEnv)
	if table == "" || bucket == "" {
		return nil, fmt.Errorf("set both %s and %s, from the stack's outputs Table and Bucket", tableEnv, bucketEnv)
	}
	cfg, err := config.Load(flagValue(cmd, "config"))
	if err != nil {
		return nil, err
	}
	account, err := awsconfig.LoadDefaultConfig(cmd.Context())
	if err != nil {
		return nil, fmt.Errorf("configure the AWS SDK: %w", err)
	}
	d := &deployment{config: cfg, store: awsstore.New(account, table, bucket), Close: func() error { return nil }}
	d.bot, err = app.Bot(cfg, os.Getenv, d.store, noQueue{}, log, metrics.Discard)
	return d, err
}

// noQueue drops a look's follow-ups, such as another try at a failed link. The
// stack's own next look at the bug asks for them again.
type noQueue struct{}

func (noQueue) Send(context.Context, queue.Job, time.Duration) error { return nil }
