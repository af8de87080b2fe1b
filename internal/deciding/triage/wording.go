package triage

import (
	"fmt"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

func date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func days(d time.Duration) string {
	switch n := d / config.Day; n {
	case 0:
		return "less than a day"
	case 1:
		return "1 day"
	default:
		return fmt.Sprintf("%d days", n)
	}
}

func words(format string, args ...any) markup.Inline {
	return markup.Words(fmt.Sprintf(format, args...))
}

func plainText(text string) markup.Doc { return markup.Doc{markup.Paragraph(markup.Words(text))} }

// addressed returns a paragraph that notifies a user, if there is one.
func addressed(to bug.User, text string) markup.Block {
	if to.ID == "" {
		return markup.Paragraph(markup.Words(text))
	}
	return markup.Paragraph(markup.Mention(to), markup.Words(": "+text))
}
