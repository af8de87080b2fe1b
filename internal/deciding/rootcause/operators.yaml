# What each ClusterOperator runs, and what it needs. docs/causes.md describes the format.
# One that is not listed has the namespaces among its related objects.

authentication:
  namespaces: [openshift-authentication, openshift-oauth-apiserver, openshift-authentication-operator]
  operand: oauth
  runsOn: master
  needs: [ingress, openshift-apiserver, etcd]
  serves: '(?i)oauth'
  speaks: '^(?:OAuth(?:Server|API|Route|Session|Version)|WellKnown|IngressState|RouterCerts|AuthConfig|ProxyConfig|RouteStatus|ReadyIngressNodes|IdentityProvider|WebhookAuthenticator)\w*: |^API\w+: .*(?:oauth|user\.openshift\.io)'
  programs:
    oauth-openshift: openshift-authentication
    oauth-apiserver: openshift-oauth-apiserver
baremetal:
  namespaces: [openshift-machine-api]
  workloads: [cluster-baremetal-operator, metal3, ironic]
  runsOn: master
  programs:
    metal3: openshift-machine-api
    ironic: openshift-machine-api
cloud-controller-manager:
  namespaces: [openshift-cloud-controller-manager, openshift-cloud-controller-manager-operator]
  runsOn: master
cloud-credential:
  namespaces: [openshift-cloud-credential-operator]
  runsOn: master
  serves: '(?i)cloud-credentials|credentials ?request'
  speaks: 'credentials requests are failing to sync'
cluster-autoscaler:
  namespaces: [openshift-machine-api]
  workloads: [cluster-autoscaler]
  runsOn: master
  needs: [machine-api]
cluster-version: # It has no ClusterOperator, but people quote it as they do the others.
  namespaces: [openshift-cluster-version]
  speaks: 'Preconditions failed for payload|Unable to retrieve available updates|The update cannot be verified|Could not update \w+ "|Retrieving payload failed|ClusterVersion "version" is invalid'
config-operator:
  namespaces: [openshift-config-operator]
  runsOn: master
console:
  namespaces: [openshift-console, openshift-console-operator]
  operand: console
  runsOn: master
  needs: [authentication, ingress, openshift-apiserver]
  speaks: '^(?:RouteHealth|Console|Downloads|SyncLoopRefresh|(?:Default|Custom)RouteSync|OAuthClientSync|OAuthServingCert)\w*: |^\w+: .*console deployment|Failed to get a valid plugin manifest'
control-plane-machine-set:
  namespaces: [openshift-machine-api]
  workloads: [control-plane-machine-set-operator]
  runsOn: master
  needs: [machine-api]
csi-snapshot-controller:
  namespaces: [openshift-cluster-storage-operator]
  workloads: [csi-snapshot]
  runsOn: master
  speaks: '^CSISnapshot\w*: '
dns:
  namespaces: [openshift-dns, openshift-dns-operator]
  operand: coredns
  runsOn: every
  basic: true
  serves: 'lookup \S+ on (?:172\.30\.0\.10|\[fd02::a\]):53|lookup \S+\.svc'
  speaks: 'DNS "?default"? is (?:degraded|unavailable)'
  programs:
    dns-default: openshift-dns
    node-resolver: openshift-dns
etcd:
  namespaces: [openshift-etcd, openshift-etcd-operator]
  operand: etcd
  runsOn: master
  serves: '(?i)etcd|:2379\b'
  speaks: '^(?:Etcd|ClusterMember|Defrag|BootstrapTeardown)\w*: |^\w+(?:Degraded|Available): .*(?:pods?/|pods ")etcd-'
image-registry:
  namespaces: [openshift-image-registry]
  needs: [openshift-apiserver, cloud-credential]
  serves: 'image-registry\.openshift-image-registry\.svc'
  speaks: '^(?:ImagePruner|NodeCADaemon|AzurePathFix|ImageRegistry|ImageConfig)\w*: |^Degraded: Registry deployment|^Available: The (?:deployment|registry) |Unable to apply resources: '
  programs:
    image-pruner: openshift-image-registry
    node-ca: openshift-image-registry
    image-registry: openshift-image-registry
ingress:
  namespaces: [openshift-ingress, openshift-ingress-operator, openshift-ingress-canary]
  operand: router
  needs: [cloud-credential]
  serves: '(?i)\broutes?\b[^.]|ingress|\.apps\.'
  speaks: 'ingress controller reports|CanaryChecksSucceeding=|Some ingresscontrollers are degraded'
  programs:
    router-default: openshift-ingress
insights:
  namespaces: [openshift-insights]
  speaks: '^(?:\w+: )?Unable to report: '
kube-apiserver:
  namespaces: [openshift-kube-apiserver, openshift-kube-apiserver-operator]
  operand: kube-apiserver
  runsOn: master
  basic: true
  needs: [etcd]
  serves: ':6443\b|172\.30\.0\.1:443'
  speaks: '^\w+(?:Degraded|Available): .*(?:pods?/|pods ")kube-apiserver-|^(?:\w+AdmissionWebhookConfiguration|KubeAPIServer|KubeletMinorVersion)\w*: '
kube-controller-manager:
  namespaces: [openshift-kube-controller-manager, openshift-kube-controller-manager-operator]
  operand: kube-controller-manager
  runsOn: master
  needs: [monitoring]
  speaks: '^(?:GarbageCollector|SATokenSigner)\w*: |^\w+(?:Degraded|Available): .*(?:pods?/|pods ")kube-controller-manager-'
  programs:
    cluster-policy-controller: openshift-kube-controller-manager
kube-scheduler:
  namespaces: [openshift-kube-scheduler, openshift-kube-scheduler-operator]
  operand: kube-scheduler
  runsOn: master
  speaks: '^\w+(?:Degraded|Available): .*(?:pods?/|pods ")openshift-kube-scheduler-'
kube-storage-version-migrator:
  namespaces: [openshift-kube-storage-version-migrator, openshift-kube-storage-version-migrator-operator]
  speaks: '^KubeStorageVersionMigrator\w*: '
machine-api:
  namespaces: [openshift-machine-api]
  workloads: [machine-api]
  runsOn: master
  needs: [cloud-credential]
  serves: machine-api
  speaks: 'Failed when progressing towards operator'
  programs:
    machine-api-controllers: openshift-machine-api
    machine-controller: openshift-machine-api
    machineset-controller: openshift-machine-api
machine-approver:
  namespaces: [openshift-cluster-machine-approver]
  runsOn: master
machine-config:
  namespaces:
    - openshift-machine-config-operator
    - openshift-kni-infra
    - openshift-nutanix-infra
    - openshift-openstack-infra
    - openshift-ovirt-infra
    - openshift-vsphere-infra
  runsOn: every
  pools: true
  speaks: 'syncRequiredMachineConfigPools|Failed to resync \d|error during waitFor\w+|^(?:\w+: )?Node \S+ is reporting: '
  programs:
    machine-config-daemon: openshift-machine-config-operator
    machine-config-server: openshift-machine-config-operator
    machine-config-controller: openshift-machine-config-operator
marketplace:
  namespaces: [openshift-marketplace]
  workloads: [marketplace-operator]
  runsOn: master
  programs:
    community-operators: openshift-marketplace
    certified-operators: openshift-marketplace
    redhat-operators: openshift-marketplace
monitoring:
  namespaces: [openshift-monitoring, openshift-user-workload-monitoring]
  operand: prometheus
  runsOn: every
  needs: [ingress, openshift-apiserver]
  serves: thanos-querier
  speaks: 'Failed to rollout the stack|^(?:Degraded: |Available: )?Updating[A-Z]\w+: |(?:reconciling|waiting for) [\w -]+ failed: .*openshift-(?:user-workload-)?monitoring/'
  programs:
    prometheus-k8s: openshift-monitoring
    alertmanager-main: openshift-monitoring
    thanos-querier: openshift-monitoring
network:
  namespaces:
    - openshift-ovn-kubernetes
    - openshift-sdn
    - openshift-multus
    - openshift-network-operator
    - openshift-network-node-identity
    - openshift-network-diagnostics
    - openshift-network-console
    - openshift-cloud-network-config-controller
  runsOn: every
  basic: true
  podNetwork: [ovnkube-node, ovs, sdn, multus, calico-node, cilium, kube-flannel]
  serves: no route to host
  speaks: 'Error while updating operator configuration|(?:DaemonSet|Deployment) "/?openshift-\S+" rollout is not making progress'
  programs:
    ovnkube: openshift-ovn-kubernetes
    sdn: openshift-sdn
    multus: openshift-multus
node-tuning:
  namespaces: [openshift-cluster-node-tuning-operator]
  runsOn: every
olm:
  namespaces: [openshift-operator-controller, openshift-catalogd, openshift-cluster-olm-operator]
  runsOn: master
openshift-apiserver:
  namespaces: [openshift-apiserver, openshift-apiserver-operator]
  runsOn: master
  needs: [etcd]
  serves: '\b(?:route|image|project|apps|build|template|security|authorization|quota)\.openshift\.io'
  speaks: '^(?:APIServices|APIServerDeployment|APIServerWorkload)\w*: '
  programs:
    openshift-apiserver: openshift-apiserver
openshift-controller-manager:
  namespaces: [openshift-controller-manager, openshift-route-controller-manager, openshift-controller-manager-operator]
  runsOn: master
  needs: [openshift-apiserver]
openshift-samples:
  namespaces: [openshift-cluster-samples-operator]
  runsOn: master
  needs: [openshift-apiserver]
  speaks: 'Samples installation in error|Samples installed at \S+, with image import failures'
operator-lifecycle-manager:
  namespaces: [openshift-operator-lifecycle-manager]
  workloads: [olm-operator]
  runsOn: master
operator-lifecycle-manager-catalog:
  namespaces: [openshift-operator-lifecycle-manager]
  workloads: [catalog-operator]
  runsOn: master
operator-lifecycle-manager-packageserver:
  namespaces: [openshift-operator-lifecycle-manager]
  workloads: [packageserver, package-server-manager]
  runsOn: master
  speaks: 'ClusterServiceVersion openshift-operator-lifecycle-manager/packageserver'
  programs:
    packageserver: openshift-operator-lifecycle-manager
service-ca:
  namespaces: [openshift-service-ca, openshift-service-ca-operator]
  runsOn: master
storage:
  namespaces: [openshift-cluster-csi-drivers, openshift-cluster-storage-operator, openshift-manila-csi-driver]
  except: [csi-snapshot]
  runsOn: every
  needs: [cloud-credential]
  speaks: '^(?:\w+CSIDriver|VSphereProblemDetector|DefaultStorageClass)\w*: '
  programs:
    vsphere-problem-detector: openshift-cluster-storage-operator
    vmware-vsphere-csi-driver: openshift-cluster-csi-drivers
