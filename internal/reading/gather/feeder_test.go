package gather

import (
	"bytes"
	"strconv"
	"testing"
)

type copyingReader struct{ *bytes.Buffer }

func (r copyingReader) Lines(text []byte) { r.Write(text) }
func (r copyingReader) End()              { r.WriteString("end") }

func TestAFeederMakesEveryCallInOrder(t *testing.T) {
	var f feeder
	var got, want bytes.Buffer
	for i := range 600 {
		for _, r := range []LogReader{fedReader{&f, copyingReader{&got}}, copyingReader{&want}} {
			text := bytes.Repeat([]byte(strconv.Itoa(i)+"\n"), 1+i*i/25)
			r.Lines(text)
			clear(text) // it is valid only during the call
			r.End()
		}
	}
	if f.stop(); !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("the readers were shown %d bytes that differ from the %d given", got.Len(), want.Len())
	}
}

func TestAReadersPanicReachesThePass(t *testing.T) {
	for _, calls := range []int{1, 10_000} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("no panic after %d calls", calls)
				}
			}()
			var f feeder
			for range calls {
				fedReader{&f, copyingReader{}}.End()
			}
			f.stop()
		}()
	}
}
