# yaml-language-server: $schema=../schema.json
id: registry-pruner-failed
title: The image pruner's last job failed
kind: class
component: Image Registry
blocks: yes
generic: true
summary: The image pruner's job failed, which keeps the registry's operator degraded until a later one succeeds.
checks:
  failed:
    condition: {operator: image-registry, is: Degraded=True}
    text: ["ImagePrunerDegraded: Job has reached the specified backoff limit", "ImagePrunerDegraded: Job was active longer"]
pasted:
  - text: [ImagePrunerJobFailed, Job openshift-image-registry/image-pruner-<#> failed to complete]
  # The job runs oc, which people also run by hand.
  - text: "error: failed to ping registry"
    near: image-pruner
workaround:
  risk: safe
  steps: |
    Read why the job failed, and mend that.
      oc get jobs,pods -n openshift-image-registry
      oc logs -n openshift-image-registry job/JOB
    The next job clears the condition, within a day. To run one now:
      oc create job -n openshift-image-registry --from=cronjob/image-pruner image-pruner-again
    If it stops at a malformed image reference, tell it to skip those.
      oc patch imagepruner cluster --type=merge -p '{"spec":{"ignoreInvalidImageReferences":true}}'
  verify: |
    The operator shows DEGRADED False.
      oc get co image-registry
sources:
  - https://github.com/openshift/cluster-image-registry-operator/blob/302d1347e/pkg/operator/status.go
  - https://github.com/crc-org/crc/issues/2186
  - https://github.com/openshift/oc/blob/6b8e30c5b/pkg/cli/admin/prune/images/images.go
  - https://github.com/openshift/hypershift/blob/021ac9888/docs/content/how-to/aws/troubleshooting/troubleshooting-disaster-recovery.md
  - https://github.com/openshift/api/pull/708
  - https://github.com/okd-project/okd/issues/336
  - https://github.com/openshift/cluster-monitoring-operator/blob/f581865b4/assets/control-plane/prometheus-rule.yaml
