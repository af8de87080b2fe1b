# yaml-language-server: $schema=../schema.json
id: bootkube-container-name-taken
title: A leftover container stops bootkube from going on
kind: class
component: Installer / openshift-installer
blocks: no
summary:
  - An earlier round of bootkube left the container <leftover> behind. Every new round fails on its name, and never removes it.
  - An earlier round of bootkube left a container behind. Every new round fails on its name, and never removes it.
checks:
  taken:
    journal: {unit: bootkube}
    text: 'creating container storage: the container name "<leftover>" is already in use'
    with: bootkube.sh
workaround:
  risk: safe
  steps: |
    On the bootstrap machine, remove the container that the message names. bootkube tries again by itself.
      sudo podman ps -a
      sudo podman rm <leftover>
  verify: |
    bootkube gets past that step.
      journalctl -b -f -u bootkube.service
sources:
  - https://github.com/openshift/installer/issues/5858
  - https://github.com/openshift/installer/pull/5803
  - https://github.com/okd-project/okd/issues/1204
  - https://github.com/openshift/origin/issues/24910
