# yaml-language-server: $schema=../schema.json
id: efs-access-point-without-user-panic
title: The EFS driver crashes on an access point that has no POSIX user
kind: bug
component: Storage
blocks: no
summary: The file system has an access point without a POSIX user. The driver panics as it lists them, so no volume is provisioned.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-34843", fixed: 4.15.18}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
checks:
  panicked:
    log: {namespace: openshift-cluster-csi-drivers, pod: aws-efs-csi-driver-controller-*}
    text: invalid memory address or nil pointer dereference
    then: cloud.(*cloud).ListAccessPoints
  crashing:
    container: {namespace: openshift-cluster-csi-drivers, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: safe
  suggested: true
  steps: |
    Update the AWS EFS CSI Driver Operator to its build for 4.15.18 or later. Until then, use a file system whose access points all have a POSIX user.
      aws efs describe-access-points --file-system-id FILESYSTEM
  verify: |
    The claims are Bound.
      oc get pvc -A
sources:
  - https://github.com/openshift/aws-efs-csi-driver/commit/ad76c6a8
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
