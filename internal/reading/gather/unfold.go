package gather

import (
	"bytes"
	"strings"
)

// Kubernetes tools fold a message across lines, quote it if it has a colon, and make it a
// block if it has line breaks. Starting the parser for each costs more than all the rest
// of an event, so the usual forms are read here.

// A quoting is how a value is written between one sort of quote.
type quoting struct {
	// unescape turns the usual escapes into what they stand for, and drop into nothing.
	unescape, drop *strings.Replacer
	// special are the characters that cannot stand for themselves.
	special string
}

var quotings = map[byte]quoting{
	'\'': {strings.NewReplacer(`''`, `'`), strings.NewReplacer(`''`, ""), `'`},
	'"':  {strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n"), strings.NewReplacer(`\"`, "", `\\`, "", `\n`, ""), `"\`},
}

// unfolded returns a row's value, unless it is written in a way that is left to the parser.
func (o *outline) unfolded(i int) (text string, ok bool) {
	r := &o.rows[i]
	end, next := max(r.end, r.continuedTo), o.endOf(i)
	if r.hasValue() && o.text[r.value] == '|' {
		return literalBlock(o.text[r.value:next], r.depth/2)
	}
	written, ok := joinLines(o.text[r.value:end])
	// The outline passes over tabs and comments after a value, which the parser may not.
	if !ok || len(bytes.Trim(o.text[end:max(next, end)], " \r\n")) > 0 {
		return "", false
	}
	q, quoted := quotings[written[0]]
	if !quoted {
		return string(written), isPlainScalar(written) && !bytes.EqualFold(written, []byte("null"))
	}
	last := len(written) - 1
	if last == 0 || written[last] != written[0] {
		return "", false
	}
	if text = string(written[1:last]); !strings.ContainsAny(text, q.special) {
		return text, true
	}
	return q.unescape.Replace(text), !strings.ContainsAny(q.drop.Replace(text), q.special)
}

// literalBlock reads the lines after "|" or "|-", whose key or dash is in a column.
func literalBlock(written []byte, column int) (text string, ok bool) {
	header, lines, _ := bytes.Cut(written, newline)
	indent, keepsEnd := indentOf(lines), string(header) == "|"
	startsWithText := indent > column && indent < len(lines) && lines[indent] != '\n'
	if !keepsEnd && string(header) != "|-" || !startsWithText || !isPlainASCII(lines) {
		return "", false
	}
	var block strings.Builder
	block.Grow(len(lines))
	for line := range bytes.Lines(lines) {
		if line[0] != '\n' {
			if indentOf(line) < indent {
				return "", false
			}
			line = line[indent:]
		}
		block.Write(line)
	}
	end := len(strings.TrimRight(block.String(), "\n"))
	if keepsEnd {
		end = min(end+1, block.Len())
	}
	return block.String()[:end], true
}

// joinLines puts one space between lines, as YAML does if none of them is blank.
func joinLines(text []byte) (joined []byte, ok bool) {
	joined = make([]byte, 0, len(text)+1)
	for line := range bytes.SplitSeq(text, newline) {
		if line = bytes.Trim(line, " "); len(line) == 0 {
			return nil, false
		}
		joined = append(append(joined, ' '), line...)
	}
	return joined[1:], isPlainASCII(joined)
}
