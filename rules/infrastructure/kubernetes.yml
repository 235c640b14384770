# From Kubernetes' documentation of RBAC, its good practices, and Services.
library: Kubernetes
names:
  Role: ["kubernetes.{Role,ClusterRole}", "kubernetes_{role,cluster_role}{,_v1}"]
  ClusterRole: [kubernetes.ClusterRole, "kubernetes_cluster_role{,_v1}"]
  Binding: ["kubernetes.{RoleBinding,ClusterRoleBinding}", "kubernetes_{role,cluster_role}_binding{,_v1}"]

infrastructure:
  - weakness: wildcard-rights
    resource: [<Role>, helm.values]
    each: "**.{rules,rule}"
    where: { resources: "*", verbs: "*", apiGroups: ["*", "", apps, rbac.authorization.k8s.io] }
    note: The role may do anything to any resource.
  - weakness: wildcard-rights
    resource: <ClusterRole>
    each: "{rules,rule}"
    where:
      { resources: [secrets, "*"], verbs: [get, list, watch, "*"], apiGroups: ["*", ""], resourceNames: null }
    severity: medium
    note: The role may read the secrets of every namespace.
  - weakness: wildcard-rights
    resource: <Role>
    each: "{rules,rule}"
    where: { resources: "*", verbs: [get, list, watch], apiGroups: ["*", ""], resourceNames: null }
    severity: medium
    note: The role may read everything in its namespace, and so its secrets.
  - weakness: wildcard-rights
    resource: <Role>
    each: "{rules,rule}"
    where:
      $any:
        - verbs: [escalate, bind, impersonate]
        - { resources: [pods/exec, nodes/proxy, serviceaccounts/token], verbs: [create, "*"] }
      resourceNames: null
    severity: medium
    note: The role can be used to gain the rights of others.
  - weakness: public-access
    resource: <Binding>
    where:
      subject*.name: ["system:anonymous", "system:unauthenticated", "system:authenticated"]
      $not:
        {
          roleRef.name: "/^system:(public-info-viewer|discovery|basic-user|service-account-issuer-discovery)$/",
        }
    note: The role is bound to everyone who can reach the cluster’s API, or sign in to it.
  - weakness: wildcard-rights
    resource: <Binding>
    where:
      {
        roleRef.name: cluster-admin,
        subject*: { $any: [{ kind: ServiceAccount }, { name: "/^system:serviceaccounts/" }] },
      }
    note: Any pod with this account administers the cluster.

  - weakness: open-port
    resource: [kubernetes.Service, "kubernetes_service{,_v1}"]
    each: spec.{ports,port}
    where:
      port: [<AdminPort>, <DatabasePort>]
      $.spec.type: LoadBalancer
      $not:
        {
          $any:
            [
              { $.spec.loadBalancerSourceRanges: '/\/[1-9]/' },
              { $.metadata.annotations.*internal: {} },
              { $.metadata.annotations.*: /^internal$/i },
            ],
        }
    note: A load balancer is public unless it is marked internal or has source ranges.
  - weakness: weak-service-authentication
    resource: <Workload>
    each: "**.{command,args,extraArgs}"
    where:
      {
        .: "/^--(anonymous-auth=true|authorization-mode=AlwaysAllow|enable-skip-login(=true)?$|insecure-port=[1-9])/",
      }

examples:
  rbac.yaml: |
    apiVersion: v1
    kind: List
    items:
      - kind: ClusterRole
        rules:
          - { apiGroups: ['*'], resources: ['*'], verbs: ['*'] } # ! wildcard-rights:high
          - { apiGroups: [''], resources: [secrets], verbs: [list] } # ! wildcard-rights:medium
          - { apiGroups: [''], resources: [secrets], resourceNames: [own], verbs: [get] } # ok
          - { apiGroups: [shop.example.com], resources: ['*'], verbs: ['*'] } # ok
      - kind: Role
        rules:
          - { apiGroups: [''], resources: ['*'], verbs: [get] } # ! wildcard-rights:medium
          - { apiGroups: [''], resources: [pods/exec], verbs: [create] } # ! wildcard-rights:medium
          - { apiGroups: [''], resources: [pods], verbs: [get] } # ok
      - kind: ClusterRoleBinding
        roleRef: { name: cluster-admin } # ! wildcard-rights:high
        subjects:
          - { kind: ServiceAccount, name: default }
          - { kind: User, name: 'system:anonymous' } # ! public-access:high
      - kind: Service
        spec:
          type: LoadBalancer
          ports:
            - port: 5432 # ! open-port:high
            - port: 443 # ok
      - kind: Service
        metadata:
          annotations: { networking.gke.io/load-balancer-type: Internal }
        spec: { type: LoadBalancer, ports: [{ port: 5432 }] } # ok
  dashboard.json: |
    {
      "apiVersion": "v1",
      "kind": "Pod",
      "spec": { "containers": [{ "args": ["--enable-skip-login"] }] } # ! weak-service-authentication:high
    }
