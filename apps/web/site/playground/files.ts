// The reader's own files. They are read here, and sent nowhere.

/** By their relative names. */
export type UserFiles = Map<string, Blob>;

/** The likeliest to be the one that is meant comes first: a scene file names the models beside it. */
const SCENE_KINDS = [/\.toml$/i, /\.glb$/i, /\.gltf$/i, /\.obj$/i, /\.(stl|ply)$/i];
const ENVIRONMENT = /\.(hdr|exr)$/i;
const COMPANION = /\.(bin|mtl|png|jpe?g|webp|tga|bmp|gif|psd|p[fgnp]m|dds|ktx2?|hdr|exr)$/i;

export function scenesAmong(files: UserFiles): string[] {
  const names = [...files.keys()].sort();
  return SCENE_KINDS.flatMap((kind) => names.filter((name) => kind.test(name)));
}

/** The file to open, or undefined if these only go with a scene. The engine judges a file of an unknown kind. */
export function mainFileOf(files: UserFiles): string | undefined {
  return scenesAmong(files)[0] ?? [...files.keys()].find((name) => !COMPANION.test(name));
}

export function environmentAmong(files: UserFiles): string | undefined {
  return [...files.keys()].find((name) => ENVIRONMENT.test(name));
}

/** Such as the ._model.glb that macOS puts beside model.glb. */
const isHidden = (path: string): boolean => /(^|\/)\./.test(path);

export function chosenFiles(list: Iterable<File>): UserFiles {
  const named = [...list].map((file): [string, File] => [file.webkitRelativePath || file.name, file]);
  return new Map(named.filter(([name]) => !isHidden(name)));
}

async function addEntry(entry: FileSystemEntry, files: UserFiles): Promise<void> {
  if (isHidden(entry.name)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder's entries come in batches, and an empty one ends them.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => addEntry(child, files)));
  }
}

/** Folders are opened. The browser allows this only during the drop event itself. */
export async function droppedFiles(transfer: DataTransfer): Promise<UserFiles> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(transfer.files);
  const files: UserFiles = new Map();
  await Promise.all(entries.map((entry) => addEntry(entry, files)));
  return files;
}

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
