// Package signatures holds the built-in signatures and their cases.
// docs/signatures.md says how to add one.
package signatures

import "embed"

// FS holds AREA/ID.yaml for each signature.
//
//go:embed *.yaml */*.yaml
var FS embed.FS

// Index spares a program the parsing of FS. `go test ./signatures -update` writes it.
//
//go:embed index.jsonl
var Index []byte

// Cases holds AREA/ID.txtar for each. The linker leaves it out of a program that runs no cases.
//
//go:embed */*.txtar
var Cases embed.FS
