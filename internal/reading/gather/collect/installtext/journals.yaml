# How obstacles show in the journals of an install's machines. docs/installs.md describes
# the format, and rootcause/install.yaml says what each kind means.
#
# Phrases are as in installer.yaml. The first obstacle that fits a line decides.
#
#   units     whose lines count
#   bare      phrases that show a line to be the first unit's, though it has lost its header
#   why       a line that says why the obstacle stands
#   until     a line that clears it
#   minutes   it has ended if the journal goes on for that long without it. With none, it
#             is said once, and has ended if its unit lives on.
#   normalOn  the roles of the hosts that always log it
#   install   it counts only in what is known to be an install
obstacles:
  - kind: ignition-fetch
    units: [ignition]
    says: ["get http*: attempt #", "get error: "]
    unless: [169.254.169.254, metadata.google]
    with: [":22623", .ign, /config/]
    bare: [":22623/config/*attempt #", "get error: *:22623", "get result: internal server error", "get result: ok"]
    why: ["get error: ", "get result: "]
    until: ["get result: ok", ignition finished successfully]
    minutes: 5
  - kind: ignition-failed
    units: [ignition, coreos-installer]
    says: ["ignition failed: ", "failed to fetch config: ", "failed to acquire config: ", "^error: "]
    until: [ignition finished successfully, ^install complete]
    install: true

  - kind: release-pull
    units: [release-image, node-image-pull]
    says: [pull failed. retrying, "^error: ", "^error pulling", failed to query release image, failed to fetch release image]
    why: ["error: ", error pulling]
    until: [ed download the openshift release image, finished release-image.service, ^rendering]
    minutes: 15
  - kind: etcd-wait
    units: [bootkube]
    says: [" is unhealthy: ", "error: unhealthy cluster", etcdctl failed. retrying]
    why: [" is unhealthy: "]
    until: [etcd cluster up, starting cluster-bootstrap, starting temporary bootstrap control plane]
    minutes: 25
  - kind: local-api-down
    units: [bootkube]
    says: [localhost:6443*connection refused, "api is not available: "]
    until: ['^created "', '^skipped "', "^pod status:", ^api is up, '^failed to create "*no matches for kind']
    minutes: 5
  - kind: control-plane-wait
    units: [bootkube]
    says: ["pod status:*doesnotexist", "pod status:*pending", "pod status:*runningnotready", error while checking pod status]
    why: [error while checking pod status]
    until: [all self-hosted control plane components successfully started]
    minutes: 30
  - kind: manifests-wait
    units: [bootkube]
    says: [no matches for kind]
    until: [all self-hosted control plane components successfully started]
    minutes: 2
  - kind: unit-error
    units: [bootkube, crio-configure]
    says: ["^error: ", ": command not found", ".sh: line *: no such file or directory", ": unbound variable", "^panic: "]
  - {kind: unit-error, units: [approve-csr], says: [": command not found"]}

  - kind: runtime-down
    units: [kubelet]
    says: [crio.sock*connect, container runtime is down, failed to connect*crio.sock]
    until: [container runtime initialized, "syncloop (pleg)"]
    minutes: 3
  - kind: image-pull
    units: [kubelet]
    says: [errimagepull, imagepullbackoff, error pulling image, pullimage*failed, createpodsandbox*initializing source]
    with: [openshift, okd]
    why: [initializing source, reading manifest, pinging]
    minutes: 6
    install: true
  - kind: bootstrap-pod-crash
    units: [kubelet]
    says: [crashloopbackoff*bootstrap-kube-, crashloopbackoff*etcd-bootstrap-member, crashloopbackoff*bootstrap-machine-config]
    minutes: 3
  - kind: pod-crash
    units: [kubelet]
    says: [crashloopbackoff]
    with: [_openshift-etcd(, _openshift-kube-apiserver(, _openshift-sdn(, _openshift-ovn-kubernetes(, _openshift-network-operator(]
    minutes: 3
    install: true
  - kind: api-unreachable
    units: [kubelet]
    says: [https://api-int., https://api.]
    with: [dial tcp, "x509: ", ": eof", tls handshake timeout]
    until: [successfully registered node, was previously registered, "syncloop add*source=\"api\"", 'syncloop (add, "api")', "system:anonymous"]
    normalOn: [bootstrap]
    minutes: 2
  - kind: anonymous
    units: [kubelet]
    says: ['user *system:anonymous* cannot']
    with: [node, csidriver, services, pods, leases, events]
    why: [unable to register node]
    bare: ["unable to register node*system:anonymous"]
    until: [successfully registered node, was previously registered]
    normalOn: [bootstrap]
    minutes: 3
  - kind: no-pod-network
    units: [kubelet]
    says: [no cni configuration file, cni config uninitialized, missing cni default network]
    until: [nodeready, node became ready, just became ready]
    normalOn: [bootstrap]
    minutes: 3
  - kind: unregistered
    units: [kubelet]
    says: [unable to register node, '] node "*" not found', 'error getting node*not found', failed to get node info*not found]
    until: [successfully registered node, was previously registered]
    normalOn: [bootstrap]
    minutes: 2

# The units of the programs whose names differ. For others, .sh is dropped.
programs:
  hyperkube: kubelet
  kubenswrapper: kubelet
  cluster-bootstrap: bootkube
  release-image-download.sh: release-image
  coreos-installer-service: coreos-installer
  machine-config-daemon: machine-config-daemon-firstboot
  configure-ovs.sh: ovs-configuration
  bootstrap-pivot.sh: release-image-pivot

# What systemd says after a unit's name. A machine gets nowhere if one of these units has failed.
failure:
  kind: unit-failed
  units:
    - bootkube
    - crio
    - crio-configure
    - kubelet
    - machine-config-daemon-firstboot
    - node-image-pull
    - ovs-configuration
    - release-image
    - release-image-pivot
  why: ["^failed at step ", "^failed to execute ", "^failed to locate executable "]
  says: ["^main process exited, code=exited", failed with result, ^start operation timed out, ^scheduled restart job]
  until: [successfully registered node, was previously registered]
successes: [^succeeded, ^deactivated successfully]

# Only a bootstrap machine has these.
bootstrapUnits: [bootkube, release-image, release-image-pivot, node-image-pull, crio-configure, approve-csr]
# What bootkube says only once its API answers, and what it says last.
apiUp: ['^created "', '^skipped "', "^pod status:", ^api is up, ^waiting for ceo, ^restoring cvo overrides]
bootstrapped: [bootkube.service complete]

# A line that may be why its unit failed.
errors: [error, fail, fatal, "panic: ", unable to, cannot, "can't", not found, no such file, denied, unbound variable, invalid]

# Words around a journal that show it to be of an install. "Install" is in every bug's template.
installing: [bootstrap, fresh install, new install, during install, during the install, install fail, installation fail]

# The words in a host's name, or in a report, that tell a machine's role.
roles:
  worker: [worker, compute]
  control-plane: [master, control-plane, control plane, controlplane, ctlplane, ^cp]
  bootstrap: [bootstrap, ^boot]
