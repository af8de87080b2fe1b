# Lists of phrases that several signatures use. Write $NAME wherever a phrase may stand.

# Signs that an error of etcd's comes from the cluster's, and not from an application's
# own. Naming OpenShift is none: applications run there too.
cluster-etcd:
  # Its namespace, its pods, and its logs in an installer's bundle.
  - openshift-etcd
  - etcd-<master|member|control-plane|ip|guard|quorum-guard>-<_>
  - etcd <log|logs|pod|pods|member|members> on <|the ><master|masters|control plane|control-plane>
  - <bootstrap|control-plane>/<...>containers/etcd
  # Its operator, and the conditions of those that depend on it.
  - <cluster-etcd-operator|clusteroperator/etcd|cluster operator etcd|co etcd|co/etcd>
  - EtcdMembers<Available|Degraded|_NoQuorum|_UnhealthyMembers>
  - "<_>Degraded: <...> etcdserver:"
  # Its alerts.
  - etcd<DatabaseQuotaLowSpace|BackendQuotaLowSpace|NoLeader|InsufficientMembers|MembersDown>
  - etcdHigh<FsyncDurations|CommitDurations|NumberOfLeaderChanges>
  # The API server's log, and its answer to a client.
  - <kube-apiserver|openshift-apiserver|apiserver received an error>
  - "status.go:<...> etcdserver:"
  - "Error from server<...> etcdserver:"
  - "$ oc <adm|annotate|apply|create|delete|edit|label|login|new-app|new-project|patch|scale> <...> etcdserver:"

# The kubelet's words for a pull that failed.
pull-failed:
  - 'Failed to pull image "<image>":'
  - Failed to pull image
  - ErrImagePull
  - ImagePullBackOff
  - Back-off pulling image
  - "rpc error: code = Unknown desc"

# The console cannot reach its own route.
console-route: [RouteHealthAvailable, RouteHealthDegraded]

# Signs that a pod is the platform's: its namespace, or an image of a release.
platform-namespace:
  - <-n|namespace|namespace:|namespace=|ns/|project> openshift-
  - openshift-<_> <namespace|project>
  - pod=<_>_openshift-
  - <ocp-v4.0-art-dev|okd-content|scos-content>

# The names of the platform's pods and containers.
platform-pod:
  - <kube-apiserver|kube-controller-manager|etcd-master|etcd-operator|cluster-version-operator|machine-config|machine-api>
  - <oauth-openshift|ovnkube|multus|router-default|ingress-operator|dns-default|prometheus-k8s|alertmanager-main|catalog-operator>

# How a request failed, as Go's net and crypto/x509 packages and a router put it.
name-unresolved: [no such host, server misbehaving, "lookup <_> on <_>:53"]
connection-failed:
  - <i/o timeout|context deadline exceeded|Client.Timeout exceeded|TLS handshake timeout>
  - <connection refused|connection reset by peer|no route to host|EOF>

# Signs that an error which other products print too is OpenShift's.
openshift-named: [openshift, okd, OCP]

# Signs that an error comes from the installer.
installer-output:
  - openshift-install create
  - tmp/openshift-install
  - failed to <generate|load> asset
  - Creating infrastructure resources

# Signs that a cloud gave its answer to the Machine API, which is no reason to install again.
machine-api: [openshift-machine-api, "error launching instance:"]

# Signs that an error of Ironic's comes from a cluster or its installer.
baremetal-install: [openshift, okd, failed to generate asset, Waiting for baremetal control plane]

# The ingress operator's words for routers that are not ready.
router-unavailable: [DeploymentReplicasAllAvailable, DeploymentReplicasMinAvailable, DeploymentAvailable]
