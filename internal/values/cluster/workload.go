package cluster

import "time"

// A Workload is anything that runs pods: a Deployment, ReplicaSet, DaemonSet,
// StatefulSet, Job and so on.
type Workload struct {
	Object
	// Desired and Ready count pods. A Job's are those that should be running, and are.
	Desired int `json:"desired"`
	Ready   int `json:"ready"`
	// Selector is the labels that its pods have.
	Selector map[string]string `json:"selector,omitempty"`
}

// A Pod is one pod, with as much of its spec as can explain a failure.
type Pod struct {
	Object
	Node string `json:"node,omitempty"`
	IP   string `json:"ip,omitempty"`
	// Phase is Pending, Running, Succeeded, Failed or Unknown. Reason and Message
	// are those of the pod's own status, as after an eviction.
	Phase   string `json:"phase,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Message Quote  `json:"message,omitzero"`
	// Containers has the init containers first. A row of oc get pods gives one
	// without a name, which stands for them all.
	Containers []Container `json:"containers,omitempty"`

	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	Tolerations  []Taint           `json:"tolerations,omitempty"`
	// Claims are the names of the claims that it mounts.
	Claims []string `json:"claims,omitempty"`
}

// A Container is one of a pod's containers, with its status.
type Container struct {
	Name     string `json:"name,omitempty"`
	Image    string `json:"image,omitempty"`
	Init     bool   `json:"init,omitempty"`
	Ready    bool   `json:"ready,omitempty"`
	Restarts int    `json:"restarts,omitempty"`
	// State is that of the present run, and Last that of the one before.
	State State `json:"state,omitzero"`
	Last  State `json:"last,omitzero"`

	Ports  []Port  `json:"ports,omitempty"`
	Probes []Probe `json:"probes,omitempty"`
	// Requests and Limits are as in Node.Allocatable.
	Requests map[string]string `json:"requests,omitempty"`
	Limits   map[string]string `json:"limits,omitempty"`
}

// A State is how one run of a container stands. Its place is that of its
// message, or else of its reason.
type State struct {
	Place
	Phase    RunPhase  `json:"phase,omitempty"`
	Reason   string    `json:"reason,omitempty"`
	Message  string    `json:"message,omitempty"`
	ExitCode int       `json:"exitCode,omitempty"`
	Started  time.Time `json:"started,omitzero"`
	Finished time.Time `json:"finished,omitzero"`
}

// A RunPhase is the stage that a run of a container has reached.
type RunPhase string

// The stages of a run.
const (
	Waiting    RunPhase = "waiting"
	Running    RunPhase = "running"
	Terminated RunPhase = "terminated"
)

// A Port is one that a container declares.
type Port struct {
	Name     string `json:"name,omitempty"`
	Number   int    `json:"number"`
	HostPort int    `json:"hostPort,omitempty"`
}

// A Probe is a check that the kubelet makes on a container.
type Probe struct {
	Place
	// Kind is liveness, readiness or startup, and Protocol is http, https, tcp, grpc or exec.
	Kind     string `json:"kind"`
	Protocol string `json:"protocol,omitempty"`
	// Port is a number, or the name of one of the container's ports.
	Port string `json:"port,omitempty"`
}

// A Service is one service, with the state of its endpoints.
type Service struct {
	Object
	IP       string            `json:"ip,omitempty"`
	Selector map[string]string `json:"selector,omitempty"`
	// NoEndpoints is set when the source shows that it has no ready endpoint.
	NoEndpoints bool `json:"noEndpoints,omitempty"`
}

// A Claim is a PersistentVolumeClaim.
type Claim struct {
	Object
	Storage
	// Volume is the one that it is bound to, or asks for.
	Volume string `json:"volume,omitempty"`
}

// A Volume is a PersistentVolume.
type Volume struct {
	Object
	Storage
	// Claim is the one that it is bound to, or reserved for.
	Claim Ref `json:"claim,omitzero"`
}

// Storage is what a claim asks for, or a volume offers.
type Storage struct {
	// Phase is such as Pending, Available or Bound.
	Phase string `json:"phase,omitempty"`
	Class string `json:"class,omitempty"`
	Size  string `json:"size,omitempty"`
	// AccessModes are abbreviated as oc get does: RWO, ROX, RWX and RWOP.
	AccessModes []string `json:"accessModes,omitempty"`
}
