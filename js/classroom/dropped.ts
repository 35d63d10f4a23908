/** The files in a drop, those in its folders too, each under its path. */

export type Named = [path: string, file: File];

/** Call it during the event, after which the browser takes the entries away. */
export async function filesIn(transfer: DataTransfer): Promise<Named[]> {
  const found = [...transfer.items].map((item): Promise<Named[]> | Named[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? under(entry) : file ? [[file.name, file]] : [];
  });
  return (await Promise.all(found)).flat();
}

async function under(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Named[] = [];
  // It gives a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!some.length) return files;
    for (const one of some) if (!one.name.startsWith(".")) files.push(...(await under(one)));
  }
}
