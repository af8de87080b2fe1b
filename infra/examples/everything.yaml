# Three projects in one deployment, and every key that there is. Copy what you
# need: docs/configuration.md explains each key, and gives its default.
server:
  listen: 0.0.0.0:8080
  database: /var/lib/dejabug/dejabug.db
  lookWorkers: 8
  scanWorkers: 2
  pollEvery: 10m
  sweepHour: 2 # UTC
  lease: 1m
  scanRetention: 180d

signatures:
  dirs: [signatures] # relative paths start from this file's folder
  disable: [node-not-ready]

updateRisks: cincinnati-graph-data/blocked-edges

downloads:
  allowHosts: [files.corp.example.com]
  credentials:
    - host: files.corp.example.com
      tokenEnv: FILES_TOKEN

limits:
  download: 4GiB
  unpacked: 32GiB
  entries: 1000000
  depth: 3
  object: 2MiB
  line: 1MiB
  archivesPerBug: 3
  scanTime: 10m
  lateWrite: 2m
  groupLooks: 50
  webhookBody: 5MiB
  downloadIdle: 1m
  updateIdle: 2h

projects:
  - name: ocp
    jira:
      url: https://example.atlassian.net
      apiUrl: https://api.atlassian.com/ex/jira/CLOUD_ID # for a token with scopes
      email: dejabug@example.com
      tokenEnv: JIRA_TOKEN
      jql: project = OCPBUGS AND issuetype = Bug
      sameReaders: [OCPBUGS, OKD]
      duplicateResolution: Duplicate
      staleResolution: Won't Do
    webhookSecretEnv: JIRA_WEBHOOK_SECRET
    start: 2026-01-31
    bots: [release-automation]
    keywords:
      stale: LifecycleStale
      frozen: LifecycleFrozen
      upgradeBlocker: UpgradeBlocker
      upgrades: Upgrades
      impactRequested: ImpactStatementRequested
      impactProposed: ImpactStatementProposed
      updatesBlocked: UpdateRecommendationsBlocked
      known: triage-known
      unexplained: triage-unexplained
      needsData: triage-needs-data
    priorities: [Blocker, Critical, Major, Normal, Minor]
    fixPosted:
      - field: status
        is: ["*Review"]
        not: [Design Review]
    needInfo:
      - field: keyword
        is: [waiting-*]
        not: [waiting-for-review]
    dropBuiltIn: [stale.exempt.type]
    report:
      write: true
      related: true
      wordsAlone: false
    commands:
      write: true
      groups: [triagers]
      retriagesPerDay: 3
    stale:
      write: true
      after: 45d
      close: true
      closeAfter: 14d
      perNight: 25
      boilerplate: [UpcomingSprint, PM Score]
      exempt: # these add to the built-in rules
        - field: Severity
          is: [Critical]
        - field: type
          not: [Bug, Regression]
        - field: SFDC Cases Links # with no "is" or "not", any value matches
      notice: This bug has been quiet for a while.
      teamNotice: This bug is waiting for its assignee.
      closeNotice: Nobody has replied, so this bug is being closed.
    upgradeBlocker:
      write: true
      addWhenStalled: true
      requestImpact: true
      remindAfter: 7d
      removeAfter: 90d
    triageLabel:
      write: true
    askForData:
      write: true
    route:
      write: true
      from: [Unknown, none] # the catch-all components
    digest:
      write: true
      bug: OCPBUGS-1000 # the standing bug that gets it
      day: monday
    components:
      owners: # these come before the built-in ones
        - component: Service Mesh
          namespaces: [istio-*]
          workloads: [openshift-operators/istio-operator*]
        - component: Platform
          operators: [config-operator]
          kinds: [MachineConfigPool]
          units: [crio]
          reasons: [node-pressure]
      names: # the tracker's names for built-in components
        Networking: Network
        kube-apiserver: Control plane

  - name: community
    github:
      url: https://github.example.com
      apiUrl: https://github.example.com/api/v3
      repos: [example/bugs, example/installer]
      types: [Bug, none]
      componentLabel: area/
      appId: 123456
      privateKeyEnv: GITHUB_APP_KEY
      tokenEnv: GITHUB_TOKEN # used where there is no appId
    webhookSecretEnv: GITHUB_WEBHOOK_SECRET
    start: 2026-01-31
    report:
      write: true
    commands:
      write: true
      role: write
      users: [example-maintainer]

  - name: legacy
    bugzilla:
      url: https://bugzilla.example.com
      flavor: redhat
      login: dejabug@example.com
      tokenEnv: BUGZILLA_API_KEY
      products: [OpenShift Container Platform]
      components: [Networking, Etcd]
      whiteboard: [LifecycleStale, LifecycleFrozen]
    start: 2026-01-31
