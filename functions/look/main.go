// Look reads a bug and does what is due, for each job in the look queue.
package main

import (
	"github.com/dejabug/dejabug/functions/internal/worker"
	"github.com/dejabug/dejabug/internal/running/queue"
)

func main() { worker.Consume(queue.Look) }
