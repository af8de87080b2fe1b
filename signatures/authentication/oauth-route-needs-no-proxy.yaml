# yaml-language-server: $schema=../schema.json
id: oauth-route-needs-no-proxy
title: The OAuth route is reachable only without the proxy
kind: config
component: apiserver-auth
blocks: yes
summary: The operator reaches the OAuth route directly but not through the cluster's proxy, and noProxy does not exempt it. The routers and DNS work.
explains: [oauth-route-unreachable]
checks:
  proxied:
    condition: {operator: authentication, is: Degraded=True}
    text: failed to reach endpoint(<...>) missing in NO_PROXY
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Add .apps.CLUSTER_DOMAIN to spec.noProxy, after which the nodes reboot in turn. Or let the proxy reach the routers.
      oc edit proxy cluster
  verify: |
    The operator shows DEGRADED False.
      oc get co authentication
sources:
  - https://github.com/openshift/cluster-authentication-operator/blob/f3df4f5b2/pkg/controllers/proxyconfig/proxyconfig_controller.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/configuring_network_settings/enable-cluster-wide-proxy.txt
