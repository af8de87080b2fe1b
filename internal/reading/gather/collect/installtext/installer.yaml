# How the installer's lines tell where it is. docs/installs.md describes the format.
#
# Phrases are in lower case. In them, * is any text, and a leading ^ the start of the
# message. The first marker that fits a line decides.
#
#   means   starts a run; begins or passes a stage; waits, and says for what; fails; closes
#           the run, as one that is no install
#   stage   the run stays in its stage if that is listed, and otherwise moves to the first
#   with    another phrase that the line must have
#   level   the line must have any level, or at least that of a warning
#   shared  other products say the same, so it does not count in a text about one of them
#   during  it counts only while the run is in that stage
markers:
  - {means: starts, says: [^openshift installer 4., ^openshift installer v, ^openshift installer unreleased]}
  - means: closes
    says: [failed to destroy cluster, failed while preparing to destroy cluster, "failed to generate asset *: interrupt"]

  - means: fails
    stage: install-config
    says:
      - failed to load asset "install config"
      - failed to generate asset "install config"
      - dependency of "install config"
      - failed to create install config
      - invalid "install-config.yaml" file
      - invalid install-config configuration
      - "^loading kubeconfig: *auth/kubeconfig"
      - failed to unmarshal install-config.yaml
  - means: fails
    stage: install-config
    agent: true
    says: [failed to load asset "agent, failed to fetch agent installer, invalid agent config configuration]
  - means: fails
    stage: infrastructure
    says:
      - failed to generate asset "cluster"
      - failed to generate asset "terraform variables"
      - failed to generate asset "platform * check"
      - failed to apply using terraform
      - failed to apply terraform
      - failure applying terraform for
      - failed during pre-provisioning
      - failed provisioning resources after infrastructure ready
      - failed to provision control-plane machines
      - failed to run cluster api system
      - failed to create infrastructure manifest
      - infrastructure was not ready within
      - error(missingquota)
      - current credentials insufficient for performing cluster installation
      - could not add tags to subnets
      - failed to destroy using terraform
      - failed doing terraform destroy
      - error destroying bootstrap resources
  - means: fails
    stage: install-config
    says: [failed to fetch *failed to generate asset ", failed to fetch *failed to load asset ", "failed to fetch dependency of \""]

  - means: fails
    stage: bootstrap-api
    says:
      - failed waiting for kubernetes api
      - "waiting for kubernetes api: context deadline exceeded"
      - bootstrap failed to complete*:6443/version
      - the bootstrap machine failed to download the release image
      - the bootstrap machine did not execute the
  - {means: fails, stage: bootstrap-api, agent: true, says: [bootstrap kube api never initialized]}
  - means: fails
    stage: bootstrapping
    says: [failed to wait for bootstrapping to complete, "waiting for bootstrap-complete: "]
  - means: fails
    stage: [bootstrapping, bootstrap-api, infrastructure]
    agent: true
    says: [bootstrap process timed out, bootstrap process returned error, ^cluster has hosts in error, failed to prepare cluster installation]
  - means: fails
    stage: [bootstrapping, bootstrap-api]
    says: [bootstrap failed to complete, ^the bootkube service failed at stage, attempted to gather debug logs after installation failure]
  - means: fails
    stage: operators
    says:
      - "failed to initialize the cluster: "
      - cluster initialization failed because one or more operators
      - waiting for openshift-console url
      - these cluster operators were not stable
  - means: fails
    stage: [bootstrap-api, bootstrapping, operators]
    says: [attempted to gather clusteroperator status after]

  - {means: waits, stage: bootstrap-api, says: ["still waiting for the kubernetes api: "]}
  - {means: waits, stage: operators, says: ["still waiting for the cluster to initialize: ", "still waiting for the console route: "]}
  # What the installer passes on from the journal of release-image.service.
  - means: waits
    stage: bootstrap-api
    level: any
    says: [ocp-release@sha256*error pinging docker registry, ocp-release@sha256*pinging container registry]
  # It watches the ClusterVersion only once bootstrapping is over.
  - {means: waits, stage: operators, says: ["informerwatcher.go*failed to watch*v1.clusterversion"]}
  # It loses the API for a moment in any install.
  - means: waits
    stage: [bootstrapping, operators]
    during: true
    says: [failed to list*v1.configmap, failed to list*v1.clusterversion]
  # Cluster API's controllers log into the installer's log, and say more than it does.
  - means: waits
    stage: infrastructure
    during: true
    says: [reconciler error, "failed to reconcile", "failed to create instance", "unable to create instance", '^condition * has status: "false"']
  - means: waits
    stage: [infrastructure, bootstrap-api]
    agent: true
    says: [^cannot access rendezvous host, ^agent rest api never initialized]
  - means: waits
    stage: [infrastructure, bootstrap-api, bootstrapping]
    agent: true
    level: warning
    says: ["^host * validation: ", "^validation failure found for"]
  - means: waits
    stage: [bootstrap-api, bootstrapping]
    agent: true
    says: ["^host *updated status from * to error", "^host *to installing-pending-user-action", "^host*reached installation stage failed"]

  - means: begins
    stage: infrastructure
    says:
      - creating infrastructure resources...
      - obtaining rhcos image file from
      - waiting up to * for network infrastructure to become ready
      - waiting up to * for machines * to provision
  - {means: begins, stage: infrastructure, level: any, shared: true, says: [": still creating... "]}
  - {means: begins, stage: infrastructure, agent: true, says: [^waiting for cluster install to initialize, ^cluster is not ready for install]}
  - {means: begins, stage: bootstrap-api, agent: true, level: any, says: [^cluster is ready for install, ^cluster installation in progress]}
  - {means: begins, stage: bootstrap-api, says: [waiting up to * for the kubernetes api]}
  - {means: begins, stage: bootstrapping, agent: true, says: [^bootstrap kube api initialized]}
  - {means: begins, stage: bootstrapping, says: [waiting up to * for bootstrapping to complete, waiting up to * for the bootstrap-complete event]}
  - {means: begins, stage: bootstrapping, level: any, says: [^api v1.* up]}
  - means: begins
    stage: operators
    says:
      - waiting up to * for the cluster * to initialize
      - waiting up to * for the openshift-console route
      - to ensure each cluster operator has finished progressing

  - {means: passes, stage: install-config, says: ["^manifests created in: ", "^ignition-configs created in: ", ^generated iso at]}
  - means: passes
    stage: bootstrapping
    says: [it is now safe to remove the bootstrap resources, ^destroying the bootstrap resources, ^cluster bootstrap is complete]
  - {means: passes, stage: operators, level: any, says: [^install complete!]}

  # Terraform's errors, in an excerpt that has no line of the installer itself.
  - means: fails
    stage: infrastructure
    shared: true
    says: [error launching source instance, "^error: provider produced inconsistent", "^aws_*: *error", "* aws_*: error creating", "libvirt_*: error creating libvirt", /openshift-install-*.tf line]
  - means: fails
    stage: infrastructure
    shared: true
    says: ["^error: ", "^error creating "]
    with:
      - " vpc"
      - nat gateway
      - route53
      - s3 bucket
      - iam role
      - network load balancer
      - " ec2 "
      - target group
      - waiting for instance
      - limitexceeded
      - "googleapi: error"
      - failure sending request
      - error creating openstack
      - libvirt domain
      - ironic
      - cloning virtual machine

# A journal counts only in a text that has one of our words. A text is about another
# product if it has none of them, and one of the others'.
ours:
  - openshift
  - okd
  - " ocp"
  - crc start
  - rhcos
  - api-int.
  - ":22623"
  - bootkube
  - release-image
  - crio-configure
  - machine-config-daemon
  - hyperkube[
  - kubenswrapper
  - kubelet.sh
  - /journals/
others: [
  terraform, .tf line, tofu, pulumi, packer, crossplane, cloudformation, kops, eksctl, " eks", rancher, clusterctl,
  kube-aws, kubeadm, kubespray, k3s, rke2, minikube, microk8s, " gke", " aks ", talos,
]

# A marker inside a person's sentence counts only after such a word.
reports: [
  fail, error, fatal, stuck, hang, stop, time, abort, exit, die, " end", get, got, see, say, show, message,
  receiv, return, print, report, " log", output, not finish, not complete,
]

# Under such a heading, a report quotes the success that it did not get.
wishes: [you expected to happen, expected result, expected behavio, expected output, what did you expect]
