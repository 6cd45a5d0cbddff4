/** The mail servers of Outlook.com and Microsoft 365, which want OAuth in place of a password. */
export const isMicrosoftMail = (hostname: string): boolean =>
  /(?:^|\.)(?:outlook\.com|office\.com|office365\.(?:com|us)|hotmail\.com|live\.com)\.?$/i.test(hostname);
