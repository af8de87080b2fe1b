package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/deciding/digest"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

type digestOptions struct {
	query          bot.DigestQuery
	since, html    string
	json, markdown bool
}

func newDigestCommand() *cobra.Command {
	var o digestOptions
	cmd := &cobra.Command{
		Use:   "digest",
		Short: "List what needs the team, and what the bot did",
		Long: `Digest lists growing groups, suspected duplicates, bugs in the wrong component,
suspected blockers, unanswered impact requests, bugs that wait on the team, and
the errors most worth teaching. It holds only what all of a project's readers can
see, and changes nothing.`,
		Example: "  dejabug digest --since 3d\n  dejabug digest --html digest.html",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) (err error) {
			if o.query.Limit < 1 {
				return errors.New("--limit must be at least 1")
			}
			o.query.Until = time.Now().UTC()
			o.query.Since, err = parseSince(o.since, o.query.Until)
			return err
		},
		RunE: withDeployment(func(cmd *cobra.Command, _ []string, d *deployment) error {
			digests, err := gatherDigests(cmd, d, o.query)
			if len(digests) == 0 {
				return err
			}
			return errors.Join(err, o.print(cmd.OutOrStdout(), digests), o.writePage(digests))
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&o.since, "since", "7d", "begin the period at this `time`: 3d, 12h or 2026-01-31")
	flags.BoolVar(&o.markdown, "markdown", false, "print Markdown")
	flags.BoolVar(&o.json, "json", false, "print JSON")
	flags.StringVar(&o.html, "html", "", "also write the digest to `FILE`, as one self-contained page")
	flags.IntVar(&o.query.Limit, "limit", 20, "show at most `N` entries of each list")
	flags.StringVar(&o.query.For, "for", "", "include all that the readers of this `bug` can see")
	cmd.MarkFlagsMutuallyExclusive("markdown", "json")
	return addDeploymentFlags(cmd)
}

func gatherDigests(cmd *cobra.Command, d *deployment, query bot.DigestQuery) (digests []digest.Digest, err error) {
	gather := func(project string) error {
		one, err := d.bot.Digest(cmd.Context(), project, query)
		if err == nil {
			digests = append(digests, one)
		}
		return err
	}
	if query.For == "" {
		err = eachProject(cmd, d, gather)
		return digests, err
	}
	var project string
	if project, query.For, err = d.findBug(cmd, query.For); err == nil {
		err = gather(project)
	}
	return digests, err
}

// parseSince reads a --since: a date, or a length of time before now.
func parseSince(text string, now time.Time) (time.Time, error) {
	since, err := time.Parse(time.DateOnly, text)
	var ago config.Duration
	if weeks, notWeeks := strconv.ParseUint(strings.TrimSuffix(text, "w"), 10, 10); notWeeks == nil && strings.HasSuffix(text, "w") {
		since, err = now.AddDate(0, 0, -7*int(weeks)), nil
	} else if ago.UnmarshalText([]byte(text)) == nil {
		since, err = now.Add(-ago.Std()), nil
	}
	if err != nil || !since.Before(now) || since.Before(now.AddDate(-100, 0, 0)) {
		return time.Time{}, fmt.Errorf("--since takes a length of time such as 3d, 2w or 12h, or a past date such as 2026-01-31, not %q", text)
	}
	return since, nil
}

func (o *digestOptions) print(w io.Writer, digests []digest.Digest) error {
	syntax := bug.Plain
	if o.markdown {
		syntax = bug.Markdown
	}
	var texts []string
	byProject := map[string]digest.Digest{}
	for _, d := range digests {
		texts, byProject[d.Project] = append(texts, d.Doc().Render(syntax, 0)), d
	}
	if o.json {
		return printJSON(w, byProject)
	}
	_, err := fmt.Fprintln(w, strings.Join(texts, "\n\n\n"))
	return err
}

func (o *digestOptions) writePage(digests []digest.Digest) error {
	if o.html == "" {
		return nil
	}
	var page bytes.Buffer
	if err := digest.HTML(&page, digests...); err != nil {
		return err
	}
	return os.WriteFile(o.html, page.Bytes(), 0o666)
}
