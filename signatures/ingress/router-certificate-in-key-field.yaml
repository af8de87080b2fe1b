# yaml-language-server: $schema=../schema.json
id: router-certificate-in-key-field
title: A certificate in one route's key field stops the router from reloading
kind: bug
component: Networking / router
blocks: yes
summary:
  - The router admitted route <project>/<route>, and wrote its certificates in an order that HAProxy refuses. That happens when spec.tls.key also holds a certificate.
  - The router admitted a route, and wrote its certificates in an order that HAProxy refuses. That happens when spec.tls.key also holds a certificate.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-49769", fixed: 4.21.0}
affects:
  - {operator: ingress, text: $router-unavailable}
checks:
  refused:
    log: {namespace: openshift-ingress, container: router}
    text: inconsistencies between private key and certificate loaded <...>/var/lib/haproxy/router/certs/<project>:<route>.pem
workaround:
  risk: safe
  suggested: true
  steps: |
    Leave only the private key in the route's spec.tls.key, and put its certificate in spec.tls.certificate. In 4.21.0 or later, the router rejects only that route.
      oc edit route -n <project> <route>
  verify: |
    The routers are ready, and log no more errors about reloading.
      oc logs -n openshift-ingress deployment/router-default --since=5m
sources:
  - https://github.com/openshift/router/commit/665df7012
  - https://github.com/openshift/router/blob/b447c4d27/pkg/router/template/router.go
  - https://github.com/haproxy/haproxy/blob/v2.8.0/src/ssl_sock.c
  - https://github.com/haproxy/haproxy/blob/v2.8.0/src/ssl_ckch.c
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt
