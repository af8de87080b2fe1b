# What the words of an error mean. docs/causes.md describes the format.

# The first rule that matches decides, so a wrapper that says more than what it
# wraps, such as a webhook, stands above it.
errors:
  - reason: webhook
    match: 'failed calling (?:admission )?webhook "(?P<what>[\w.-]+)"'
    says: the webhook {what} does not answer
    advice: |
      Find the webhook's service, and bring its pods back. If its product was removed, the webhook is a leftover.
        oc get validatingwebhookconfigurations,mutatingwebhookconfigurations
    example: 'Internal error occurred: failed calling webhook "a.example.com": failed to call webhook: EOF'
  - reason: webhook
    match: '(?:admission webhook "|ValidatingAdmissionPolicy '')(?P<what>[\w.-]+)["''].* denied (?:the )?request'
    says: '{what} denies the request'
    advice: Change the object as the message asks, or have the policy's owner exempt this namespace.
    example: 'admission webhook "a.example.com" denied the request: no owner label'

  - reason: node-selector
    match: 'none are schedulable or ready for ingress pods'
    says: no node that may run the routers is ready and schedulable
    advice: |
      Bring up workers and approve their certificate requests, or make the control plane schedulable.
        oc get nodes,csr
    example: 'Got 0 worker nodes, 3 master nodes, 0 custom target nodes (none are schedulable or ready for ingress pods).'

  - reason: quota
    match: '(?:exceeded|failed) quota: (?P<what>[\w.-]+)'
    says: the quota {what} does not allow it
    advice: |
      Raise or remove the quota, or free what it counts.
        oc describe resourcequota {what} -n {namespace}
    example: 'pods "a" is forbidden: exceeded quota: small, requested: pods=1, used: pods=2, limited: pods=2'
  - reason: quota
    match: '(?:maximum|minimum) \S+ usage per (?:Container|Pod|PersistentVolumeClaim) is'
    says: a limit range does not allow it
    advice: |
      Change the limit range, or the pod's resources.
        oc describe limitrange -n {namespace}
    example: 'pods "a" is forbidden: maximum memory usage per Container is 1Gi, but limit is 2Gi'
  - reason: quota
    match: '\b[A-Z]\w+(?:LimitExceeded|QuotaExceeded)\b|QUOTA_EXCEEDED|Quota ''\w+'' exceeded|exceeding approved .* quota|requested more vCPU capacity|\bTooMany(?:LoadBalancers|Buckets)\b'
    unless: RequestLimitExceeded
    says: a quota of the cloud account is used up
    advice: Raise that quota with the cloud provider, or free what it counts.
    example: 'error launching instance: VcpuLimitExceeded'

  - reason: missing-reference
    match: '(?i)\b(?P<kind>secret|configmap|serviceaccount)s? "(?P<what>[\w.-]+)" not found'
    says: the {kind} {what} does not exist
    advice: |
      Restore it, or correct the reference. If an operator should create it, that operator's log says why it has not.
        oc get {kind} {what} -n {namespace}
    example: 'MountVolume.SetUp failed for volume "tls" : secret "serving-cert" not found'
  - reason: missing-reference
    match: '(?:couldn''t find key|references non-existent (?:secret|config) key:) (?P<what>[\w.-]+)'
    says: the key {what} is not in its secret or config map
    advice: Add the key, or correct the reference.
    example: couldn't find key password in Secret shop/db
  - reason: missing-reference
    match: 'no PriorityClass with name (?P<what>[\w.-]+) was found'
    says: the priority class {what} does not exist
    advice: Restore the priority class, or correct the reference.
    example: 'pods "a-" is forbidden: no PriorityClass with name high was found'

  - reason: forbidden
    match: unable to validate against any security context constraint
    says: no security context constraint admits the pod
    advice: |
      See whether a constraint, or the service account's right to use one, was changed.
        oc get scc
    example: 'pods "a-" is forbidden: unable to validate against any security context constraint: []'
  - reason: forbidden
    match: 'violates PodSecurity "(?P<what>[\w.:-]+)"'
    says: the pod violates the namespace's security level, {what}
    advice: |
      Compare the namespace's pod-security labels with what the pod needs.
        oc get namespace {namespace} --show-labels
    example: 'pods "a" is forbidden: violates PodSecurity "restricted:latest": privileged'
  - reason: forbidden
    match: container has runAsNonRoot and image
    says: it must run as a user other than root, and its image does not name one by number
    advice: See which security context constraint admitted the pod, in its openshift.io/scc annotation.
    example: container has runAsNonRoot and image will run as root
  - reason: credentials
    match: 'forbidden: User "system:anonymous" cannot'
    says: it has no valid credentials, and so is anonymous
    advice: |
      Check its token or client certificate. A kubelet has none until its certificate request is approved.
        oc get csr
    example: 'nodes is forbidden: User "system:anonymous" cannot create resource "nodes"'
  - reason: forbidden
    match: 'forbidden: User "(?P<what>[\w:.@-]+)" cannot'
    says: '{what} lacks a permission'
    advice: Restore the role or the binding that grants what the message names.
    example: 'nodes is forbidden: User "system:serviceaccount:a:b" cannot list resource "nodes"'
  - reason: forbidden
    match: ' is forbidden: '
    says: the API forbids a request
    advice: Remove the obstacle that the message names.
    example: 'pods "a" is forbidden: unable to create new content in namespace b because it is being terminated'

  - reason: invalid-object
    match: '\b(?P<kind>[A-Z]\w+)(?:\.[a-z0-9.-]+)? "(?P<what>[\w.:-]*)" is invalid'
    says: the API rejects {kind} {what} as invalid
    advice: Retrying cannot help. Correct the field that the message names or, if an operator wrote it, report this to its team.
    example: 'ConfigMap "a" is invalid: metadata.ownerReferences.uid: Invalid value: "": uid must not be empty'
  - reason: invalid-object
    match: 'error (?:unmarshaling JSON|converting YAML to JSON)|yaml: (?:line \d+|unmarshal errors):|strict decoding error|field not declared in schema'
    says: a configuration cannot be parsed
    advice: Retrying cannot help. Correct the configuration at the place that the message names.
    example: 'error converting YAML to JSON: yaml: line 3: mapping values are not allowed in this context'

  - reason: out-of-memory
    match: container init was OOM-killed
    says: its memory limit is too low for it to start
    advice: Raise the memory limit.
    example: 'unable to start container process: container init was OOM-killed (memory limit too low?)'
  - reason: node-network
    match: '(?i)no CNI configuration file|cni plugin not initialized|cni config uninitialized|Missing CNI default network|NetworkPluginNotReady|still waiting for readinessindicatorfile'
    says: it has no pod network
    example: No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?
  - reason: node-down
    match: 'container runtime is down|PLEG is not healthy|(?:crio|containerd)\.sock: connect: '
    says: its container runtime does not answer
    example: 'dial unix /var/run/crio/crio.sock: connect: no such file or directory'
  - reason: node-pressure
    match: no space left on device
    says: a disk is full
    advice: Free space on that disk, or enlarge it.
    example: 'write /var/lib/containers/x: no space left on device'

  - reason: dns
    match: 'lookup (?P<what>[\w.-]+)(?: on \S+)?: (?:no such host|server misbehaving|.*(?:i/o timeout|connection refused|no route to host))'
    says: the DNS look-up of {what} fails
    advice: Check that the name exists, and that the DNS server in the message answers from where the error arose.
    example: 'dial tcp: lookup quay.io on 10.0.0.2:53: read udp 10.0.0.6:3855->10.0.0.2:53: i/o timeout'
  - reason: dns
    match: 'Could not resolve host|Temporary failure in name resolution|Name or service not known|UnknownHostException'
    says: a DNS look-up fails
    advice: Check that the name exists, and that the DNS server answers from where the error arose.
    example: 'curl: (6) Could not resolve host: api-int.example.com'

  - reason: registry-untrusted
    pulling: true
    match: 'x509: |server gave HTTP response to HTTPS client'
    says: the registry's certificate is not trusted
    advice: |
      Renew the registry's certificate, or add its CA to the config map that additionalTrustedCA names.
        oc get image.config.openshift.io cluster -o yaml
    example: 'pinging container registry r.example.com: x509: certificate signed by unknown authority'
  - reason: registry-unreachable
    pulling: true
    match: '(?i)toomanyrequests|too many requests'
    says: the registry limits the rate of pulls
    advice: Pull with an account that has a higher limit, or from a mirror.
    example: 'reading manifest 1 in docker.io/library/a: toomanyrequests: You have reached your pull rate limit'
  - reason: image-not-found
    pulling: true
    match: '(?i)manifest unknown|name unknown|: not found|error parsing HTTP 404|code = NotFound|was deleted or has expired|invalid reference format|no image found in (?:manifest list|image index)|no match for platform|is not present with pull policy of Never'
    says: there is no such image
    advice: Check the image's name and tag. With a mirror, check that this image was copied to it.
    example: 'reading manifest v9 in quay.io/a/b: manifest unknown'
  - reason: image-unauthorized
    pulling: true
    match: '(?i)unauthorized|authentication required|invalid username/password|access denied|denied: |403 \(?Forbidden|failed to authorize|no basic auth credentials'
    unless: 'failed to authorize: .*dial tcp'
    says: the registry refuses the pull
    advice: Check that the pull secret has a valid entry for this registry, and that the repository exists.
    example: 'reading manifest v1 in quay.io/a/b: unauthorized: access to the requested resource is not authorized'
  - reason: registry-unreachable
    pulling: true
    match: 'i/o timeout|connection refused|connection reset|no route to host|network is unreachable|TLS handshake timeout|Client\.Timeout|deadline exceeded|\b50[234] [A-Z]'
    says: the registry does not answer
    advice: Check the way from the node to the registry, with its proxy and firewall.
    example: 'pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.1:443: i/o timeout'

  - reason: certificate
    match: 'x509: certificate has expired or is not yet valid'
    says: a certificate has expired, or is not yet valid
    advice: Compare the times in the message. Renew the certificate, or correct the clock.
    example: 'x509: certificate has expired or is not yet valid: current time 2024-01-02T00:00:00Z is after 2024-01-01T00:00:00Z'
  - reason: certificate
    match: 'x509: certificate signed by unknown authority'
    says: a certificate's issuer is not trusted
    advice: Add the issuer to the CA bundle that this client uses, or serve the whole chain.
    example: 'tls: failed to verify certificate: x509: certificate signed by unknown authority'
  - reason: certificate
    match: 'x509: certificate is valid for .*, not (?P<what>[\w.-]*\w)'
    says: '{what} answers with a certificate for other names'
    advice: If those are another server's names, the DNS or the load balancer leads to the wrong one. Otherwise add this name to the certificate.
    example: 'x509: certificate is valid for api-int.example.com, not oauth-openshift.apps.example.com'
  - reason: certificate
    match: 'x509: |tls: (?:bad|expired|unknown) certificate|tls: private key does not match|tls: failed to find any PEM data'
    says: a certificate is refused
    advice: Replace the certificate with one that is right for this name and key.
    example: 'remote error: tls: bad certificate'

  - reason: credentials
    match: '\b(?:InvalidClientTokenId|InvalidAccessKeyId|SignatureDoesNotMatch|AuthFailure|ExpiredToken|UnauthorizedOperation|AccessDenied(?:Exception)?|AuthorizationFailed|AuthenticationFailed|NoCredentialProviders|InvalidIdentityToken|AADSTS\d+|invalid_grant|invalid_client)\b|is not authorized to perform|incorrect user name or password|googleapi: Error 40[13]|cloud creds are insufficient|[Ii]nvalid [Cc]redentials|\b401 Unauthorized|(?:^|: )Unauthorized\b|asked for the client to provide credentials|your Red Hat account is not enabled'
    says: its credentials are refused
    advice: Check that the credentials are current, and that they allow what the message names.
    example: 'InvalidClientTokenId: The security token included in the request is invalid.'

  - reason: connection
    match: '"https://(?:oauth-openshift|[a-z]+-openshift-[a-z-]+)\.(?P<what>apps\.[\w.-]+)[^"]*": (?:EOF|context deadline exceeded|dial tcp|read tcp)'
    says: the routes under {what} do not answer
    advice: |
      Check that the routers run, and that the wildcard name and the load balancer lead to them from inside the cluster.
        oc get pods -n openshift-ingress -o wide
    example: 'Get "https://oauth-openshift.apps.example.com/healthz": EOF'
  - reason: connection
    match: 'dial tcp (?P<what>[\w.:\[\]-]+): (?:connect: |i/o timeout)'
    says: it cannot connect to {what}
    advice: Check that something listens at that address, and the firewall, proxy and load balancer on the way.
    example: 'Get "https://10.0.0.1:6443/readyz": dial tcp 10.0.0.1:6443: connect: connection refused'
  - reason: connection
    match: 'the server is currently unable to handle the request|statusCode = 50[234]|\b50[234] (?:Service Unavailable|Bad Gateway|Gateway Time)|the server was unable to return a response|etcdserver: (?:request timed out|no leader)'
    says: a server that it needs is unavailable
    advice: Look at the pods of the server that the message names, and at the way to them.
    example: 'the server is currently unable to handle the request (get routes.route.openshift.io console)'
  - reason: connection
    match: '(?i:connection refused)|connection to the server \S+ was refused|connection reset by peer|no route to host|network is unreachable|i/o timeout|TLS handshake timeout|Client\.Timeout exceeded|http2: client connection lost|proxyconnect tcp|"https?://[^"]+": (?:EOF|context deadline exceeded)'
    says: a connection fails
    advice: Check the server that the message names, and the firewall, proxy and load balancer on the way.
    example: 'Get "https://console.apps.example.com": EOF'

# Whose a quoted error is, where its own words tell. With no namespace, it need not be the platform's.
authors:
  - match: '^(?:Unable to connect to the server|The connection to the server).*\bapi\.\S+(?::6443| on |: no such)'
    is: a call to the cluster's API
    namespace: openshift-kube-apiserver
  - {match: '(?i)failed to provision volume with StorageClass', is: a volume's provisioner}
  - {match: '\bbuild error: ', is: a build}
  - {match: 'runtime network not ready: |^[EF]\d{4} [\d:. ]+ kubelet\w*\.go:', is: a kubelet}
  - match: 'failed to update OS to |error running rpm-ostree |\bfirstboot_complete_machineconfig\.go:'
    is: the update of a node's operating system
    namespace: openshift-machine-config-operator
  - {match: '\bovnkube\.go:\d+\]', is: ovnkube, namespace: openshift-ovn-kubernetes}
  - {match: '\bMarking Degraded due to: |Rolling back applied changes to OS', is: machine-config-daemon, namespace: openshift-machine-config-operator}
  - {match: '\berrorpage\.go:\d+\] ', is: the OAuth server, namespace: openshift-authentication}
  - {match: 'error contacting auth provider', is: the console, namespace: openshift-console}
  - {match: '\] (?:kernel BUG at |Kernel panic - |BUG: )', is: the kernel, unit: kernel}
  - {match: 'is not one of the available updates|^No updates available', is: the cluster-version operator, namespace: openshift-cluster-version}
  - {match: 'error reloading router: ', is: the router, namespace: openshift-ingress}
  - {match: 'github\.com/openshift/cluster-bootstrap/', is: bootkube, unit: bootkube}

# What failed, where nothing else tells. These give no owner. The first that matches decides, and $1 is its group.
hints:
  - {match: '(?i)namespace"?[=:] ?"?(?:openshift-)?([a-z0-9-]{1,50}-operator)(?:["\s,]|$)', is: the $1}
  - {match: '\b(?:pod_workers|kuberuntime_\w+|remote_(?:runtime|image)|eviction_manager|kubelet\w*)\.go:\d', is: a kubelet}
  - {match: 'crio\[\d+\]: ', is: CRI-O}
  - {match: '(?i)pull(?:ing)? image|pinging (?:container|docker) registry|reading manifest|ErrImagePull', is: an image pull}
  - {match: '"https?://[^"/]+/v2/|does not support v2 API', is: a call to an image registry}
  - {match: '\bclient: etcd cluster is unavailable|\betcdserver: ', is: a call to etcd}
  - {match: '^F\d{4} [\d:. ]+ helpers\.go:\d+\] ', is: the command-line client}
  - {match: 'no matches for kind |^Error from server', is: a call to the API}

# What people call the parts that operators.yaml does not name. The first that matches decides.
parts:
  - {match: '(?:^|[^\w.\]])([a-z][a-z0-9-]{2,60})\.service(?:[^\w.]|\.\s|\.?$)', is: $1, unit: $1}
  - {match: '(?i)\bcri.?o\b', is: CRI-O, unit: crio}
  - {match: '\b(?:ovs-configuration|configure-ovs)\b', is: ovs-configuration, unit: ovs-configuration}
  - {match: '(?i)\bbootkube\b', is: bootkube, unit: bootkube}
  - {match: '(?i)\bcoreos-install', is: coreos-installer, unit: coreos-installer}
  - {match: '(?i)\bkubelet(?:$|[^/\w])', is: the kubelet, unit: kubelet}
  - {match: '(?i)\b(?:grub|dracut|emergency (?:shell|mode))\b|\.device/start', is: a machine's boot, unit: initrd}
  - {match: '(?i)\betcd\b', is: etcd, namespace: openshift-etcd}
  - {match: '(?i)\b(?:internal|integrated|(?:the|an|openshift) image) registry|openshift-image-registry\.', is: the image registry, namespace: openshift-image-registry}
  - {match: '(?i)\boperators? ?hub\b|\bmarketplace\b|-operator-index\b', is: the marketplace, namespace: openshift-marketplace}
  - {match: '(?i)\bweb.console|\bconsole"? (?:fail|pod|plugin)', is: the console, namespace: openshift-console}
  - {match: 'You must be logged in to the server', is: the API's authentication, namespace: openshift-authentication}
  - {match: '\bservice-ca\b', is: service-ca, namespace: openshift-service-ca}
  - {match: '\bMC[OD]\b', is: the machine-config operator, namespace: openshift-machine-config-operator}

# What a report is about, by its vocabulary, where it names no part. The first that matches decides.
topics:
  - {match: '\b([a-z0-9]+(?:-[a-z0-9]+){1,6}) (?:pods?|containers?|deployment|daemonset)\b', is: $1}
  - {match: '\b(?:CSV|ClusterServiceVersion|OLM|[Ii]nstall[Pp]lan|[Cc]atalog[Ss]ource)s?\b|requirements couldn''t be found', is: something in OLM, namespace: openshift-operator-lifecycle-manager}
  - {match: '\b(?:openshift-)?((?:[a-z0-9]+-){1,6}operator)(?:[^\w-]|$)', is: the $1}
  - {match: '(?i)\bcrc (?:start|setup|VM)\b|\bin driver during machine', is: CRC's virtual machine}
  - {match: '(?i)\b(?:assisted|agent.based) installer\b', is: the installer, kind: AgentInstall}
  - {match: '(?i)\bopenshift-install create\b|failed to fetch [\w ]+: failed to fetch|\binstall-config\b|\binstaller (?:fails|quits|stops|exits)', is: the installer, kind: Install}
  - {match: '\b(oc[ -](?:mirror|adm [a-z-]+|new-app))\b', is: $1}
  - {match: '(?i)\bbootstrap(?:ping)? (?:node|machine|host|VM|fail)', is: something on the bootstrap machine, unit: bootkube}
  - {match: '(?i)\b(?:machine ?config(?:s|pools?)?|mcp|rpm-ostree|pool (?:master|worker))\b', is: something in machine configuration, namespace: openshift-machine-config-operator}
  - {match: '(?i)\bmachine ?sets?\b|\bmachines\.[a-z]|valid node reference', is: something in the machine API, namespace: openshift-machine-api}
  - {match: '(?i)\b(?:oauth|ldap|openid|oidc|htpasswd|identity providers?|login failed)\b', is: something in the login, namespace: openshift-authentication}
  - {match: '(?i)\b(?:pvcs?|persistent ?volumes?|storage ?class(?:es)?|csi|nfs)\b', is: something in storage, namespace: openshift-cluster-storage-operator}
  - {match: '(?i)\b(?:build ?configs?|s2i|builds? (?:fail|pods?))', is: a build, namespace: openshift-controller-manager}
  - {match: '(?i)\b(?:router|haproxy|ingress ?controller)\b', is: the router, namespace: openshift-ingress}
  - {match: '(?i)\b(?:ovn|sdn|cni|egress ?ip|pod(?:.to.|2)pod|between pods|pods? .*connectivity)\b', is: something in the pod network, namespace: openshift-network-operator}
  - {match: '(?i)\bcoredns\b|\bdns\b.*\bpods?\b|\bpods?\b.*\b(?:dns|resolv)|\bndots\b', is: something in the cluster's DNS, namespace: openshift-dns}
  - {match: '(?i)\b(?:prometheus|alertmanager|grafana|thanos)\b', is: something in monitoring, namespace: openshift-monitoring}
  - {match: '\bapi\.\S+:6443\b|(?i:\b(?:kube-)?api.?server\b)', is: a call to the API server, namespace: openshift-kube-apiserver}
  - {match: '(?i)(?:^|\s)crc(?:\s|$)', is: something in CRC}

# An error arose while pulling an image.
pulling: '(?i)pull(?:ing)? (?:and unpack )?image|(?:podman|crictl) pull|pinging container registry|docker://|reading manifest|ErrImage|ImagePull|InvalidImageName|unable to retrieve auth token'

# A line tells of a failure, of whatever kind.
failure: '(?i)\b(?:error|err|fail(?:s|ed|ure|ing)?|fatal|panic|unable|cannot|can''t|could ?n[o'']t|invalid|denied|refused|unexpected|unknown|unsupported|mismatch|missing|not (?:found|permitted|configured|allowed|supported|set)|no such|must|unbound variable|already in use|exceeded|corrupt\w*)\b|\w(?:Exception|Error)\b'

# A line is the one with which a program gave up.
fatal: '(?:^|\s)(?:F\d{4} \d\d:|panic: |fatal error: )|level=fatal|"level":"(?:fatal|panic)"|\bFATAL\b'
panic: '(?:^|\s)(?:panic: |fatal error: )|Observed a panic'

# A message says only that pods are lacking.
shortfall:
  - requested instances are unavailable
  - '(?i)\b(?:unavailable|available|updated|ready) replica|replicas? (?:are |is )?(?:available|ready|unavailable)|minimum availability|available replicas|MinimumReplicas'
  - '(?i)\b(?:deployment|daemonset|statefulset)\b.*\b(?:not (?:available|ready)|unavailable|progressing|rollout|to deploy pods)'
  - '(?i)\bpods? (?:are |is )?(?:available|unavailable|not ready)|no (?:\S+ )+pods available'
  - '(?i)waiting for \w+ ?rollout|rollout is not making progress|waitFor(?:Deployment|Daemonset)Rollout'
  - members are available|not fault tolerant|nodes are active|Missing operand on node
  - 'DNS "?\w+"? is (?:degraded|unavailable)'

# A message restates a symptom, though it has the words of an error.
vague:
  - '(?:context deadline exceeded|timed out waiting for the condition|context canceled)\W*$'
  - 'pods? "[^"]+" not found$'
  - missing required resources|PreconditionNotReady|is not ready, retrying|has not progressed
  - '(?i)are failing|is degraded$|are degraded: [\w, -]+$|backoff limit|for more information|exit status \d+$'

# Healthy programs log these all the time.
noise:
  - the object has been modified; please apply your changes
  - 'err(?:or)?: <nil>|^clusteroperator/[a-z-]+ is missing$'
  - 'leaderelection\.go|TLS handshake error|use of closed network connection|context canceled'
  - 'Unable to authenticate the request|synthetic requeue request|watch of \S+ ended with'

# A line of a condition says that all is well.
well:
  - '(?i)All is well|All master nodes are ready|No unhealthy members|\bAsExpected\b|as expected'
  - 'Available: (?:\d+ (?:nodes are active|members are available)|.*\b(?:is ready|has available|has minimum|has been created|is deployed))'

# A call got no useful answer, though its connection did not fail.
unanswered: '\b(?:404|50[234])\b|\bis not (?:available|admitted)|not yet available|no (?:admitted )?ingress for|RouteNotAdmitted'

# A condition tells of work that is going on, or passes on another's state.
underWay: '(?i)\b(?:working towards|updat(?:ing|ed)|upgrading|rolling out|deploying|initializing|reconciling|syncing|starting|moving to|at revision|degraded|unavailable)\b'

# What a long error can best do without.
padding: 'provider "?[\w.-]+"?: Forbidden: not usable by user or serviceaccount(?:, )?'
