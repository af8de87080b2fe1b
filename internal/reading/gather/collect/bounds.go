package collect

import "github.com/dejabug/dejabug/internal/values/cluster"

// What is held while a source is read. docs/limits.md states the main bounds.
const (
	// maxRows is the number of pods in the largest cluster that Kubernetes supports.
	maxRows      = 150_000
	heldLogs     = 24 << 20
	heldWarnings = 12 << 20
	// countedKinds is how many kinds of error are counted at once in one log, and
	// heldKinds how many of them wait to learn when the trouble began.
	countedKinds = 512
	heldKinds    = 48
	longestLine  = 4 << 10
	// maxHosts is how many hosts' lines are told apart in one journal.
	maxHosts = 16
)

// heldBytes is the room for a table's healthy objects, and again for the others.
func heldBytes[T any]() int {
	if _, isNode := any((*T)(nil)).(*cluster.Node); isNode {
		return 32 << 20 // since every node is kept
	}
	return 6 << 20
}

// What a snapshot keeps.
const (
	// keptAlike is for the objects of one owner that have the same trouble.
	keptAlike = 10
	// keptLarge is the bytes for pods, for warnings and for logs, and keptSmall for other lists.
	keptLarge = 1 << 20
	keptSmall = 256 << 10
	// fullNodes is how many nodes keep their labels, addresses and resources.
	fullNodes = 250
	// smallSource is the number of objects up to which the healthy ones are all kept.
	smallSource = 100

	warningsPerObject = 8
	maxNodeEvents     = 12
	maxCrashes        = 50
	maxOmissions      = 200
	keptErrors        = 8
	tailLines         = 5

	// longestMessage leaves room for a condition that quotes the end of a log.
	longestMessage = 8 << 10
	// longestQuote is for a warning, or a line of a log.
	longestQuote = 1500
	// longestList bounds each list in an object, such as its conditions.
	longestList = 50
)
