# yaml-language-server: $schema=../schema.json
id: aggregated-api-unavailable
title: OpenShift's own APIs are unavailable
kind: class
component: openshift-apiserver
blocks: yes
transient: true
generic: true
summary:
  - kube-apiserver gets no healthy answer from the servers behind <all api>, so requests to those APIs fail.
  - kube-apiserver gets no healthy answer from the OpenShift or OAuth API server, so requests to their APIs fail.
symptomOf: [etcd-quorum-lost]
affects:
  - {operator: "*", text: the server is currently unable to handle the request}
checks:
  unavailable:
    condition: &unavailable {operator: [authentication, openshift-apiserver], is: Available=False}
    text:
      - '"<api>" is not ready: <an attempt failed with statusCode|503>'
      - "apiservices.apiregistration.k8s.io/<api>: not available:"
    component: &component "object.metadata.name == 'authentication' ? 'apiserver-auth' : 'openshift-apiserver'"
  named:
    condition: {<<: *unavailable, reason: APIServices_Error}
    component: *component
match: any
pasted:
  # A row of oc get apiservices, and the alert.
  - text:
      - v1.<_>.openshift.io <_> False (<FailedDiscoveryCheck|MissingEndpoints>)
      - aggregated API v1.<_>.openshift.io/<_> <has been only|is down>
  # What a client is told. Healthy clusters log it too, so only oc and an operator's status count.
  - text:
      - "Error from server (ServiceUnavailable): the server is currently unable to handle the request"
      - "<_>Degraded: the server is currently unable to handle the request"
    with: request (<get|post|put|patch|delete> <_>.<apps|authorization|build|image|oauth|project|route|template|user>.openshift.io
workaround:
  risk: safe
  suggested: true
  steps: |
    See which APIs are down, and whether their servers are ready. The oauth and user APIs belong to the OAuth API server, and the others to openshift-apiserver.
      oc get apiservices | grep False
      oc get pods -n openshift-apiserver -o wide
      oc get pods -n openshift-oauth-apiserver -o wide
    If a pod is not ready, its log says why. If all are, the pod network between control-plane nodes is the likely fault: check their network pods, the MTU, and UDP port 6081 (4789 with OpenShift SDN).
  verify: |
    Both operators show AVAILABLE True.
      oc get co authentication openshift-apiserver
sources:
  - https://github.com/openshift/library-go/blob/93ac9206a/pkg/operator/apiserver/controller/apiservice/apigroup.go
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/apimachinery/pkg/api/errors/errors.go
