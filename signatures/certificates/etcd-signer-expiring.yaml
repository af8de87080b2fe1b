# yaml-language-server: $schema=../schema.json
id: etcd-signer-expiring
title: The CA that signs etcd's certificates expires within a year
kind: config
component: Etcd
blocks: no
summary: One of etcd's signers has less than a year left. If the server's signer expires, the cluster stops and is very hard to recover.
advisory: true
checks:
  alerting:
    alert: {name: etcdSignerCAExpirationCritical}
    pasted: false
workaround:
  risk: disruptive
  steps: |
    Back up etcd, and rotate the signer that the alert names by the procedure for your release. In 4.19 that is to save its secret and delete it, after which etcd's members restart in turn.
      oc get secret -n openshift-etcd etcd-signer -o yaml > etcd-signer.yaml
      oc delete secret -n openshift-etcd etcd-signer
  verify: |
    The rollout ends, and the alert stops.
      oc wait --for=condition=Progressing=False --timeout=15m co/etcd
sources:
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-etcd-operator/etcdSignerCAExpirationCritical.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/security/certificate_types_descriptions/etcd-certificates.txt
