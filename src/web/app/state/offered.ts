// The files of a pick or a drop, with those in its folders.

export interface Offered {
  path: string;
  open(): Promise<File>;
}

interface ItemWithHandle extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

function whole(file: File): Offered {
  return { path: file.webkitRelativePath || file.name, open: async () => file };
}

export function picked(files: FileList): Offered[] {
  return [...files].map(whole);
}

async function belowHandle(handle: FileSystemHandle, above: string): Promise<Offered[]> {
  const path = above + handle.name;
  if (handle.kind === "file") return [{ path, open: () => (handle as FileSystemFileHandle).getFile() }];
  const found: Offered[][] = [];
  for await (const inner of (handle as FileSystemDirectoryHandle).values()) {
    found.push(await belowHandle(inner, `${path}/`));
  }
  return found.flat();
}

async function belowEntry(entry: FileSystemEntry): Promise<Offered[]> {
  if (entry.isFile) {
    const open = (): Promise<File> => new Promise((give, fail) => (entry as FileSystemFileEntry).file(give, fail));
    return [{ path: entry.fullPath.slice(1), open }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Offered[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.map(belowEntry))));
  }
}

async function filesOf(item: ItemWithHandle): Promise<Offered[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [whole(file)] : [];
  // Chromium refuses to read entries on a file:// page, and the other browsers have no handles.
  const handle = await item.getAsFileSystemHandle?.();
  return handle ? belowHandle(handle, "") : belowEntry(entry);
}

export async function dropped(transfer: DataTransfer): Promise<Offered[]> {
  return (await Promise.all([...transfer.items].map(filesOf))).flat();
}
