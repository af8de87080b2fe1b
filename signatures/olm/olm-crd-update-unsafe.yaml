# yaml-language-server: $schema=../schema.json
id: olm-crd-update-unsafe
title: OLM refuses a CRD that does not fit the objects already stored
kind: class
component: OLM
blocks: no
summary:
  - The operator's new version of the CRD <crd> drops a stored version, or rejects existing objects. CRDs outlive an uninstall, so installing again fails the same way.
  - The operator's new version of a CRD drops a stored version, or rejects existing objects. CRDs outlive an uninstall, so installing again fails the same way.
checks:
  plan:
    condition: {kind: InstallPlan, is: Installed=False}
    text:
      - risk of data loss updating "<crd>"
      - error validating existing CRs against new CRD's schema for "<crd>"
  subscription:
    condition: {kind: Subscription, is: InstallPlanFailed=True}
    supporting: true
workaround:
  risk: data-loss
  suggested: true
  steps: |
    Save the CRD's objects first.
      oc get <crd> -A -o yaml > objects.yaml
    If an object fails the new schema, correct it. If a stored version is dropped, follow the operator's own migration, which rewrites every object and then takes that version out of status.storedVersions. Delete the CRD only if its objects may be lost. Then delete the failed InstallPlan, and subscribe again.
  verify: |
    The operator's phase becomes Succeeded.
      oc get csv -n <namespace>
sources:
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/pkg/controller/operators/catalog/step.go
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/pkg/lib/crd/storage.go
