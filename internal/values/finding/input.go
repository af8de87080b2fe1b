package finding

// An Input is the name of a kind of source. Do not compare names: ask what the
// source [Input.Provides], so that a new kind needs only a row in the table below
// and its paths in gather/layout.
type Input string

// The kinds of source.
const (
	MustGather Input = "must-gather"
	Objects    Input = "objects"    // the output of oc get
	LogBundle  Input = "log-bundle" // the installer's, after a failed bootstrap
	Sosreport  Input = "sosreport"
	Text       Input = "text"

	Insights       Input = "insights"       // an archive of the Insights operator
	GatherExtra    Input = "gather-extra"   // what a step of OpenShift's CI leaves
	HostedDump     Input = "hosted-cluster" // the two halves of a HyperShift dump
	ManagementDump Input = "management-cluster"
)

// Provides says what can be learnt from a kind of source.
type Provides struct {
	// Noun names the kind in a sentence, with its article.
	Noun string
	// Data is set for what a tool gathered, as against text that a person chose.
	Data bool
	// State is set if it has the cluster's objects as they are now, so that it can
	// confirm a finding or rule one out.
	State bool
	// Logs is set if it has the logs of the cluster's containers, by pod.
	Logs bool
	// HostLogs is set if it has the logs of hosts in place of the cluster's state.
	// They are judged as text is, so its findings are at best possible.
	HostLogs bool
	// FailedBootstrap is set if it is gathered when an install does not get past bootstrapping.
	FailedBootstrap bool
	// WholeCluster is set if it covers the cluster, so that there is no more to ask for.
	WholeCluster bool
	// ControlPlanes is set if its pods are the control planes of other clusters, so that
	// they can show trouble where no operator does.
	ControlPlanes bool
	// Cluster says which cluster it is of, for a kind that comes as one of a pair.
	Cluster string
	// Advice is a sentence on what to add, for a kind that cannot confirm a finding.
	Advice string
}

var provided = map[Input]Provides{
	MustGather: {Noun: "a must-gather", Data: true, State: true, Logs: true, WholeCluster: true},
	Objects:    {Noun: "a set of cluster objects, with no logs", Data: true, State: true},
	Insights:   {Noun: "an Insights archive", Data: true, State: true},
	GatherExtra: {
		Noun: "a CI job's gather-extra", Data: true, State: true, Logs: true, WholeCluster: true,
	},
	HostedDump: {
		Noun: "a HyperShift dump of the hosted cluster", Data: true, State: true, Logs: true, WholeCluster: true,
		Cluster: "the hosted cluster, not the management cluster that runs its control plane",
	},
	ManagementDump: {
		Noun: "a HyperShift dump of the management cluster", Data: true, State: true, Logs: true, WholeCluster: true,
		Cluster: "the management cluster, where the control plane runs, not the hosted cluster", ControlPlanes: true,
	},
	LogBundle: {
		Noun: "the installer's log bundle", Data: true, HostLogs: true, FailedBootstrap: true,
		Advice: "If the cluster's API answers, add the output of oc adm must-gather.",
	},
	Sosreport: {
		Noun: "a sosreport of one host", Data: true, HostLogs: true,
		Advice: "For the state of the cluster, add the output of oc adm must-gather.",
	},
	Text: {Noun: "text"},
}

// Provides returns what a source of this kind provides. An unknown kind provides nothing.
func (i Input) Provides() Provides { return provided[i] }
