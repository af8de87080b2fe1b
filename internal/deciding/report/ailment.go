package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// An ailment is all the unhealthy conditions of one operator or pool, oldest first.
type ailment struct {
	operator   string
	conditions []finding.Condition
}

func ailments(conditions []finding.Condition) []ailment {
	var all []ailment
	for _, c := range conditions {
		i := slices.IndexFunc(all, func(a ailment) bool { return a.operator == c.Operator })
		if i < 0 {
			i, all = len(all), append(all, ailment{operator: c.Operator})
		}
		all[i].conditions = append(all[i].conditions, c)
	}
	return all
}

func operators(all []ailment) []string {
	var names []string
	for _, a := range all {
		names = append(names, a.operator)
	}
	return names
}

// firstToFail returns the unexplained failures that lead the report: one, or two
// if they came too close together to tell which caused which.
func (d diagnosis) firstToFail() []ailment {
	switch {
	case d.verdict != unexplained:
		return nil
	case d.lead == nil && len(d.ailments) > 1 && !earlierBy(tie, d.ailments[0].since(), d.ailments[1].since()):
		return d.ailments[:2]
	}
	return d.ailments[:1]
}

// rivals returns the unexplained failure, if any, that came no later than the
// finding that leads. It may be the real cause, so it is quoted too.
func (d diagnosis) rivals() []ailment {
	if d.verdict != known || len(d.ailments) == 0 || d.lead.Since.IsZero() || earlierBy(tie, d.lead.Since, d.ailments[0].since()) {
		return nil
	}
	return d.ailments[:1]
}

// complaints returns what the cluster's version and its pools say is wrong, where
// no finding gives a cause and no operator says the same.
func (d diagnosis) complaints() []ailment {
	if d.lead != nil {
		return nil
	}
	return ailments(slices.DeleteFunc(slices.Clone(d.Complaints), func(c finding.Condition) bool {
		opening := letters(clip(c.Message, 2*commentWidth)) // an operator may cut or escape the rest
		return slices.ContainsFunc(d.Unexplained, func(u finding.Condition) bool { return strings.Contains(letters(u.Message), opening) })
	}))
}

func (a ailment) since() time.Time { return a.conditions[0].Since }

// components names the bug components that are not called after their operators.
var components = map[string]string{
	"authentication":             "apiserver-auth",
	"cloud-credential":           "Cloud Credential Operator",
	"console":                    "Management Console",
	"dns":                        "Networking / DNS",
	"etcd":                       "Etcd",
	"image-registry":             "Image Registry",
	"ingress":                    "Networking / router",
	"insights":                   "Insights Operator",
	"machine-api":                "Cloud Compute",
	"machine-config":             "Machine Config Operator",
	"monitoring":                 "Monitoring",
	"network":                    "Networking / cluster-network-operator",
	"node-tuning":                "Node Tuning Operator",
	"openshift-samples":          "Samples Operator",
	"operator-lifecycle-manager": "OLM",
	"storage":                    "Storage",
}

func (a ailment) component() string { return cmp.Or(components[a.operator], a.operator) }
