package gather

// batchesAhead is how many blocks of log may wait for their readers.
const batchesAhead = 8

// A feeder calls the readers of whole logs on a goroutine of its own, in order, so
// that the pass can go on meanwhile. It hands the calls over in batches, since most
// logs are too short to be worth a wake-up.
type feeder struct {
	batch      batch
	full, free chan batch
	// panicked gives the value of a reader's panic, or nil, once all batches are done.
	panicked chan any
}

// A batch is some calls, with a copy of the lines that they show.
type batch struct {
	calls []call
	text  []byte
}

// A call shows a reader the next so many bytes of a batch, or else ends it.
type call struct {
	reader LogReader
	size   int
}

// A fedReader is a LogReader whose calls a feeder makes later.
type fedReader struct {
	feeder *feeder
	reader LogReader
}

func (r fedReader) Lines(text []byte) { r.feeder.add(r.reader, text) }
func (r fedReader) End()              { r.feeder.add(r.reader, nil) }

func (f *feeder) add(reader LogReader, text []byte) {
	const mostCalls = 256
	b := &f.batch
	if len(b.text)+len(text) > block || len(b.calls) == mostCalls {
		f.flush()
	}
	b.calls, b.text = append(b.calls, call{reader, len(text)}), append(b.text, text...)
}

func (f *feeder) flush() {
	if len(f.batch.calls) == 0 {
		return
	}
	if f.full == nil {
		f.full, f.free, f.panicked = make(chan batch, batchesAhead), make(chan batch, batchesAhead+2), make(chan any, 1)
		go f.work()
	}
	select {
	case f.full <- f.batch:
	case value := <-f.panicked:
		panic(value) // here the caller can recover from it
	}
	select {
	case f.batch = <-f.free:
	default:
		f.batch = batch{text: make([]byte, 0, block+2*reach)}
	}
}

func (f *feeder) work() {
	defer func() { f.panicked <- recover() }()
	for b := range f.full {
		text := b.text
		for _, c := range b.calls {
			if c.size == 0 {
				c.reader.End()
			} else {
				c.reader.Lines(text[:c.size])
			}
			text = text[c.size:]
		}
		clear(b.calls)
		f.free <- batch{b.calls[:0], b.text[:0]}
	}
}

// stop waits until every call has been made, and ends the goroutine.
func (f *feeder) stop() {
	if f.flush(); f.full == nil {
		return
	}
	close(f.full)
	if value := <-f.panicked; value != nil {
		panic(value)
	}
}
