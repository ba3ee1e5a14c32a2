// Reads a folder that the user chose or dropped. The core picks the few files to read, by the names of all.

import { EDITABLE_SIZE } from "../engine/opened";
import type { Case, CaseDocument, Engine } from "../engine/protocol";
import { quote } from "../ui/text";
import { type Content, contentOf } from "./work";

/** The files of a folder, by paths that start with its name. None has been opened yet. */
export interface Listing {
  name: string;
  files: Map<string, () => Promise<File>>;
}

/** Starts the names of the earlier version's files, as it does on the command line. */
const EARLIER_FOLDER = "@before";

export async function readContent(file: File): Promise<Content> {
  if (file.size > EDITABLE_SIZE) return { text: undefined, blob: file };
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`The browser cannot read ${quote(file.name)}.`));
    reader.readAsText(file);
  });
  return contentOf(text);
}

/** Takes what a folder picker gives. */
export function listPicked(picked: File[]): Listing {
  const files = new Map(picked.map((file) => [file.webkitRelativePath, async () => file]));
  return { name: picked[0]?.webkitRelativePath.split("/")[0] ?? "", files };
}

/** Walks a dropped folder. It stays out of those that hold other people's code, and stops past the core's limit. */
export async function listDropped(engine: Engine, root: FileSystemDirectoryEntry): Promise<Listing> {
  const { skippedFolders, limits } = (await engine.call("catalog", { documents: [] }, {})).result;
  const files: Listing["files"] = new Map();
  const walk = async (folder: FileSystemDirectoryEntry, path: string): Promise<void> => {
    const reader = folder.createReader();
    while (files.size <= limits.folderFiles) {
      const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (entries.length === 0) return;
      const folders = entries.filter(({ isDirectory, name }) => isDirectory && !skippedFolders.includes(name));
      for (const entry of entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[]) {
        files.set(`${path}/${entry.name}`, () => new Promise((resolve, reject) => entry.file(resolve, reject)));
      }
      await Promise.all(folders.map((entry) => walk(entry as FileSystemDirectoryEntry, `${path}/${entry.name}`)));
    }
  };
  await walk(root, root.name).catch((cause: unknown) => {
    // Chromium refuses on every page that was opened from a file, and words that as a malformed address.
    throw new Error(`The browser cannot list the dropped folder ${quote(root.name)}. Choose it with Folder instead.`, {
      cause,
    });
  });
  return { name: root.name, files };
}

async function readAll({ files }: Listing, wanted: CaseDocument[]): Promise<CaseDocument[]> {
  const read = async (document: CaseDocument): Promise<CaseDocument[]> => {
    const file = await files.get(document.name)?.();
    return file ? [{ ...document, ...(await readContent(file)) }] : [];
  };
  return (await Promise.all(wanted.map(read))).flat();
}

/** The policies and logs in a folder. */
export async function readFolder(engine: Engine, listing: Listing): Promise<CaseDocument[]> {
  const params = { folder: listing.name, names: [...listing.files.keys()] };
  const found = await readAll(listing, (await engine.call("folder.find", { documents: [] }, params)).result);
  const kept = new Set((await engine.call("folder.keep", { documents: found }, {})).result);
  return found.filter(({ name }) => kept.has(name));
}

/** A version of a project: its policies, and a digest of each script that its hooks run. */
async function readVersion(engine: Engine, listing: Listing): Promise<CaseDocument[]> {
  const policies = (await readFolder(engine, listing)).filter(({ name }) => !name.endsWith(".jsonl"));
  const named = await engine.call("folder.scripts", { documents: policies, context: { folder: listing.name } }, {});
  const wanted = named.result.filter((name) => !policies.some((policy) => policy.name === name));
  const scripts = await readAll(
    listing,
    wanted.map((name) => ({ name, kind: "script" })),
  );
  const digests = (await engine.call("folder.digests", { documents: scripts }, {})).result;
  return [...policies, ...scripts.map(({ name, kind }) => ({ name, kind, text: digests[name] }))];
}

/** One case of two versions of a project, which opens on their review. */
export async function readVersions(engine: Engine, before: Listing, after: Listing): Promise<Case> {
  const later = await readVersion(engine, after);
  const earlier = (await readVersion(engine, before)).map((document) => ({
    ...document,
    name: EARLIER_FOLDER + document.name.slice(before.name.length),
  }));
  return {
    documents: [...later, ...earlier],
    context: { folder: after.name, baselineFolder: EARLIER_FOLDER },
    view: { tool: "diff" },
  };
}
