# Who owns what, by the component names of OpenShift's Jira project. The facts are
# those of openshift-eng/ci-test-mapping, with the namespaces of some optional
# operators added. In a name, * stands for any text.
- component: apiserver-auth
  operators: [authentication]
  namespaces: [openshift-authentication, openshift-authentication-operator]
- component: Bare Metal Hardware Provisioning / baremetal-operator
  workloads: [openshift-machine-api/metal3*]
- component: Bare Metal Hardware Provisioning / cluster-baremetal-operator
  operators: [baremetal]
  workloads: [openshift-machine-api/cluster-baremetal-operator*]
- component: Bare Metal Hardware Provisioning / ironic
  workloads: [openshift-machine-api/ironic*]
  units: [ironic*]
- component: cert-manager
  namespaces: [cert-manager, cert-manager-operator]
- component: Cloud Compute / Cloud Controller Manager
  operators: [cloud-controller-manager]
  namespaces: [openshift-cloud-controller-manager, openshift-cloud-controller-manager-operator]
- component: Cloud Compute / Cluster API Providers
  operators: [cluster-api]
  namespaces: [openshift-cluster-api]
- component: Cloud Compute / ControlPlaneMachineSet
  operators: [control-plane-machine-set]
  workloads: [openshift-machine-api/control-plane-machine-set-operator*]
- component: Cloud Compute / Machine API Providers
  operators: [machine-api]
  namespaces: [openshift-machine-api]
- component: Cloud Compute / Machine CSR Approver
  operators: [machine-approver]
  namespaces: [openshift-cluster-machine-approver]
- component: Cloud Credential Operator
  operators: [cloud-credential]
  namespaces: [openshift-cloud-credential-operator]
- component: Cluster Autoscaler
  operators: [cluster-autoscaler]
  workloads: [openshift-machine-api/cluster-autoscaler*]
- component: Cluster Version Operator
  operators: [cluster-version]
  namespaces: [openshift-cluster-version]
  kinds: [ClusterVersion]
- component: Compliance Operator
  namespaces: [openshift-compliance]
- component: config-operator
  operators: [config-operator]
  namespaces: [openshift-config-operator]
- component: Etcd
  operators: [etcd]
  namespaces: [openshift-etcd, openshift-etcd-operator]
- component: File Integrity Operator
  namespaces: [openshift-file-integrity]
- component: Image Registry
  operators: [image-registry]
  namespaces: [openshift-image-registry]
- component: Insights Operator
  operators: [insights]
  namespaces: [openshift-insights]
- component: Installer / Agent based installation
  kinds: [AgentInstall]
- component: Installer / Nutanix
  namespaces: [openshift-nutanix-infra]
- component: Installer / openshift-installer
  kinds: [Install]
  units: [bootkube, cluster-bootstrap, crio-configure, release-image*]
- component: kube-apiserver
  operators: [kube-apiserver]
  namespaces: [openshift-kube-apiserver, openshift-kube-apiserver-operator]
  reasons: [webhook]
- component: kube-controller-manager
  operators: [kube-controller-manager]
  workloads: [kube-system/bootstrap-kube-controller-manager*]
  namespaces: [openshift-kube-controller-manager, openshift-kube-controller-manager-operator]
- component: kube-scheduler
  operators: [kube-scheduler]
  namespaces: [openshift-kube-scheduler, openshift-kube-scheduler-operator]
- component: kube-storage-version-migrator
  operators: [kube-storage-version-migrator]
  namespaces: [openshift-kube-storage-version-migrator, openshift-kube-storage-version-migrator-operator]
- component: Logging
  namespaces: [openshift-logging]
- component: Machine Config Operator
  operators: [machine-config]
  namespaces: [openshift-machine-config-operator]
  units: [machine-config-daemon*]
  kinds: [MachineConfigPool]
- component: Machine Config Operator / platform-baremetal
  namespaces: [openshift-kni-infra]
- component: Machine Config Operator / platform-openstack
  namespaces: [openshift-openstack-infra]
- component: Machine Config Operator / platform-ovirt-rhv
  namespaces: [openshift-ovirt-infra]
- component: Machine Config Operator / platform-vsphere
  namespaces: [openshift-vsphere-infra]
- component: Management Console
  operators: [console]
  namespaces: [openshift-console, openshift-console-operator]
- component: Monitoring
  operators: [monitoring]
  namespaces: [openshift-monitoring, openshift-user-workload-monitoring]
- component: Networking / cloud-network-config-controller
  namespaces: [openshift-cloud-network-config-controller]
- component: Networking / cluster-network-operator
  operators: [network]
  namespaces: [openshift-network-operator, openshift-network-diagnostics, openshift-host-network]
  reasons: [node-network]
- component: Networking / DNS
  operators: [dns]
  namespaces: [openshift-dns, openshift-dns-operator]
- component: Networking / kubernetes-nmstate
  namespaces: [openshift-nmstate]
- component: Networking / Metal LB
  namespaces: [metallb-system]
- component: Networking / multus
  namespaces: [openshift-multus]
- component: Networking / networking-console-plugin
  namespaces: [openshift-network-console]
- component: Networking / openshift-sdn
  namespaces: [openshift-sdn]
- component: Networking / ovn-kubernetes
  namespaces: [openshift-ovn-kubernetes, openshift-network-node-identity]
  units: [ovs-configuration]
- component: Networking / ptp
  namespaces: [openshift-ptp]
- component: Networking / router
  operators: [ingress]
  namespaces: [openshift-ingress, openshift-ingress-canary, openshift-ingress-operator]
- component: Networking / SR-IOV
  namespaces: [openshift-sriov-network-operator]
- component: Node / CRI-O
  units: [crio, crio-wipe]
- component: Node / Kubelet
  units: [kubelet]
  reasons: [node-down, node-pressure]
- component: Node Feature Discovery Operator
  namespaces: [openshift-nfd]
- component: Node Tuning Operator
  operators: [node-tuning]
  namespaces: [openshift-cluster-node-tuning-operator]
- component: oauth-apiserver
  namespaces: [openshift-oauth-apiserver]
- component: OLM
  operators: [olm, marketplace, operator-lifecycle-manager*]
  namespaces:
    - openshift-catalogd
    - openshift-cluster-olm-operator
    - openshift-marketplace
    - openshift-operator-controller
    - openshift-operator-lifecycle-manager
- component: openshift-apiserver
  operators: [openshift-apiserver]
  namespaces: [openshift-apiserver, openshift-apiserver-operator]
- component: openshift-controller-manager / controller-manager
  operators: [openshift-controller-manager]
  namespaces: [openshift-controller-manager, openshift-controller-manager-operator]
- component: RHCOS
  units: [coreos-installer, initrd, kernel, ostree*, rpm-ostree*]
- component: route-controller-manager
  namespaces: [openshift-route-controller-manager]
- component: Samples Operator
  operators: [openshift-samples]
  namespaces: [openshift-cluster-samples-operator]
- component: service-ca
  operators: [service-ca]
  namespaces: [openshift-service-ca, openshift-service-ca-operator]
- component: Storage
  operators: [storage, csi-snapshot-controller]
  namespaces: [openshift-cluster-csi-drivers, openshift-cluster-storage-operator]
- component: Storage / Local Storage Operator
  namespaces: [openshift-local-storage]
- component: Windows Containers
  namespaces: [openshift-windows-machine-config-operator]
