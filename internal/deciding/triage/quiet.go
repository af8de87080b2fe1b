package triage

// whyQuiet says why the bot volunteers nothing about the bug, or returns "".
func (d *decision) whyQuiet() string {
	switch {
	case d.facts.Asked:
		return ""
	case d.record.Muted:
		return "the bot is muted"
	case d.settled() != "" && !d.record.AskedWhenSettled:
		return d.settled()
	case d.record.Round > 0:
		return ""
	case d.bug.Created.Before(d.project.Start):
		return "it was filed before " + date(d.project.Start)
	case d.bug.ClonedFrom != "":
		return "it is a clone"
	}
	return ""
}

// settled says why the bug needs no more triage, or returns "".
func (d *decision) settled() string {
	switch {
	case d.bug.Closed:
		return "it is closed"
	case matchRules(d.project.FixPosted, &d.bug.Summary) != "":
		return "a fix is posted"
	}
	return ""
}
