# yaml-language-server: $schema=../schema.json
id: kube-state-metrics-timezone-panic
title: kube-state-metrics crashes on a CronJob with a time zone
kind: bug
component: Monitoring
blocks: yes
summary:
  - kube-state-metrics has no time zone data, and panics on a CronJob that is set to <zone>.
  - kube-state-metrics has no time zone data, and panics on a CronJob that sets a zone.
affected: 4.20.29 to 4.20.31, 4.21.24 to 4.21.26, and 4.22.0 to 4.22.7
bugs:
  - {url: "https://redhat.atlassian.net/browse/MON-4619", fixed: 4.22.8}
  - {url: "https://redhat.atlassian.net/browse/MON-4619", fixed: 4.21.27}
  - {url: "https://redhat.atlassian.net/browse/MON-4619", fixed: 4.20.32}
affects:
  - {operator: monitoring, text: [kube-state-metrics, UpdatingKubeStateMetrics]}
checks:
  panicked:
    log: {namespace: openshift-monitoring, container: kube-state-metrics}
    text: failed to parse <cron job|cronjob> schedule 'CRON_TZ=<zone>
    with: unknown time zone
    near: [kube-state-metrics, KSM, panic, monitoring, cronjob.go]
  crashing:
    container: {namespace: openshift-monitoring, name: kube-state-metrics, waiting: CrashLoopBackOff}
    supporting: true
  # On an earlier release, it is an application's own kube-state-metrics or a zone that does not exist.
  unaffected:
    cluster: {version: 4.1 to 4.19}
    required: true
match: (panicked || panicked.ever && crashing) && !unaffected
workaround:
  risk: safe
  suggested: true
  steps: |
    List the CronJobs that set a zone.
      oc get cronjobs -A -o custom-columns=NAMESPACE:.metadata.namespace,NAME:.metadata.name,SCHEDULE:.spec.schedule,ZONE:.spec.timeZone
    Remove the zone from each, and rewrite its schedule in UTC so that it runs at the same time. Put them back after updating to 4.20.32, 4.21.27, 4.22.8 or later.
      oc patch cronjob -n NAMESPACE NAME --type=merge -p '{"spec":{"timeZone":null,"schedule":"SCHEDULE_IN_UTC"}}'
  verify: |
    The pod stays Running.
      oc get pods -n openshift-monitoring -l app.kubernetes.io/name=kube-state-metrics
sources:
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.22.7-KubeStateMetricsTimezonePanic.yaml
  - https://github.com/rancher/rancher/issues/54973
