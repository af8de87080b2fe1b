# yaml-language-server: $schema=../schema.json
id: router-sha1-intermediate-certificate
title: One route's SHA-1 intermediate certificate stops the router from reloading
kind: bug
component: Networking / router
blocks: yes
summary:
  - The router admitted route <project>/<route>, whose chain has a CA certificate signed with SHA-1. HAProxy refuses that, and with it the whole configuration.
  - The router admitted a route whose chain has a CA certificate signed with SHA-1. HAProxy refuses that, and with it the whole configuration.
affected: from 4.16
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-45290", fixed: 4.19.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-49389", fixed: 4.18.2}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-49390", branch: "4.17"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-49391", fixed: 4.16.43}
affects:
  - {operator: ingress, text: $router-unavailable}
checks:
  refused:
    log: {namespace: openshift-ingress, container: router}
    text: unable to load chain certificate into SSL Context '/var/lib/haproxy/router/certs/<project>:<route>.pem'
    with: ca md too weak
workaround:
  risk: safe
  suggested: true
  steps: |
    Give the route a chain that is signed with SHA-256 or better. In 4.16.43, 4.18.2, 4.19.0 or later, the router rejects only that route.
      oc edit route -n <project> <route>
  verify: |
    The routers are ready, and log no more errors about reloading.
      oc logs -n openshift-ingress deployment/router-default --since=5m
sources:
  - https://github.com/openshift/router/commit/04dd45630
  - https://github.com/haproxy/haproxy/blob/v2.8.0/src/ssl_sock.c
  - https://github.com/openshift/router/blob/b447c4d27/pkg/router/template/router.go
  - https://github.com/haproxy/haproxy/issues/2117
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
