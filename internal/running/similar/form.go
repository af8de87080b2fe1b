package similar

import (
	"regexp"
	"strings"
)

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
