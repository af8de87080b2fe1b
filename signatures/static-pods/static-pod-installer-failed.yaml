# yaml-language-server: $schema=../schema.json
id: static-pod-installer-failed
title: A static pod's new revision could not be installed
kind: class
component: Unknown
blocks: yes
generic: true
summary:
  - The <unready.operator> pod of revision <unready.revision> was installed, but did not become ready before the next was due.
  - The <operator> pod for revision <revision> never appeared on <node>, although its installer finished.
  - The installer of the <operator> operator failed on revision <revision>. The condition quotes the end of its log.
  - The static pod for revision <revision> never appeared on <node>, although its installer finished.
  - A control-plane operator could not install a new revision of its static pod on a node.
checks:
  failed:
    condition: &degraded
      operator: [etcd, kube-apiserver, kube-controller-manager, kube-scheduler]
      is: Degraded=True
    text:
      - "nodes are failing on revision <#revision>: <NodeInstallerDegraded: |>installer:"
      - "NodeInstallerDegraded: installer:"
      - no detailed termination message, see <...> "installer-<#revision>-
    component: &component "object.metadata.name == 'etcd' ? 'Etcd' : object.metadata.name"
    capture: &resource
      resource: >
        {'etcd': 'etcd', 'kube-apiserver': 'kubeapiserver', 'kube-scheduler': 'kubescheduler',
         'kube-controller-manager': 'kubecontrollermanager'}[object.metadata.name]
  missing:
    condition: *degraded
    text: "for revision: <#revision> on node: \"<node>\" didn't show up"
    component: *component
    capture: *resource
  unready:
    condition: *degraded
    text: static pod of revision <#revision> has been installed, but is not ready
    component: *component
    capture: *resource
match: any
pasted:
  - text: [static pod lifecycle failure, MissingStaticPodController_SyncError]
  # oc get co cuts the message off here.
  - text: "nodes are failing on revision <#revision>:"
    unless: 0 nodes are failing
    unlessNear: pods "installer-<_>" not found
workaround:
  risk: disruptive
  suggested: true
  steps:
    - when: [didn't show up, static pod lifecycle failure, MissingStaticPodController_SyncError]
      do: |
        Read why the kubelet did not start the pod.
          oc adm node-logs <node> -u kubelet
    - otherwise: true
      do: |
        Read the installer's error, and fix what it names. Often the node could not reach the API.
          oc describe co <operator>
    - |
      Then start a new revision. The operator's pods restart one at a time.
        oc patch <resource> cluster --type=merge -p "{\"spec\":{\"forceRedeploymentReason\":\"recovery-$(date +%s)\"}}"
  verify: |
    The operator shows DEGRADED False once every node has the new revision.
      oc get co <operator>
sources:
  - https://github.com/openshift/library-go/blob/93ac9206a/pkg/operator/staticpod/controller/installer/installer_controller.go
  - https://github.com/openshift/library-go/blob/93ac9206a/pkg/operator/staticpod/controller/missingstaticpod/missing_static_pod_controller.go
