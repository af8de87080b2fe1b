package fingerprint

import (
	"slices"
	"strings"
)

const (
	// leastQuotable telling words keep a print from being part of some other error.
	leastQuotable = 3
	// For one print, so many places are masked, and so many bytes on each side of them.
	maxPlaces, reach = 5, 600
)

// IsQuotable reports whether a text that holds a print is sure to be about its failure.
func IsQuotable(text string) bool { return len(tellingWords(text)) >= leastQuotable }

// Find returns those of some prints that a text quotes. An error that other bugs have
// is known to be one, so it needs none of the marks by which a new one is told from prose.
func Find(text string, prints []string) []string {
	return slices.DeleteFunc(slices.Clone(prints), func(wanted string) bool { return !quotes(text, wanted) })
}

func quotes(text, wanted string) bool {
	// Masking is slow, so it is kept for the places that have the print's longest word.
	words := strings.Split(strings.ReplaceAll(wanted, wildcard, " "), " ")
	word := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
	for from, tries := 0, 0; tries < maxPlaces; tries++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		from += at + len(word)
		// A terminal may have wrapped the error, so the lines around it count too.
		_, rest, found := strings.Cut(newMasker(nil).mask(around(text, from)), wanted)
		// A print is an error's end. One that goes on to a cause is another error.
		if found && !strings.HasPrefix(rest, clause) {
			return true
		}
	}
	return false
}

func around(text string, at int) string {
	return strings.ToValidUTF8(text[max(at-reach, 0):min(at+reach, len(text))], "")
}
