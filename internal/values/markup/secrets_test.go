package markup

import (
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func TestSecretsAreMaskedInEveryKindOfText(t *testing.T) {
	const leak = "the password is swordfish"
	doc := Doc{Code(leak), Paragraph(Words(leak), Strong(leak), Mono(leak), Anchor(leak, "https://example.com"))}
	got := doc.Render(bug.Plain, 0)
	check.Contains(t, got, "the password is [redacted]")
	check.Lacks(t, got, "swordfish")
}
