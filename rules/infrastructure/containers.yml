# From Kubernetes' Pod Security Standards, the Compose specification, and the parameters of ECS task definitions.
library: Containers
names:
  Workload:
    - kubernetes.{Pod,PodTemplate,Deployment,StatefulSet,DaemonSet,ReplicaSet,ReplicationController,Job,CronJob,DeploymentConfig,Rollout}
    - kubernetes_{pod,deployment,stateful_set,daemonset,daemon_set,replication_controller,job,cron_job}{,_v1}
    - "{kubernetes_manifest,helm.values,aws_ecs_task_definition,AWS::ECS::TaskDefinition}"
  HostCapability: "{,CAP_}{ALL,SYS_ADMIN,SYS_MODULE,SYS_RAWIO,DAC_READ_SEARCH,BPF}"
  RuntimeSocket: /(docker|dockershim|containerd|crio|podman)\.sock$|^(\/var)?\/run(\/(containerd|crio|docker))?\/?$/
  HostSystem: /^\/(|etc|root|home|proc|sys|dev|boot|var|var\/lib(\/(docker|kubelet))?|etc\/(kubernetes|shadow|ssh))\/?$|\/\.(ssh|aws|kube)\/?$/

infrastructure:
  - weakness: privileged-container
    resource: <Workload>
    each: "**.privileged"
    where: { .: true }
    note: &privileged A privileged container has all of the host’s devices and capabilities.
  - weakness: privileged-container
    resource: compose.service
    where: { privileged: true }
    note: *privileged
  - weakness: privileged-container
    resource: [<Workload>, compose.service]
    each: "**.{capabilities.add,cap_add}"
    where: { .: <HostCapability> }
    note: This capability is enough to leave a container.
  - weakness: privileged-container
    resource: [<Workload>, compose.service]
    each: "**.{capabilities.add,cap_add}"
    where: { .: "{,CAP_}{NET_ADMIN,SYS_PTRACE}" }
    severity: low
    note: This capability lets it change the network or read other processes.
  - weakness: privileged-container
    resource: <Workload>
    each: "**.{hostPID,hostProcess}"
    where: { .: true }
    note: It sees the host’s processes, and their environments.
  - weakness: privileged-container
    resource: <Workload>
    each: "**.{hostNetwork,hostIPC}"
    where: { .: true }
    severity: medium
    note: It shares the host’s network or memory, with services that expect only local callers.
  - weakness: privileged-container
    resource: [compose.service, aws_ecs_task_definition, "AWS::ECS::TaskDefinition"]
    each: "{pid,pid_mode,userns_mode}"
    where: { .: host }
    note: It shares the host’s processes or users.
  - weakness: privileged-container
    resource: compose.service
    each: "{network_mode,ipc}"
    where: { .: host }
    severity: low
    note: It shares the host’s network or memory.
  - weakness: privileged-container
    resource: [<Workload>, compose.service]
    each: "**.{seccompProfile.type,appArmorProfile.type,procMount,security_opt}"
    where: { .: "/^((seccomp|apparmor|systempaths)[:=])?(unconfined|unmasked)$/i" }
    severity: medium
    note: The filter that keeps it from the kernel’s riskier parts is off.
  - weakness: privileged-container
    resource: <Workload>
    each: "**.allowPrivilegeEscalation"
    where: { .: true }
    severity: low
    note: Its processes may gain privileges through setuid programs.

  - weakness: host-mount
    resource: <Workload>
    each: "**.{hostPath,hostPath.path,host.sourcePath}"
    where: { .: <RuntimeSocket> }
    note: &socket The runtime’s socket can start a privileged container, even if it is mounted read-only.
  - weakness: host-mount
    resource: compose.service
    each: volumes.source
    where: { .: <RuntimeSocket> }
    note: *socket
  - weakness: host-mount
    resource: <Workload>
    each: "**.{hostPath,hostPath.path,host.sourcePath}"
    where: { .: <HostSystem> }
  - weakness: host-mount
    resource: compose.service
    each: volumes
    where: { source: <HostSystem>, $not: { read_only: true } }
  - weakness: host-mount
    resource: compose.service
    each: volumes
    where: { source: <HostSystem> }
    severity: low
    note: It is mounted read-only.

  - weakness: root-container
    resource: <Workload>
    each: "**.{containers,container}.securityContext.runAsUser"
    where: { .: 0 }
  - weakness: root-container
    resource: <Workload>
    each: "**.*securityContext.runAsUser"
    where: { .: 0 }
    severity: low

examples:
  deploy/agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    spec:
      template:
        spec:
          hostPID: true # ! privileged-container:high
          hostNetwork: yes # ! privileged-container:medium
          hostIPC: false # ok
          initContainers:
            - securityContext: { runAsUser: 0 } # ! root-container:low
          containers:
            - securityContext:
                privileged: true # ! privileged-container:high
                runAsUser: 0 # ! root-container:medium
                allowPrivilegeEscalation: true # ! privileged-container:low
                seccompProfile: { type: Unconfined } # ! privileged-container:medium
                capabilities:
                  drop: [ALL] # ok
                  add:
                    - SYS_ADMIN # ! privileged-container:high
                    - NET_ADMIN # ! privileged-container:low
                    - NET_BIND_SERVICE # ok
          volumes:
            - hostPath: { path: /var/run/docker.sock } # ! host-mount:high
            - hostPath: { path: / } # ! host-mount:high
            - hostPath: { path: /etc/localtime } # ok
    ---
    apiVersion: v1
    kind: ConfigMap
    data:
      privileged: 'true' # ok
  chart/values.yaml: |
    securityContext:
      privileged: true # ! privileged-container:high
    debugger:
      enabled: false
      securityContext:
        privileged: true # ok
  chart/templates/pod.yaml: |
    {{- if .Values.enabled }}
    apiVersion: v1
    kind: Pod
    metadata:
      name: {{ include "name" . }}-pod
      labels:
        {{- include "labels" . | nindent 4 }}
    spec:
      hostPID: true # ! privileged-container:high
      hostIPC: {{ .Values.ipc }} # ok
      hostname: {{ if .Values.own }}"{{ .Values.own }}"{{ else }}{{ .Release.Name }}{{ end }}
      {{- if .Values.network }}
      hostNetwork: true # ! privileged-container:medium?
      {{- end }}
    {{- end }}
  docker-compose.prod.yml: |
    x-base: &base
      privileged: true # ! privileged-container:high
    services:
      one:
        <<: *base
        pid: host # ! privileged-container:high
        network_mode: host # ! privileged-container:low
        command: [
          "serve", # the bracket below stands too far left for YAML
        ]
        volumes:
          - /var/run/docker.sock:/var/run/docker.sock:ro # ! host-mount:high
          - /:/host # ! host-mount:high
          - /proc:/host/proc:ro # ! host-mount:low
          - ./data:/etc # ok
      two:
        <<: *base
        privileged: false # ok
        environment: { PRIVILEGED: 'true' } # ok
  task.tf: |
    resource "aws_ecs_task_definition" "agent" {
      container_definitions = jsonencode([{
        privileged = true # ! privileged-container:high
      }])
    }
