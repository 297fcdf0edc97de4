/** scripts/tools finds the browser and puts its path in CHROMIUM. */
export const launchOptions = { executablePath: process.env.CHROMIUM, args: ["--disable-quic"] };
