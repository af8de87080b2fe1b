# yaml-language-server: $schema=../schema.json
id: ovs-vlan-parent-ambiguous
title: Two NetworkManager profiles share the name of a VLAN's parent
kind: bug
component: Networking / ovn-kubernetes
blocks: yes
summary:
  - ovs-configuration cannot build br-ex on <node>, because two connection profiles answer to the name of the VLAN's parent.
  - ovs-configuration cannot build br-ex, because two connection profiles answer to the name of the VLAN's parent.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-24356", branch: "4.16"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-29166", branch: "4.15"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-33590", branch: "4.14"}
checks:
  failed:
    journal: {unit: ovs-configuration}
    text: "Failed to add 'ovs-if-phys0' connection: vlan.parent:"
    then: is neither an UUID nor an interface name
  nodeDown:
    condition: {kind: Node, is: [Ready=Unknown, Ready=False]}
    supporting: true
match: failed || failed.ever && nodeDown
workaround:
  risk: disruptive
  suggested: true
  steps: |
    On the node, find the two profiles with the parent's name. The spare one has no DEVICE.
      nmcli -f NAME,UUID,TYPE,DEVICE connection show
    Delete the spare by its UUID, and reboot. Work from the console, since a mistake cuts the node off.
      sudo nmcli connection delete uuid UUID
      sudo systemctl reboot
  verify: |
    The service has succeeded, and br-ex has the node's address.
      systemctl status ovs-configuration
      ip address show br-ex
sources:
  - https://github.com/openshift/machine-config-operator/commit/a9b96f559
