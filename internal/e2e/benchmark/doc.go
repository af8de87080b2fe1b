// Package benchmark times the built dejabug command, start-up included, beside
// the tools that people use instead. It has only benchmarks: see
// docs/performance.md.
//
// It is a package of its own, and writes its inputs as streams, because Linux
// counts a parent's memory towards the peak of a command that it starts.
package benchmark
