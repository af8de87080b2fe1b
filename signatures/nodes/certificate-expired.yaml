# yaml-language-server: $schema=../schema.json
id: certificate-expired
title: A certificate has expired
kind: class
component: Unknown
blocks: yes
summary:
  - The kubelet's client certificate on <kubelet.node> has expired, as happens when a cluster is off while it is due for renewal.
  - The <operator> operator is failing on an expired certificate.
  - Connections are being refused because a certificate has expired.
explains:
  - {id: oauth-route-unreachable, same: operator}
  - {id: ingress-canary-failing, same: operator}
  # An operator's certificate does not keep a kubelet out.
  - {id: node-csr-pending, same: culprit}
  - {id: node-not-ready, same: culprit}
outranks: [node-csr-pending, node-not-ready]
checks:
  kubelet:
    journal: {unit: kubelet}
    text: [existing bootstrap client certificate <...> is expired, currently active client certificate has expired]
  operators:
    condition: {operator: "*", is: [Degraded=True, Available=False]}
    text: &expired "x509: certificate has expired or is not yet valid"
    # The first is a clock that is behind, and the second a registry's certificate.
    unless: &others [is before, pinging <container|docker> registry]
    # An application's own certificate expires in the same words, on OpenShift too.
    near: &cluster
      - <kubelet|hyperkube|kubenswrapper|apiserver|oc login|oc whoami|oc adm|crc|bootstrap|bootkube|ignition|cluster operator>
      - <:6443|:22623|:10250|172.30.0.1:443|kubernetes.default|api-int|Degraded:|Available:>
      - oauth-openshift
      - openshift-<console|authentication|ingress|monitoring|image-registry>
      - $cluster-etcd
      - Unable to <authenticate the request|connect to the server>
    capture: {culprit: object.metadata.name}
  # One stale client is no outage, so it takes a steady stream.
  refused:
    log: {namespace: openshift-kube-apiserver, container: kube-apiserver}
    text: *expired
    unless: *others
    near: *cluster
    count: 5
    within: 15m
  nodeDown:
    condition: {kind: Node, is: Ready=Unknown}
    shares: kubelet.node
    supporting: true
match: kubelet || operators || refused || kubelet.ever && nodeDown
pasted:
  # CRC's wording.
  - text: [Kubelet <client|serving> certificate has expired, /var/lib/kubelet/pki/<_> still expired, "Certs have expired, they were valid till"]
  # Python's, as Ansible shows it.
  - text: "certificate verify failed: certificate has expired"
    with: port=6443
workaround:
  risk: safe
  steps:
    - when: [client certificate, Kubelet serving certificate, /var/lib/kubelet/pki, ":10250", Certs have expired]
      do: |
        The control plane renews its own certificates, but the kubelets' new ones need approval. Check that each request comes from a node of yours, and approve it. Repeat for the serving requests that follow.
          oc get csr | grep Pending
          oc adm certificate approve REQUEST
    - otherwise: true
      do: |
        See whose certificate it is. If you supplied it, for a route or the API's public address, replace its secret.
          openssl s_client -connect HOST:PORT -servername HOST </dev/null | openssl x509 -noout -subject -enddate
        If the cluster was off for long, its kubelets are waiting for their new certificates to be approved.
          oc get csr | grep Pending
  verify: |
    Every node is Ready, and no operator is degraded.
      oc get nodes,co
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/kubelet/certificate/bootstrap/bootstrap.go
  - https://pkg.go.dev/crypto/x509#CertificateInvalidError
  - https://github.com/openshift/machine-api-operator/blob/951196122/vendor/k8s.io/kubernetes/pkg/kubelet/certificate/transport.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/backup_and_restore/control_plane_backup_and_restore/disaster_recovery/scenario-3-expired-certs.txt
  - https://github.com/crc-org/crc/blob/827433674/pkg/crc/cluster/cert_renewal.go
  - https://github.com/crc-org/crc/blob/827433674/pkg/crc/cluster/cluster.go
