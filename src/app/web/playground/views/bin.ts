import { button, make, saveToDisk, showDialog, toast } from "../dom";
import { nameOf, sizeText } from "../files";
import type { Drops } from "../projects/drops";
import type { BinRecord } from "../projects/storage";
import type { Workspace } from "../projects/workspace";
import { unzipped } from "../projects/zips";

async function restore({ project, path, bytes }: BinRecord, workspace: Workspace, drops: Drops): Promise<void> {
  if (project === undefined) {
    const { folder, files } = unzipped(bytes);
    return workspace.open(await workspace.create(folder || path, files));
  }
  await workspace.open(workspace.byId(project) ?? workspace.current);
  workspace.current.add(path, bytes);
  drops.added.emit([path]);
  toast(`Restored ${path}`);
}

/** Lists every version that was deleted, reverted or replaced. Only this dialog removes one for good. */
export async function showBin(workspace: Workspace, drops: Drops): Promise<void> {
  const { storage } = workspace;
  const records = await storage.bin();
  const rowOf = (record: BinRecord) => {
    const { project, path, bytes, why, time } = record;
    const owner = workspace.byId(project ?? "");
    const about = make("small", {}, `${why}, ${new Date(time).toLocaleString()}, ${sizeText(bytes.length)}`);
    return make(
      "li",
      {},
      make("span", {}, owner ? `${owner.name}/${path}` : path, about),
      button("Restore", () => (dialog.close(), restore(record, workspace, drops))),
      button("Download", () => saveToDisk(nameOf(path), bytes)),
    );
  };
  const empty = button("Empty the bin", async () => {
    if (confirm(`Delete these ${records.length} for good?`)) {
      dialog.close();
      await Promise.all(records.map(({ id }) => storage.removeFromBin(id)));
    }
  });
  const dialog: HTMLDialogElement =
    records.length > 0
      ? showDialog("Bin", [make("ul", { id: "bin" }, ...records.map(rowOf))], [empty])
      : showDialog("Bin", [make("p", {}, "The bin is empty. Whatever you delete, revert or replace is kept here.")]);
}
