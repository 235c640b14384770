# From the reference of Terraform's Azure provider, and Azure's documentation of each service.
library: Azure
names:
  AzureApp: "azurerm_{app_service,function_app,linux_web_app,windows_web_app,linux_function_app,windows_function_app}"
  AzureDatabase: "azurerm_{mssql_server,mysql_server,mariadb_server,postgresql_server,postgresql_flexible_server,cosmosdb_account,redis_cache}"

infrastructure:
  - weakness: public-data
    resource: azurerm_storage_container
    where: { container_access_type: [blob, container] }
  - weakness: public-data
    resource: azurerm_storage_account
    where: { "{allow_blob_public_access,allow_nested_items_to_be_public}": true }
    severity: low
    note: The account lets its containers be made public.
  - weakness: open-port
    resource: azurerm_*_firewall_rule
    where: { start_ip*: 0.0.0.0, end_ip*: 255.255.255.255 }
    note: The database’s firewall lets in every address.
  - weakness: open-port
    resource: azurerm_*_firewall_rule
    where: { start_ip*: 0.0.0.0, end_ip*: 0.0.0.0 }
    severity: medium
    note: This range stands for all of Azure, with the machines of other customers.
  - weakness: public-service
    resource: <AzureDatabase>
    where: { public_network_access_enabled: true }
    severity: low
  - weakness: public-service
    resource: azurerm_{key_vault,storage_account,storage_account_network_rules}
    where: { "{,network_acls.,network_rules.}default_action": Allow }
    severity: low
    note: Its firewall lets in every address.
  - weakness: public-service
    resource: azurerm_kubernetes_cluster
    where:
      $not: { private_cluster_enabled: true }
      $any:
        - "{api_server_authorized_ip_ranges,api_server_access_profile.authorized_ip_ranges}": <Anywhere>
        - "{api_server_authorized_ip_ranges,api_server_access_profile.authorized_ip_ranges}": null
    severity: low
    note: The cluster’s API answers to any address.

  - weakness: wildcard-rights
    resource: azurerm_role_definition
    where: { permissions.actions: "*", permissions.not_actions: null }
    note: The role may do anything, as an owner may.
  - weakness: wildcard-rights
    resource: azurerm_role_assignment
    where: { role_definition_name: [Owner, User Access Administrator] }
    severity: medium
    note: The role can grant any other within its scope.

  - weakness: weak-service-authentication
    resource: azurerm_kubernetes_cluster
    where: { "{role_based_access_control_enabled,role_based_access_control.enabled}": false }
    note: Without RBAC, every pod’s account administers the cluster.
  - weakness: weak-service-authentication
    resource: azurerm_kubernetes_cluster
    where: { addon_profile.kube_dashboard.enabled: true }
    severity: low
    note: The dashboard is one more way to control the cluster.
    remedy: Turn the dashboard off.
  - weakness: weak-service-authentication
    resource: [azurerm_redis_cache, azurerm_container_registry]
    where:
      {
        $any:
          [
            { "redis_configuration.{enable_authentication,authentication_enabled}": false },
            { anonymous_pull_enabled: true },
          ],
      }
  - weakness: weak-service-authentication
    resource: azurerm_{,linux_}virtual_machine{,_scale_set}
    where: { "**.disable_password_authentication": false }
    severity: medium
    note: SSH accepts passwords, which can be guessed.
    remedy: Sign in with keys.
  - weakness: weak-service-authentication
    resource: <AzureApp>
    where: { site_config.remote_debugging_enabled: true }
    severity: medium
    note: A debugger can be attached from afar.
    remedy: Turn remote debugging off.

  - weakness: unencrypted-service
    resource: [<AzureDatabase>, <AzureApp>, azurerm_storage_account]
    where:
      $any:
        - "{ssl_enforcement_enabled,https_only,enable_https_traffic_only,https_traffic_only_enabled}": false
        - "{enable_non_ssl_port,non_ssl_port_enabled}": true
        - site_config.ftps_state: AllAllowed

examples:
  main.tf: |
    resource "azurerm_storage_container" "files" {
      container_access_type = "blob" # ! public-data:high
    }
    resource "azurerm_storage_container" "books" {
      container_access_type = "private" # ok
    }
    resource "azurerm_storage_account" "main" {
      allow_nested_items_to_be_public = true # ! public-data:low
      https_traffic_only_enabled      = false # ! unencrypted-service:medium
      network_rules {
        default_action = "Allow" # ! public-service:low
      }
    }
    resource "azurerm_mssql_firewall_rule" "all" {
      start_ip_address = "0.0.0.0" # ! open-port:high
      end_ip_address   = "255.255.255.255"
    }
    resource "azurerm_postgresql_flexible_server_firewall_rule" "azure" {
      start_ip_address = "0.0.0.0" # ! open-port:medium
      end_ip_address   = "0.0.0.0"
    }
    resource "azurerm_redis_cache" "main" {
      public_network_access_enabled = true # ! public-service:low
      redis_configuration {
        authentication_enabled = false # ! weak-service-authentication:high
      }
    }
    resource "azurerm_kubernetes_cluster" "open" { # ! public-service:low
      role_based_access_control_enabled = false # ! weak-service-authentication:high
      addon_profile {
        kube_dashboard {
          enabled = true # ! weak-service-authentication:low
        }
      }
    }
    resource "azurerm_kubernetes_cluster" "asked" { # ok
      private_cluster_enabled = var.private
    }
    resource "azurerm_role_definition" "all" {
      permissions {
        actions     = ["*"] # ! wildcard-rights:high
        not_actions = []
      }
    }
    resource "azurerm_role_assignment" "app" {
      role_definition_name = "Owner" # ! wildcard-rights:medium
    }
    resource "azurerm_linux_virtual_machine" "web" {
      disable_password_authentication = false # ! weak-service-authentication:medium
    }
    resource "azurerm_linux_web_app" "web" {
      site_config {
        remote_debugging_enabled = true # ! weak-service-authentication:medium
      }
    }
