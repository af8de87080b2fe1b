package gather

import (
	"bytes"
	"slices"
)

// Clone returns a copy that outlasts the visitor's call.
func (o *Object) Clone() *Object {
	clone := *o
	if clone.source.text = bytes.Clone(o.source.text); o.outline != nil {
		clone.outline = &outline{source: clone.source, rows: slices.Clone(o.outline.rows)}
	}
	return &clone
}
