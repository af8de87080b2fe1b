package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/deciding/digest"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

var digestFormats = map[string]func(io.Writer, ...digest.Digest) error{
	"text": printDigests(bug.Plain), "markdown": printDigests(bug.Markdown), "json": printDigestsAsJSON, "html": digest.HTML,
}

func newDigestCommand() *cobra.Command {
	var (
		query         bot.DigestQuery
		since, format string
		asJSON        bool
	)
	cmd := &cobra.Command{
		Use:   "digest",
		Short: "List what needs the team, and what the bot did",
		Long: `Digest lists growing groups, suspected duplicates, bugs in the wrong component,
suspected blockers, unanswered impact requests, bugs that wait on the team, and
the errors most worth teaching. It holds only what all of a project's readers can
see, and changes nothing.`,
		Example: "  dejabug digest --since 3d\n  dejabug digest --format html > digest.html",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) (err error) {
			if format = strings.ToLower(format); asJSON {
				format = "json"
			}
			if digestFormats[format] == nil {
				return fmt.Errorf("--format takes one of %s", strings.Join(slices.Sorted(maps.Keys(digestFormats)), ", "))
			}
			if query.Limit < 1 {
				return errors.New("--limit must be at least 1")
			}
			query.Until = time.Now().UTC()
			query.Since, err = parseSince(since, query.Until)
			return err
		},
		RunE: withDeployment(func(cmd *cobra.Command, _ []string, d *deployment) error {
			digests, err := gatherDigests(cmd, d, query)
			if len(digests) == 0 {
				return err
			}
			return errors.Join(err, digestFormats[format](cmd.OutOrStdout(), digests...))
		}),
	}
	cmd.Flags().StringVar(&since, "since", "7d", "begin the period at this `time`: 3d, 12h or 2026-01-31")
	cmd.Flags().StringVar(&format, "format", "text", "print this `format`: text, markdown, json or html")
	cmd.Flags().BoolVar(&asJSON, "json", false, "the same as --format json")
	cmd.Flags().IntVar(&query.Limit, "limit", 20, "show this `many` entries of each list")
	cmd.Flags().StringVar(&query.For, "for", "", "include all that the readers of this `bug` can see")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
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

func printDigests(syntax bug.Syntax) func(io.Writer, ...digest.Digest) error {
	return func(w io.Writer, digests ...digest.Digest) error {
		var texts []string
		for _, d := range digests {
			texts = append(texts, d.Doc().Render(syntax, 0))
		}
		_, err := fmt.Fprintln(w, strings.Join(texts, "\n\n\n"))
		return err
	}
}

func printDigestsAsJSON(w io.Writer, digests ...digest.Digest) error {
	byProject := map[string]digest.Digest{}
	for _, d := range digests {
		byProject[d.Project] = d
	}
	return printJSON(w, byProject)
}
