# The alerts that are worth telling, with their owners and runbooks. One that is about
# any workload, disk or operator has no owner of its own. Those that fire on every
# cluster, such as Watchdog, do not belong here.
#
# The runbooks are those of openshift/runbooks at 82bd2d9, under the names in their
# headings. The alerts without one are in the rules of clusters at 4.9 or 4.18.

MachineAPIOperatorMetricsCollectionFailing:
  component: Cloud Compute / Machine API Providers
MachineNotYetDeleted:
  component: Cloud Compute / Machine API Providers
MachineWithNoRunningPhase:
  component: Cloud Compute / Machine API Providers
MachineWithoutValidNode:
  component: Cloud Compute / Machine API Providers

ClusterVersionOperatorDown:
  component: Cluster Version Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-version-operator/ClusterVersionOperatorDown.md

etcdBackendQuotaLowSpace:
  component: Etcd
etcdDatabaseQuotaLowSpace:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdDatabaseQuotaLowSpace.md
etcdGRPCReadRequestsSlow:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdGRPCReadRequestsSlow.md
etcdGRPCRequestsSlow:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdGRPCRequestsSlow.md
etcdGRPCWriteRequestsSlow:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdGRPCWriteRequestsSlow.md
etcdHighCommitDurations:
  component: Etcd
etcdHighFsyncDurations:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdHighFsyncDurations.md
etcdHighNumberOfFailedGRPCRequests:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdHighNumberOfFailedGRPCRequests.md
etcdHighNumberOfLeaderChanges:
  component: Etcd
etcdInsufficientMembers:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdInsufficientMembers.md
etcdMembersDown:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdMembersDown.md
etcdNoLeader:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdNoLeader.md
etcdSignerCAExpirationCritical:
  component: Etcd
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdSignerCAExpirationCritical.md

ImageRegistryStorageFull:
  component: Image Registry
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-image-registry-operator/ImageRegistryStorageFull.md
ImageRegistryStorageReadOnly:
  component: Image Registry
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-image-registry-operator/ImageRegistryStorageReadOnly.md

AuditLogError:
  component: kube-apiserver
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-apiserver-operator/AuditLogError.md
ExtremelyHighIndividualControlPlaneCPU:
  component: kube-apiserver
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-apiserver-operator/ExtremelyHighIndividualControlPlaneCPU.md
HighOverallControlPlaneCPU:
  component: kube-apiserver
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-apiserver-operator/ExtremelyHighIndividualControlPlaneCPU.md
KubeAPIDown:
  component: kube-apiserver
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-apiserver-operator/KubeAPIDown.md
KubeAPIErrorBudgetBurn:
  component: kube-apiserver
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-apiserver-operator/KubeAPIErrorBudgetBurn.md
KubeAggregatedAPIErrors:
  component: kube-apiserver
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-apiserver-operator/KubeAggregatedAPIErrors.md

GarbageCollectorSyncFailed:
  component: kube-controller-manager
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-controller-manager-operator/GarbageCollectorSyncFailed.md
KubeControllerManagerDown:
  component: kube-controller-manager
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-controller-manager-operator/KubeControllerManagerDown.md

KubeSchedulerDown:
  component: kube-scheduler
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-scheduler-operator/KubeSchedulerDown.md

ClusterLogForwarderNotReady:
  component: Logging
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-logging-operator/ClusterLogForwarderNotReady.md
ClusterLogForwarderOutputErrorRate:
  component: Logging
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-logging-operator/ClusterLogForwarderOutputErrorRate.md
CollectorHigh403ForbiddenResponseRate:
  component: Logging
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-logging-operator/CollectorHigh403ForbiddenResponseRate.md
CollectorNodeDown:
  component: Logging
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-logging-operator/CollectorNodeDown.md

ExtremelyHighIndividualControlPlaneMemory:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/ExtremelyHighIndividualControlPlaneMemory.md
HighOverallControlPlaneMemory:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/HighOverallControlPlaneMemory.md
MCCDrainError:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigControllerDrainError.md
MCDPivotError:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigDaemonPivotError.md
MCDRebootError:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigDaemonRebootError.md
MachineConfigControllerPausedPoolKubeletCA:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigControllerPausedPoolKubeletCA.md
MachineConfigControllerPoolAlert:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigControllerPoolAlert.md
MissingMachineConfig:
  component: Machine Config Operator
RuncDeprecated:
  component: Machine Config Operator
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/RuncDeprecated.md

AlertmanagerClusterFailedToSendAlerts:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/AlertmanagerClusterFailedToSendAlerts.md
AlertmanagerFailedReload:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/AlertmanagerFailedReload.md
AlertmanagerFailedToSendAlerts:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/AlertmanagerFailedToSendAlerts.md
ClusterMonitoringOperatorDeprecatedConfig:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/ClusterMonitoringOperatorDeprecatedConfig.md
PrometheusDuplicateTimestamps:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusDuplicateTimestamps.md
PrometheusKubernetesListWatchFailures:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusKubernetesListWatchFailures.md
PrometheusOperatorRejectedResources:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusOperatorRejectedResources.md
PrometheusPossibleNarrowSelectors:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusPossibleNarrowSelectors.md
PrometheusRemoteStorageFailures:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusRemoteStorageFailures.md
PrometheusRuleFailures:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusRuleFailures.md
PrometheusScrapeBodySizeLimitHit:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusScrapeBodySizeLimitHit.md
PrometheusTargetSyncFailure:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/PrometheusTargetSyncFailure.md
TelemeterClientFailures:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/TelemeterClientFailures.md
ThanosRuleQueueIsDroppingAlerts:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/ThanosRuleQueueIsDroppingAlerts.md
ThanosRuleRuleEvaluationLatencyHigh:
  component: Monitoring
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/ThanosRuleRuleEvaluationLatencyHigh.md

CoreDNSErrorsHigh:
  component: Networking / DNS
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-dns-operator/CoreDNSErrorsHigh.md

NoOvnClusterManagerLeader:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/NoOvnClusterManagerLeader.md
NoOvnMasterLeader:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/NoOvnMasterLeader.md
NoRunningOvnControlPlane:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/NoRunningOvnControlPlane.md
NoRunningOvnMaster:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/NoRunningOvnMaster.md
NodeWithoutOVNKubeNodePodRunning:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/NodeWithoutOVNKubeNodePodRunning.md
NorthboundStale:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/NorthboundStaleAlert.md
OVNKubernetesControllerDisconnectedSouthboundDatabase:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/OVNKubernetesControllerDisconnectedSouthboundDatabase.md
OVNKubernetesNorthdInactive:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/OVNKubernetesNorthdInactive.md
SouthboundStale:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/SouthboundStaleAlert.md
V4SubnetAllocationThresholdExceeded:
  component: Networking / ovn-kubernetes
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-network-operator/V4SubnetAllocationThresholdExceeded.md

HAProxyDown:
  component: Networking / router

KubeNodeNotReady:
  component: Node / Kubelet
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubeNodeNotReady.md
KubeNodeUnreachable:
  component: Node / Kubelet
KubeletDown:
  component: Node / Kubelet
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubeletDown.md
KubeletHealthState:
  component: Node / Kubelet
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/KubeletHealthState.md
SystemMemoryExceedsReservation:
  component: Node / Kubelet
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/SystemMemoryExceedsReservation.md

ImageStreamImportFailed:
  component: openshift-apiserver
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-openshift-apiserver-operator/ImageStreamImportFailed.md

ClusterOperatorDegraded:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/ClusterOperatorDegraded.md
ClusterOperatorDown:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/ClusterOperatorDown.md
HighlyAvailableWorkloadIncorrectlySpread:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/HighlyAvailableWorkloadIncorrectlySpread.md
KubeDeploymentReplicasMismatch:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubeDeploymentReplicasMismatch.md
KubeJobFailed:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubeJobFailed.md
KubePersistentVolumeFillingUp:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubePersistentVolumeFillingUp.md
KubePersistentVolumeInodesFillingUp:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubePersistentVolumeInodesFillingUp.md
KubePodCrashLooping: {}
KubePodNotReady:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubePodNotReady.md
NodeClockNotSynchronising:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeClockNotSynchronising.md
NodeClockSkewDetected: {}
NodeFileDescriptorLimit:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeFileDescriptorLimit.md
NodeFilesystemAlmostOutOfFiles:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeFilesystemAlmostOutOfFiles.md
NodeFilesystemAlmostOutOfSpace:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeFilesystemAlmostOutOfSpace.md
NodeFilesystemFilesFillingUp:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeFilesystemFilesFillingUp.md
NodeFilesystemSpaceFillingUp:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeFilesystemSpaceFillingUp.md
NodeRAIDDegraded:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeRAIDDegraded.md
PodDisruptionBudgetAtLimit:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-controller-manager-operator/PodDisruptionBudgetAtLimit.md
PodDisruptionBudgetLimit:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-kube-controller-manager-operator/PodDisruptionBudgetLimit.md
TargetDown:
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/TargetDown.md
