package report

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A remedy says what went wrong with a source, and how to mend it.
type remedy struct {
	what, mend string
	// inPlace is set when the mending leaves the link as it was, so that nothing
	// would make the bot look again.
	inPlace bool
}

var remedies = map[finding.Cause]remedy{
	finding.DeadLink:    {"is a dead link", "Upload the file again and post the new link, or attach it.", false},
	finding.NeedsLogin:  {"needs a login", "Attach the file, or share it with anyone who has the link.", true},
	finding.Unvouched:   {"needs a login", "Attach the file, or ask a team member to post the link.", false},
	finding.ClosedJob:   {"is in a CI bucket that needs a login", "Post a link to a newer run of the job, or download the must-gather while signed in and attach it.", false},
	finding.Unfetchable: {"cannot be fetched", "Attach the file, or post a direct link to it.", false},
	finding.NotAllowed:  {"is at an address that Dejabug may not contact", "Attach the file, or ask Dejabug's administrator to allow the host.", true},
	finding.Temporary:   {"could not be downloaded", "Attach the file, or wait until the server is back.", true},
	finding.NotArchive:  {"is not an archive of cluster data", "Attach the must-gather itself, or link straight to it.", false},
	finding.Unreadable:  {"is unreadable", "Pack it again as a .tar.gz with no password, and upload that.", false},
	finding.Placeholder: {"is not the real file", "Get the must-gather again, check that it unpacks, and upload that.", false},
	finding.PartMissing: {"is incomplete", "Upload every part, or the whole as one .tar.gz.", false},
	finding.OverLimit:   {"is over a limit", "Attach a smaller gather, or ask Dejabug's administrator to raise the limit.", true},
}

// failure continues a sentence that begins with the source's name.
func (s Source) failure(commands, teamOnly bool) phrase {
	r, ok := remedies[s.Failure.Cause]
	if !ok {
		r = remedies[finding.Temporary]
	}
	what := " " + sentence(join(": ", r.what, clip(s.Failure.Detail, 200))) + " "
	switch {
	case s.Retrying:
		return phrase{markup.Words(what + "Dejabug will try again, and correct this report.")}
	case s.Failure.Cause == finding.Unvouched && commands:
		return phrase{markup.Words(what + "A team member can vouch for it with "), markup.Mono("/retriage"), markup.Words(".")}
	case r.inPlace && commands:
		who := "the reporter or the team"
		if teamOnly {
			who = "the team"
		}
		then := fmt.Sprintf(" Then %s can comment ", who)
		return phrase{markup.Words(what + r.mend + then), markup.Mono("/retriage"), markup.Words(".")}
	}
	return phrase{markup.Words(what + r.mend)}
}

// shortfalls returns the ways in which a source falls short of a whole
// must-gather, each continuing a sentence that begins with its name.
func shortfalls(r *finding.Result) []string {
	var notes []string
	if p := r.Input.Provides(); p.Advice != "" {
		notes = append(notes, "is "+p.Noun+", so findings are at best possible. "+p.Advice)
	}
	if r.Partial != "" {
		notes = append(notes, "was read only in part: "+sentence(r.Partial)+" The rest may hold more, so a complete copy would help.")
	}
	return notes
}

// remarks are in the same form, but too slight to be worth a comment
// of their own.
func remarks(r *finding.Result) []string {
	return slices.Concat(stateless(r), whichCluster(r), otherGathers(r), disagreement(r))
}

func stateless(r *finding.Result) []string {
	s := r.Snapshot
	if p := r.Input.Provides(); !p.WholeCluster || p.ControlPlanes || r.Partial != "" || s.Status.Version != "" || len(s.Operators) > 0 {
		return nil
	}
	return []string{"has neither the cluster's version nor its operators, so most problems would not show. " +
		"Add the output of oc adm must-gather, run with no --image."}
}

func whichCluster(r *finding.Result) []string {
	if cluster := r.Input.Provides().Cluster; cluster != "" {
		return []string{"is a HyperShift dump. This report is of " + cluster + "."}
	}
	return nil
}

// isOneDump reports whether the source's two gathers are those that whichCluster tells apart.
func isOneDump(r *finding.Result) bool {
	return r.Input.Provides().Cluster != "" && len(r.OtherGathers) == 1 &&
		(path.Dir(r.Gather) == r.OtherGathers[0] || path.Dir(r.OtherGathers[0]) == r.Gather)
}

func otherGathers(r *finding.Result) []string {
	if len(r.OtherGathers) == 0 || isOneDump(r) {
		return nil
	}
	names := append([]string{cmp.Or(r.Gather, "the newest")}, r.OtherGathers...)
	if top := slices.Index(names, "."); top >= 0 {
		names[top] = "the one at the top"
	}
	note := fmt.Sprintf("holds %d gathers. This report is of %s, not %s.", len(names), clip(names[0], 200), series(names[1:], 3))
	if !r.HealthyAt.IsZero() {
		note += fmt.Sprintf(" It is from %s, and a newer one, from %s, shows nothing wrong.",
			stamp(r.Snapshot.Status.GatheredAt), stamp(r.HealthyAt))
	}
	return []string{note}
}

// unreadyNode is how an operator reports a node.
var unreadyNode = regexp.MustCompile(`node "([\w.-]+)" not ready`)

func disagreement(r *finding.Result) []string {
	nodes := r.Snapshot.Nodes
	for _, c := range finding.Unhealthy(r.Snapshot) {
		m := unreadyNode.FindStringSubmatch(c.Message)
		agrees := func(n cluster.Node) bool { return n.Name == m[1] && !n.Conditions.Get("Ready").IsTrue() }
		if m != nil && len(nodes) > 0 && r.Input.Provides().State && !slices.ContainsFunc(nodes, agrees) {
			return []string{fmt.Sprintf("disagrees with itself: an operator says that %s is not ready, but no Node object does. "+
				"They may be from different times or clusters: check oc get nodes.", clip(m[1], 253))}
		}
	}
	return nil
}

// unread says which of a source's files could not be read.
func unread(r *finding.Result) []string {
	files := slices.DeleteFunc(slices.Clone(r.Skipped), func(s finding.Skip) bool { return s.Signature != "" })
	n := len(files)
	if n == 0 {
		return nil
	}
	return []string{fmt.Sprintf("has %s that could not be read%s %s (%s).",
		english.Plural(n, "file", ""), english.PluralWord(n, ":", ", such as"), clip(files[0].File, 200), clip(files[0].Why, 120))}
}

// skippedSignatures is no reason for a comment, since the reporter can do nothing about it.
func skippedSignatures(r *finding.Result) []string {
	var ids []string
	for _, skip := range r.Skipped {
		if skip.Signature != "" {
			ids = append(ids, skip.Signature)
		}
	}
	if ids == nil {
		return nil
	}
	return []string{fmt.Sprintf("was judged without the %s %s, which Dejabug's administrator needs to finish or mend.",
		english.PluralWord(len(ids), "signature", ""), series(ids, 3))}
}

// anyGap reports whether someone has to be told that their source fell short.
func (r Report) anyGap() bool {
	return len(r.LeftOut) > 0 || slices.ContainsFunc(r.Sources, func(s Source) bool {
		return s.Failure != nil || len(shortfalls(s.Diagnosis.Result))+len(unread(s.Diagnosis.Result)) > 0
	})
}

func (t telling) failures() section {
	failed := section{Label: "Could not read"}
	for _, s := range t.Sources {
		if s.Failure != nil {
			failed.Items = append(failed.Items, append(s.credit(), s.failure(t.Commands, t.TeamRetriages)...))
		}
	}
	return failed
}

// limits says how far the report can be trusted.
func (t telling) limits() section {
	limited := section{Label: "Limits of this report", Tone: unsure}
	if doubt := t.doubt(); t.full && doubt != "" {
		limited.Items = append(limited.Items, words("The verdict is only possible. "+doubt))
	}
	for i, s := range t.Sources {
		if s.Failure != nil {
			continue
		}
		r, name := s.Diagnosis.Result, words("The input")
		notes := shortfalls(r)
		if !t.full {
			name, notes = s.credit(), append(notes, unread(r)...)
		}
		if i == 0 {
			notes = append(notes, remarks(r)...)
		}
		if i == 0 && !t.full {
			notes = append(notes, skippedSignatures(r)...)
		}
		for _, note := range notes {
			limited.Items = append(limited.Items, slices.Concat(name, words(" "+note)))
		}
	}
	if len(t.LeftOut) > 0 {
		limited.Items = append(limited.Items, leftOut(t.LeftOut))
	}
	if t.full {
		for _, skip := range t.Result.Skipped {
			limited.Items = append(limited.Items, words(skipNote(skip)))
		}
	}
	return limited
}

func skipNote(s finding.Skip) string {
	if s.Signature != "" {
		return sentence("Signature " + s.Signature + " was skipped: " + s.Why)
	}
	return sentence("Could not read " + join(": ", s.File, s.Why))
}

func leftOut(names []string) phrase {
	var short []string
	for _, name := range names {
		short = append(short, clip(name, 120))
	}
	return phrase{markup.Words("Dejabug did not read " + series(short, 5) +
		", since the bug has more files than limits.archivesPerBug allows. Its administrator can raise that limit.")}
}
