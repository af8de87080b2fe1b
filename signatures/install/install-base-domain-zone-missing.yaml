# yaml-language-server: $schema=../schema.json
id: install-base-domain-zone-missing
title: The cloud account has no public DNS zone for the base domain
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer puts the cluster's records in an existing public zone named exactly as baseDomain. It does not create that zone, and this account has none that fits.
checks:
  absent:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - no public route53 zone found matching name
      - no public Route 53 hosted zones found
      - "data.aws_route53_zone.public: no matching Route53Zone found"
      - no public dns zone found in your subscription
      - no domain names found in project
    near: $installer-output
workaround:
  risk: safe
  steps: |
    Create a public zone for the base domain in the account that the installer uses, and delegate the domain to the zone's name servers. Or set baseDomain in install-config.yaml to a zone that is already there.
  verify: |
    The domain's name servers are those of the zone.
      dig +short NS BASE_DOMAIN
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/aws/basedomain.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/azure/dns.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/gcp/dns.go
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_aws/installing-aws-account.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_azure/installing-azure-account.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_gcp/installing-gcp-account.txt
