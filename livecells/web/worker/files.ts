// Python sees a whole file system, but a file's bytes arrive only when it is opened.
// So every way of importing or reading works, with no import hook.

type Place = [pack: number, offset: number, length: number];
export interface Tree {
  [name: string]: Tree | Place;
}

/** Gives a pack's bytes, or undefined if they can't be had. */
export type PackReader = (pack: number, path: string) => Uint8Array | undefined;

interface Node {
  contents: Uint8Array | Record<string, Node>;
  usedBytes: number;
  node_ops: {
    lookup(parent: Node, name: string): Node;
    readdir(node: Node): string[];
  };
  stream_ops: object;
}

/** The parts of Emscripten's file system that are used here. */
export interface FileSystem {
  root: Node;
  getPath(node: Node): string;
  ErrnoError: new (code: number) => Error;
  filesystems: {
    MEMFS: { createNode(parent: Node, name: string, mode: number, device: 0): Node };
  };
}

const FOLDER = 0o040777;
const FILE = 0o100666;
const NETWORK_UNREACHABLE = 40;

export function mountTree(fs: FileSystem, tree: Tree, read: PackReader): void {
  const { MEMFS } = fs.filesystems;

  function addFile(parent: Node, name: string, [pack, offset, length]: Place): void {
    const node = MEMFS.createNode(parent, name, FILE, 0);
    const plain = node.stream_ops;
    node.usedBytes = length;
    node.stream_ops = {
      ...plain,
      open() {
        const bytes = read(pack, fs.getPath(node));
        if (!bytes) throw new fs.ErrnoError(NETWORK_UNREACHABLE);
        node.contents = bytes.subarray(offset, offset + length);
        node.stream_ops = plain;
      },
    };
  }

  /** A folder is filled when it is first looked into: most never are. */
  function fillLater(folder: Node, entries: Tree): void {
    const plain = folder.node_ops;
    const children = folder.contents as Record<string, Node>;
    const fill = () => {
      folder.node_ops = plain;
      for (const [name, entry] of Object.entries(entries)) {
        if (Array.isArray(entry)) addFile(folder, name, entry);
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
