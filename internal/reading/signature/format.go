package signature

import "github.com/dejabug/dejabug/internal/values/finding"

// The types in this file are the format of a signature's file. Their doc tags
// are the descriptions in the JSON Schema.

// A Signature describes one known failure.
type Signature struct {
	ID         string         `yaml:"id" need:"yes" doc:"The file's name without .yaml: lower-case words joined by hyphens."`
	Title      string         `yaml:"title" need:"yes" doc:"What is wrong, as a clause with no full stop."`
	Kind       finding.Kind   `yaml:"kind" need:"yes" enum:"bug,class,config" doc:"One product bug, a failure with several causes, or the user's environment."`
	Component  string         `yaml:"component" need:"yes" doc:"The bug tracker component to look at."`
	Blocks     finding.Blocks `yaml:"blocks" need:"yes" enum:"yes,minor,depends,no" doc:"Whether it stops updates."`
	Advisory   string         `yaml:"advisory" also:"boolean" doc:"true, or an expression like match: the finding then never leads or causes a report."`
	Generic    bool           `yaml:"generic" doc:"It names a symptom and not its cause, so it never leads over a cause."`
	Transient  bool           `yaml:"transient" doc:"A planned reboot causes it too, so it is not reported if it began with one."`
	Summary    list[string]   `yaml:"summary" need:"yes" doc:"What is wrong in this cluster. The first sentence whose captures are all known is used."`
	Affected   string         `yaml:"affected" doc:"The versions on which it has been seen, in words."`
	Bugs       []Bug          `yaml:"bugs" doc:"The bug on each release branch. The first stands for the other branches."`
	Explains   list[symptom]  `yaml:"explains" doc:"Signatures that are symptoms of this one."`
	SymptomOf  list[symptom]  `yaml:"symptomOf" doc:"Signatures that explain this one, as if each listed it under explains."`
	Outranks   list[string]   `yaml:"outranks" doc:"Signatures that rank after this one without being its symptoms."`
	Affects    list[effect]   `yaml:"affects" doc:"Operators whose ill health this accounts for, besides those that its checks match."`
	Checks     checks         `yaml:"checks" need:"yes" doc:"What to look for, by name."`
	Match      string         `yaml:"match" doc:"all (the default), any, or check names joined by &&, || and !."`
	Pasted     []pasteRule    `yaml:"pasted" doc:"More ways to recognise the failure in pasted text. Any one is enough."`
	Workaround workaround     `yaml:"workaround" need:"yes" doc:"The way out."`
	Sources    list[string]   `yaml:"sources" need:"yes" doc:"Where the messages and facts come from."`

	file     file
	plan     plan
	match    *expression
	advisory *expression
}

// A Bug is a signature's bug on one release branch.
type Bug struct {
	URL    string `yaml:"url" need:"yes" doc:"The bug's address."`
	Branch string `yaml:"branch" doc:"The release branch, in quotes, such as \"4.14\"."`
	Fixed  string `yaml:"fixed" doc:"The first fixed version on that branch. It implies the branch."`
}

type symptom struct {
	ID   string `yaml:"id" need:"short" doc:"The other signature."`
	Same string `yaml:"same" json:",omitempty" doc:"A capture, such as node, on which the two must agree where both have it."`
}

type effect struct {
	Operator string  `yaml:"operator" need:"short" doc:"A ClusterOperator's name. * stands for any characters."`
	Text     phrases `yaml:"text" doc:"Only where the operator's message has one of these phrases."`
}

type workaround struct {
	Risk      finding.Risk `yaml:"risk" need:"yes" enum:"safe,disruptive,data-loss" doc:"The worst that the steps can do."`
	Suggested bool         `yaml:"suggested" doc:"Set when no source states the way out. Reports then call it a next step."`
	Steps     list[step]   `yaml:"steps" need:"yes" doc:"Prose, with commands on lines indented by two spaces, or a list of such steps. May use captures."`
	Verify    string       `yaml:"verify" need:"yes" doc:"How to tell that it worked."`
}

type step struct {
	When      phrases `yaml:"when" doc:"Phrases of which one must be in a matching message or its reason."`
	Otherwise bool    `yaml:"otherwise" doc:"Given only if no step with when is. The advice is then a next step."`
	Do        string  `yaml:"do" need:"short" doc:"Prose and commands."`
}

// A wording is what a message must say.
type wording struct {
	Text   phrases `yaml:"text" doc:"Phrases of which one must be in the message."`
	With   phrases `yaml:"with" doc:"Phrases that must all be in the same message."`
	Unless phrases `yaml:"unless" doc:"Phrases of which none may be in the same message."`
	Then   phrases `yaml:"then" doc:"Phrases that must all be on this log line or the next 60, such as a stack's frames."`
	Near   phrases `yaml:"near" doc:"For pasted text only: phrases of which one must be within 30 lines."`

	UnlessNear phrases `yaml:"unlessNear" doc:"For pasted text only: phrases of which none may be within 30 lines."`
	UnlessThen phrases `yaml:"unlessThen" doc:"For pasted text only: phrases of which none may follow closely with the same captures."`
}

type pasteRule struct {
	wording `yaml:",inline"`
	Count   int `yaml:"count" doc:"How many times the text must occur."`
}

// A check looks in one place.
type check struct {
	Condition *conditionPlace `yaml:"condition" doc:"A status condition."`
	Object    *objectPlace    `yaml:"object" doc:"Any field of any object."`
	Container *containerPlace `yaml:"container" doc:"The state of a pod's container."`
	Event     *eventPlace     `yaml:"event" doc:"An event."`
	Log       *logPlace       `yaml:"log" doc:"A container's log."`
	Journal   *journalPlace   `yaml:"journal" doc:"A host service's log."`
	Alert     *alertPlace     `yaml:"alert" doc:"A firing alert."`
	Etcd      *etcdPlace      `yaml:"etcd" doc:"What etcdctl reported."`
	Cluster   *clusterPlace   `yaml:"cluster" doc:"The cluster's version, platform or phase."`

	wording   `yaml:",inline"`
	Where     string            `yaml:"where" doc:"A CEL test of object and item. An absent field makes it false."`
	Mentions  list[string]      `yaml:"mentions" doc:"For a check with no text or reason: words of which one is in every object that it matches."`
	Component string            `yaml:"component" doc:"A CEL expression for the component to look at, where that depends on the object."`
	Capture   map[string]string `yaml:"capture" doc:"More captures, each a CEL expression."`

	Count  int      `yaml:"count" doc:"How many objects, events or lines must match. The default is 1."`
	Same   string   `yaml:"same" doc:"Counts only objects that agree on this capture."`
	Shares string   `yaml:"shares" doc:"An earlier check's capture, such as failed.pod. Counts only matches with one of its values."`
	For    duration `yaml:"for" doc:"How long the condition, alert or object must have lasted."`
	Delay  duration `yaml:"delay" doc:"How long the trouble goes on before this shows, such as a timeout. The finding is dated that much earlier."`
	Within duration `yaml:"within" doc:"How shortly before the gather it must have happened. The default for logs and events is 1h."`

	Supporting bool  `yaml:"supporting" doc:"Set when the check says too little to suggest the failure alone."`
	Required   bool  `yaml:"required" doc:"Counts missing data as false, so that not even a possible finding is made without it."`
	Pasted     *bool `yaml:"pasted" doc:"false keeps the check's phrases from matching pasted text."`

	name     string
	owner    *Signature
	target   *target // nil for logs and the cluster
	keywords phrases // stand in for text where there is none
	where    *program
	partner  *check // named by shares
	captures map[string]*program
	alerts   alerts // the catalogue's table
}

type conditionPlace struct {
	Operator  globs        `yaml:"operator" doc:"Short for kind ClusterOperator with this name."`
	Kind      list[string] `yaml:"kind" doc:"The object's kind."`
	Namespace globs        `yaml:"namespace" doc:"The object's namespace."`
	Name      globs        `yaml:"name" doc:"The object's name."`
	Is        list[string] `yaml:"is" need:"yes" doc:"Type=Status, such as Degraded=True."`
	Reason    globs        `yaml:"reason" doc:"The reason, or one of its parts between ::."`
}

type objectPlace struct {
	Kind      list[string] `yaml:"kind" need:"yes" doc:"The object's kind."`
	Namespace globs        `yaml:"namespace" doc:"The object's namespace."`
	Name      globs        `yaml:"name" doc:"The object's name."`
	Field     list[string] `yaml:"field" doc:"A path such as status.nodeStatuses or metadata.labels[a.b/c]. Each value there is an item."`
}

type containerPlace struct {
	Namespace  globs `yaml:"namespace" doc:"The pod's namespace."`
	Pod        globs `yaml:"pod" doc:"The pod's name."`
	Name       globs `yaml:"name" doc:"The container's name."`
	Waiting    globs `yaml:"waiting" doc:"The reason for which it is waiting now."`
	Terminated globs `yaml:"terminated" doc:"The reason for which it ended, now or the last time."`
}

type eventPlace struct {
	Namespace globs `yaml:"namespace" doc:"The event's namespace."`
	Name      globs `yaml:"name" doc:"The name of the object that it is about."`
	Reason    globs `yaml:"reason" doc:"The event's reason."`
}

type logPlace struct {
	Namespace globs `yaml:"namespace" doc:"The pod's namespace."`
	Pod       globs `yaml:"pod" doc:"The pod's name."`
	Container globs `yaml:"container" doc:"The container's name."`
	Previous  *bool `yaml:"previous" doc:"true for the log of the last run only, false for this run's only."`
}

type journalPlace struct {
	Unit globs `yaml:"unit" need:"yes" doc:"The systemd unit without .service, such as kubelet."`
}

type alertPlace struct {
	Name globs `yaml:"name" doc:"The alert's name. Without one, any in alerts.yaml that no other signature names."`
}

type etcdPlace struct {
	File  string       `yaml:"file" need:"yes" enum:"alarm_list,endpoint_health,endpoint_status,member_list" doc:"A file in etcd_info."`
	Field list[string] `yaml:"field" doc:"A path in it, as for an object."`
}

type clusterPlace struct {
	Version    list[versions] `yaml:"version" doc:"The version that it runs or is moving to: \"4.14\", or \"4.14.2 to 4.14.9\"."`
	From       list[versions] `yaml:"from" doc:"The version that it is moving from."`
	Platform   globs          `yaml:"platform" doc:"Such as AWS."`
	Installing *bool          `yaml:"installing" doc:"Whether the install is unfinished."`
	Updating   *bool          `yaml:"updating" doc:"Whether an update is under way."`
	Stalled    *bool          `yaml:"stalled" doc:"Whether an update has stalled."`
}
