# What each ClusterOperator runs, and what it needs. docs/causes.md describes the format.
# One that is not listed has the namespaces among its related objects.

authentication:
  namespaces: [openshift-authentication, openshift-oauth-apiserver, openshift-authentication-operator]
  runsOn: master
  needs: [ingress, openshift-apiserver, etcd]
  serves: '(?i)oauth'
baremetal:
  namespaces: [openshift-machine-api]
  workloads: [cluster-baremetal-operator, metal3, ironic]
  runsOn: master
cloud-controller-manager:
  namespaces: [openshift-cloud-controller-manager, openshift-cloud-controller-manager-operator]
  runsOn: master
cloud-credential:
  namespaces: [openshift-cloud-credential-operator]
  runsOn: master
  serves: '(?i)cloud-credentials|credentials ?request'
cluster-autoscaler:
  namespaces: [openshift-machine-api]
  workloads: [cluster-autoscaler]
  runsOn: master
  needs: [machine-api]
config-operator:
  namespaces: [openshift-config-operator]
  runsOn: master
console:
  namespaces: [openshift-console, openshift-console-operator]
  runsOn: master
  needs: [authentication, ingress, openshift-apiserver]
control-plane-machine-set:
  namespaces: [openshift-machine-api]
  workloads: [control-plane-machine-set-operator]
  runsOn: master
  needs: [machine-api]
csi-snapshot-controller:
  namespaces: [openshift-cluster-storage-operator]
  workloads: [csi-snapshot]
  runsOn: master
dns:
  namespaces: [openshift-dns, openshift-dns-operator]
  runsOn: every
  basic: true
  serves: 'lookup \S+ on (?:172\.30\.0\.10|\[fd02::a\]):53|lookup \S+\.svc'
etcd:
  namespaces: [openshift-etcd, openshift-etcd-operator]
  runsOn: master
  serves: '(?i)etcd|:2379\b'
image-registry:
  namespaces: [openshift-image-registry]
  needs: [openshift-apiserver, cloud-credential]
  serves: 'image-registry\.openshift-image-registry\.svc'
ingress:
  namespaces: [openshift-ingress, openshift-ingress-operator, openshift-ingress-canary]
  needs: [cloud-credential]
  serves: '(?i)\broutes?\b[^.]|ingress|\.apps\.'
insights:
  namespaces: [openshift-insights]
kube-apiserver:
  namespaces: [openshift-kube-apiserver, openshift-kube-apiserver-operator]
  runsOn: master
  basic: true
  needs: [etcd]
  serves: ':6443\b|172\.30\.0\.1:443'
kube-controller-manager:
  namespaces: [openshift-kube-controller-manager, openshift-kube-controller-manager-operator]
  runsOn: master
  needs: [monitoring]
kube-scheduler:
  namespaces: [openshift-kube-scheduler, openshift-kube-scheduler-operator]
  runsOn: master
kube-storage-version-migrator:
  namespaces: [openshift-kube-storage-version-migrator, openshift-kube-storage-version-migrator-operator]
machine-api:
  namespaces: [openshift-machine-api]
  workloads: [machine-api]
  runsOn: master
  needs: [cloud-credential]
  serves: machine-api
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
marketplace:
  namespaces: [openshift-marketplace]
  workloads: [marketplace-operator]
  runsOn: master
monitoring:
  namespaces: [openshift-monitoring, openshift-user-workload-monitoring]
  runsOn: every
  needs: [ingress, openshift-apiserver]
  serves: thanos-querier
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
openshift-controller-manager:
  namespaces: [openshift-controller-manager, openshift-route-controller-manager, openshift-controller-manager-operator]
  runsOn: master
  needs: [openshift-apiserver]
openshift-samples:
  namespaces: [openshift-cluster-samples-operator]
  runsOn: master
  needs: [openshift-apiserver]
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
service-ca:
  namespaces: [openshift-service-ca, openshift-service-ca-operator]
  runsOn: master
storage:
  namespaces: [openshift-cluster-csi-drivers, openshift-cluster-storage-operator, openshift-manila-csi-driver]
  except: [csi-snapshot]
  runsOn: every
  needs: [cloud-credential]
