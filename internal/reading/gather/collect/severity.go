package collect

import (
	"bytes"
	"slices"
)

// A severity is what one line of a log means.
type severity int

const (
	stackFrame severity = iota - 1 // part of a stack, or of the line before
	ordinary
	caution // a warning, which counts as a failure if it tells of one
	failure // an error that a program logs and lives on after
	parting // an error that is fatal if little follows it
	fatal
)

// lastWords is how many lines a program may still write after giving up.
func (s severity) lastWords() int {
	if s == fatal {
		return 30
	}
	return 5
}

// levels are the names that loggers give to severities, in lower case.
var levels = map[string]severity{
	"trace": ordinary, "debug": ordinary, "dbg": ordinary, "info": ordinary, "notice": ordinary,
	"warn": caution, "warning": caution,
	"error": failure, "err": failure, "eror": failure, "erro": failure, "severe": failure, "dpanic": failure,
	"crit": parting, "critical": parting, "alert": parting,
	"fatal": fatal, "fata": fatal, "panic": fatal, "emerg": fatal,
}

var (
	fatalStarts = starts("panic: ", "fatal error: ", "Exception in thread \"main\"", "Unhandled exception.", "SIGSEGV: ")
	// partingStarts are how commands, and the runtime that starts them, give up.
	partingStarts = starts("Error: ", "error: ", "Error from server", "exec ", "exec: ", "standard_init_linux.go")
	shellErrors   = phrases(
		": command not found", ": not found", ": No such file or directory", ": Permission denied",
		": unbound variable", ": syntax error", ": Read-only file system", "Segmentation fault",
	)
	failureWords  = phrases("rror", "ailed", "nable to", "Err: ")
	failureStarts = starts(
		"Error", "error", "Failed", "failed", "Unable", "unable", "Could not", "could not", "Cannot", "cannot",
	)
	levelKeys   = phrases(`level=`, `"level":`, `"severity":`)
	stackStarts = starts("goroutine ", "created by ", "[signal ", "exit status ", "runtime stack:", "...")
)

func phrases(all ...string) (list [][]byte) {
	for _, s := range all {
		list = append(list, []byte(s))
	}
	return list
}

// A startSet holds phrases by their first byte, which rules them all out for most lines.
type startSet [256][][]byte

func starts(all ...string) *startSet {
	var set startSet
	for _, s := range all {
		set[s[0]] = append(set[s[0]], []byte(s))
	}
	return &set
}

// begin reports whether a message, which is not empty, starts with one of the phrases.
func (set *startSet) begin(message []byte) bool {
	return slices.ContainsFunc(set[message[0]], func(s []byte) bool { return bytes.HasPrefix(message, s) })
}

// severityOf judges a line by the level that its logger gave it, so that an error
// which a line only quotes is none. Without a level, it goes by how programs fail.
func severityOf(message []byte) severity {
	if len(message) == 0 || message[0] == ' ' || message[0] == '\t' {
		return stackFrame
	}
	if s, ok := klogSeverity(message); ok {
		return s
	}
	switch {
	case fatalStarts.begin(message):
		return fatal
	case partingStarts.begin(message):
		return parting
	case stackStarts.begin(message) || isCall(message):
		return stackFrame
	}
	if s, ok := keyedLevel(message); ok {
		return s
	}
	if s, ok := leadingLevel(message); ok {
		return s
	}
	if isException(message) || slices.ContainsFunc(shellErrors, func(s []byte) bool { return bytes.HasSuffix(message, s) }) {
		return parting
	}
	return ordinary
}

// tellsOfFailure picks out the errors that programs log below that level, as the
// network and insights operators do. Of the many ordinary lines, only the start is read.
func tellsOfFailure(message []byte, s severity) bool {
	if s == caution {
		return slices.ContainsFunc(failureWords, func(word []byte) bool { return bytes.Contains(message, word) })
	}
	if _, isKlog := klogSeverity(message); isKlog {
		_, message, _ = bytes.Cut(message, []byte("] "))
	}
	first := slices.IndexFunc(message, func(c byte) bool { return !isPreamble(c) })
	return first >= 0 && failureStarts.begin(message[first:])
}

// isPreamble picks out the bytes of a time or a quote, which may come before a message's words.
func isPreamble(c byte) bool {
	return byteClasses[c] == digit || c == '"' || c == '/' || c == ':' || c == '.' || c == ' '
}

func hasExited(message []byte) bool {
	return bytes.Contains(message, []byte(".service: Main process exited, code=exited"))
}

// klogSeverity reads a header such as "E0301 10:00:00.123456".
func klogSeverity(message []byte) (_ severity, ok bool) {
	if len(message) < 14 || message[5] != ' ' || message[8] != ':' || byteClasses[message[1]] != digit {
		return ordinary, false
	}
	switch message[0] {
	case 'W':
		return caution, true
	case 'E':
		return failure, true
	case 'F':
		return fatal, true
	}
	return ordinary, true
}

// isCall picks out a function in a Go stack.
func isCall(message []byte) bool {
	return message[len(message)-1] == ')' && functionOf(string(message)) != ""
}

// keyedLevel reads the level of logrus, logfmt and JSON.
func keyedLevel(message []byte) (_ severity, ok bool) {
	keys := levelKeys[1:]
	if message[0] != '{' {
		keys, message = levelKeys[:1], message[:min(len(message), 120)]
	}
	for _, key := range keys {
		if _, value, found := bytes.Cut(message, key); found {
			word, _ := cutWord(value)
			return levelNamed(word)
		}
	}
	return ordinary, message[0] == '{'
}

// leadingLevel finds a level among a line's first words, where zap, Python, Java and
// nginx put it. It is in capitals or set off by punctuation, unlike a word in a sentence.
func leadingLevel(message []byte) (_ severity, ok bool) {
	for head := message[:min(len(message), 80)]; len(head) > 0; {
		var word []byte
		if word, head = cutWord(head); len(word) < 3 {
			continue
		}
		marked := word[1] <= 'Z' || len(head) > 0 && (head[0] == ']' || head[0] == '\t')
		if !marked {
			continue
		}
		if s, ok := levelNamed(word); ok {
			return s, true
		}
	}
	return ordinary, false
}

// cutWord returns the first run of letters, and what follows it.
func cutWord(text []byte) (word, rest []byte) {
	isLetter := func(i int) bool { return byteClasses[text[i]]&(consonant|vowel) != 0 }
	start := 0
	for start < len(text) && !isLetter(start) {
		start++
	}
	end := start
	for end < len(text) && isLetter(end) {
		end++
	}
	return text[start:end], text[end:]
}

func levelNamed(word []byte) (_ severity, ok bool) {
	var lower [len("critical")]byte
	if len(word) > len(lower) {
		return ordinary, false
	}
	for i, c := range word {
		lower[i] = c | 0x20
	}
	s, ok := levels[string(lower[:len(word)])]
	return s, ok
}

// isException picks out a line such as "java.io.IOException: …" or "TypeError: …".
func isException(message []byte) bool {
	name, _, _ := bytes.Cut(bytes.TrimPrefix(message, []byte("Caused by: ")), []byte(" "))
	name = bytes.TrimSuffix(name, []byte(":"))
	return bytes.HasSuffix(name, []byte("Exception")) || bytes.HasSuffix(name, []byte("Error"))
}
