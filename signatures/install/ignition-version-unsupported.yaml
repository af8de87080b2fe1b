# yaml-language-server: $schema=../schema.json
id: ignition-version-unsupported
title: A machine's boot image cannot read its Ignition config
kind: config
component: Installer / openshift-installer
blocks: no
summary: The Ignition file is written for another version of the format than the boot image reads. The image comes from another release, or a hand-written file that points to the real one has an old version number.
checks:
  refused:
    journal: {unit: "ignition-fetch*"}
    text: "<failed to fetch config|failed to acquire config|Ignition failed>: unsupported config version"
    near: [$openshift-named, rhcos, Red Hat Enterprise Linux CoreOS, ":22623", bootstrap.ign, master.ign, worker.ign]
workaround:
  risk: disruptive
  steps: |
    Compare the version in the installer's file with that of any file that you wrote to point to it, and make yours the same.
      jq .ignition.version FOLDER/worker.ign
    Use the installer and the boot image of one product and release, and provision the machine again.
      openshift-install coreos print-stream-json
  verify: |
    The machine's console gets past Ignition, and its node asks for a certificate.
      oc get csr
sources:
  - https://github.com/okd-project/okd/issues/98
  - https://github.com/openshift/installer/issues/2755
  - https://github.com/openshift/os/issues/1187
