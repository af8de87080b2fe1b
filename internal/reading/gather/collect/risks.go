package collect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// The cluster-version operator explains a verdict with a paragraph for each risk that it
// could not rule out. It has a form for those that apply, and one for those in doubt.
var (
	exposedRisk = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)^(.*\S)\s+(https?://\S+)$`) })
	unsureRisk  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)exposure to update risk (\S+) .*?description: (.*)\n.* URL: (\S+)$`)
	})
	// recommendation finds that explanation among the checks that an update was started in spite of.
	recommendation = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)failed because of "([^"]*)": Update from \S+ to \S+ is ` +
			`(?:not recommended:|Recommended=Unknown: \w+:)(.*?)(?:\n[* ]*Precondition "|$)`)
	})
)

// collectiveReasons are the reasons of a verdict that are not the name of a risk.
var collectiveReasons = []string{"MultipleReasons", "ExposedToRisks", "EvaluationFailed"}

// risks reads a ClusterVersion's verdicts on the update that is asked for or was last
// begun. Those on other versions that it could move to say nothing of what went wrong.
func (o *object) risks() []cluster.Risk {
	var risks []cluster.Risk
	targets := []string{o.spec.Get("desiredUpdate", "version").Text(), o.status.Get("desired", "version").Text()}
	for release := range o.status.Get("history").Items() {
		targets = append(targets, release.Get("version").Text())
		risks = acceptedRisks(release.Get("version").Text(), release.Get("acceptedRisks").Text())
		break
	}
	for update := range o.status.Get("conditionalUpdates").Items() {
		if version := update.Get("release", "version").Text(); version != "" && slices.Contains(targets, version) {
			risks = append(o.conditionalRisks(version, update), risks...)
		}
	}
	risks = risks[:min(len(risks), longestList)]
	for i := range risks {
		risks[i].Message = abridge(risks[i].Message)
	}
	return risks
}

func acceptedRisks(version, accepted string) []cluster.Risk {
	if m := recommendation().FindStringSubmatch(accepted); m != nil {
		return explainedRisks(version, m[1], m[2])
	}
	return nil
}

// explainedRisks returns the risks that a verdict's reason and message name.
func explainedRisks(version, reason, message string) []cluster.Risk {
	var risks []cluster.Risk
	var earlier []string // the paragraphs of a risk's own message
	for paragraph := range strings.SplitSeq(message, "\n\n") {
		paragraph = strings.TrimSpace(paragraph)
		if earlier = append(earlier, paragraph); !exposedRisk().MatchString(paragraph) {
			continue
		}
		text := strings.TrimSpace(strings.Join(earlier, "\n"))
		if m := unsureRisk().FindStringSubmatch(text); m != nil {
			risks = append(risks, cluster.Risk{Version: version, Name: m[1], Message: m[2], URL: m[3]})
		} else if m = exposedRisk().FindStringSubmatch(text); m != nil {
			risks = append(risks, cluster.Risk{Version: version, Message: m[1], URL: m[2], Exposure: cluster.Exposed})
		}
		earlier = nil
	}
	if len(risks) == 1 && !slices.Contains(collectiveReasons, reason) {
		risks[0].Name = cmp.Or(risks[0].Name, reason)
	}
	return risks
}

func (o *object) conditionalRisks(version string, update gather.Value) []cluster.Risk {
	var verdict gather.Value
	for c := range update.Get("conditions").Items() {
		if c.Get("type").Text() == "Recommended" {
			verdict = c
		}
	}
	status, reason := verdict.Get("status").Text(), verdict.Get("reason").Text()
	explained := explainedRisks(version, reason, verdict.Get("message").Text())
	declared := list(update.Get("risks"), func(v gather.Value) gather.Value { return v })
	return list(update.Get("risks"), func(v gather.Value) cluster.Risk {
		risk := cluster.Risk{
			Version: version, Name: v.Get("name").Text(), URL: v.Get("url").Text(), Message: v.Get("message").Text(),
		}
		own := o.applies(risk.Name, v)
		switch i := slices.IndexFunc(explained, risk.Is); {
		case own.IsTrue(), status == "False" && (reason == risk.Name || len(declared) == 1):
			risk.Exposure = cluster.Exposed
		case i >= 0:
			risk.Exposure = explained[i].Exposure
		case own.IsFalse(), explained != nil, status == "True" && reason != "AllExposedRisksAccepted":
			risk.Exposure = cluster.NotExposed
		}
		return risk
	})
}

// applies returns the condition that newer clusters keep for each risk.
func (o *object) applies(name string, risk gather.Value) cluster.Condition {
	conditions := cluster.Conditions(list(risk.Get("conditions"), o.condition))
	for v := range o.status.Get("conditionalUpdateRisks").Items() {
		if v.Get("name").Text() == name {
			conditions = append(conditions, list(v.Get("conditions"), o.condition)...)
		}
	}
	return conditions.Get("Applies")
}
