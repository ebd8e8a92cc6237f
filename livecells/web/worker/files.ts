// Python sees a whole file system, but a file's bytes arrive only when it is opened.
// So every way of importing or reading works, with no import hook.

type Place = [pack: number, offset: number, length: number];
export interface Tree {
  [name: string]: Tree | Place;
}

/** A blob stays outside the worker's memory, and is read as Python reads it. */
export type Source = Uint8Array | Blob;

/** Gives a pack's bytes, or undefined if they can't be had. */
export type PackReader = (pack: number, path: string) => Source | undefined;

interface Stream {
  isWrite: boolean;
}

interface Node {
  contents: Uint8Array | Record<string, Node>;
  usedBytes: number;
  node_ops: {
    lookup(parent: Node, name: string): Node;
    readdir(node: Node): string[];
  };
  stream_ops: {
    open?(stream: Stream): void;
    read(stream: Stream, into: Int8Array, offset: number, length: number, position: number): number;
    mmap(...details: unknown[]): unknown;
  };
}

/** The parts of Emscripten's file system that are used here. */
export interface FileSystem {
  root: Node;
  getPath(node: Node): string;
  analyzePath(path: string): { exists: boolean; object: Node };
  mkdirTree(path: string): void;
  unlink(path: string): void;
  ErrnoError: new (code: number) => Error;
  filesystems: {
    MEMFS: { createNode(parent: Node, name: string, mode: number, device: 0): Node };
  };
}

const FOLDER = 0o040777;
const FILE = 0o100666;
const NETWORK_UNREACHABLE = 40;

function slice(source: Source, start: number, length: number): Uint8Array {
  if (source instanceof Uint8Array) return source.subarray(start, start + length);
  return new Uint8Array(
    new FileReaderSync().readAsArrayBuffer(source.slice(start, start + length)),
  );
}

function addFile(
  fs: FileSystem,
  parent: Node,
  name: string,
  [offset, size]: [offset: number, size: number],
  find: (node: Node) => Source | undefined,
): void {
  const node = fs.filesystems.MEMFS.createNode(parent, name, FILE, 0);
  const plain = node.stream_ops;
  let source: Source;
  const isLoaded = () => node.stream_ops === plain;
  function load(): void {
    if (!isLoaded()) node.contents = slice(source, offset, size);
    node.stream_ops = plain;
  }
  node.usedBytes = size;
  node.stream_ops = {
    ...plain,
    open(stream) {
      // Opening a file to overwrite it has emptied it by now.
      const found = node.usedBytes ? find(node) : new Uint8Array();
      if (!found) throw new fs.ErrnoError(NETWORK_UNREACHABLE);
      source = found;
      if (stream.isWrite || source instanceof Uint8Array) load();
    },
    read(stream, into, at, length, position) {
      if (isLoaded()) return plain.read(stream, into, at, length, position);
      const wanted = Math.max(0, Math.min(length, size - position));
      into.set(slice(source, offset + position, wanted), at);
      return wanted;
    },
    mmap(...details) {
      load();
      return plain.mmap(...details);
    },
  };
}

let mounted: string[] = [];

/** The reader's files for one run, in place of those for the last. */
export function mountFiles(fs: FileSystem, files: Record<string, Blob>): void {
  for (const path of mounted) if (fs.analyzePath(path).exists) fs.unlink(path);
  mounted = Object.keys(files);
  for (const [path, file] of Object.entries(files)) {
    const cut = path.lastIndexOf("/");
    fs.mkdirTree(path.slice(0, cut));
    const folder = fs.analyzePath(path.slice(0, cut)).object;
    addFile(fs, folder, path.slice(cut + 1), [0, file.size], () => file);
  }
}

export function mountTree(fs: FileSystem, tree: Tree, read: PackReader): void {
  const { MEMFS } = fs.filesystems;
  const addPacked = (folder: Node, name: string, [pack, ...stretch]: Place) =>
    addFile(fs, folder, name, stretch, (node) => read(pack, fs.getPath(node)));

  /** A folder is filled when it is first looked into: most never are. */
  function fillLater(folder: Node, entries: Tree): void {
    const plain = folder.node_ops;
    const children = folder.contents as Record<string, Node>;
    const fill = () => {
      folder.node_ops = plain;
      for (const [name, entry] of Object.entries(entries)) {
        if (Array.isArray(entry)) addPacked(folder, name, entry);
        else fillLater(children[name] ?? MEMFS.createNode(folder, name, FOLDER, 0), entry);
      }
    };
    folder.node_ops = {
      ...plain,
      lookup(parent, name) {
        fill();
        return Object.hasOwn(children, name)
          ? (children[name] as Node)
          : plain.lookup(parent, name);
      },
      readdir(node) {
        fill();
        return plain.readdir(node);
      },
    };
    // The way to a folder that exists already doesn't pass through `lookup`.
    if (Object.keys(children).length) fill();
  }

  fillLater(fs.root, tree);
}
