# yaml-language-server: $schema=../schema.json
id: vsphere-login-refused
title: vCenter refuses the cluster's credentials
kind: config
component: Storage
blocks: depends
summary: vCenter refuses the user name or password that the cluster holds, most often after a password change. Volumes, new machines and new nodes all depend on that one login.
checks:
  operator:
    condition: {operator: storage, is: [Degraded=True, Available=False, Upgradeable=False, Upgradeable=Unknown]}
    text: Cannot complete login due to an incorrect user name or password
    near: [VSphereCSIDriverOperatorCR, VSphereProblemDetector, vsphere-problem-detector, openshift-machine-api, openshift-cluster-csi-drivers]
  alerting:
    alert: {name: VSphereOpenshiftConnectionFailure}
    pasted: false
match: any
workaround:
  risk: safe
  steps: |
    Check that the account is not locked in vCenter. Then put its name, with the domain, and its password in the root secret, with no newline at the end. The cluster copies them to each component.
      oc set data -n kube-system secret/vsphere-creds --from-file=VCENTER.username=USER_FILE --from-file=VCENTER.password=PASSWORD_FILE
  verify: |
    The operator shows DEGRADED False, and no message about the login.
      oc get co storage
sources:
  - https://github.com/openshift/vsphere-problem-detector/blob/b2f09a5b5/pkg/operator/operator.go
  - https://github.com/openshift/vmware-vsphere-csi-driver-operator/blob/030ff0e32/pkg/operator/vspherecontroller/vspherecontroller.go
  - https://github.com/openshift/cluster-storage-operator/blob/bb8d2fd11/assets/vsphere_problem_detector/12_prometheusrules.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/authentication/managing_cloud_provider_credentials/cco-mode-passthrough.txt
