package paste

import (
	"strings"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

// An aside is the output of a command that asks about a namespace of the user's
// own, or that does not talk to the cluster at all.
type aside struct {
	span
	namespace string
}

// A printout is a command with all that follows it, up to the next.
type printout struct {
	span
	asked string
}

var (
	// command is a line at a prompt. The first group is the cluster's client with its
	// own arguments, and the second a tool of a workstation.
	command = newPattern(`(?:^|[\n\f]|[$#%] )[ \t]*((?:oc|kubectl) [^\n\f|;&]*)|` +
		`[$%+] (?:sudo )?(helm|git|go|make|pip3?|npm|wget|skopeo|(?:podman|docker) (?:pull|push|login|build)) |[$#] [a-z]`)
	namespaceFlag = lazily(`\s(?:-n|--namespace)[ =]+["']?([a-z][\w-]*)`)
	// platformNamespace includes those of hosted control planes.
	platformNamespace = lazily(`^(?:openshift|kube-|clusters-)`)
	// namespacedRow is a pod or an event in a list of all namespaces.
	namespacedRow = lazily(`^ *([a-z][a-z0-9-]*)[ \t]{2,}\S+[ \t]+(?:\d+/\d+|Warning|Normal)\s`)
	// paragraph is an empty line that no indented output follows.
	paragraph = lazily(`\f[ \t]*[\n\f] {0,4}[A-Za-z][\w-]*(?: [a-z]|:\s*[\n\f][^ ])`)
)

func (p *Paste) findAsides() {
	commands := p.matches(command)
	for i, at := range commands {
		a := aside{span: span{at[0], len(p.clean)}}
		if i+1 < len(commands) {
			a.end = commands[i+1][0]
		}
		typed := p.clean[at[0]:min(a.end, p.lineEnd(p.Line(at[1]-1)))]
		p.outputs = append(p.outputs, printout{a.span, operands(typed)})
		if at[2] >= 0 {
			a.namespace = askedAbout(p.clean[at[2]:at[3]])
		}
		if a.namespace == "" && at[4] < 0 {
			continue
		}
		a.span = p.until(a.span, paragraph())
		p.asides = append(p.asides, a)
	}
}

// askedAbout returns the user's namespace that a command names, if any.
// oc debug only runs its pod there.
func askedAbout(command string) string {
	flag := namespaceFlag().FindStringSubmatch(command)
	if flag == nil || strings.Contains(command, " debug ") {
		return ""
	}
	return usersOwn(flag[1])
}

func usersOwn(namespace string) string {
	if platformNamespace().MatchString(namespace) {
		return ""
	}
	return namespace
}

// Vicinity is like Around, but does not leave the output of a command that is not
// about the platform: what other commands show says nothing of it.
func (p *Paste) Vicinity(m phrase.Match, lines int) (start, end int) {
	p.study()
	start, end = p.Around(m, lines, lines)
	if a, ok := covering(p.asides, m.Start); ok {
		return max(start, a.start), min(end, a.end)
	}
	return start, end
}

// UserNamespace returns the namespace in m's row of a table, or else that of the
// command that printed it. It is empty where that is unknown, or the platform's.
func (p *Paste) UserNamespace(m phrase.Match) string {
	p.study()
	if start := p.passageStart(m.Start); p.Line(start) == p.Line(m.Start) {
		if row := namespacedRow().FindStringSubmatch(p.after(start)); row != nil {
			return usersOwn(row[1])
		}
	}
	if a, ok := covering(p.asides, m.Start); ok {
		return a.namespace
	}
	return ""
}
