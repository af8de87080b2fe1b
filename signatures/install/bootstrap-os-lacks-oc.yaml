# yaml-language-server: $schema=../schema.json
id: bootstrap-os-lacks-oc
title: The bootstrap machine is not running the release's operating system
kind: class
component: Installer / openshift-installer
blocks: no
summary: bootkube cannot find oc. OKD boots plain Fedora CoreOS, which has none, and must first switch to the release's own system. That switch has not happened.
checks:
  missing:
    journal: {unit: bootkube}
    text: "/usr/local/bin/bootkube.sh: line <#>: oc: command not found"
workaround:
  risk: disruptive
  suggested: true
  steps: |
    On the bootstrap machine, read why the switch failed. Copying oc there does not help, since the kubelet is missing too.
      journalctl -b -u release-image-pivot.service
    Boot the machine from the image that this installer names, and not from the newest one. If that fails as well, try a later release.
      openshift-install coreos print-stream-json
  verify: |
    The machine has both programs.
      command -v oc kubelet
sources:
  - https://github.com/okd-project/okd/issues/2041
  - https://github.com/okd-project/okd-scos/issues/27
  - https://github.com/okd-project/okd/issues/566
