package triage

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A call is one command line in a comment.
type call struct {
	Command
	argument string
	// mistake is the answer to a line that is meant for this bot, but is no command.
	mistake string
	// meant says who may give the command that the mistake's answer suggests.
	meant   Who
	comment bug.Comment
}

func (c call) digest() string { return digest(c.Name, c.argument, c.mistake) }

// maxCalls bounds the commands that are read from one comment.
const maxCalls = 10

// commandLine does not match paths such as /var/log.
var commandLine = regexp.MustCompile(`(?m)^[ \t\x{a0}]{0,3}/([A-Za-z][A-Za-z-]*)[.!:]?((?:[ \t\x{a0}].*)?)\r?$`)

// fixedWidthLine matches a command that is alone on its line in fixed-width type,
// which is what copying one from the bot's own comment gives. \x60 is a backtick.
var fixedWidthLine = regexp.MustCompile(`(?m)^ {0,3}(?:\x60 *(/[^\x60\n]*)\x60|\{\{ *(/[^{}\n]*)\}\})[.!]?[ \t]*$`)

// parseCalls finds this bot's commands in a person's own words.
func parseCalls(syntax bug.Syntax, c bug.Comment) []call {
	if !strings.Contains(c.Body, "/") {
		return nil
	}
	var calls []call
	prose := fixedWidthLine.ReplaceAllString(markup.Prose(syntax, c.Body), "$1$2")
	for _, m := range commandLine.FindAllStringSubmatch(prose, -1) {
		parsed, ours := parseCall(strings.ToLower(m[1]), strings.Fields(m[2]))
		repeated := slices.ContainsFunc(calls, func(c call) bool { return c.digest() == parsed.digest() })
		if ours && !repeated && len(calls) < maxCalls {
			parsed.comment = c
			calls = append(calls, parsed)
		}
	}
	return calls
}

func parseCall(verb string, rest []string) (c call, ours bool) {
	next := firstWord(rest)
	phrase := verb + " " + strings.ToLower(next)

	nearest, distance := Command{}, typoDistance+1
	for _, cmd := range AllCommands() {
		typed, after := verb, rest
		if strings.Contains(cmd.Name, " ") {
			typed, after = phrase, rest[min(1, len(rest)):]
		}
		if typed == cmd.Name {
			return withArgument(cmd, after), true
		}
		// The first letter tells /retriage from Prow's /triage.
		if n := levenshtein.ComputeDistance(typed, cmd.Name); n < distance && typed[0] == cmd.Name[0] {
			nearest, distance = cmd, n
		}
	}
	switch {
	case nearest.Name != "":
		return call{mistake: fmt.Sprintf("That is not a command. Did you mean %s?", nearest.Usage()), meant: nearest.Who}, true
	case verb == "dejabug" && next == "":
		return parseCall(verb, []string{"help"})
	case verb == "dejabug":
		return call{mistake: "That is not a command. See /dejabug help."}, true
	}
	return call{}, false
}

// typoDistance is how many edits a line may be from a command, to count as a try at it.
const typoDistance = 2

func firstWord(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return strings.TrimRight(words[0], ".,;!")
}

// filler is what people put before an argument, as in "/duplicate of bug 12".
var filler = []string{"of", "bug", "issue"}

// nameMarks are what people put around a name: quotes, fixed-width type, a full stop.
const nameMarks = " \"'“”‘’`{}.,;!"

func withArgument(cmd Command, words []string) call {
	for len(words) > 1 && containsFold(filler, words[0]) {
		words = words[1:]
	}
	switch argument := firstWord(words); {
	case cmd.Name == knownIssue && len(words) > 1: // the workaround has begun
		return call{Command: cmd}
	case strings.EqualFold(argument, "cancel"):
		// That is how Prow undoes a command, so obeying would do the opposite.
		return call{mistake: "No command takes cancel, so nothing was done. See /dejabug help."}
	case cmd.Argument == "", cmd.Name == knownIssue && !isNumber(strings.TrimSuffix(argument, ":")):
		return call{Command: cmd}
	case cmd.Argument == "[NAME]":
		// A name can have spaces, so it is the rest of the line.
		return call{Command: cmd, argument: strings.Trim(strings.Join(words, " "), nameMarks)}
	case argument == "" && !strings.HasPrefix(cmd.Argument, "["):
		return call{mistake: fmt.Sprintf("Something is missing: write %s.", cmd.Usage()), meant: cmd.Who}
	case strings.HasSuffix(cmd.Argument, "..."):
		isMark := func(r rune) bool { return strings.ContainsRune(" ,;", r) }
		words = strings.FieldsFunc(strings.TrimRight(strings.Join(words, " "), ".!"), isMark)
		words = slices.DeleteFunc(words, func(w string) bool { return strings.EqualFold(w, "and") || containsFold(filler, w) })
		return call{Command: cmd, argument: strings.Join(words, " ")}
	default:
		return call{Command: cmd, argument: strings.TrimSuffix(argument, ":")}
	}
}
