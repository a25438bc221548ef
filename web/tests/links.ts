// Links made without the page, by the format that docs/web.md gives.

import { deflateSync } from "node:zlib";

export function linkTo(content: object, level = 6): string {
  const whole = { name: "a.bas", machine: "vintage", settings: [], text: "10 END\n", ...content };
  return `./#v1.${deflateSync(JSON.stringify(whole), { level }).toString("base64url")}`;
}
