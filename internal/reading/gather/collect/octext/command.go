package octext

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A command is what a prompt says about the output below it. The zero value
// stands for output with no prompt, and for other programs.
type command struct {
	verb string
	// kinds are those that it asks for. One that is not read is as it was typed.
	kinds []string
	names []string
	// namespace is empty for the session's project.
	namespace     string
	allNamespaces bool
	// filtered is set if a selector, a pipe or a format may have left objects out.
	filtered bool
	// container and previous are those of oc logs.
	container string
	previous  bool
}

const (
	client = `(?:\S*/)?(?:oc|kubectl|omc|omg|k)(?:\.exe)?\s+`
	// launcher is what may run the client.
	launcher = `(?:(?:sudo|time|watch(?: -\w+(?: \d+)?)*|\w+=\S+)\s+)*`
)

var (
	// A prompt can be anything that ends in one of the usual signs, or starts with zsh's arrow.
	clientCall = lazily(`^(.{0,160}?[$#%>❯»λ]\s*|➜.{0,160}?\s|\++ |\d+[.)] |[*-] )??` + launcher + client + `(.*)`)
	// quotedCall is a command that prose gives as the source of what follows.
	quotedCall = lazily("(?:`|\\{\\{)(?:[$#] )?" + client + "([^`}]*)(?:`|\\}\\})(?:[^`{]*:)?$")
	// otherPrompt is stricter, having no client to confirm it.
	otherPrompt = lazily(`^(?:\(\S+\) )?(?:(?:\[[^\]]*@[^\]]*\]|[\w.-]+@[\w.-]+(?:[: ]\S+)?|` +
		`(?:ba)?sh-[\d.]+|~\S*) ?[$#%]|PS [^>]*>|[$%❯➜])(?:\s|$)`)
	objectName = lazily(`^` + namePattern + `$`)
)

var verbs = strings.Fields(`get describe logs events project new-project config login adm annotate apply create debug
	delete edit exec explain extract label patch replace rollout rsh run scale set status version wait whoami`)

const longestCommand = 1000

// parseCommand reports whether a line is a prompt, and what it runs.
func parseCommand(text string) (*command, bool) {
	if text = text[:min(len(text), longestCommand)]; mentionsClient(text) {
		if m := clientCall().FindStringSubmatch(text); m != nil {
			if c := parseArguments(m[2]); c.isPlausible() || strings.Contains(m[1], "$") {
				return c, true
			}
		}
		if m := quotedCall().FindStringSubmatch(text); m != nil {
			return parseArguments(m[1]), true
		}
	}
	if strings.ContainsAny(text[:min(len(text), 160)], "$#%>❯➜") && otherPrompt().MatchString(text) {
		return &command{}, true
	}
	return nil, false
}

func mentionsClient(text string) bool {
	text = text[:min(len(text), 240)]
	names := []string{"oc ", "oc\t", "oc.exe", "kubectl", "omc ", "omg ", " k "}
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) })
}

// isPlausible tells a command from a sentence such as "oc logs shows nothing".
func (c *command) isPlausible() bool {
	if c.verb == "logs" && c.namespace == "" && len(c.names) > 0 && c.kinds[0] == "Pod" {
		return strings.ContainsAny(c.names[0], "-0123456789$<")
	}
	return slices.Contains(verbs, c.verb)
}

// valueFlags take the next word, unless they have a value of their own.
var valueFlags = strings.Fields(`-n --namespace -c --container -o --output -l --selector -L --label-columns
	--field-selector --sort-by --context --kubeconfig --config --cluster --server -s --token --user --as --tail --since
	--since-time --limit-bytes --for --types --request-timeout --loglevel -v --template --chunk-size`)

func parseArguments(text string) *command {
	c := &command{}
	if end := strings.IndexAny(text, "|;&>#"); end >= 0 {
		text, c.filtered = strings.TrimSuffix(text[:end], " 2"), text[end] != '#'
	}
	var operands []string
	for words := strings.Fields(strings.TrimSuffix(text, ":")); len(words) > 0; words = words[1:] {
		if !strings.HasPrefix(words[0], "-") {
			operands = append(operands, strings.Trim(words[0], `"'`))
			continue
		}
		flag, value, hasValue := cutFlag(words[0])
		if !hasValue && len(words) > 1 && slices.Contains(valueFlags, flag) {
			words = words[1:]
			value = words[0]
		}
		c.setFlag(flag, strings.Trim(value, `"'`))
	}
	if len(operands) > 0 {
		c.verb = operands[0]
		c.setOperands(operands[1:])
	}
	return c
}

// cutFlag splits --name=value, -n=value and -nvalue.
func cutFlag(word string) (flag, value string, hasValue bool) {
	if len(word) > 2 && slices.Contains(valueFlags, word[:2]) {
		return word[:2], strings.TrimPrefix(word[2:], "="), true
	}
	return strings.Cut(word, "=")
}

func (c *command) setFlag(flag, value string) {
	switch flag {
	case "-n", "--namespace":
		c.namespace = value
	case "-A", "--all-namespaces":
		c.allNamespaces = value != "false"
	case "-c", "--container":
		c.container = nameOrNothing(value)
	case "-p", "--previous", "-pf", "-fp":
		c.previous = value != "false"
	case "-o", "--output":
		c.filtered = c.filtered || value != "wide"
	case "-l", "--selector", "--field-selector", "-f", "--filename", "-w", "--watch", "--watch-only":
		c.filtered = true
	case "--for":
		c.addTarget(value)
	}
}

func (c *command) setOperands(operands []string) {
	switch {
	case c.verb == "events":
		c.kinds, c.names = []string{"Event"}, nil
	case len(operands) == 0:
	case c.verb == "logs":
		if !c.addTarget(operands[0]) {
			c.kinds, c.names = []string{"Pod"}, operands[:1]
		}
		if len(operands) == 2 {
			c.container = nameOrNothing(operands[1])
		}
	case c.verb != "get" && c.verb != "describe":
		c.names = operands
	case strings.Contains(operands[0], "/"):
		for _, operand := range operands {
			c.addTarget(operand)
		}
	default:
		for word := range strings.SplitSeq(operands[0], ",") {
			c.kinds = append(c.kinds, kindOf(word))
		}
		c.names = operands[1:]
	}
}

// addTarget adds an operand of the form kind/name.
func (c *command) addTarget(operand string) bool {
	kind, name, found := strings.Cut(operand, "/")
	if found {
		c.kinds, c.names = append(c.kinds, kindOf(kind)), append(c.names, name)
	}
	return found
}

// asksFor reports whether objects of a kind can be the command's output.
func (c *command) asksFor(kind string) bool {
	return slices.Contains(c.kinds, kind) || slices.Contains(c.kinds, "all") && !isClusterWide(kind)
}

// target returns the one object that the command names, if it names one.
func (c *command) target() cluster.Ref {
	if len(c.kinds) != 1 || len(c.names) != 1 {
		return cluster.Ref{}
	}
	return cluster.Ref{Kind: c.kinds[0], Name: nameOrNothing(c.names[0])}
}

// nameOrNothing drops a shell's variable or a placeholder, such as $POD or <pod>.
func nameOrNothing(s string) string {
	if objectName().MatchString(s) {
		return s
	}
	return ""
}

// apply follows the session from one project to another.
func (c *command) apply(b *builder) {
	switch {
	case (c.verb == "project" || c.verb == "new-project") && len(c.names) > 0:
		b.enter(nameOrNothing(c.names[0]))
	case c.verb == "config" && slices.Contains(c.names, "set-context"):
		b.enter(nameOrNothing(c.namespace))
	case c.verb == "login", c.verb == "config" && slices.Contains(c.names, "use-context"):
		b.enter("")
	}
}
