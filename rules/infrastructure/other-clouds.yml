# From the references of Terraform's providers for Alibaba Cloud, Oracle Cloud and DigitalOcean.
library: Other clouds

infrastructure:
  - weakness: public-data
    resource: ["alicloud_oss_bucket{,_acl}", digitalocean_spaces_bucket, oci_objectstorage_bucket]
    where: { "{acl,access_type}": [public-read, public-read-write, ObjectRead, ObjectReadWithoutList] }
  - weakness: open-port
    resource: alicloud_{db,kvstore,mongodb}_instance
    where: { security_ip*: <Anywhere> }
    note: The database lets in every address.

examples:
  main.tf: |
    resource "oci_objectstorage_bucket" "files" {
      access_type = "ObjectRead" # ! public-data:high
    }
    resource "digitalocean_spaces_bucket" "books" {
      acl = "private" # ok
    }
    resource "alicloud_db_instance" "main" {
      security_ips = ["0.0.0.0/0"] # ! open-port:high
    }
