package similar

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// maxWord is the length beyond which a run of letters is data and not a word.
const maxWord = 64

// A word is one unit of a text.
type word struct {
	// spelling is the word in lower case, and term is its stem.
	spelling, term string
	// compound marks an identifier whose parts follow as words of their own.
	compound bool
}

// words yields a text's words, without those that say nothing. An identifier
// comes whole and in parts, so that "ScrollView" meets both "scrollview" and
// "scroll view".
func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		stemmer := snowballstem.NewEnv("")
		emit := func(s string, compound bool) bool {
			s = strings.ToLower(s)
			if len(s) < 2 || stopWords[s] {
				return true
			}
			stemmer.SetCurrent(s)
			english.Stem(stemmer)
			return yield(word{s, stemmer.Current(), compound})
		}
		for run := range runs(text) {
			if len(run) > maxWord {
				continue
			}
			compound := firstPart(run) != run
			if !emit(run, compound) {
				return
			}
			for compound && run != "" {
				p := firstPart(run)
				if !emit(p, false) {
					return
				}
				run = strings.TrimLeft(run[len(p):], "_")
			}
		}
	}
}

// runs yields identifiers and numbers. A version such as 4.14.1 is one number.
func runs(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		for i, r := range text {
			inside := unicode.IsLetter(r) || unicode.IsDigit(r) ||
				start >= 0 && (r == '_' || r == '.' && isDigit(text, i-1) && isDigit(text, i+1))
			switch {
			case inside && start < 0:
				start = i
			case !inside && start >= 0:
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

func isDigit(s string, i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }

// firstPart returns "Kube" of "KubeAPIServer", "API" of "APIServer" and "max" of "max_pods".
func firstPart(identifier string) string {
	var previous rune
	for i, r := range identifier {
		if r == '_' {
			return identifier[:i]
		}
		if i > 1 && unicode.IsUpper(r) {
			next, _ := utf8.DecodeRuneInString(identifier[i+utf8.RuneLen(r):])
			if unicode.IsLower(previous) || unicode.IsLower(next) {
				return identifier[:i]
			}
		}
		previous = r
	}
	return identifier
}

var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(`
		about after also am an and are as at be been before being but by can did do does for from had has
		have he her his how if in into is it its me my no not of on or our she should so such than that the
		their them then there these they this those to us was we were what when where which who why will
		with would you your don doesn didn isn`) {
		set[w] = true
	}
	return set
}()

func termSet(text string) map[string]bool {
	set := map[string]bool{}
	for w := range words(text) {
		set[w.term] = true
	}
	return set
}

// formHeading matches the prompts of the usual bug forms. A large index would
// learn that they mean nothing, but a small one has yet to.
var formHeading = regexp.MustCompile(`(?i)^[\s#*_]*(?:h\d\. *)?(?:` +
	`description of (?:the )?problem|version-release number[^:]*|how reproducible|steps to reproduce|` +
	`(?:actual|expected) (?:results?|behaviou?r)|additional info(?:rmation)?)[\s*_]*(?::|$)`)

// withoutForm returns what the reporter wrote into a form.
func withoutForm(body string) string {
	const longestHeading = 100
	var kept strings.Builder
	for line := range strings.Lines(body) {
		heading := formHeading.FindString(line[:min(len(line), longestHeading)])
		kept.WriteString(line[len(heading):])
		kept.WriteByte(' ')
	}
	return kept.String()
}
