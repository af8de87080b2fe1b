# What goes wrong in an install, and what to do about it. docs/installs.md describes the format.

# failed and stuck start a summary, for an installer that gave up and for one that has not.
# advice is the next step where no rule gives one. bundled replaces it when the log bundle
# is at hand, and agent for the agent-based installer. then follows any advice. If a stage
# lists the operators that it needs, the others are expected to be down.
stages:
  install-config:
    failed: the install failed at install-config
    stuck: the install stops at install-config
    advice: |
      Correct what the error names. If install-config.yaml is right, try it in an empty folder, since the installer keeps hidden state in the old one.
        openshift-install create manifests --dir NEW_FOLDER
  infrastructure:
    failed: the install failed while preparing infrastructure
    stuck: the install is stuck preparing infrastructure
    advice: |
      Look up the error in the platform's own activity log. In .openshift_install.log, the lines before it name the resource.
    agent: |
      On each machine's console, see whether it booted the agent image and has its address. On the rendezvous host, read the services' journals.
        journalctl -b -u assisted-service.service -u agent.service
    then: If the attempt created anything, remove it with openshift-install destroy cluster before you try again from an empty folder.
  bootstrap-api:
    failed: the install failed waiting for the bootstrap API
    stuck: the install is stuck waiting for the bootstrap API
    advice: &bootstrap-journal |
      On the bootstrap machine, see how far its services got. If they run, check the DNS name api and the load balancer's port 6443.
        journalctl -b -u release-image.service -u bootkube.service
      Then attach the log bundle.
        openshift-install gather bootstrap --dir INSTALL_FOLDER
    bundled: In the bundle, read the logs of etcd and kube-apiserver under bootstrap/containers.
    agent: &agent-gather |
      Check that api and api-int resolve from the installer's host and from the machines. Then attach the rendezvous host's logs.
        ssh core@RENDEZVOUS_HOST agent-gather -O >agent-gather.tar.xz
    needs: [etcd, kube-apiserver]
  bootstrapping:
    failed: bootstrapping failed
    stuck: the install is stuck in bootstrapping
    advice: |
      The control-plane machines have not taken over from the bootstrap machine. See whether all of them became nodes. The console of one that is missing shows whether it got its config from api-int, on port 22623.
        oc --kubeconfig INSTALL_FOLDER/auth/kubeconfig get nodes,csr
      Then attach the log bundle.
        openshift-install gather bootstrap --dir INSTALL_FOLDER
    bundled: |
      A control-plane machine that has no folder in the bundle could not be reached, so look at its console. For the others, read the logs of etcd and kube-apiserver under control-plane.
    agent: *agent-gather
    needs:
      - cloud-controller-manager
      - config-operator
      - etcd
      - kube-apiserver
      - kube-controller-manager
      - kube-scheduler
      - machine-approver
      - machine-config
      - network
      - service-ca
  workers-joining:
    failed: the install failed with workers not joining
    stuck: workers are not joining the cluster
    advice: &workers |
      See how far the workers got. Approve their pending CSRs: each needs two in turn. A machine's status says why it was not created, and the console of one with no CSR why it did not boot.
        oc get nodes,csr
        oc get machines.machine.openshift.io -n openshift-machine-api -o wide
  operators:
    failed: the install failed waiting for operators
    stuck: the install is stuck waiting for operators
    advice: |
      The cluster's API is up, so ask it. First see that every worker has joined and that no CSR is pending.
        oc get nodes,csr,clusteroperators
      Then attach the output of oc adm must-gather. Once the cause is mended, the install can go on.
        openshift-install wait-for install-complete --dir INSTALL_FOLDER

# Operators that are often degraded while an install succeeds.
incidental: [insights, marketplace, openshift-samples]

# Units that log all sorts of errors in any install. Only their obstacles count.
chatty: [approve-csr, bootkube, cluster-bootstrap, crio, ignition, kubelet, podman, systemd]

# The errors of the installer and of the machines' services. The first rule that matches any
# of them decides, and phrases.yaml has a say only after these. with is a second pattern that
# must match, during the stages in which the rule holds, and stage the one that it implies.
errors:
  - reason: registry-untrusted
    match: 'proxyconnect tcp: (?:tls: .*)?x509: '
    with: &pulling '(?i)pinging (?:docker|container) registry|docker://|pull(?:ing)? image|reading manifest|ErrImage|error pulling|unable to pull'
    says: the proxy's certificate is not trusted, so no image can be pulled
    advice: Add the proxy's CA to additionalTrustBundle in install-config.yaml, and install again.
    example: 'pinging container registry quay.io: Get "https://quay.io/v2/": proxyconnect tcp: x509: certificate signed by unknown authority'
  - reason: registry-unreachable
    match: 'proxyconnect tcp: '
    with: *pulling
    says: the proxy does not answer, so no image can be pulled
    advice: Check the proxy's address in install-config.yaml, and that the machines' network can reach it.
    example: 'pinging container registry quay.io: Get "https://quay.io/v2/": proxyconnect tcp: dial tcp 192.0.2.1:3128: i/o timeout'
  - reason: registry-untrusted
    match: 'x509: |server gave HTTP response to HTTPS client'
    with: *pulling
    says: the certificate of the registry or mirror is not trusted
    advice: Add the CA of the mirror, or of a proxy that inspects TLS, to additionalTrustBundle in install-config.yaml. Check the machine's clock, and that the certificate has the mirror's name. Then install again.
    example: 'pinging container registry mirror.example.com: x509: certificate signed by unknown authority'
  - reason: image-not-found
    match: '(?i)manifest unknown|name unknown|was deleted or has expired'
    with: *pulling
    says: the registry has no such image
    advice: Use the installer of a published release, since nightly images are pruned. With a mirror, check that this very release was copied to it.
    example: 'reading manifest sha256:0a in registry.example.com/release: manifest unknown'
  - reason: image-unauthorized
    match: '(?i)unauthorized|authentication required|invalid username/password|denied: '
    with: *pulling
    says: the registry refuses the pull secret
    advice: Put a current entry for this registry in pullSecret in install-config.yaml, and install again.
    example: 'reading manifest sha256:0a in quay.io/a/b: unauthorized: access to the requested resource is not authorized'
  - reason: dns
    match: 'lookup (?P<what>[\w.-]+)(?: on \S+)?: '
    with: *pulling
    says: the registry's name {what} does not resolve
    advice: Give the machine a DNS server that knows the registry. Without access to the internet, set a proxy or a mirror in install-config.yaml.
    example: 'pinging container registry quay.io: dial tcp: lookup quay.io on 192.0.2.1:53: no such host'
  - reason: registry-unreachable
    match: 'i/o timeout|connection refused|connection reset|no route to host|network is unreachable|TLS handshake timeout|\b50[234] [A-Z]'
    with: *pulling
    says: the registry does not answer
    advice: Check the machine's route to the registry. Without access to the internet, set a proxy or a mirror in install-config.yaml.
    example: 'pinging container registry quay.io: dial tcp 192.0.2.1:443: i/o timeout'

  - reason: invalid-object
    match: 'not supported in Cross Cloud request'
    says: the account is in another Azure cloud than the one that the installer calls
    advice: Write install-config.yaml yourself, and name the account's cloud in platform.azure.cloudName.
    example: 'AADSTS900382: Confidential Client is not supported in Cross Cloud request.'
  - reason: credentials
    match: explicit deny in a service control policy
    says: a service control policy of the AWS organisation forbids a request
    advice: Have the organisation's administrator allow the action that the message names. No permission of the account itself overrides the policy.
    example: 'AccessDenied: not authorized to perform: ec2:CreateVpc with an explicit deny in a service control policy'
  - reason: credentials
    match: 'PendingVerification|account is currently blocked|OptInRequired|MissingSubscriptionRegistration|SERVICE_DISABLED|accessNotConfigured|(?i:services are not enabled in this project|billing account .* (?:disabled|closed))'
    says: the cloud account is not enabled for this request
    advice: Have the provider verify or unblock the account, or enable the service that the message names.
    example: 'PendingVerification: Your request for accessing resources in this region is being validated'
  - reason: credentials
    match: 'Client\.InternalError: Client error on launch|InvalidKMSKey'
    says: an instance ended as it launched, as one does that may not use the key of its disk
    advice: Check that the account's default EBS key, or the one in install-config.yaml, is enabled, and that its policy lets the installer's role use it.
    example: 'Failed to reach target state. Reason: Client.InternalError: Client error on launch'
  - reason: quota
    match: 'InsufficientInstanceCapacity|ZONE_RESOURCE_POOL_EXHAUSTED|does not have enough resources available|SkuNotAvailable|AllocationFailed|No valid host was found'
    says: the cloud has no capacity for that type of machine there
    advice: Choose other zones or another type of machine in install-config.yaml, or try later.
    example: 'InsufficientInstanceCapacity: We currently do not have sufficient m5.2xlarge capacity'
  - reason: quota
    match: Not enough IP space available|InsufficientFreeAddressesInSubnet|IP_SPACE_EXHAUSTED|IpAddressGenerationFailure
    says: a subnet has too few free addresses
    advice: Use a larger subnet, or free addresses in this one.
    example: 'InvalidSubnet: Not enough IP space available in subnet-0a'
  - reason: quota
    match: 'TagLimitExceeded|number of tags has reached the maximum'
    says: a resource has as many tags as the cloud allows
    advice: Remove tags from that resource, such as those of clusters that are gone, or set fewer userTags.
    example: 'TagLimitExceeded: The resultant tag set must not have more than 50 user tags.'
  - reason: error
    match: 'RequestLimitExceeded|Throttling: Rate exceeded|rateLimitExceeded'
    says: the cloud limits the rate of the account's requests
    advice: Try again when less else is running in the account.
    example: 'Throttling: Rate exceeded'
  - reason: quota
    match: 'MissingQuota|\w*(?:Limit|Quota)Exceeded|QUOTA_EXCEEDED|(?i:quota \S+ exceeded|quota exceeded|exceeding (?:approved .*)?quota|exceeds? quota)|OverQuota|\bTooMany(?:Host|Load|Buck|Target)\w+|more vCPU capacity|\w+LimitReached'
    says: a quota of the cloud account is used up
    advice: Raise the quota that the message names, free what it counts, or install in another region.
    example: "Quota 'SSD_TOTAL_GB' exceeded. Limit: 500.0 in region asia-northeast2."
  - reason: credentials
    match: 'credentials insufficient|\b(?:AccessDenied\w*|UnauthorizedOperation|AuthorizationFailed|NoPermission)\b|not authorized to perform|Error 403|Permission to perform this operation was denied|(?i:policy does(?:n.t| not) allow|privileges missing)'
    during: &early [install-config, infrastructure]
    says: the installer's account lacks a permission
    advice: Grant the account what the message names. The installer's log may list more, in warnings before the error.
    example: 'validate AWS credentials: current credentials insufficient for performing cluster installation'
  - reason: credentials
    match: '\b(?:InvalidClientTokenId|SignatureDoesNotMatch|AuthFailure|ExpiredToken|RequestExpired|NoCredentialProviders|AADSTS\d+|invalid_grant|invalid_client)\b|Authentication failed|incorrect user name or password|could not find default credentials|requires authentication|StatusCode=401'
    during: *early
    says: the platform refuses the installer's credentials
    advice: Renew or correct the credentials, and try them with the platform's own client on the installer's host. Check that host's clock too.
    example: 'failed to create a network client: Authentication failed'

  - reason: dns
    match: '(?i)Tried to create resource record set.*already exists|record.* already exists|already has record|ConflictingDomainExists'
    during: *early
    says: the cluster's DNS records exist already
    advice: Another cluster has this name and base domain, or an earlier attempt left its records. Remove them, or choose another name.
    example: "InvalidChangeBatch: [Tried to create resource record set [name='api.a.example.com.'type='A'] but it already exists]"
  - reason: dns
    match: '(?i)multiple Route53Zone found'
    says: several DNS zones have the base domain's name
    advice: Remove the zone that is not in use, or choose another base domain.
    example: multiple Route53Zone found please use vpc_id option to filter
  - reason: dns
    match: '(?i)no (?:matching )?(?:public )?(?:route ?53 ?|dns |hosted )+zones?|(?:dns|hosted|public) zone.* not found|NoSuchHostedZone|dnszones/.* not found'
    during: *early
    says: the account has no public DNS zone for the base domain
    advice: Create a public zone for baseDomain in this account and delegate the domain to it, or correct baseDomain.
    example: no public Route 53 hosted zones found
  - reason: certificate
    match: 'x509: |(?i:error parsing CA cert)'
    during: *early
    says: the installer's host cannot verify the certificate of a server that it calls
    advice: Give the installer's host the right CA of that server, such as vCenter's, the cloud's or a proxy's, in its trust store or in the file that the message names.
    example: 'Post "https://vcenter.example.com/sdk": x509: certificate signed by unknown authority'
  - reason: error
    match: '(?i)InvalidAMIID|failed to use cached \w+ .*image|checksum mismatch|failed to (?:import|upload|download) \w* ?(?:ova|image)|no (?:rhcos )?(?:ami|image) found|could not find (?:the )?image|source blob .* is not accessible|failed to fetch RHCOS|coreos\S+ of type .* was not found'
    during: *early
    says: the boot image cannot be fetched, uploaded or found
    advice: Check that the installer's host can download the image and reach the platform's storage, and empty ~/.cache/openshift-installer. If install-config.yaml names an image, check that it exists in this region.
    example: 'failed to use cached vsphere image: Checksum mismatch for /a; expected=0a found=0b'
  - reason: invalid-object
    match: '(?P<what>[a-zA-Z][\w.\[\]]*): (?:Invalid value|Required value|Unsupported value|Forbidden|Not found|Duplicate value|Too long|Too many)\b'
    during: *early
    with: '(?i)install.?config|platform \w+ check|agent|^\[?(?:platform|networking|compute|controlPlane|metadata)\.'
    stage: install-config
    says: the installer refuses the field {what}
    advice: &config |
      Correct that in install-config.yaml. The installer consumes the file, so keep a copy, and try it in an empty folder.
        openshift-install create manifests --dir NEW_FOLDER
    example: 'invalid "install-config.yaml" file: platform.aws.region: Required value: region must be specified'
  - reason: invalid-object
    match: 'error (?:unmarshaling JSON|converting YAML to JSON)|yaml: |cannot unmarshal|unknown field'
    during: [install-config]
    says: a configuration file cannot be parsed
    advice: Correct the file at the place that the message names. Check its indentation, and that pullSecret is one line in single quotes.
    example: 'failed to unmarshal install-config.yaml: error converting YAML to JSON: yaml: line 3: did not find expected key'
  - reason: invalid-object
    match: is a UPI platform
    stage: install-config
    says: the installer creates no machines on this platform
    advice: Use create ignition-configs in place of create cluster, boot the machines from those files, and run wait-for bootstrap-complete.
    example: cannot create the cluster because "none" is a UPI platform
  - reason: error
    match: 'terraform\S*tfstate"? already exists|There may already be a running cluster'
    says: the folder holds an earlier attempt
    advice: Use a new folder for each attempt.
    example: '"terraform.tfstate" already exists.  There may already be a running cluster'
  - reason: error
    match: 'loading kubeconfig: .*no such file'
    says: the installer was run outside the install's folder
    advice: Pass --dir with the folder in which the Ignition files were made. It holds auth/kubeconfig.
    example: 'loading kubeconfig: stat auth/kubeconfig: no such file or directory'
  - reason: error
    match: does not exist in clouds.yaml
    says: clouds.yaml lacks the cloud that the installer looks for
    advice: Make platform.openstack.cloud, OS_CLOUD and the entry in clouds.yaml agree.
    example: cloud openstack does not exist in clouds.yaml
  - reason: error
    match: 'Invalid(?:Vpc|Subnet)ID|(?i:\b(?:network|subnet|vnet|datastore|datacenter|resource pool|folder)\b[^:]{0,80} (?:not found|was not found|does not exist))'
    during: *early
    says: a network or another resource that the install needs does not exist
    advice: Check its name in install-config.yaml, and that it is in this account and region.
    example: "InvalidVpcID.NotFound: The vpc ID 'vpc-0a' does not exist"
  - reason: error
    match: '(?i)launching source instance: timeout while waiting'
    says: the cloud did not launch an instance in time, often for lack of capacity in that zone
    advice: The RunInstances events in CloudTrail have the real error. Try other zones or another type of instance.
    example: "Error launching source instance: timeout while waiting for state to become 'success' (timeout: 30s)"
  - reason: connection
    match: could not contact (?:Ironic )?API
    during: [infrastructure]
    says: the provisioning service on the bootstrap machine does not answer
    advice: On the bootstrap machine, see whether it could pull its images, and whether the ironic containers run. Check that the installer's host reaches it.
    example: 'could not contact Ironic API: timeout reached'
  - reason: error
    match: "'(?:deploy|inspect|clean) failed'|could not inspect"
    during: [infrastructure]
    says: a bare-metal host could not be inspected or provisioned
    advice: Watch that host's console while it boots. Check its BMC's address and credentials, its boot MAC address and its root device hint.
    example: "cannot go from state 'deploy failed' to state 'manageable'"
  - reason: error
    match: 'timeout while waiting for state to become|Provider produced inconsistent result|\bInternalFailure\b'
    says: the cloud was slow or inconsistent in creating a resource
    advice: This often passes. If it comes again, look the resource up in the platform's activity log.
    example: "timeout while waiting for state to become 'INSYNC' (last state: 'PENDING', timeout: 15m0s)"
  - reason: error
    match: 'terraform destroy: |(?i:error destroying bootstrap resources|Error deleting )'
    during: [infrastructure]
    says: the bootstrap machine's resources could not be removed
    advice: The cluster itself may be sound, so first try openshift-install destroy bootstrap, and then wait-for install-complete.
    example: 'terraform destroy: failed to destroy using Terraform'
  - reason: error
    match: '^Host \S+ validation: |^Validation failure found for'
    says: a machine fails the checks that come before installing
    advice: Mend what the message names on that machine. The install starts by itself once every check passes.
    example: "Host m0 validation: Host couldn't synchronize with any NTP server"
  - reason: connection
    match: Cannot access Rendezvous Host
    says: the installer cannot reach the rendezvous host
    advice: On that machine's console, check that it booted the agent image and has the rendezvousIP of agent-config.yaml.
    example: Cannot access Rendezvous Host. There may be a network configuration problem, check console for additional info

  - reason: dns
    match: 'lookup (?P<what>api(?:-int)?\.[\w.-]+)(?: on \S+)?: '
    says: the API's name {what} does not resolve
    advice: Create the records api and api-int for the cluster's domain, and check that the DNS server in the message has them. In a cloud, check that the base domain is delegated to its zone, and that a private zone is visible from there.
    example: 'Get "https://api.a.example.com:6443/version": dial tcp: lookup api.a.example.com on 192.0.2.1:53: no such host'
  - reason: certificate
    match: 'x509: certificate has expired or is not yet valid'
    says: a certificate has expired, or a clock is wrong
    advice: Compare the times in the message. The certificates in Ignition files last 24 hours, so make new files in an empty folder, and provision every machine again.
    example: 'Get "https://api.a.example.com:6443/version": x509: certificate has expired or is not yet valid'
  - reason: certificate
    match: 'x509: '
    with: ':6443|:22623'
    says: the server's certificate is not this install's
    advice: See that the load balancer passes ports 6443 and 22623 through as plain TCP, that no proxy or earlier cluster answers for the name, and that all machines have Ignition files from one run in an empty folder.
    example: 'Get "https://api.a.example.com:6443/version": x509: certificate signed by unknown authority'
  - reason: connection
    match: 'proxyconnect tcp|: (?:Forbidden|Service Unavailable|Bad Gateway|Proxy Authentication Required)$'
    with: ':6443'
    says: a proxy stands between the installer and the API
    advice: Add the cluster's domain to NO_PROXY on the installer's host, or let the proxy reach port 6443.
    example: 'Get "https://api.a.example.com:6443/version": Forbidden'
  - reason: connection
    match: ': EOF|an error on the server \(\S*\) has prevented|connection reset by peer'
    during: [bootstrap-api]
    says: the load balancer answers on port 6443, but no API server is behind it
    advice: *bootstrap-journal
    example: 'Still waiting for the Kubernetes API: Get "https://api.a.example.com:6443/version": EOF'
  - reason: connection
    match: &unanswered 'connection refused|i/o timeout|no route to host|network is unreachable|connectex: |connection timed out|Client\.Timeout|TLS handshake timeout|:6443\S*: (?:EOF|context deadline exceeded)|an error on the server \(\S*\) has prevented'
    with: &to-api ':6443|Kubernetes API|ClusterOperator objects'
    during: [bootstrap-api]
    says: the API does not answer on port 6443
    example: 'Get "https://api.a.example.com:6443/version": dial tcp 192.0.2.1:6443: connect: connection refused'
  - reason: connection
    match: *unanswered
    with: *to-api
    during: [bootstrapping, operators]
    says: the API was up, and has stopped answering
    advice: |
      Check that the load balancer sends port 6443 to the control-plane machines, and that etcd and kube-apiserver run on them. While the bootstrap machine exists, the log bundle has their logs.
        openshift-install gather bootstrap --dir INSTALL_FOLDER
    example: 'listing ClusterOperator objects: Get "https://api.a.example.com:6443/apis": EOF'

  - reason: error
    match: 'container name \S+ is already in use'
    says: a container of an earlier try still holds its name
    advice: |
      Remove that container, and the service goes on. The journal before its first restart says why the earlier try failed.
        sudo podman ps --all
    example: 'error creating container storage: the container name "etcd-signer" is already in use by "0a"'
  - reason: error
    match: '(?P<what>[\w.-]+): command not found'
    says: its operating system lacks the command {what}
    advice: |
      Boot the machine from the image that belongs to this release. If it is that one, see why the step before bootkube did not switch it to the release's own OS.
        openshift-install coreos print-stream-json
    example: '/usr/local/bin/bootkube.sh: line 81: oc: command not found'
  # Azure prints its answer as JSON, a line at a time.
  - reason: error
    match: '^"message": "(?P<what>[^"]{1,160}?)\.?(?:"|\. )'
    during: [infrastructure]
    says: 'the cloud answers: {what}'
    example: '"message": "The operation is not allowed."'

# What operators say where installs are known to stick. A refusal or a crash outranks these.
# blames names the operator whose trouble it is, whichever tells of it.
conditions:
  - reason: error
    match: 'no etcd members are present|no etcd endpoint addresses found'
    during: [bootstrapping]
    blames: etcd
    says: etcd has no members
    advice: |
      See that every control-plane machine is a node, and is Ready. etcd starts only on those.
        oc --kubeconfig INSTALL_FOLDER/auth/kubeconfig get nodes,csr
    example: no etcd members are present
  - reason: error
    match: '(?:3|three) nodes are required, but only \d|found 0 master nodes|Got \d+ worker nodes, 0 master nodes'
    during: [bootstrapping]
    says: not every control-plane machine has become a node
    example: 'CheckSafeToScaleCluster 3 nodes are required, but only 2 are available'
  - reason: error
    match: 'Got 0 worker nodes|minimum worker replica count \(\d+\) not yet met|0/3 nodes are available: 3 node\(s\) (?:had (?:untolerated )?taint \{node-role\.kubernetes\.io/(?:master|control-plane)|didn.t match (?:Pod.s )?node (?:selector|affinity))'
    during: [operators]
    stage: workers-joining
    says: the workers that routers and other operators need have not become nodes
    advice: *workers
    example: 'Got 0 worker nodes, 3 master nodes, 0 custom target nodes (none are schedulable or ready for ingress pods).'
  - reason: dns
    match: 'lookup [\w-]+\.apps\.\S+(?: on \S+)?: (?:no such host|server misbehaving)'
    during: [operators]
    blames: ingress
    says: the names under *.apps do not resolve inside the cluster
    advice: Create the wildcard record *.apps for the cluster's domain, pointing at the routers' load balancer, in the DNS server that the nodes use. In a cloud, the ingress operator's conditions say why it has not.
    example: 'dial tcp: lookup oauth-openshift.apps.a.example.com on 172.30.0.10:53: no such host'
  - reason: error
    match: 'route is not available at canonical host|route (?:\S+ )?is not admitted|no ingress for host'
    during: [operators]
    blames: ingress
    says: no router has admitted the cluster's routes, usually because no worker has joined
    advice: |
      See whether the workers became nodes, approve their pending CSRs, and see why the router pods do not run.
        oc get nodes,csr
        oc get machines.machine.openshift.io -n openshift-machine-api
        oc get pods -n openshift-ingress -o wide
    example: 'route is not available at canonical host oauth-openshift.apps.a.example.com: []'

# What the obstacles in journals mean, the deepest first. installtext/journals.yaml says how they
# show. The culprit is the host, unless it is a Unit or a Pod. If refined is set, the obstacle's
# error gives the reason. joining marks what only a new machine meets, and follows what is
# usually the effect of other trouble.
obstacles:
  - obstacle: release-pull
    reason: error
    refined: true
    culprit: Unit
    says: '{host} cannot pull the release image'
    advice: |
      Read podman's error on that machine. Check the pull secret, DNS, the proxy and the mirror.
        journalctl -b -u {unit}.service
  - obstacle: ignition-failed
    reason: error
    refined: true
    joining: true
    says: '{host} cannot apply its Ignition config'
    advice: |
      Check that the machine can fetch the file, and that its boot image belongs to this release, whose version of Ignition it must understand.
        openshift-install coreos print-stream-json
  - obstacle: unit-error
    reason: error
    refined: true
    culprit: Unit
    says: '{unit} exits on {host}'
    advice: &unit |
      Read that machine's journal from the unit's first failure. Later tries may fail only on what the first left behind.
        journalctl -b -u {unit}.service
  - obstacle: unit-failed
    match: '(?i)^(?:crio|release-image|node-image|machine-config|ovs)'
    reason: unknown
    refined: true
    culprit: Unit
    says: '{unit} fails on {host}'
    advice: *unit
  - obstacle: runtime-down
    reason: node-down
    culprit: Unit
    blames: crio
    says: CRI-O does not answer on {host}
    advice: |
      Read why it does not start. A unit that it waits for may have failed first.
        systemctl --failed
        journalctl -b -u crio.service
  - obstacle: unit-failed
    match: '^kubelet'
    reason: unknown
    refined: true
    culprit: Unit
    says: the kubelet fails on {host}
    advice: *unit
  - obstacle: image-pull
    reason: error
    refined: true
    says: '{host} cannot pull an image'
    advice: Check the pull secret, DNS, the proxy and the mirror, by pulling that image with podman on the machine.
  - obstacle: bootstrap-pod-crash
    match: &pod 'container=(?P<what>[\w-]+)\s+pod=(?P<pod>[\w.-]+)_(?P<namespace>[\w-]+)'
    reason: crash
    culprit: Pod
    stage: bootstrapping
    says: the container {what} keeps crashing on the bootstrap machine
    advice: &crictl |
      Read that container's log on the machine.
        sudo crictl ps --all
        sudo crictl logs CONTAINER_ID
  - obstacle: unit-failed
    match: "^bootkube.*'dependency'"
    reason: error
    culprit: Unit
    says: bootkube cannot start, because a unit that it needs has failed
    advice: |
      On the bootstrap machine, find that unit and read its journal.
        systemctl --failed
  - obstacle: etcd-wait
    match: '//(?:localhost|[\d.]+):2379'
    reason: connection
    culprit: Unit
    says: bootkube is waiting for etcd, which does not answer
    advice: |
      On the bootstrap machine, see whether the kubelet runs and has started etcd, and read that container's log.
        systemctl status kubelet.service crio.service
        sudo crictl ps --all
  - obstacle: local-api-down
    reason: connection
    culprit: Unit
    says: the bootstrap machine's own API server does not answer
    advice: |
      On that machine, see whether the kubelet has started kube-apiserver and etcd, and read their logs.
        systemctl status kubelet.service crio.service
        sudo crictl ps --all
  - obstacle: unregistered
    match: 'node \W*localhost'
    reason: error
    joining: true
    says: '{host} has no hostname, so it cannot register as a node'
    advice: Give every machine a name of its own, by DHCP, by a PTR record or in its Ignition config. Then provision the nameless ones again.
  - obstacle: ignition-fetch
    match: '(?s)/config/worker.*Server Error'
    reason: error
    joining: true
    says: the machine-config server refuses {host} its Ignition config
    advice: |
      The bootstrap machine serves no workers. See that bootstrapping has completed, and take that machine out of the load balancer's port 22623. If it is gone already, read the server's log.
        oc logs -n openshift-machine-config-operator -l k8s-app=machine-config-server
  - obstacle: ignition-fetch
    match: ':22623'
    reason: connection
    refined: true
    joining: true
    says: '{host} cannot fetch its Ignition config from port 22623'
    advice: |
      From the machine's network, check that api-int resolves, and that the load balancer passes port 22623 to the bootstrap machine, or later to the control plane. Nothing answers there until those are up.
        curl -kI https://api-int.CLUSTER_DOMAIN:22623/healthz
  - obstacle: ignition-fetch
    match: '\.ign'
    reason: connection
    refined: true
    joining: true
    says: '{host} cannot fetch its Ignition file'
    advice: Check the file's URL, that its server lets anyone read it, and the machine's address, route and DNS server.
  - obstacle: api-unreachable
    reason: connection
    refined: true
    says: the kubelet on {host} cannot reach the API
    advice: From that machine, check that api-int resolves, and that the load balancer has a live API server behind port 6443.
  - obstacle: anonymous
    reason: credentials
    joining: true
    says: the kubelet on {host} has no client certificate, so it is anonymous and cannot register
    advice: |
      Approve its pending CSR, and then the second one that follows. If it has made none, its Ignition config may be older than 24 hours, or from another install.
        oc get csr
        oc adm certificate approve CSR_NAME
  - obstacle: pod-crash
    match: *pod
    reason: crash
    culprit: Pod
    says: the container {what} keeps crashing on {host}
    advice: *crictl
  - obstacle: no-pod-network
    reason: node-network
    says: '{host} has no pod network'
    advice: |
      The network plugin's pod has not started there. See whether the network operator runs, and what that pod's state and log say.
        oc get pods -n openshift-network-operator -o wide
        oc get pods -A -o wide --field-selector spec.nodeName=NODE_NAME
  - obstacle: etcd-wait
    reason: connection
    refined: true
    follows: true
    culprit: Unit
    stage: bootstrapping
    says: bootkube is waiting for etcd
    advice: If the message names a control-plane machine, see on its console that it got its Ignition config and has its own hostname, and check the etcd-N and SRV records. Otherwise read etcd's log on the bootstrap machine.
  - obstacle: control-plane-wait
    reason: unknown
    culprit: Unit
    stage: bootstrapping
    says: bootkube is waiting for the control plane's pods to run on the control-plane machines
  - obstacle: manifests-wait
    reason: unknown
    culprit: Unit
    stage: bootstrapping
    says: bootkube is waiting for operators that start only on the control-plane machines
  - obstacle: unit-failed
    match: '^bootkube'
    reason: unknown
    refined: true
    follows: true
    culprit: Unit
    says: bootkube exits on the bootstrap machine
    advice: *unit
  - obstacle: unregistered
    reason: unknown
    joining: true
    says: the kubelet on {host} has not registered its node
    advice: |
      Approve its CSR if one is pending. Otherwise the first errors in the kubelet's journal say why it cannot register.
        oc get csr

# Errors that are no cause, but call for a word of advice.
asides:
  - match: 'failed to (?:create|initialize the) SSH (?:client|agent)|ssh: handshake failed'
    advice: No log bundle was gathered, since SSH to the bootstrap machine failed. If it refused the key, pass the one of install-config.yaml to gather bootstrap with --key.

# What the installer and Terraform put before every error.
wrappers:
  - 'failed to fetch [A-Z][\w ()]+: '
  - 'failed to (?:fetch dependency of|generate asset|load asset) "[^"]+": '
  - 'failed to create (?:cluster|install config): |failure applying terraform for "\S+" stage: |error applying Terraform configs: '
  - 'failed to apply Terraform: |invalid "install-config.yaml" file: |failed to initialize the cluster: '
  - '^Bootstrap failed to complete: (?:: )?|^Still waiting for the [\w ]+: |^Attempted to gather ClusterOperator status after \w+ failure: '
  - '^(?:\* |Error: |\[ERR\]: )+'

# What follows the error of a mirror: that of its source, which a disconnected machine never reaches.
fallback: '(?s)(Mirrors also failed: .*?\]\)): .*'

# What operators say while those that they need are still starting.
premature: 'lookup \S+\.svc\b|dial tcp 172\.30\.|currently unable to handle the request'

# What says that a stage failed, and not why.
vague:
  - '(?:context deadline exceeded|timed out waiting for the condition|context canceled|exit status \d+|error\S* occurred:?|Error applying plan)\W*$'
  - '(?i)failed to (?:apply|destroy) using Terraform|failed to complete the change|^Bootstrap failed to complete\W*$|^waiting for '
  - 'This error usually happens when|^Cluster initialization failed because|the server could not find the requested resource'
  - '(?i)was not ready within|control-plane machines within|machines are not ready|never initialized|^Cluster has hosts in error'
  - '(?i)Working towards|still updating|operators? [\w, -]+ (?:is|are) (?:not available|degraded|updating)|has not yet|Multiple errors are preventing|Could not update |were not stable|^Unable to apply'

# What is never the cause.
noise:
  - '^on \S* ?line \d+|^\d+: |^with \S+,$|^\(source code not available|^\W*$|^status code: |^Failed to read tfstate'
  - '(?i)^Attempted to (?:gather debug|analyze the debug)|^Invalid log bundle|^Cannot fetch the bootstrap and control plane host|host address.* must be provided|^Failed to gather|gather bootstrap logs'
  - '^The cluster should be accessible for troubleshooting|^https://docs\.|^The .wait-for install-complete. subcommand|^Error checking (?:final )?cluster operator'
  - '^Terraform does not automatically rollback|^Instead, your Terraform|^any resources that succ|^above and apply again|the object has been modified'
