# From the documentation of security groups in AWS and Azure, and of Google Cloud's firewall.
library: Cloud networks
names:
  # SSH, Telnet, RPC, SMB, Docker, etcd, RDP, VNC, WinRM and the kubelet.
  AdminPort: ["21", "22", "23", "135", "445", "2375", "2376", "2379", "3389", "5900", "5985", "5986", "10250"]
  DatabasePort: ["1433", "1521", "3306", "5432", "5439", "5984", "6379", "9042", "9200", "11211", "27017"]
  Anywhere: ["0.0.0.0/0", "::/0"]

infrastructure:
  - weakness: open-port
    resource: ["aws_{,default_}security_group", "AWS::EC2::SecurityGroup"]
    each: "{ingress,SecurityGroupIngress}"
    where: &open
      "{cidr*,ipv6_cidr_blocks}": <Anywhere>
      $not: { $any: [{ type: egress }, { "*protocol": [icmp, icmpv6, 1, 58] }] }
      $any:
        - "*protocol": ["-1", all]
        - $ports: { from: from_port, to: to_port, among: [<AdminPort>, <DatabasePort>] }
  - weakness: open-port
    resource: [aws_security_group_rule, aws_vpc_security_group_ingress_rule, "AWS::EC2::SecurityGroupIngress"]
    where: *open
  - weakness: open-port
    resource: module
    where:
      ingress_cidr_blocks: <Anywhere>
      ingress_rules: /^(all-(all|tcp)|(ssh|rdp|mysql|postgresql|mssql|redis)-tcp|mongodb-)/
      source: /terraform-aws-modules\/(terraform-aws-)?security-group/

  - weakness: open-port
    resource: azurerm_network_security_group
    each: security_rule
    where: &inbound
      source_address_prefix*: [<Anywhere>, "*", Internet, Any, 0.0.0.0]
      direction: Inbound
      access: Allow
      $not: { protocol: Icmp }
      $ports: { from: destination_port_range*, among: [<AdminPort>, <DatabasePort>] }
  - weakness: open-port
    resource: azurerm_network_security_rule
    where: *inbound

  - weakness: open-port
    resource: google_compute_firewall
    where:
      source_ranges: <Anywhere>
      $not: { $any: [{ direction: EGRESS }, { disabled: true }] }
      allow:
        protocol: [tcp, all, 6]
        $any: [{ ports: null }, { $ports: { from: ports, among: [<AdminPort>, <DatabasePort>] } }]

examples:
  aws/variables.tf: |
    variable "office" {
      default = "192.0.2.0/24"
    }
    variable "admins" {}
    variable "unset" {}
    locals {
      anywhere = "0.0.0.0/0"
      rules = {
        web = { port = 443, from = [local.anywhere] }
        ssh = { port = 22, from = concat([var.office], var.admins) }
      }
    }
  aws/env/prod.tfvars: |
    admins = ["0.0.0.0/0"]
  aws/main.tf: |
    resource "aws_security_group" "web" {
      dynamic "ingress" {
        for_each = local.rules
        content {
          from_port   = ingress.value.port
          to_port     = ingress.value.port
          protocol    = "tcp"
          cidr_blocks = ingress.value.from # ! open-port:high
        }
      }
      ingress {
        from_port   = 22
        to_port     = 22
        protocol    = "tcp"
        cidr_blocks = [var.office, var.unset] # ok
      }
      ingress {
        from_port   = 443
        to_port     = 443
        protocol    = "tcp"
        cidr_blocks = [local.anywhere] # ok
      }
      egress {
        protocol    = "-1"
        cidr_blocks = ["0.0.0.0/0"] # ok
      }
    }
    resource "aws_vpc_security_group_ingress_rule" "all" {
      ip_protocol = -1
      cidr_ipv6   = "::/0" # ! open-port:high
    }
    resource "aws_security_group_rule" "off" {
      count       = var.office == "" ? 1 : 0
      protocol    = "all"
      cidr_blocks = ["0.0.0.0/0"] # ok
    }
    module "bastion" {
      source              = "terraform-aws-modules/security-group/aws"
      ingress_cidr_blocks = ["0.0.0.0/0"] # ! open-port:high
      ingress_rules       = ["ssh-tcp"]
    }
    module "firewall" {
      source = "../modules/firewall"
      opened = local.anywhere
      closed = var.office
    }
  modules/firewall/main.tf: |
    variable "opened" {}
    variable "closed" {
      default = "0.0.0.0/0"
    }
    resource "google_compute_firewall" "opened" {
      source_ranges = [var.opened] # ! open-port:high
      allow {
        protocol = "tcp"
        ports    = ["80", "3300-3400"]
      }
    }
    resource "google_compute_firewall" "closed" {
      source_ranges = [var.closed] # ok
      allow {
        protocol = "all"
      }
    }
  azure/main.tf: |
    resource "azurerm_network_security_group" "vm" {
      security_rule {
        direction              = "Inbound"
        access                 = "Allow"
        destination_port_range = "*"
        source_address_prefix  = "Internet" # ! open-port:high
      }
      security_rule {
        direction              = "Inbound"
        access                 = "Deny"
        destination_port_range = "22"
        source_address_prefix  = "*" # ok
      }
    }
    resource "azurerm_network_security_rule" "each" {
      for_each                = toset(["443", "3389"])
      direction               = "Inbound"
      access                  = "Allow"
      destination_port_ranges = [each.key]
      source_address_prefix   = "*" # ! open-port:high
    }
  stack.yaml: |
    Parameters:
      From: { Type: String, Default: 0.0.0.0/0 }
      Asked: { Type: String }
    Resources:
      Group:
        Type: AWS::EC2::SecurityGroup
        Properties:
          SecurityGroupIngress:
            - { IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: !Ref From } # ! open-port:high
            - { IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: !Ref Asked } # ok
