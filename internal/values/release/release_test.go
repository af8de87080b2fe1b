package release

import "testing"

func parse(t *testing.T, s string) Version {
	t.Helper()
	v, err := Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestCompare(t *testing.T) {
	const unordered = 2
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"4.9.9", "4.10.0", -1},
		{"4.14.10", "4.14.9", 1},
		{"v4.14.1-x86_64", "4.14.1", 0},
		{"4.6", "4.6.0", 0},
		{"4.14.0-ec.4", "4.14.0-rc.0", -1},
		{"4.14.0-rc.10-multi", "4.14.0-rc.9", 1},
		{"4.14.0-rc.3", "4.14.0", -1},
		{"4.4.0-0.nightly-2020-03-18-102708", "4.4.0-0.nightly-2020-03-23-010639", -1},
		{"4.4.0-0.nightly-arm64-2020-04-01-000000", "4.4.0-0.ci-2020-03-23-010639", 1},
		{"4.5.0-0.okd-2020-07-14-153706-ga", "4.4.30", 1},
		{"4.4.0-0.nightly-2021-01-01-000000", "4.4.4", unordered},
		{"4.17.0-okd-scos.0", "4.17.4", unordered},
		{"4.17.0-okd-scos.0", "4.17.0-0.okd-2024-01-01-000000", unordered},
	} {
		got, known := parse(t, c.a).Compare(parse(t, c.b))
		if !known {
			got = unordered
		}
		if got != c.want {
			t.Errorf("%s against %s is %d, want %d", c.a, c.b, got, c.want)
		}
	}
}

func TestContains(t *testing.T) {
	for _, c := range []struct {
		span, version string
		in, known     bool
	}{
		{"4.14", "4.14.0-0.nightly-2024-01-01-000000", true, true},
		{"4.14", "4.15.0", false, true},
		{"4.14.0", "4.14.1", false, true},
		{"4.3 to 4.5", "4.5.41", true, true},
		{"4.4.0 to 4.4.6", "4.4.0-rc.9", true, true},
		{"4.4.0 to 4.4.6", "4.4.6", true, true},
		{"4.4.0 to 4.4.6", "4.4.7", false, true},
		{"4.4.0 to 4.4.6", "4.4.0-0.ci-2020-05-01-000000", false, false},
		{"4.4.2 to 4.4.6", "4.5.0-0.ci-2020-05-01-000000", false, true},
	} {
		r, err := ParseRange(c.span)
		if err != nil {
			t.Fatal(err)
		}
		if in, known := r.Contains(parse(t, c.version)); in != c.in || known != c.known {
			t.Errorf("%s in %s: %t, known %t", c.version, c.span, in, known)
		}
	}
}

func TestBadRanges(t *testing.T) {
	for _, s := range []string{"", "4", "4.x", ">=4.14", "4.14 to", "4.14.1 - 4.14.9", "4.14.1-4.14.9", "4.15 to 4.14"} {
		if _, err := ParseRange(s); err == nil {
			t.Errorf("%q is accepted", s)
		}
	}
}

func FuzzVersion(f *testing.F) {
	f.Add("4.14.1", "4.14.0-rc.3")
	f.Add("4.4.0-0.nightly-2020-03-23-010639", "4.17.0-okd-scos.0")
	f.Add("v4.6", "4.99999999999999999999.0")
	f.Fuzz(func(t *testing.T, a, b string) {
		v, errV := Parse(a)
		w, errW := Parse(b)
		if errV != nil || errW != nil {
			return
		}
		there, knownThere := v.Compare(w)
		back, knownBack := w.Compare(v)
		if there != -back || knownThere != knownBack {
			t.Errorf("%q and %q compare as %d, %t and %d, %t", a, b, there, knownThere, back, knownBack)
		}
		if r, err := ParseRange(v.String()); err != nil {
			t.Error(err)
		} else if in, _ := r.Contains(v); !in {
			t.Errorf("%q is not on its own branch", a)
		}
	})
}
