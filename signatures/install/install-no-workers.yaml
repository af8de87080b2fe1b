# yaml-language-server: $schema=../schema.json
id: install-no-workers
title: The install is waiting for workers that have not joined
kind: class
component: Cloud Compute / Machine API Providers
blocks: no
summary: The control plane is up, but too few workers have joined. Routers run on workers, so ingress, authentication and the console fail only as a result.
generic: true
symptomOf: [node-csr-pending, machine-cloud-quota, kubelet-anonymous]
affects:
  - {operator: authentication, text: Got 0 worker nodes}
checks:
  none:
    condition: {operator: [authentication, machine-api], is: [Available=False, Degraded=True]}
    text:
      - Got 0 worker nodes, <#> master nodes
      - minimum worker replica count (<#>) not yet met
    # Until bootstrapping is over, no worker is expected.
    near: [failed to initialize the cluster, for the cluster at <_> to initialize]
    for: 40m
  installing:
    cluster: {installing: true}
  controlPlane:
    condition: {operator: kube-apiserver, is: Available=True}
    supporting: true
workaround:
  risk: safe
  suggested: true
  steps: |
    The installer does not create workers: the Machine API does, or on your own infrastructure you do.
      oc get machines.machine.openshift.io -n openshift-machine-api
      oc get csr
    A Failed machine's status holds the cloud's answer. A Provisioned one with no pending request never started its kubelet, so read its console. Approve pending requests that come from your machines. The install then goes on by itself.
  verify: |
    The install ends.
      openshift-install wait-for install-complete --dir FOLDER
sources:
  - https://github.com/openshift/cluster-authentication-operator/blob/f3df4f5b2/pkg/controllers/ingressnodesavailable/ingress_nodes_available_controller.go
  - https://github.com/openshift/machine-api-operator/blob/951196122/pkg/operator/sync.go
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/machine-api-operator/blob/951196122/docs/user/TroubleShooting.md
  - https://github.com/openshift/installer/blob/0e4119dd1/docs/user/troubleshooting.md
