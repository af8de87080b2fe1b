# yaml-language-server: $schema=../schema.json
id: seccomp-errno-524
title: A node's kernel can load no more seccomp filters
kind: bug
component: RHCOS
blocks: depends
summary:
  - Containers cannot start on <all node>, whose kernel refuses their seccomp filters with error 524.
  - Containers cannot start on a node whose kernel refuses their seccomp filters with error 524.
affected: 4.13.0 to 4.13.9, and 4.11.0 to 4.11.26 on arm64
bugs:
  - {url: "https://redhat.atlassian.net/browse/COS-2437", fixed: 4.13.10}
  - {url: "https://redhat.atlassian.net/browse/RUN-1668", fixed: 4.11.27}
affects:
  - {operator: "*", text: CreateContainerError}
checks:
  waiting:
    container: {waiting: "*"}
    text: &refused
      - "error loading seccomp filter: errno 524"
      - "seccomp (SECCOMP_SET_MODE_FILTER): Unknown error 524"
  event:
    event: {}
    text: *refused
  # Any kernel says the same once its memory for filters is used up.
  affected:
    cluster: {version: 4.11 to 4.13}
match: (waiting || event) && affected
pasted:
  - text: "loading seccomp filter<:| into kernel:> errno 524"
workaround:
  risk: disruptive
  suggested: true
  steps: |
    A reboot frees the kernel's memory for filters, until it fills again. Do one node at a time.
      oc adm drain <node> --ignore-daemonsets --delete-emptydir-data
      oc debug node/<node> -- chroot /host systemctl reboot
      oc adm uncordon <node>
    If the debug pod cannot start either, reboot from the machine's console. Then update to 4.13.10 or later, or on 4.11 to 4.11.27 or later.
  verify: |
    No pod is listed.
      oc get pods -A | grep CreateContainerError
sources:
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.13.9-SeccompFilterErrno524.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.11.26-arm64-seccomp-error-524.yaml
  - https://github.com/containers/crun/blob/ba38286f/src/libcrun/seccomp.c
