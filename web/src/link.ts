// A link that holds a listing. docs/web.md specifies the format.

import { checkName, type Source, validate } from "#engine";
import * as v from "valibot";

import { SourceSchema } from "./storage/formats";

const VERSION = "1";
/** The longest fragment. Some browsers take no longer address. */
const MAX_LINK_CHARACTERS = 1_000_000;
/** The most that a link unpacks to. A file may be as large. */
const MAX_LINK_BYTES = 8 << 20;

const ContentSchema = v.object({ name: v.string(), ...SourceSchema.entries });

export interface Linked {
  name: string;
  source: Source;
}

/** Whether a fragment, without its `#`, is meant to hold a listing. */
export function holdsListing(fragment: string): boolean {
  return /^v\d/.test(fragment);
}

export async function packLink({ name, source }: Linked): Promise<string> {
  const content = new Blob([JSON.stringify({ name, ...source })]);
  const packed = content.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `v${VERSION}.${data}`;
  if (content.size > MAX_LINK_BYTES || fragment.length > MAX_LINK_CHARACTERS) {
    throw new Error("the listing is too large for a link, so download it and send the file");
  }
  return fragment;
}

/** Throws an error that says why, if the fragment gives no listing. */
export async function unpackLink(fragment: string): Promise<Linked> {
  // A link at the end of a sentence may have taken the punctuation with it.
  const [, version, data = ""] = /^v(\d+)\.?(.*?)[.,;:!?)]*$/s.exec(fragment) ?? [];
  if (version !== VERSION) {
    throw new Error("it was made by a newer typein; close all tabs of this page, and try again");
  }
  if (fragment.length > MAX_LINK_CHARACTERS) {
    throw new Error(`it is longer than ${MAX_LINK_CHARACTERS.toLocaleString("en")} characters`);
  }
  let content: v.InferOutput<typeof ContentSchema> | undefined;
  try {
    const text = await inflated(data);
    content = text === undefined ? undefined : v.parse(ContentSchema, JSON.parse(text));
  } catch {
    throw new Error("it is damaged, or was cut short; ask for the whole link again");
  }
  if (content === undefined) {
    throw new Error(`it holds more than ${MAX_LINK_BYTES >> 20} MB`);
  }
  const { name, ...source } = content;
  checkName(name);
  validate(source);
  return { name, source };
}

/** The text in the data of a link, unless there is too much of it. */
async function inflated(data: string): Promise<string | undefined> {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MAX_LINK_BYTES) {
      await reader.cancel();
      return undefined;
    }
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}
