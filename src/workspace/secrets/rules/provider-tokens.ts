import type { Severity } from '../../../report/finding';
import { capturedBy, lineBefore, type Span } from '../reading/literals';
import type { Source } from '../reading/source';
import { type Judgement, type SecretKind, secretAt, secretKind, shapedKind } from '../rule';
import type { Secret } from '../secret';
import { isPlaceholder } from '../values';

interface TokenRule {
  kind: SecretKind;
  /** The pattern runs only on text that holds one of these. */
  keywords: string[];
  pattern: RegExp;
}

// A token starts a word, or follows an escape such as `\n` or `%20`.
const START = String.raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2})`;

function rule(id: string, type: string, severity: Severity, keywords: string, shape: RegExp): TokenRule {
  return {
    // Anyone can sign a JWT, as tests do, so its shape does not show that it opens anything.
    kind: (id === 'jwt' ? secretKind : shapedKind)(id, type, severity),
    keywords: keywords.split(' '),
    pattern: new RegExp(`${START}(?:${shape.source})`, 'dg'),
  };
}

// biome-ignore format: one rule a line reads as a table
const RULES: readonly TokenRule[] = [
  rule('aws-access-key', 'AWS access key', 'critical', 'AKIA ASIA', /A[KS]IA[A-Z\d]{16}(?![A-Za-z\d])/),
  rule('google-api-key', 'Google API key', 'high', 'AIza', /AIza[\w-]{30,60}/),
  rule('google-oauth-secret', 'Google OAuth client secret', 'high', 'GOCSPX-', /GOCSPX-[\w-]{20,60}/),
  rule('google-oauth-token', 'Google OAuth token', 'high', 'ya29. 1//0', /ya29\.[\w.-]{30,2048}|1\/\/0[\w-]{40,300}/),
  rule('azure-storage-key', 'Azure access key', 'critical', 'AccountKey= SharedAccessKey=', /(?:Account|SharedAccess)Key=([A-Za-z\d+/]{40,100}={0,2})/),
  rule('azure-sas', 'Azure shared access signature', 'high', 'sig=', /sv=20[\w%&=:.;-]{8,400}?[&;]sig=([\w%+/=]{30,120})/),
  rule('github-token', 'GitHub token', 'critical', 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_', /gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{40,255}/),
  rule('gitlab-token', 'GitLab token', 'critical', 'glpat- gldt- glrt- glptt-', /gl(?:pat|dt|rt|ptt)-[\w-]{20,300}(?:\.\w{2}\.\w{9})?/),
  rule('slack-token', 'Slack token', 'high', 'xox xapp-', /(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{15,250}/),
  rule('slack-webhook', 'Slack webhook', 'medium', 'hooks.slack.com', /hooks\.slack\.com\/(?:services|workflows|triggers)\/([\w/]{24,200})/),
  rule('discord-webhook', 'Discord webhook', 'medium', '/api/webhooks/', /discord(?:app)?\.com\/api\/webhooks\/\d{10,25}\/([\w-]{40,100})/),
  rule('stripe-key', 'Stripe secret key', 'critical', 'k_live_', /[sr]k_live_[A-Za-z\d]{16,250}/),
  rule('stripe-test-key', 'Stripe test key', 'low', 'k_test_', /[sr]k_test_[A-Za-z\d]{16,250}/),
  rule('webhook-secret', 'Webhook signing secret', 'high', 'whsec_', /whsec_[A-Za-z\d+/=]{24,100}/),
  rule('anthropic-key', 'Anthropic API key', 'high', 'sk-ant-', /sk-ant-[\w-]{30,250}/),
  rule('openai-key', 'OpenAI-style API key', 'high', 'sk-', /sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{30,250}|[A-Za-z\d]{32,100})/),
  rule('groq-key', 'Groq API key', 'high', 'gsk_', /gsk_[A-Za-z\d]{40,80}/),
  rule('hugging-face-token', 'Hugging Face token', 'high', 'hf_', /hf_[A-Za-z\d]{30,60}/),
  rule('npm-token', 'npm token', 'critical', 'npm_', /npm_[A-Za-z\d]{32,60}/),
  rule('pypi-token', 'PyPI token', 'critical', 'pypi-Ag', /pypi-Ag[\w-]{40,1000}/),
  rule('docker-token', 'Docker Hub token', 'high', 'dckr_', /dckr_[po]at_[\w-]{20,60}/),
  rule('sendgrid-key', 'SendGrid API key', 'high', 'SG.', /SG\.[\w-]{16,32}\.[\w-]{30,64}/),
  rule('twilio-key', 'Twilio API key', 'high', 'SK', /SK[\da-f]{32}(?![A-Za-z\d])/),
  rule('mailgun-key', 'Mailgun API key', 'high', 'key-', /key-[\da-f]{32}(?![A-Za-z\d])/),
  rule('mailchimp-key', 'Mailchimp API key', 'high', '-us', /[\da-f]{32}-us\d{1,2}\b/),
  rule('shopify-token', 'Shopify token', 'high', 'shpat_ shpca_ shppa_ shpss_', /shp(?:at|ca|pa|ss)_[\da-fA-F]{32,64}/),
  rule('square-token', 'Square token', 'high', 'sq0', /sq0(?:atp|csp)-[\w-]{22,60}/),
  rule('digitalocean-token', 'DigitalOcean token', 'critical', '_v1_', /do[opr]_v1_[\da-f]{64}/),
  rule('databricks-token', 'Databricks token', 'high', 'dapi', /dapi[\da-f]{32}(?:-\d)?/),
  rule('vault-token', 'HashiCorp Vault token', 'critical', 'hvs. hvb.', /hv[sb]\.[\w-]{24,500}/),
  rule('atlassian-token', 'Atlassian API token', 'high', 'ATATT', /ATATT[\w=-]{60,300}/),
  rule('telegram-token', 'Telegram bot token', 'high', ':AA', /(?:bot)?\d{8,12}:(AA[\w-]{30,40})/),
  rule('age-key', 'age secret key', 'critical', 'AGE-SECRET-KEY-1', /AGE-SECRET-KEY-1[A-Z\d]{58}/),
  rule('azure-client-secret', 'Microsoft Entra client secret', 'high', '7Q~ 8Q~', /[\w.~-]{3}[78]Q~[\w.~-]{31,34}(?![\w.~-])/),
  rule('terraform-token', 'HCP Terraform token', 'critical', '.atlasv1.', /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,100}/),
  rule('pulumi-token', 'Pulumi token', 'high', 'pul-', /pul-[\da-f]{40}/),
  rule('doppler-token', 'Doppler token', 'critical', 'dp.pt. dp.st. dp.sa. dp.ct.', /dp\.(?:pt|st|sa|ct)\.(?:[\w-]{1,35}\.)?[A-Za-z\d]{40,44}/),
  rule('grafana-token', 'Grafana token', 'high', 'glsa_ glc_', /glsa_[A-Za-z\d]{32}_[\da-f]{8}|glc_eyJ[A-Za-z\d+/]{30,400}={0,2}/),
  rule('new-relic-key', 'New Relic API key', 'high', 'NRAK-', /NRAK-[A-Z\d]{27}/),
  rule('sentry-token', 'Sentry token', 'high', 'sntry', /sntry[su]_[\w+/=]{60,400}/),
  rule('supabase-key', 'Supabase secret key', 'critical', 'sbp_ sb_secret_', /sbp_[\da-f]{40}|sb_secret_[\w-]{30,60}/),
  rule('rubygems-key', 'RubyGems API key', 'critical', 'rubygems_', /rubygems_[\da-f]{48}/),
  rule('postman-key', 'Postman API key', 'high', 'PMAK-', /PMAK-[\da-f]{24}-[\da-f]{34}/),
  rule('linear-key', 'Linear API key', 'high', 'lin_api_', /lin_api_[A-Za-z\d]{40}/),
  rule('notion-token', 'Notion token', 'high', 'ntn_', /ntn_[A-Za-z\d]{40,50}/),
  rule('xai-key', 'xAI API key', 'high', 'xai-', /xai-[A-Za-z\d]{70,100}/),
  rule('perplexity-key', 'Perplexity API key', 'high', 'pplx-', /pplx-[A-Za-z\d]{48}/),
  rule('replicate-token', 'Replicate token', 'high', 'r8_', /r8_[A-Za-z\d]{37}/),
  rule('jwt', 'JSON Web Token', 'medium', 'eyJ', /eyJ[\w-]{8,2048}\.e[wy][\w-]{6,16384}\.[\w-]{0,2048}/),
];

const KEYWORD = new RegExp(
  RULES.flatMap(({ keywords }) => keywords)
    .map((keyword) => keyword.replaceAll('.', '\\.'))
    .join('|'),
);
const ASSET =
  /^\.(?:chunk\.|min\.)?(?:[cm]?js|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|eot|wasm)\b/;

export function findProviderTokens({ text, longRunText }: Source): Secret[] {
  if (!KEYWORD.test(longRunText)) {
    return [];
  }
  return RULES.filter(({ keywords }) => keywords.some((keyword) => longRunText.includes(keyword))).flatMap(
    ({ kind, pattern }) =>
      [...text.matchAll(pattern)].map(capturedBy).flatMap((span) => secretAt(kind, span, judge(text, span))),
  );
}

function judge(text: string, { start, value }: Span): Judgement {
  const end = start + value.length;
  // Bundlers name a file by a word and a digest, as in `key-0cc175b9….png`.
  if (/^(?:[a-z]+-)?[\da-f]+(?:-us\d+)?$/.test(value) && ASSET.test(text.slice(end, end + 12))) {
    return 'ignore';
  }
  // A signed link shows its key's id to everyone, by design.
  const isInLink =
    /^A[KS]IA/.test(value) && /[?&;][\w-]*(?:Id|Credential)=$/.test(lineBefore(text, start, 40));
  return isInLink || isPlaceholder(value) ? 'mask' : 'report';
}
