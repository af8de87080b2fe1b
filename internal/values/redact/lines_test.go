package redact

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
)

func table(t *testing.T, name string) (lines []string) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	check.NoError(t, err)
	for line := range strings.SplitSeq(string(text), "\n") {
		if line != "" && !strings.HasPrefix(line, "# ") {
			lines = append(lines, line)
		}
	}
	return lines
}

// plant puts a secret in place of PW, except where that is part of a name.
func plant(line, secret string) string {
	return strings.NewReplacer("_PW", "_PW", "PW", secret).Replace(line)
}

func TestLeaksLoseTheSecretAndNothingElse(t *testing.T) {
	for _, line := range table(t, "leaks.txt") {
		want := plant(line, mask)
		for _, secret := range []string{"swordfish", "hunter2", "Tr0ub4dor!3", "correct-horse-9", "83920174x", alnum(1, 20)} {
			got := String(plant(line, secret))
			// The rest of a password with a slash goes too.
			if got != want && got != strings.Replace(want, "/x@", "@", 1) {
				t.Errorf("with %s\ngot  %s\nwant %s", secret, got, want)
			}
		}
		check.Equal(t, "masked again", String(want), want)
	}
}

func TestLeaksAreFoundThroughCodeMarks(t *testing.T) {
	lines := append(table(t, "leaks.txt"), "Authorization: Bearer PW", "with Basic PW here", "with credentials bob:PW here")
	for _, line := range lines {
		if !strings.Contains(line, " PW") && !strings.Contains(line, " bob:PW") {
			continue
		}
		for _, mark := range []string{"`", "{code}"} {
			marked := regexp.MustCompile(` (\S*PW\S*)`).ReplaceAllString(line, " "+mark+"$1"+mark)
			check.Lacks(t, String(plant(marked, alnum(1, 20))), alnum(1, 20))
		}
	}
	check.Lacks(t, String("with `Bearer` "+alnum(1, 20)), alnum(1, 20))
}

func TestLeaksAreFoundThroughColours(t *testing.T) {
	for _, line := range []string{
		"\x1b[36mpassword\x1b[0m=PW", "\x1b[01;31m\x1b[Kpass\x1b[m\x1b[Kword=\x1b[1mPW\x1b[0m",
	} {
		check.Equal(t, line, String(plant(line, "swordfish")), "password="+mask)
	}
}

// Either half of such a pair may be the secret one.
func TestLeaksOfAUserAndPasswordLoseBoth(t *testing.T) {
	for _, line := range []string{"skopeo copy --src-creds PW a b", "skopeo copy --dest-creds=PW", "using credentials PW here"} {
		check.Equal(t, line, String(plant(line, "bob:swordfish")), plant(line, mask))
	}
	check.Equal(t, "a default login", String("BMC credentials root/swordfish fail"), "BMC credentials "+mask+" fail")
}

func TestLeaksWithAwkwardPasswords(t *testing.T) {
	for _, line := range []string{
		`password=a'PW`, `password=a,PW`, `password="a\"PW"`, `password='a PW'`, `bob:a@PW@proxy:3128`, `bob:a:PW@proxy`,
		"http://bob:a@b/PW@proxy",
		"| password | PW |", "password - PW", "password (PW) rejected", `with token "PW"`,
		"login failed with token PW", "credentials bob/PW were refused", "creds: bob/PW", "sv=2022-11-02&sig=k3J%2BPW%3D",
		"SharedAccessSignature sr=a&sig=PW0a1b2c&se=1", "X-Amz-Signature=0a1b2cPW",
		"login bob password PW", "oc login \\\n  -p PW", "password=" + strings.Repeat("a", 2*window) + "PW",
	} {
		check.Lacks(t, String(plant(line, "hunter2")), "hunter2")
	}
}

func TestLeaksOfPasswordsThatAreOrdinaryWords(t *testing.T) {
	for _, line := range []string{"password: PW", "the password is PW", "tool --password PW"} {
		for _, secret := range []string{"secret", "testing", "family"} {
			check.Equal(t, line, String(plant(line, secret)), plant(line, mask))
		}
	}
}

func TestHarmlessLinesAreKept(t *testing.T) {
	for _, line := range table(t, "harmless.txt") {
		if got := String(line); got != line {
			t.Errorf("got  %s\nwant %s", got, line)
		}
	}
}
