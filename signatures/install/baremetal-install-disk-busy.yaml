# yaml-language-server: $schema=../schema.json
id: baremetal-install-disk-busy
title: A machine is told to install onto the disk that it runs from
kind: config
component: RHCOS
blocks: no
summary: coreos-installer refuses the disk because the running system has it mounted. The machine booted from a disk image or an earlier install, and not from the live image.
checks:
  busy:
    journal: {unit: install-to-disk}
    text: mounted on /sysroot
    with: install-to-disk.sh
    near: checking for exclusive access to
workaround:
  risk: data-loss
  steps: |
    Boot the machine from the live ISO or by PXE, and install from there. That overwrites the disk. A VM made from a ready disk image needs no install: give it the Ignition file as user data.
  verify: |
    Before installing, nothing on the target disk is mounted.
      lsblk
sources:
  - https://github.com/coreos/coreos-installer/issues/803
  - https://github.com/coreos/coreos-installer/issues/1463
