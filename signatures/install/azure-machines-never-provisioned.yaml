# yaml-language-server: $schema=../schema.json
id: azure-machines-never-provisioned
title: Azure's machines time out while they wait for the bootstrap machine
kind: class
component: Installer / openshift-installer
blocks: no
summary: "Azure gave up waiting for a VM to report that it had booted. Its advice about preparing the image does not apply: a control-plane VM cannot finish booting until the bootstrap machine serves its configuration."
generic: true
checks:
  late:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: [OSProvisioningTimedOut, error(AzureVirtualMachineFailure)]
    near: $installer-output
    # A request that is tried again is logged without these.
    with: <Error:|failed to generate asset>
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Read the VM's console, to see what Ignition is waiting for.
      az vm boot-diagnostics get-boot-log --resource-group GROUP --name VM
    Then look for failing services on the bootstrap machine, which most need a way out to the release image. Mend that, and install again.
      openshift-install gather bootstrap --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/installer/blob/516c1c594/pkg/terraform/diagnose.go
  - https://github.com/openshift/installer/issues/2165
  - https://github.com/openshift/installer/blob/0e4119dd1/docs/user/troubleshooting.md
