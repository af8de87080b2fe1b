package similar

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"github.com/klauspost/compress/s2"
)

// snapshotFormat must rise whenever the layout below changes, or the way in
// which text becomes terms. Publish then rebuilds older snapshots.
const snapshotFormat = 1

// snapshotHeader starts a snapshot. An S2 stream, whose checksums reveal damage,
// follows it: the gob of the terms, the number of entries, and each entry.
// Postings are left out, since working them out is about as quick as reading them.
const snapshotHeader = "dejabug similar-bug index, format %d\n"

var errUnusable = errors.New("the snapshot is unusable")

// encode drops replaced entries, and the terms that only they had.
func (x *index) encode() ([]byte, error) {
	var terms []string
	renumbered := make([]int, len(x.terms))
	for id, t := range x.terms {
		if x.docs[id] > 0 {
			renumbered[id] = len(terms)
			terms = append(terms, t.text)
		}
	}

	var snapshot bytes.Buffer
	fmt.Fprintf(&snapshot, snapshotHeader, snapshotFormat)
	packer := s2.NewWriter(&snapshot)
	encoder := gob.NewEncoder(packer)
	err := errors.Join(encoder.Encode(terms), encoder.Encode(len(x.byID)))
	for i, e := range x.entries {
		if err != nil || x.byID[e.ID] != i {
			continue
		}
		var packed tally
		for id, u := range e.Terms.all() {
			packed = packed.with(renumbered[id], u)
		}
		e.Terms = packed
		err = encoder.Encode(e)
	}
	err = errors.Join(err, packer.Close())
	return snapshot.Bytes(), err
}

func decode(snapshot []byte) (*index, error) {
	r := bytes.NewReader(snapshot)
	var format int
	switch _, err := fmt.Fscanf(r, snapshotHeader, &format); {
	case err != nil:
		return nil, fmt.Errorf("%w: it has no header", errUnusable)
	case format > snapshotFormat:
		return nil, fmt.Errorf("the snapshot has format %d, and this dejabug reads format %d: update dejabug", format, snapshotFormat)
	case format < snapshotFormat:
		return nil, fmt.Errorf("%w: it has the old format %d", errUnusable, format)
	}
	x, err := decodeEntries(gob.NewDecoder(s2.NewReader(r)))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errUnusable, err)
	}
	return x, nil
}

func decodeEntries(decoder *gob.Decoder) (*index, error) {
	var (
		terms   []string
		entries int
	)
	if err := errors.Join(decoder.Decode(&terms), decoder.Decode(&entries)); err != nil {
		return nil, err
	}
	x := newIndex()
	x.termIDs, x.byID = make(map[string]int, len(terms)), make(map[string]int, entries)
	x.terms, x.entries = slices.Grow(x.terms, len(terms)), slices.Grow(x.entries, entries)
	for _, t := range terms {
		x.intern(t)
	}
	for range entries {
		var e entry
		if err := decoder.Decode(&e); err != nil {
			return nil, err
		}
		x.add(e)
	}
	return x, nil
}
