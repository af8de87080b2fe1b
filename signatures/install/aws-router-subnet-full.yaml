# yaml-language-server: $schema=../schema.json
id: aws-router-subnet-full
title: An AWS subnet has too few free addresses for the routers' load balancer
kind: config
component: Networking / router
blocks: yes
summary:
  - A load balancer needs eight free addresses in each of its subnets, and <subnet> has fewer.
  - A load balancer needs eight free addresses in each of its subnets, and one has fewer.
explains: [ingress-load-balancer-failed]
checks:
  full:
    condition: {operator: ingress, is: [Degraded=True, Available=False]}
    text: "InvalidSubnet: Not enough IP space available in <subnet>. ELB requires"
    near: [IngressControllerUnavailable, LoadBalancerReady, openshift-ingress, router-default]
workaround:
  risk: safe
  suggested: true
  steps: |
    See what holds the subnet's addresses, and free some. The cluster tries again by itself. A subnet cannot grow, so if none can be freed, install into larger ones.
      aws ec2 describe-network-interfaces --filters Name=subnet-id,Values=<subnet>
  verify: |
    The service has an EXTERNAL-IP.
      oc get service -n openshift-ingress router-default
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/hive/blob/c02e51732/pkg/controller/clusterprovision/installlogmonitor_test.go
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/hcp/InstallFailed_InsufficientSubnetIPSpace_LoadBalancer.json
