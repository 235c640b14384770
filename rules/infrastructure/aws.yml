# From the references of CloudFormation, IAM and Terraform's AWS provider. A rule serves both formats.
library: AWS
names:
  IdentityPolicy:
    - aws_iam_{policy,role,role_policy,user_policy,group_policy}
    - "{data.aws_iam_policy_document,aws_ssoadmin_permission_set_inline_policy,AWS::IAM::*,AWS::Serverless::Function}"
  AnyAws: [aws_*, data.aws_iam_policy_document, "AWS::*"]
  Bucket: ["aws_s3_{bucket,bucket_acl,object,bucket_object}", "AWS::S3::Bucket"]

infrastructure:
  - weakness: public-data
    resource: <Bucket>
    where: { "{acl,AccessControl}": [public-read-write, PublicReadWrite] }
    severity: critical
    note: Anyone can list, overwrite and delete the bucket’s objects.
  - weakness: public-data
    resource: [<Bucket>, module]
    where:
      $any:
        - "{acl,AccessControl}":
            [public-read, public-read-write, authenticated-read, PublicRead, AuthenticatedRead]
        - "**.uri": /groups\/global\/(All|Authenticated)Users$/
      website*: null
  - weakness: public-data
    resource: ["aws_s3_{bucket,account}_public_access_block", "AWS::S3::Bucket"]
    where: { "**.{block_public_acls,block_public_policy,ignore_public_acls,restrict_public_buckets}": false }
    severity: low
    note: The guard against public policies and ACLs is off.
  - weakness: public-data
    resource: <AnyAws>
    each: "**.statement"
    where:
      principal*.{,AWS,identifiers}: "*"
      action*: /^s3:(\*|put|delete)/i
      condition: null
      effect: Allow
    severity: critical
    note: The policy lets anyone change the bucket’s objects.
  - weakness: public-data
    resource: <AnyAws>
    each: "**.statement"
    where:
      { "principal*.{,AWS,identifiers}": "*", action*: "/^s3:/i", condition: null, $not: { effect: Deny } }
    note: The policy’s principal is anyone, and it has no condition.
  - weakness: public-data
    resource: [aws_ami_launch_permission, aws_db_snapshot, aws_db_cluster_snapshot, aws_ssm_document]
    where: { "{group,shared_accounts,permissions.account_ids}": all }
    note: It is shared with every AWS account.

  - weakness: public-access
    resource: <AnyAws>
    each: "**.statement"
    where:
      principal*.{,AWS,identifiers}: "*"
      condition: null
      $not:
        {
          $any:
            [
              { effect: Deny },
              { action*: "/^(s3|execute-api):/i" },
              { "$.{service_name,vpc_endpoint_id,vpc_options}": {} },
            ],
        }
    note: The policy’s principal is anyone, and it has no condition.
  - weakness: public-access
    resource: <IdentityPolicy>
    each: "**.statement"
    where:
      principal*.{Federated,identifiers}: /token\.actions\.githubusercontent\.com/
      $not:
        {
          $any:
            [
              { condition.*.*sub: {} },
              { condition.*.*job_workflow_ref: {} },
              { condition.variable: "/:(sub|job_workflow_ref)$/" },
            ],
        }
    note: No condition limits the token’s subject, so a workflow of any repository on GitHub can take this role.
    remedy: Add a condition on `token.actions.githubusercontent.com:sub` that names your repository.
  - weakness: public-access
    resource: [aws_lambda_permission, "AWS::Lambda::Permission"]
    where:
      {
        principal: "*",
        "{source_arn,source_account,principal_org_id,function_url_auth_type,invoked_via_function_url}": null,
      }
    note: Any AWS account can call the function.
  - weakness: public-access
    resource: [aws_lambda_function_url, "AWS::Lambda::Url", "AWS::Serverless::Function"]
    where: { "{authorization_type,AuthType,FunctionUrlConfig.AuthType}": NONE }
    severity: medium
    confidence: medium
    note: It matters unless the function checks its callers itself.

  - weakness: wildcard-rights
    resource: <IdentityPolicy>
    each: "**.statement"
    where:
      action*: ["*", "*:*", "iam:*"]
      resource*: "*"
      $not: &limited { $any: [{ effect: Deny }, { "{principal*,condition}": {} }] }
    note: The policy makes its holder an administrator of the account.
  - weakness: wildcard-rights
    resource: <IdentityPolicy>
    each: "**.statement"
    where:
      action*:
        - /^(s3|ec2|lambda|dynamodb|rds|kms|ssm|sts|secretsmanager|cloudformation|ecs|eks|ecr|sqs|sns|glue|organizations):\*$/i
        - /^(sts:AssumeRole|iam:(PassRole|(Attach|Put)(User|Role|Group)Policy|Create(AccessKey|PolicyVersion|LoginProfile)|Update(AssumeRolePolicy|LoginProfile)|AddUserToGroup|(Put|Attach|Create|Update)\*))$/i
      resource*: "*"
      $not: *limited
    severity: medium
    note: The policy grants all of a service, or a way to more rights, on every resource.
  - weakness: wildcard-rights
    resource: <IdentityPolicy>
    each: "**.statement"
    where: { not_action*: {}, resource*: "*", $not: *limited }
    severity: medium
    note: The policy allows every action that it does not name.
  - weakness: wildcard-rights
    resource: <IdentityPolicy>
    each: "**.statement"
    where:
      action*: /^(s3:Get(Object)?\*?|secretsmanager:Get(SecretValue|\*)|ssm:GetParameter.*|kms:Decrypt)$/i
      resource*: "*"
      $not: *limited
    severity: low
    note: The policy lets its holder read every object or secret of the account.
  - weakness: wildcard-rights
    resource:
      [
        "aws_iam_{role,policy_attachment,role_policy_attachment,user_policy_attachment}",
        "AWS::IAM::{Role,User}",
        "AWS::Serverless::Function",
      ]
    where:
      { "{policy_arn,managed_policy_arns,Policies}": '/(^|:policy\/)(AdministratorAccess|IAMFullAccess)$/' }
    note: The policy makes its holder an administrator of the account.

  - weakness: public-service
    resource:
      - aws_{db_instance,rds_cluster_instance,redshift_cluster,redshiftserverless_workgroup,dms_replication_instance,mq_broker,neptune_cluster_instance,lightsail_database}
      - AWS::{RDS::DBInstance,RDS::DBCluster,Redshift::Cluster,RedshiftServerless::Workgroup,DMS::ReplicationInstance,AmazonMQ::Broker}
      - module
    where: { publicly_accessible: true }
    severity: high
  - weakness: public-service
    resource: aws_eks_cluster
    each: vpc_config
    where:
      $not: { endpoint_public_access: false }
      $any: [{ public_access_cidrs: <Anywhere> }, { public_access_cidrs: null }]
    severity: low
    note: The cluster’s API answers to any address.
  - weakness: public-service
    resource: ["aws_{elasticsearch,opensearch}_domain", "AWS::{Elasticsearch,OpenSearchService}::Domain"]
    where: { vpc_options: null }
    severity: low
    note: The search domain is in no VPC.
  - weakness: weak-service-authentication
    resource: ["aws_{instance,launch_template,launch_configuration}", "AWS::EC2::{Instance,LaunchTemplate}"]
    where: { "**.metadata_options": { http_tokens: optional, $not: { http_endpoint: disabled } } }
    severity: medium
    note: Without tokens, a forged request is enough to read the instance’s credentials.
    remedy: Set the tokens to `required`.
  - weakness: unencrypted-service
    resource:
      [
        aws_cloudfront_distribution,
        aws_msk_cluster,
        "aws_{elasticsearch,opensearch}_domain",
        "AWS::{CloudFront::Distribution,MSK::Cluster,OpenSearchService::Domain}",
      ]
    where:
      {
        $any:
          [
            { "**.{viewer_protocol_policy,client_broker}": [allow-all, PLAINTEXT] },
            { "**.enforce_https": false },
          ],
      }

examples:
  main.tf: |
    variable "shared" {
      default = true
    }
    resource "aws_s3_bucket_acl" "drop" {
      acl = "public-read-write" # ! public-data:critical
    }
    resource "aws_s3_bucket" "files" {
      acl = var.shared ? "public-read" : "private" # ! public-data:high
    }
    resource "aws_s3_bucket" "books" {
      acl = !var.shared ? "public-read" : "private" # ok
    }
    resource "aws_s3_bucket_public_access_block" "files" {
      block_public_acls = false # ! public-data:low
    }
    resource "aws_s3_bucket_policy" "files" {
      policy = <<-EOF # ! public-data:critical
        { "Statement": [{ "Effect": "Allow", "Principal": "*", "Action": "s3:*", "Resource": "${aws_s3_bucket.files.arn}/*" }] }
      EOF
    }
    resource "aws_ami_launch_permission" "image" {
      group = "all" # ! public-data:high
    }
    data "aws_iam_policy_document" "many" {
      statement {
        actions = ["s3:GetObject"]
        principals {
          identifiers = ["*"] # ! public-data:high
        }
      }
      statement {
        effect  = "Deny"
        actions = ["s3:*"]
        principals {
          identifiers = ["*"] # ok
        }
      }
      statement {
        principals {
          identifiers = ["arn:aws:iam::${var.account}:oidc-provider/token.actions.githubusercontent.com"] # ! public-access:high
        }
      }
      statement {
        principals {
          identifiers = ["token.actions.githubusercontent.com"] # ok
        }
        condition {
          variable = "token.actions.githubusercontent.com:sub"
        }
      }
    }
    resource "aws_iam_policy" "app" {
      policy = jsonencode({
        Statement = [
          { Effect = "Allow", Action = "*", Resource = "*" }, # ! wildcard-rights:high
          { Effect = "Allow", Action = ["iam:PassRole"], Resource = "*" }, # ! wildcard-rights:medium
          { Effect = "Allow", Action = "s3:GetObject", Resource = "*" }, # ! wildcard-rights:low
          { Effect = "Allow", Action = "s3:*", Resource = aws_s3_bucket.files.arn }, # ok
          { Effect = "Allow", Action = "ec2:Describe*", Resource = "*" }, # ok
          { Effect = "Allow", NotAction = "iam:*", Resource = "*" }, # ! wildcard-rights:medium
          { Effect = "Deny", Action = "*", Resource = "*" }, # ok
        ]
      })
    }
    resource "aws_iam_role_policy_attachment" "app" {
      policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess" # ! wildcard-rights:high
    }
    resource "aws_eks_cluster" "main" {
      vpc_config { # ! public-service:low
        subnet_ids = var.subnets
      }
    }
    resource "aws_opensearch_domain" "logs" { # ! public-service:low
      domain_endpoint_options {
        enforce_https = false # ! unencrypted-service:medium
      }
    }
    resource "aws_instance" "web" {
      metadata_options {
        http_tokens = "optional" # ! weak-service-authentication:medium
      }
    }
  generated.tf.json: |
    { "resource": { "aws_db_instance": { "main": { "publicly_accessible": true } } } } # ! public-service:high
  template.yml: |
    Parameters:
      Stage: { Type: String, Default: prod }
    Conditions:
      IsTrial: !Not [!Equals [!Ref Stage, prod]]
    Resources:
      Database:
        Type: AWS::RDS::DBInstance
        Properties:
          PubliclyAccessible: !If [IsTrial, true, false] # ok
      Trial:
        Type: AWS::RDS::DBInstance
        Condition: IsTrial
        Properties:
          PubliclyAccessible: true # ok
      Call:
        Type: AWS::Lambda::Permission
        Properties:
          Principal: '*' # ! public-access:high
      Address:
        Type: AWS::Lambda::Url
        Properties:
          AuthType: NONE # ! public-access:medium
      Role:
        Type: AWS::IAM::Role
        Properties:
          ManagedPolicyArns:
            - !Sub arn:${AWS::Partition}:iam::aws:policy/AdministratorAccess # ! wildcard-rights:high
          AssumeRolePolicyDocument:
            Statement:
              - { Effect: Allow, Action: 'sts:AssumeRole', Principal: { AWS: '*' } } # ! public-access:high
  stack.template: |
    {
      "Parameters": { "Access": { "Type": "String", "Default": "PublicRead" } },
      "Resources": {
        "Files": { "Type": "AWS::S3::Bucket", "Properties": { "AccessControl": { "Ref": "Access" } } } # ! public-data:high
      }
    }
