# yaml-language-server: $schema=../schema.json
id: vsphere-csi-driver-foreign
title: Another vendor's vSphere CSI driver is in the way of OpenShift's
kind: config
component: Storage
blocks: minor
summary: A vSphere CSI driver that OpenShift did not install has the name of its own. OpenShift leaves that one alone, and refuses the next minor version until it is gone.
explains: [operator-not-upgradeable]
advisory: updating
checks:
  foreign:
    condition: {operator: storage, is: [Upgradeable=False, Degraded=True]}
    text: found existing unsupported csi.vsphere.vmware.com driver
  updating:
    cluster: {updating: true}
match: foreign
workaround:
  risk: disruptive
  steps: |
    Delete the other driver's Deployment, DaemonSet, config map and secret, and then its registration. Leave the volumes: OpenShift installs its own driver, and takes them over.
      oc delete csidriver csi.vsphere.vmware.com
  verify: |
    OpenShift's driver runs.
      oc get pods -n openshift-cluster-csi-drivers
sources:
  - https://github.com/openshift/vmware-vsphere-csi-driver-operator/blob/030ff0e32/pkg/operator/vspherecontroller/checks/check_existing_driver.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/storage/container_storage_interface/persistent-storage-csi-vsphere.txt
