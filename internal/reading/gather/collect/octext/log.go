package octext

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A log is the output of oc logs, or lines that can only be a program's.
type log struct {
	cluster.Log
	command *command
	// of is the pod or the workload that the command names.
	of cluster.Ref
	// start is the number of its first line.
	start int
}

var (
	chosenPod       = lazily(`^Found \d+ pods, using pod/(\S+)$`)
	chosenContainer = lazily(`^Default(?:ed container "(\S+)" out of|ing container name to (\S+)\.$)`)
	// refusal is what oc prints when there is no log to give.
	refusal = lazily(`^(?:Error from server|error: (?:a container name|container \S+ is not valid|timed out waiting|` +
		`expected '|You must be logged in|unknown (?:shorthand )?flag)|Unable to connect to the server|` +
		`The connection to the server|unable to retrieve container logs|Use 'oc describe|No resources found)`)
	// nextStep follows a command that is one of the steps to reproduce a bug.
	nextStep = lazily(`^(?:\d\d?[.)]|[*-]) [A-Za-z]`)
	// logStart fits klog, a time as the runtime and logrus write it, and a Go panic.
	logStart = lazily(`^(?:[IWEF]\d{4} \d\d:\d\d:\d\d\.\d+\s|` +
		`(?:time=")?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\S*\s+\S|panic: \S)`)
)

func (s *session) readCommandLog() int {
	c, text := s.command, s.lines[0].text
	if c.verb != "logs" || s.started {
		return 0
	}
	if m := chosenPod().FindStringSubmatch(text); m != nil {
		c.kinds, c.names = []string{"Pod"}, m[1:]
		return 1
	}
	if m := chosenContainer().FindStringSubmatch(text); m != nil {
		c.container = m[1] + m[2]
		return 1
	}
	if refusal().MatchString(text) || nextStep().MatchString(text) || s.endsLog(s.lines[0]) {
		s.begin(&command{})
		return 0
	}
	return s.readLog(c)
}

func (s *session) readBareLog() int {
	if text := s.lines[0].text; !startsWithAny(text, "IWEF2tp") || !logStart().MatchString(text) {
		return 0
	}
	return s.readLog(&command{})
}

func (s *session) readLog(c *command) int {
	first := s.lines[0]
	var texts []string
	margin, n := s.margin, 0
	if c.verb == "" {
		margin = first.indent
	}
	for ; n < len(s.lines) && (n == 0 || !s.endsLog(s.lines[n])); n++ {
		l := s.lines[n]
		if c.verb == "" && n > 0 && l.isProse() {
			break
		}
		if l.isCut() {
			continue
		}
		for first.Line+len(texts) < l.Line {
			texts = append(texts, "")
		}
		if l.indent > margin {
			l.text = "\t" + l.text // as a stack's frames are
		}
		texts = append(texts[:l.Line-first.Line], l.text)
	}
	if len(texts) > 0 {
		whose := cluster.Log{Container: c.container, Previous: c.previous}
		s.add(&log{Log: collect.Digest(whose, first.Place, texts), command: c, start: first.Line})
	}
	s.begin(&command{})
	return n
}

func (s *session) endsLog(l line) bool {
	switch {
	case l.isFence(), isHeader(l), isPrompt(l):
		return true
	case !l.gap:
		return false
	}
	isOtherOutput := strings.HasPrefix(l.text, "Name:  ") || l.text == "Events:" ||
		strings.HasPrefix(l.text, "apiVersion:")
	return isOtherOutput || l.isProse() && !s.recording || bareRow(l, &command{}) != nil
}

func (l *log) apply(b *builder) {
	read, target := *l, l.command.target()
	read.of = b.ref(target.Kind, b.namespaceOf(l.command), target.Name)
	if read.Namespace = read.of.Namespace; target.Kind == "Pod" {
		read.Pod = target.Name
	}
	if b.saw(read.Ended); read.Ended.Year() == 0 {
		b.yearless = append(b.yearless, read.Ended)
	}
	b.logs = append(b.logs, read)
}

// placeLogs gives each log its pod and container, where only one is possible.
func (b *builder) placeLogs(pods []cluster.Pod) []cluster.Log {
	podsOf := map[cluster.Ref][]*cluster.Pod{}
	for i := range pods {
		for _, ref := range append(controllers(&pods[i]), pods[i].Ref) {
			podsOf[ref] = append(podsOf[ref], &pods[i])
		}
	}
	var logs []cluster.Log
	for _, l := range b.logs {
		if own := podsOf[l.of]; len(own) == 1 && l.of.Name != "" {
			l.Pod, l.Container = own[0].Name, cmp.Or(l.Container, onlyContainer(own[0]))
		}
		b.dateLog(&l.Log)
		logs = append(logs, l.Log)
	}
	return logs
}

func onlyContainer(pod *cluster.Pod) string {
	main := slices.DeleteFunc(slices.Clone(pod.Containers), func(c cluster.Container) bool { return c.Init })
	if len(main) != 1 {
		return ""
	}
	return main[0].Name
}

// dateLog gives a year to klog's times. Without a date in the text they cannot be
// compared with its ages, and are left out.
func (b *builder) dateLog(l *cluster.Log) {
	date := func(t *time.Time) {
		if t.Year() == 0 && b.latest.IsZero() {
			*t = time.Time{}
		}
		*t = gather.Dated(*t, b.now)
	}
	date(&l.Ended)
	l.Errors = slices.Clone(l.Errors)
	for i := range l.Errors {
		date(&l.Errors[i].First)
		date(&l.Errors[i].Last)
	}
}
