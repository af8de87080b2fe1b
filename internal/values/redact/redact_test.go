package redact

import (
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

// noise returns n characters, up to 84, of base64 that depend only on seed.
// Secrets are put together at run time so that no scanner takes them for real.
func noise(seed, n int) string {
	sum := sha512.Sum512(fmt.Append(nil, seed))
	return base64.StdEncoding.EncodeToString(sum[:])[:n]
}

func alnum(seed, n int) string {
	return strings.NewReplacer("+", "x", "/", "7").Replace(noise(seed, n))
}
func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

const (
	begin = "-----BEGIN RSA " + "PRIVATE KEY-----"
	end   = "-----END RSA " + "PRIVATE KEY-----"
)

type planted struct{ name, text, secret string }

func plantedSecrets() []planted {
	auth, word := b64("robot:"+"tr0ub4dor"), "sword"+"fish"
	pull := `{"auths":{"quay.io":{"auth":"` + auth + `","email":"a@example.com"}}}`
	line, tail := noise(1, 64), noise(2, 6)+"=="
	key := begin + "\n" + line + "\n" + tail + "\n" + end
	jwt := strings.TrimRight(b64(`{"alg":"RS256"}`), "=") + "." + alnum(3, 30) + "." + alnum(4, 20)
	hex := strings.Repeat("0a1b", 8)
	in := func(name, format, secret string) planted { return planted{name, fmt.Sprintf(format, secret), secret} }
	return []planted{
		{"pull secret", pull, auth},
		{"pull secret, escaped", strconv.Quote(pull), auth},
		{"pull secret, escaped twice", strconv.Quote(strconv.Quote(pull)), auth},
		{"pull secret in HTML", strings.ReplaceAll(pull, `"`, "&quot;"), auth},
		{"pull secret in a query", url.QueryEscape(pull), auth},
		{"pull secret in install-config", "pullSecret: '" + pull + "'", auth},
		{"pull secret, nested in a pair", `secret="` + strings.Trim(strconv.Quote(pull), `"`) + `"`, auth},
		in("pull secret as a Go map", "map[auths:map[quay.io:map[auth:%s]]]", auth),
		in("pull secret in base64", "bad data %s here", b64(pull)),
		{"key", key, tail},
		{"key on one line", strings.ReplaceAll(key, "\n", " "), tail},
		{"key in JSON", strconv.Quote(key), tail},
		{"key without its end", begin + "\n" + line + "\n" + line[:9], line[:9]},
		{"key without its start", tail + "\n" + end, tail},
		in("line of a key", "    %s", line),
		in("last line of a key", "    %s", noise(5, 22)+"=="),
		in("line of a key in a journal", "Jan 02 03:04:05 master-0 bash[12]: %s", line),
		in("kubeconfig", "    client-key-data: %s", b64(key)),
		in("kubeconfig, cut off", "client-key-data: %s", b64(key)[:20]),
		in("kubeconfig token", "    token: %s", "abcdef."+"0123456789abcdef"),
		in("bearer", `-H "Authorization: Bearer %s"`, alnum(6, 16)),
		in("bearer in hex", "bearer %s", hex),
		in("basic", "Authorization:[Basic %s]", auth),
		in("OAuth token", "rejected sha256~%s", alnum(7, 20)),
		{"JWT", "got " + jwt + " back", alnum(4, 20)},
		in("AWS key id", "user %s is unknown", "AKIA"+strings.Repeat("Q7", 8)),
		in("AWS secret", "aws_secret_access_key = %s", noise(8, 40)),
		in("AWS secret alone", "signed with %s.", noise(9, 40)),
		in("GCP key", "using %s", "AIza"+alnum(10, 35)),
		in("GCP access token", "using %s", "ya29."+alnum(11, 25)),
		in("Azure client secret", "azure_client_secret: %s", word),
		in("Azure client secret alone", "using %s", "abc8"+"Q~"+alnum(12, 16)+"."+alnum(13, 17)),
		in("Azure storage key", "AccountName=a;AccountKey=%s;", noise(14, 20)),
		in("GitHub token", "using %s", "ghp"+"_"+alnum(15, 30)),
		in("URL password", "proxy http://bob:%s@proxy.example.com:3128 refused", word),
		{"URL password with @", "http://bob:p@" + word + "@proxy.example.com", word},
		{"URL password with /", "http://bob:p/" + word + "@proxy.example.com", word},
		in("URL password after an address", "http://bob@example.com:%s@proxy.example.com", word),
		in("URL token", "https://%s@git.example.com/a", hex),
		in("S3 URL", "https://b.s3.amazonaws.com/a?X-Amz-Date=1&X-Amz-Signature=%s", hex),
		in("Azure URL", `Get "https://a.blob.core.windows.net/a?sv=1&sig=%s": EOF`, word),
		in("Dropbox URL", "https://www.dropbox.com/scl/fi/a/b?rlkey=%s&dl=0", word),
		in("password=", "user=bob password=%s db=x", word),
		in("password:", "trying password: %s on host", word),
		in("password after a harmless pair", "key=a,password=%s", word),
		in("password with spaces", `"password": "my %s"`, word),
		in("password in a block", "password: |\n  %s", word),
		in("vSphere password", "vcenter.example.com.password: %s", b64(word)),
		in("token=", "token=%s", word),
		in("token:", "token: %s", word),
		in("token in a sentence", "the token %s was refused", hex),
		in("cookie", "Cookie: a=b; session=%s", word),
		in("XML", "<password>%s</password>", word),
		in("secret=", "secret=%s", word+"2"),
		in("secret in hex", "secret: %s", hex),
		in("environment", "DB_PASS=%s", word),
		in("pod environment", "- name: DB_PASSWORD\n  value: %s", word),
		in("flag", "tool --password %s", word),
		in("oc login", "oc login -u bob -p %s", word),
		in("curl", "curl -k -u bob:%s host", word),
		in("Slack webhook", `Post "https://hooks.slack.com/services/T0A1B2C3D/B0A1B2C3D/%s": EOF`, alnum(16, 24)),
		in("Discord webhook", "https://discord.com/api/webhooks/123456789/%s", alnum(17, 24)),
		in("Slack token", "using %s", "xox"+"b-1234567890-"+alnum(18, 12)),
		in("Vault token", "using %s", "hvs"+"."+alnum(19, 24)),
		in("Docker Hub token", "using %s", "dckr"+"_pat_"+alnum(20, 27)),
		in("Stripe key", "using %s", "sk"+"_live_"+alnum(21, 24)),
		in("model vendor's key", "using %s", "sk"+"-proj-A"+alnum(22, 24)),
		in("password hash", "bob:%s", "$2y"+"$05$"+alnum(23, 22)),
		in("key in a variable", "ENCRYPTION_KEY=%s", hex),
		in("termination message", "%s", alnum(24, 24)),
		in("kubeadmin", "log in as kubeadmin with %s", "aB3de-"+"Fg4hi-"+"jK5lm-"+"No6pq"),
	}
}

func TestSecretsAreMasked(t *testing.T) {
	for _, p := range plantedSecrets() {
		if got := String(p.text); strings.Contains(got, p.secret) || !strings.Contains(got, mask) {
			t.Errorf("%s: got %s", p.name, got)
		} else if again := String(got); again != got {
			t.Errorf("%s: got %s, and then %s", p.name, got, again)
		}
	}
}

func TestOnlyTheSecretGoes(t *testing.T) {
	for text, want := range map[string]string{
		`Get "https://bob:pw@host/a?sig=1&b=2": EOF`: `Get "https://bob:[redacted]@host/a?[redacted]": EOF`,
		`{"user":"bob","password":"a b","port":1}`:   `{"user":"bob","password":"[redacted]","port":1}`,
		begin + "\n  " + noise(1, 64) + "\nit fails": begin + "\n  [redacted]\nit fails",
	} {
		if got := String(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

var evidence = []string{
	"quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:" + strings.Repeat("3f9c", 16),
	"docker://registry.example.com:5000/ocp/release@sha256:" + strings.Repeat("3f9c", 16),
	`machineconfig "rendered-master-` + strings.Repeat("7be1", 8) + `" not found`,
	"unable to retrieve auth token: invalid username/password: unauthorized: authentication required",
	"invalid username/password: unauthorized",
	`failed to get token: Post "https://oauth.example.com/token": x509: certificate has expired`,
	"failed to get token: Unauthorized",
	"cannot fetch token: 401 Unauthorized",
	"failed to refresh token: RequestError: send request failed",
	"invalid bearer token, basic authentication is off",
	`secret "v4-0-config-system-router-certs" not found`,
	"secrets: etcd-all-certs-3, secret: localhost-recovery-client-token-7",
	`secretName: serving-cert secret="openshift-etcd/etcd-client"`,
	"pod/installer-7-ip-10-0-170-63.us-west-2.compute.internal",
	"APIServerDeployment_UnavailablePod::OAuthServerRouteEndpointAccessibleController_SyncError",
	"KubeAPIServerInternalLoadBalancerAPIServicesAvailable",
	"NODE_master_0_ci_ln_xj8t7ct_86010_ci_int_aws_dev_ETCD_URL_HOST",
	"automountServiceAccountToken: false",
	"key: node-role.kubernetes.io/master",
	"--tls-private-key-file=/etc/tls/private/tls.key --client-key=/etc/tls/tls.key",
	"https://api.example.com:6443/api/v1/secrets?limit=500&resourceVersion=0",
	"https://bugzilla.redhat.com/show_bug.cgi?id=1858763",
	"oc login --token=<token> -p $PASSWORD",
	"oc set data secret/pull-secret --from-file=.dockerconfigjson=pull-secret.json",
	"tls: failed to find any PEM data in key input",
}

func TestEvidenceIsKept(t *testing.T) {
	for _, text := range evidence {
		if got := String(text); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func TestLoneLinesOfKeys(t *testing.T) {
	for seed := range 2000 {
		if got := String(noise(seed, 64)); got != mask {
			t.Errorf("kept %s", got)
		}
	}
}

func TestURL(t *testing.T) {
	for raw, want := range map[string]string{
		"https://bob:pw@host:8/a@b.tar?x=1#y": "https://host:8/a@b.tar",
		"https://bob:p?w@host/%zz?x":          "https://host/%zz",
		"https://mega.nz/file/a#key":          "https://mega.nz/file/a",
		"host/a?x":                            "host/a",
	} {
		if got := URL(raw); got != want {
			t.Errorf("URL(%q) = %q, want %q", raw, got, want)
		}
	}
}

func FuzzString(f *testing.F) {
	for _, p := range plantedSecrets() {
		f.Add(p.text)
	}
	for _, text := range evidence {
		f.Add(text)
	}
	token := alnum(1, 30)
	f.Fuzz(func(t *testing.T, text string) {
		got := String(text)
		if strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("lines changed: %q", got)
		}
		if got := String(text + " ghp" + "_" + token); strings.Contains(got, token) && !strings.Contains(text, token) {
			t.Errorf("the text before it hid a token: %q", got)
		}
	})
}

func TestAnElementThatWasCutShortIsMasked(t *testing.T) {
	if got, want := String("<password>my swordfish9 … the end"), "<password>[redacted] … the end"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoLineOfAKeySurvivesBesideAnother(t *testing.T) {
	random, unlucky, digest := noise(1, 64), strings.Repeat("K7QX2MZa", 8), strings.Repeat("5f1e", 16)
	for text, want := range map[string]string{
		"in " + unlucky:                           "in " + unlucky,
		unlucky + " " + random:                    mask + " " + mask,
		random + "\n  " + unlucky + " " + unlucky: mask + "\n  " + mask + " " + mask,
		random + " " + digest:                     mask + " " + digest,
	} {
		if got := String(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Each of these repeats something that tempts a rule to read on to the text's end.
// The speed must not fall as the text grows.
func BenchmarkRepetition(b *testing.B) {
	for name, piece := range map[string]string{
		"keys": begin + noise(1, 16) + "!", "pairs": "key=", "quotes": `token:"a`, "flags": "curl -u a:$A ",
		"users": "a:b@", "units": "a@.", "queries": "a://b?c&", "elements": "<token a", "lines": noise(1, 64) + " ",
	} {
		for _, size := range []int{64 << 10, 512 << 10} {
			text := strings.Repeat(piece, size/len(piece)) + "</"
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					String(text)
				}
			})
		}
	}
}
