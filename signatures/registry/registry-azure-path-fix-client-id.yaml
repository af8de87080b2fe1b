# yaml-language-server: $schema=../schema.json
id: registry-azure-path-fix-client-id
title: The registry's Azure migration demands a client ID that an account key does not need
kind: bug
component: Image Registry
blocks: yes
summary: The azure-path-fix job fails for want of AZURE_CLIENT_ID, which user-provisioned storage does not supply.
affected: 4.14.15 to 4.14.22 and 4.15.0 to 4.15.8, with user-provisioned Azure storage
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-32328"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-32396", fixed: 4.15.9}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-32450", fixed: 4.14.23}
affects:
  - {operator: image-registry, text: Migration failed}
checks:
  operator:
    condition: {operator: image-registry, is: [Degraded=True, Available=False, Progressing=True]}
    text: &missing AZURE_CLIENT_ID is required for authentication
    # Any program that signs in to Azure may say this.
    near: &registry
      - <registry|azure-path-fix|move-blobs>
      - "<panic:|Migration failed:> <...> AZURE_CLIENT_ID"
  job:
    log: {namespace: openshift-image-registry, pod: azure-path-fix-*}
    text: *missing
    near: *registry
  migrating:
    condition: {operator: image-registry, is: Degraded=True}
    text: Migration failed
    supporting: true
  # With the fix, these words mean that the credentials really are missing.
  fixed:
    cluster: {version: [4.14.23 to 4.14, 4.15.9 to 4.99]}
match: (operator || job || job.ever && migrating) && !fixed
workaround:
  risk: disruptive
  steps: |
    Point the update at 4.14.23, 4.15.9 or later, whichever is on the same minor version as its present target.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    The job completes, and oc get co image-registry shows DEGRADED False.
      oc get job -n openshift-image-registry azure-path-fix
sources:
  - https://github.com/openshift/cluster-image-registry-operator/commit/bc665806f
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.15.8-AzureRegistryImageMigrationUserProvisioned.yaml
