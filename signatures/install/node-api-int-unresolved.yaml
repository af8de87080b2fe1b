# yaml-language-server: $schema=../schema.json
id: node-api-int-unresolved
title: A new machine cannot resolve the cluster's internal API name
kind: config
component: Installer / openshift-installer
blocks: no
summary: Machines fetch their configuration from api-int, a name apart from api. The DNS server that this machine uses has no record of it.
checks:
  ignition:
    journal: {unit: ignition-fetch}
    text: "dial tcp: lookup api-int.<_> on <...> no such host"
    with: "GET error:"
    # Only the last try counts.
    unlessThen: ["GET result:", "GET error:"]
  bootkube:
    journal: {unit: bootkube}
    text: &unresolved Unable to resolve API_INT_URL
    count: 3
    pasted: false
match: any
pasted:
  # bootkube can ask before the cluster's own DNS is up.
  - text: *unresolved
    count: 3
    unlessThen: Successfully resolved API_INT_URL
workaround:
  risk: safe
  steps: |
    Add an A, AAAA or CNAME record for api-int.CLUSTER_DOMAIN that leads to the API's load balancer, and a PTR record for its address. Put them on the DNS server that the machines use, which may not be the one that your workstation uses.
  verify: |
    That server answers with the load balancer's address.
      dig +short api-int.CLUSTER_DOMAIN @DNS_SERVER
sources:
  - https://github.com/openshift/installer/blob/f3f44e848/data/data/bootstrap/files/usr/local/bin/bootstrap-verify-api-server-urls.sh
  - https://github.com/redhat-cop/ocp4-helpernode/issues/270
  - https://github.com/openshift/installer/issues/4968
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
  - https://github.com/okd-project/okd/issues/168
