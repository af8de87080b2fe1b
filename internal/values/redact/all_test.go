package redact

import (
	"reflect"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// fill sets every string under v, whatever fields its type has by now.
func fill(v reflect.Value, s string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(s)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), s)
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key, s)
		fill(value, s)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), s)
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				fill(value, s)
			}
		}
	}
}

// stored is what a scan keeps.
type stored struct {
	Result   finding.Result
	Snapshot cluster.Snapshot
}

func filled(s string) *stored {
	var v stored
	fill(reflect.ValueOf(&v).Elem(), s)
	return &v
}

func TestAllCoversEveryField(t *testing.T) {
	got := filled("token=abc")
	All(got)
	check.Equal(t, "masked", reflect.DeepEqual(got, filled("token="+mask)), true)
}

func TestAllKeepsNamesInEveryField(t *testing.T) {
	for _, name := range []string{
		"RPMOSTreeTimeout", "ARM64SecCompError524", "FCoEBootFromSANKernelDriverQedf", "CrashLoopBackOff",
		"builder-token-x7k2p", "kubernetes.io/service-account-token", "app.kubernetes.io/name=secret-store",
		"namespaces/openshift-authentication/pods/oauth-openshift-6d9f7c-x7k2p/oauth-openshift/logs/current.log",
		"registry.example.com:5000/auth/token-server:v1.2", evidence[0],
	} {
		got := filled(name)
		All(got)
		check.Equal(t, name+" is whole", reflect.DeepEqual(got, filled(name)), true)
	}
}

func TestAllCoversEveryKindOfValue(t *testing.T) {
	type inner struct{ Promoted string }
	type value struct {
		inner
		Map   map[string][]string
		Any   any
		Nil   any
		Array [1]*string
		Self  *value
	}
	with := func(s string) *value {
		v := &value{inner: inner{s}, Map: map[string][]string{s: {s}}, Any: inner{s}, Array: [1]*string{&s}}
		v.Self = v
		return v
	}
	got := with("token=abc")
	All(got)
	check.Equal(t, "masked", reflect.DeepEqual(got, with("token="+mask)), true)
}

func TestAllReadsNeighbouringLinesTogether(t *testing.T) {
	e := finding.Evidence{Before: []string{"Qw==", end}, Text: "one\ntwo", After: []string{"password: |", "  abc"}}
	All(&e)
	check.Equal(t, "evidence", e,
		finding.Evidence{Before: []string{mask, end}, Text: "one\ntwo", After: []string{"password: |", "  " + mask}})

	log := cluster.Log{Tail: []cluster.Quote{{Text: "- name: DB_PASSWORD"}, {Text: "  value: abc"}}}
	All(&log)
	check.Equal(t, "tail", log.Tail, []cluster.Quote{{Text: "- name: DB_PASSWORD"}, {Text: "  value: " + mask}})
}
