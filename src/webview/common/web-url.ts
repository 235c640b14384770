/** True for an `https:` address. One with a user name is refused: `https://bank.example@evil.example` misleads. */
export function isWebUrl(text: string): boolean {
  if (!text.startsWith('https://') || !URL.canParse(text)) {
    return false;
  }
  const url = new URL(text);
  return url.username === '' && url.password === '';
}
