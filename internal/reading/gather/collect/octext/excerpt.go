package octext

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/reading/gather/collect/installtext"
	"github.com/dejabug/dejabug/internal/reading/signature/paste"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// An excerpt is the errors that a person quotes with no command or object around
// them: a wrapped error, a condition, a few lines of a journal. It becomes a log that
// has the words before it as its introduction, since only those say whose it is.

// What tells a program's words from a person's.
var (
	// controller is how an operator starts each line of a condition, or how oc adm upgrade status sums one up.
	controller = lazily(`\b[A-Z]\w*(?:Degraded|Available): \S|^(?:Degraded|Available): \S+ \S+ \S|` +
		`Cluster Operator [a-z-]+ is \w+ \(\w+\)$`)
	// levelled fits the header that a logger gives to an error.
	levelled = lazily(`\b[EF]\d{4} \d\d:\d\d:\d\d\.\d+|level=(?:error|fatal)|"level":"(?:error|fatal|panic)"|^(?:panic|fatal error): `)
	// stock fits what only Go's and Kubernetes' libraries say.
	stock = lazily(`x509: |dial (?:tcp|udp|unix)\b|\d nodes are available: \d|\bis (?:forbidden|invalid):|" not found|` +
		`rpc error: code|"https?://[^"]+": \S|\bis reporting: |rollout is not making progress|` +
		`no matches for kind "|^The connection to the server \S+ was refused|` +
		`\.(?:device|mount|service)/start (?:timed out|failed)|Multi-Attach error for|\] (?:kernel BUG at |Kernel panic - |BUG: )|Failed to get a valid plugin manifest|` +
		`(?:^C|: the c)luster operators? [a-z, -]+ (?:is|are) (?:degraded|not available)$`)
	failing = lazily(`(?i)\b(?:err(?:or)?|fail(?:ed|ure)|unable to|could ?n[o']t|can(?:not|'t)|denied|refused|invalid|exceeded|no such)\b`)
	// detail fits the second part of a wrapped error, or the object that it names.
	detail = lazily(`: .*: \S|(?:"[^"\s]+"|'[^'\s]+'|\w/\w).*: \S|: .*(?:"[^"\s]+"|'[^'\s]+'|\s/\w)`)
	// paragraph fits several sentences, or a long one, that no error's colon comes before.
	paragraph = lazily(`^(?:[^:]|:\S)*[a-z]\. [A-Z][a-z']* [a-z]|^[^:"]*(?: [a-z']+[,.]?){14}`)
	// refersBack fits a person's words that say whose an error was.
	refersBack = lazily(`(?i)^\W*(?:this|that|these|(?:the )?above|from|seen|is (?:in|from))\b.*\b(?:operator|pods?|logs?)\b`)
	// failedUnit fits a row of systemctl's list, and unitStatus the heading of its status.
	failedUnit = lazily(`^(?:\S+ +)?([\w@.-]+)\.service +loaded +failed +failed\b`)
	unitName   = lazily(`^[\w@.-]+\.service$`)
	unitStatus = lazily(`^(?:\S )?([\w@.-]+)\.service - \S`)
	// beside fits what is no failure of a cluster: a test's or Ansible's own complaint, and how oc
	// answers a command about something that is not there, or not there yet.
	beside = lazily(`^Error from server \((?:NotFound|BadRequest)\)|^error: (?:a container name|container \S+ is not valid)|` +
		`^\w+_test\.go:\d+: |^fatal: \S+ FAILED! => changed=|^(?:time=\S+ )?level=\w+$`)
	ownError = lazily(`^(?:error: |Error from server|Unable to connect to the server|The \w+ "\S+" is invalid)`)
	madeUp   = lazily(`^[a-z]+_[a-z]+\d?$`)
	// journalHeader has the host, the program and the message.
	journalHeader = lazily(`^(?:(?:\w{3} [ \d]\d \d\d:\d\d:[\d.]+|\d{4}-\d\d-\d\dT\S+) )?(?:([a-z0-9][\w.-]*) )?([\w.@-]+)\[\d+\]: (.*)`)
)

// isError reports whether some text is a program's report of a failure.
func isError(text string) bool {
	return controller().MatchString(text) || levelled().MatchString(text) || stock().MatchString(text) ||
		failing().MatchString(text) && detail().MatchString(text) && !isParagraph(text)
}

// isParagraph reports whether some text is a person's sentences, with or without a heading before them.
func isParagraph(text string) bool {
	heading, rest, _ := strings.Cut(text, ": ")
	return paragraph().MatchString(text) ||
		strings.Count(heading, " ") > 1 && !failing().MatchString(heading) && paragraph().MatchString(rest)
}

// introLines is how many lines before an excerpt may say whose it is.
const introLines = 3

// An excerpter finds the excerpts among the lines that nothing else has read.
type excerpter struct {
	// all is the text's lines, and body the text as it was written.
	all   []line
	body  string
	paste *paste.Paste
	logs  []*log
	// whose is [installtext.Whose] for the body, which it reads at most once.
	whose func() (ours, foreign bool)
	// hasConditions is set once one with a type has been read.
	hasConditions bool
}

// withExcerpts adds the excerpts among some unread lines to a text's sections, and marks its logs as such.
func withExcerpts(sections []section, all, unread []line, body string) []section {
	x, prose := &excerpter{all: all, body: body}, unread
	x.whose = sync.OnceValues(func() (bool, bool) { return installtext.Whose(body) })
	x.markAll(sections, isLoggedError)
	for len(unread) > 0 {
		unread = unread[x.read(unread):]
	}
	// With no error yet, less will do.
	lacksError := func() bool { return len(x.logs) == 0 && !slices.ContainsFunc(sections, hasError) }
	if lacksError() {
		x.markAll(sections, mayBeError)
	}
	if lacksError() {
		x.addBestQuotation(prose)
	}
	for _, l := range x.logs {
		sections = append(sections, l)
	}
	x.place(sections, prose)
	if told := x.account(prose); len(told) > 0 {
		sections = append(sections, told)
	}
	return sections
}

// place adds to each excerpt's introduction what the rest of the text says of it: the opening
// line, and a remark after it. The first also gets the text's context. In a text about another product, none is the platform's.
func (x *excerpter) place(sections []section, prose []line) {
	hasContext := false
	for _, s := range sections {
		l, ok := s.(*log)
		if !ok || !l.Excerpt {
			continue
		}
		if _, foreign := x.whose(); foreign {
			l.Unit, l.Node, l.Intro = "", "", nil
			continue
		}
		if !hasContext {
			l.Context, hasContext = x.context(prose), true
		}
		var around []string
		if opening := x.all[0]; len(l.Intro) > 0 && opening.Line < l.Errors[0].Line && !isPrompt(opening) && !opening.isFence() &&
			!isError(opening.text) && !slices.Contains(l.Intro, opening.text) {
			around = append(around, opening.text)
		}
		after := x.all[x.index(l.Errors[len(l.Errors)-1].Line+1):]
		if i := slices.IndexFunc(after, func(l line) bool { return !l.isFence() }); i >= 0 && refersBack().MatchString(after[i].text) {
			around = append(around, after[i].text)
		}
		l.Intro = append(brief(around), l.Intro...)
	}
}

// index returns the position of the first line that has at least some number.
func (x *excerpter) index(number int) int {
	i, _ := slices.BinarySearchFunc(x.all, number, func(l line, n int) int { return l.Line - n })
	return i
}

// read takes what starts at the first line, and returns its length.
func (x *excerpter) read(lines []line) int {
	if n := x.readJournal(lines); n > 0 {
		return n
	}
	if conditions, n := readConditions(lines); n > 0 {
		for _, c := range conditions {
			x.addCondition(lines[0], c)
		}
		return n
	}
	if n := x.readUnit(lines); n > 0 {
		return n
	}
	text, n := unwrap(lines)
	q, found := cutError(text, x.isTitle(lines[0]))
	if !found || beside().MatchString(q.text) {
		return n
	}
	if l := x.add(lines[0], q.before, lines[0].quote(q.text)); ownError().MatchString(q.text) && isCommand(l.Intro) {
		l.Intro = nil // the command says where oc looked, and not who failed
	}
	return n
}

func isCommand(intro []string) bool { return len(intro) > 0 && mentionsClient(intro[len(intro)-1]) }

// unwrap joins the lines of one error, and counts them.
func unwrap(lines []line) (text string, n int) {
	text = lines[0].text
	if lines[0].isProse() && !isError(text) {
		return text, 1
	}
	for n = 1; n < min(len(lines), maxWrapped); n++ {
		l := lines[n]
		listed := strings.HasSuffix(text, ":") && strings.HasPrefix(l.text, "* ")
		indented := l.indent > lines[0].indent && !strings.HasSuffix(text, ":") && !conditionField().MatchString(l.text) &&
			!strings.HasPrefix(l.text, "at ") // a frame of Java's
		chained := strings.HasSuffix(text, ":") && isWrapping(lines[0].text) && !l.isProse()
		if l.Line != lines[n-1].Line+1 || controller().MatchString(l.text) || !listed && !indented && !chained {
			break
		}
		text += " " + strings.TrimPrefix(l.text, "* ")
	}
	return text, n
}

// isWrapping reports whether a line is the outer part of a Go error, as against a heading such as "error message:".
func isWrapping(text string) bool {
	return startsWithAny(text, "cefu") && strings.Count(text, " ") > 2 && failure().MatchString(text) && !personal().MatchString(text)
}

// add puts an error in the excerpt that it follows, or in a new one.
func (x *excerpter) add(first line, before string, q cluster.Quote) *log {
	if !x.isReport(q) {
		return &log{}
	}
	last := len(x.logs) - 1
	if last < 0 || x.logs[last].Unit != "" || before != "" || len(x.intro(first.Line)) > 0 {
		intro := append(x.intro(first.Line), before)
		x.logs = append(x.logs, &log{Log: cluster.Log{Excerpt: true, Intro: brief(intro)}, command: &command{}})
		last++
	}
	l := x.logs[last]
	l.Errors = append(l.Errors, cluster.Repeated{Quote: q, Count: 1})
	return l
}

// addCondition writes a condition's type before its message, as an operator does a controller's.
func (x *excerpter) addCondition(first line, c cluster.Condition) {
	x.hasConditions = x.hasConditions || c.Type != ""
	q := cluster.Quote{Place: c.Place, Text: c.Message}
	degraded := strings.HasSuffix(c.Type, "Degraded") || c.Type == "Failing"
	isGoal := !degraded && strings.HasSuffix(c.Type, "ed") // such as Installed
	switch {
	case c.Message == "":
	case degraded && c.IsTrue(), strings.HasSuffix(c.Type, "Available") && c.IsFalse():
		if !controller().MatchString(q.Text) {
			q.Text = strings.Replace(c.Type, "Failing", "Degraded", 1) + ": " + q.Text
		}
		x.add(first, "", q)
	case c.Type == "" && c.Reason == "Error": // a container's last state
		l := x.add(first, "", q)
		l.Fatal = q
	case c.Status == "" && isError(q.Text), isGoal && c.IsFalse() && isError(q.Text), (c.Type == "Ready" || c.Type == "ReleaseAccepted") && !c.IsTrue():
		x.add(first, "", q)
	}
}

// readUnit takes what systemctl says of a unit, and makes a log of it if that has failed.
func (x *excerpter) readUnit(lines []line) (n int) {
	if strings.HasPrefix(lines[0].text, "Failed Units: ") && len(lines) > 1 && unitName().MatchString(lines[1].text) {
		// A login prints this.
		x.addFailedUnit(strings.TrimSuffix(lines[1].text, ".service"), lines[0].quote(lines[0].text+" "+lines[1].text))
		return 2
	}
	m, failed := failedUnit().FindStringSubmatch(lines[0].text), 0
	if n = 1; m == nil {
		if m = unitStatus().FindStringSubmatch(lines[0].text); m == nil {
			return 0
		}
		for n < len(lines) && lines[n].indent > lines[0].indent {
			n++
		}
		failed = slices.IndexFunc(lines[:n], func(l line) bool { return strings.HasPrefix(l.text, "Active: failed") })
	}
	if failed >= 0 {
		x.addFailedUnit(m[1], lines[failed].quote(lines[failed].text))
	}
	return n
}

func (x *excerpter) addFailedUnit(name string, q cluster.Quote) {
	failed := cluster.Log{Excerpt: true, Unit: name, Errors: []cluster.Repeated{{Quote: q, Count: 1}}}
	x.logs = append(x.logs, &log{Log: failed, command: &command{}})
}

// readJournal takes the lines of a journal, and makes a log of each program's.
func (x *excerpter) readJournal(lines []line) int {
	messages, hosts := map[string][]string{}, map[string]string{}
	var units []string
	unit, n := "", 0
	for ; n < len(lines); n++ {
		m := journalHeader().FindStringSubmatch(lines[n].text)
		if m == nil && n > 0 && !lines[n].gap && !lines[n].isFence() && hasOpenQuote(messages[unit][len(messages[unit])-1]) {
			messages[unit][len(messages[unit])-1] += " " + lines[n].text
			continue
		}
		if m == nil {
			break
		}
		// What systemd says is about the program that spoke last.
		if m[2] != "systemd" || unit == "" {
			unit = cmp.Or(unitNames[m[2]], strings.TrimSuffix(m[2], ".sh"))
		}
		if messages[unit] == nil {
			units, hosts[unit] = append(units, unit), m[1]
		}
		skipped := lines[n].Line - lines[0].Line - len(messages[unit])
		messages[unit] = append(append(messages[unit], make([]string, max(skipped, 0))...), m[3])
	}
	for _, unit := range units {
		l := &log{Log: collect.Digest(cluster.Log{Unit: subjectOf(unit, messages[unit]), Node: hosts[unit]}, lines[0].Place, messages[unit]), command: &command{}}
		if x.mark(l, isLoggedError); l.Excerpt {
			x.logs = append(x.logs, l)
		}
	}
	return n
}

// hasOpenQuote reports whether a message stops within a field, as one does that a terminal has wrapped.
func hasOpenQuote(message string) bool {
	return strings.Contains(message, `="`) && (strings.Count(message, `"`)-strings.Count(message, `\"`))%2 == 1
}

// subjectOf returns the unit that a program's messages are about. Those of systemd name theirs.
// A container that was given no name logs under one that podman makes up, which is no unit's.
func subjectOf(program string, messages []string) string {
	if strings.Contains(program, "_") && madeUp().MatchString(program) {
		return ""
	}
	for _, message := range slices.Backward(messages) {
		if unit, _, found := strings.Cut(message, ".service: "); found && program == "systemd" && !strings.Contains(unit, " ") {
			return unit
		}
	}
	return program
}

var unitNames = map[string]string{"hyperkube": "kubelet", "kubenswrapper": "kubelet", "configure-ovs.sh": "ovs-configuration"}

// isLoggedError is isError for a line of a log. One that has a level has said whether it is an error.
func isLoggedError(text string) bool { return !logStart().MatchString(text) && isError(text) }

// mayBeError takes less, but a line of progress still needs the shape of an error.
func mayBeError(text string) bool {
	return isError(text) || failing().MatchString(text) && !infoHeader().MatchString(text)
}

func (x *excerpter) markAll(sections []section, isError func(string) bool) {
	for _, s := range sections {
		if l, ok := s.(*log); ok {
			x.mark(l, isError)
		}
	}
}

// mark makes an excerpt of a log that tells of a failure, by its level or by its words.
func (x *excerpter) mark(l *log, isError func(string) bool) {
	for _, q := range l.Tail {
		counted := slices.ContainsFunc(l.Errors, func(e cluster.Repeated) bool { return e.Line >= q.Line })
		if !counted && isError(q.Text) {
			l.Errors = append(l.Errors, cluster.Repeated{Quote: q, Count: 1})
		}
	}
	if len(l.Errors) == 0 {
		return
	}
	if l.Excerpt = x.isReport(cmp.Or(l.Fatal, l.Errors[0].Quote)); l.Excerpt {
		l.Intro = brief(x.intro(cmp.Or(l.start, l.Errors[0].Line)))
	} else {
		l.Fatal = cluster.Quote{}
	}
}

func (x *excerpter) isReport(q cluster.Quote) bool {
	if x.paste == nil {
		x.paste = paste.New(x.body)
	}
	return x.paste.Reports(q.Line, q.Text) && !strings.Contains(q.Text, " changed from ")
}

// intro returns the lines just before one, back to the excerpt before.
func (x *excerpter) intro(number int) []string {
	after := 0
	for _, l := range x.logs {
		if last := l.Errors[len(l.Errors)-1].Line; last < number {
			after = max(after, last)
		}
	}
	var texts []string
	for _, l := range slices.Backward(x.all[:x.index(number)]) {
		if l.Line <= after || len(texts) == introLines || isHeader(l) || bareRow(l, &command{}) != nil {
			break
		}
		isItem := strings.HasPrefix(l.text, "- ") && strings.Count(l.text, " ") == 1 // of a list in YAML
		if !l.isFence() && !l.isCut() && !isItem && !conditionField().MatchString(l.text) {
			texts = append(texts, l.text)
		}
	}
	slices.Reverse(texts)
	return texts
}

// brief drops from an introduction the lines that are too long to be one.
func brief(lines []string) []string {
	const longest = 600
	return slices.DeleteFunc(lines, func(text string) bool { return text == "" || len(text) > longest })
}
