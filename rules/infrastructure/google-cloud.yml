# From the reference of Terraform's Google provider, and Google Cloud's documentation of IAM, Cloud SQL and GKE.
library: Google Cloud
names:
  Everyone: [allUsers, allAuthenticatedUsers]
  Grant: [google_*_iam_member, google_*_iam_binding, data.google_iam_policy]

infrastructure:
  - weakness: public-data
    resource: [google_storage_*, google_bigquery_*]
    where:
      $any:
        - "{member*,entity,special_group,iam_member,access.special_group,access.iam_member}": <Everyone>
        - "{predefined_acl,role_entity}": /^publicRead|:all(Authenticated)?Users$/
  - weakness: public-access
    resource: <Grant>
    each: "{,binding}"
    where: { member*: <Everyone>, role: /invoker$/ }
    severity: low
    note: It matters unless the service is meant to be public, or checks its callers itself.
  - weakness: public-access
    resource: <Grant>
    each: "{,binding}"
    where: { member*: <Everyone>, "{bucket,dataset_id}": null }
  - weakness: wildcard-rights
    resource: google_{project,folder,organization}_iam_{member,binding}
    where:
      role:
        [
          roles/owner,
          roles/editor,
          roles/iam.serviceAccountTokenCreator,
          roles/iam.securityAdmin,
          roles/resourcemanager.projectIamAdmin,
        ]
      $not: { member*: "/^(user|group):/" }
    note: The role covers a whole project or more.
  - weakness: wildcard-rights
    resource: google_{project,folder,organization}_iam_{member,binding}
    where: { role: [roles/owner, roles/editor, roles/iam.serviceAccountTokenCreator] }
    severity: medium
    note: The role covers a whole project or more.
  - weakness: wildcard-rights
    resource: google_compute_instance{,_template}
    each: service_account
    where: { scopes: /cloud-platform$/, $any: [{ email: null }, { email: /-compute@developer\./ }] }
    severity: medium
    note: The default account is often an editor of the project, and this scope lets the machine use all of that.
    remedy: Give the machine an account of its own.

  - weakness: open-port
    resource: google_sql_database_instance
    where: { settings.ip_configuration.authorized_networks.value: <Anywhere> }
    note: The database lets in every address.
  - weakness: public-service
    resource: google_container_cluster
    where: { master_authorized_networks_config.cidr_blocks.cidr_block: <Anywhere> }
    note: The cluster’s API answers to any address.
  - weakness: public-service
    resource: google_container_cluster
    where:
      {
        master_authorized_networks_config: null,
        $not: { private_cluster_config.enable_private_endpoint: true },
      }
    severity: low
    note: The cluster’s API answers to any address.
  - weakness: public-service
    resource: google_compute_instance{,_template}
    where: { metadata.serial-port-enable: [true, 1] }
    note: The serial console can be reached from any address, past the firewall.
    remedy: Turn the serial console off.

  - weakness: weak-service-authentication
    resource: google_container_cluster
    where: { enable_legacy_abac: true }
    note: Legacy authorization gives broad rights that RBAC cannot take away.
  - weakness: weak-service-authentication
    resource: google_container_{cluster,node_pool}
    where:
      $any:
        - master_auth.username: /./
        - master_auth.client_certificate_config.issue_client_certificate: true
        - node_config.metadata.disable-legacy-endpoints: false
        - node_config.workload_metadata_config.{mode,node_metadata}: [GCE_METADATA, EXPOSE]
    severity: medium
    note: The cluster has a credential that cannot be revoked, or its pods can read their node’s.
    remedy: Use Google’s sign-in and Workload Identity.
  - weakness: unencrypted-service
    resource: google_sql_database_instance
    each: settings.ip_configuration
    where:
      { "{require_ssl,ssl_mode}": [false, ALLOW_UNENCRYPTED_AND_ENCRYPTED], $not: { ipv4_enabled: false } }

examples:
  main.tf: |
    resource "google_storage_bucket_iam_member" "files" {
      bucket = "files"
      member = "allUsers" # ! public-data:high
    }
    resource "google_storage_bucket_iam_member" "books" {
      member = "group:books@example.com" # ok
    }
    resource "google_cloud_run_service_iam_member" "site" {
      role   = "roles/run.invoker"
      member = "allUsers" # ! public-access:low
    }
    resource "google_kms_crypto_key_iam_binding" "key" {
      members = ["allAuthenticatedUsers"] # ! public-access:high
    }
    resource "google_project_iam_member" "app" {
      role   = "roles/editor" # ! wildcard-rights:high
      member = "serviceAccount:${google_service_account.app.email}"
    }
    resource "google_project_iam_member" "person" {
      role   = "roles/owner" # ! wildcard-rights:medium
      member = "user:ada@example.com"
    }
    resource "google_compute_instance" "web" {
      metadata = { serial-port-enable = true } # ! public-service:medium
      service_account {
        scopes = ["cloud-platform"] # ! wildcard-rights:medium
      }
    }
    resource "google_compute_instance" "own" {
      service_account {
        email  = google_service_account.app.email
        scopes = ["cloud-platform"] # ok
      }
    }
    resource "google_sql_database_instance" "main" {
      settings {
        ip_configuration {
          require_ssl = false # ! unencrypted-service:medium
          authorized_networks {
            value = "0.0.0.0/0" # ! open-port:high
          }
        }
      }
    }
    resource "google_container_cluster" "old" { # ! public-service:low
      enable_legacy_abac = true # ! weak-service-authentication:high
      master_auth {
        username = "admin" # ! weak-service-authentication:medium
      }
    }
    resource "google_container_cluster" "open" {
      master_authorized_networks_config {
        cidr_blocks {
          cidr_block = "0.0.0.0/0" # ! public-service:medium
        }
      }
    }
