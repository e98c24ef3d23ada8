// Whether a file system is one whose events and folder times are known to show every change.
import { statfsSync } from "node:fs";
import { unlessThrown } from "../failure.ts";

/** ext2 to ext4, XFS, Btrfs, tmpfs, F2FS, ZFS, bcachefs and overlayfs: only this kernel writes to them. */
const LOCAL_TYPES = new Set([
  0xef53, 0x58465342, 0x9123683e, 0x01021994, 0xf2f52010, 0x2fc12fc1, 0xca451a4e, 0x794c7630,
]);

/** Whether a path is on one of Linux's local file systems, and not on a network or FUSE mount or another system. */
export function isLocal(absolute: string): boolean {
  return unlessThrown(() => process.platform === "linux" && LOCAL_TYPES.has(statfsSync(absolute).type >>> 0)) ?? false;
}
