# yaml-language-server: $schema=../schema.json
id: cvo-signature-unverified
title: The requested release's signature cannot be verified
kind: class
component: Cluster Version Operator
blocks: yes
summary: The update was refused, because the release was requested by tag or no trusted signature for it could be found.
checks:
  refused:
    condition: &refused {kind: ClusterVersion, is: [ReleaseAccepted=False, Failing=True]}
    text:
      - The update cannot be verified
      - unable to verify <_> against keyrings
    unless: &forced [continuing anyway because the update was forced, that failed verification]
  older:
    condition: {<<: *refused, reason: ImageVerificationFailed}
    unless: *forced
match: any
pasted:
  - text: "Unable to apply <_>: the image may not be safe to use"
  # The console cuts the middle out of a long message.
  - text: "against keyrings:"
    with: Retrieving payload failed
    unless: *forced
workaround:
  risk: safe
  steps:
    - when: not accessed via digest
      do: |
        Request the release by its digest. Only digests are signed.
          oc adm release info RELEASE_IMAGE -o jsonpath='{.digest}'
          oc adm upgrade --to-image=REPOSITORY@DIGEST
        If the cluster has no update service, check that this update is a supported one, and only then add --allow-explicit-upgrade.
    - when: against keyrings
      do: |
        The cluster found no trusted signature. A disconnected one cannot download any, so apply those that your mirroring tool wrote.
          oc apply -f SIGNATURE_FILE
    - otherwise: true
      do: |
        See why. A release must be requested by its digest, and a disconnected cluster needs the signatures that its mirroring tool wrote.
          oc get clusterversion version -o jsonpath='{.status.conditions[*].message}'
    - "Avoid --force on a cluster that matters: it skips the update's safety checks as well."
  verify: |
    The update begins.
      oc adm upgrade
sources:
  - https://github.com/openshift/cluster-version-operator/blob/6e719331f/pkg/cvo/updatepayload.go
  - https://github.com/openshift/library-go/blob/93ac9206a/pkg/verify/verify.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/disconnected/installing-mirroring-disconnected.txt
  - https://github.com/openshift/cluster-version-operator/blob/6e719331f/pkg/payload/task.go
