# yaml-language-server: $schema=../schema.json
id: worker-config-refused-by-bootstrap
title: Workers ask the bootstrap machine for a config that it never serves
kind: config
component: Machine Config Operator
blocks: no
summary: The bootstrap machine serves only the control plane, and answers workers with Internal Server Error. That is normal until bootstrapping ends. If it lasts, the control plane is stuck, or the load balancer still sends port 22623 to the bootstrap machine.
generic: true
symptomOf: [ignition-spec-2-unconvertible]
checks:
  refused:
    journal: {unit: ignition-fetch}
    text: "GET result: Internal Server Error"
    near: ":22623/config/worker"
    # Only the last try counts.
    unlessThen: "GET result:"
workaround:
  risk: safe
  steps: |
    Leave the workers running, and see whether bootstrapping ends. If it does not, the fault is on the bootstrap or control-plane machines.
      openshift-install wait-for bootstrap-complete --dir FOLDER
    Once it has ended, take the bootstrap machine out of the load balancer for ports 6443 and 22623.
  verify: |
    The workers boot, and ask for certificates.
      oc get csr
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/server/bootstrap_server.go
  - https://github.com/redhat-cop/ocp4-helpernode/issues/172
  - https://github.com/okd-project/okd/issues/174
  - https://github.com/openshift/installer/issues/3711
