// Scan downloads and judges a source, for each job in the scan queue.
package main

import (
	"github.com/dejabug/dejabug/functions/internal/worker"
	"github.com/dejabug/dejabug/internal/running/queue"
)

func main() { worker.Consume(queue.Scan) }
