# yaml-language-server: $schema=../schema.json
id: bootstrap-marker-missing
title: The API operators wait for a bootstrap that ended long ago
kind: class
component: openshift-apiserver
blocks: yes
summary: From 4.16, OpenShift's APIs are served only once the config map kube-system/bootstrap says that bootstrapping is complete. A cluster whose install never wrote it stalls in the update to 4.16. The same message appears when no API server pod is ready.
generic: true
checks:
  waiting:
    condition: {operator: [openshift-apiserver, authentication], is: Available=False}
    text: "APIServicesAvailable: PreconditionNotReady"
    near: [<update|updating|upgrade|upgrading> <...> 4.16, <Working towards|Unable to apply> 4.16]
    unlessNear: [Bootstrap failed to complete, failed to initialize the cluster, openshift-install, PreconditionNotFulfilled, APIServerDeploymentAvailable]
    unless: APIServerDeploymentAvailable
    for: 20m
  # No cluster gets past 4.16 without the config map.
  updating:
    cluster: {updating: true, version: "4.16"}
workaround:
  risk: safe
  steps: |
    See that the API server's pods are ready, and whether the config map exists.
      oc get pods -n openshift-apiserver
      oc get configmap -n kube-system bootstrap
    If only the config map is missing, and the bootstrap machine is long gone, create it.
      oc create configmap -n kube-system bootstrap --from-literal=status=complete
  verify: |
    Both operators show AVAILABLE True.
      oc get co openshift-apiserver authentication
sources:
  - https://github.com/okd-project/okd/issues/2036
  - https://github.com/openshift/library-go/pull/1694
  - https://github.com/openshift/library-go/pull/1714
