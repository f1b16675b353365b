// The list of projects, and the menu of what can be done with the open one.
import { askName, attempt, button, byId, make, onClick, saveToDisk, showDialog, toast } from "../dom";
import type { Drops } from "../projects/drops";
import { FolderWatch } from "../projects/folder_watch";
import type { Project } from "../projects/project";
import type { Workspace } from "../projects/workspace";
import { linkTo, zipOf } from "../projects/zips";
import type { Shell } from "../tools/shell";
import { showBin } from "./bin";

const starters = {
  course: "A 3D course",
  objects: "A 2D Lua game",
  sand: "A falling-sand level",
  adventure: "A point-and-click adventure",
};

const group = (label: string, options: HTMLOptionElement[]) => make("optgroup", { label }, ...options);

function askForNewProject(workspace: Workspace, shell: Shell): void {
  const copies = [...workspace.projects, ...workspace.examples].map(({ name, record }) => new Option(name, record.id));
  const source = make(
    "select",
    {},
    group(
      "A starter",
      Object.entries(starters).map(([kind, label]) => new Option(label, kind)),
    ),
    group("A copy of", copies),
  );
  askName(
    "New project",
    workspace.freeName("mine"),
    async (name) => {
      workspace.checkName(name);
      const copied = workspace.byId(source.value);
      await copied?.load();
      await (copied
        ? workspace.open(await workspace.create(name, copied.files(), copied.main))
        : shell.runWords(["tickyard", "new", source.value, name]));
    },
    [make("label", {}, "Start from", source)],
  );
}

function showLink(project: Project): void {
  const link = make("textarea", { value: linkTo(project), readOnly: true, rows: 4, ariaLabel: "The link" });
  const about = make("p", {}, "The link holds the project as it is now. Whoever opens it gets a copy of their own.");
  const local =
    "This page is a file on your disk, so the link works only here. For others, put the page on a web host.";
  const copy = button("Copy", async () => {
    link.select();
    await navigator.clipboard.writeText(link.value);
    copy.textContent = "Copied";
  });
  const warning = make("output", {}, location.protocol === "file:" ? local : "");
  showDialog(`Share ${project.name}`, [about, link, warning], navigator.clipboard ? [copy] : []);
  link.select();
}

export function setUpProjectBar(workspace: Workspace, shell: Shell, drops: Drops): void {
  const folders = new FolderWatch(workspace);
  const list = byId<HTMLSelectElement>("projects");
  const fill = () => {
    const options = (projects: Project[]) => projects.map(({ name, record }) => new Option(name, record.id));
    const own = workspace.projects.length > 0 ? [group("Your projects", options(workspace.projects))] : [];
    list.replaceChildren(...own, group("Examples", options(workspace.examples)));
    list.value = workspace.current.record.id;
    byId("rename-project").hidden = byId("delete-project").hidden = workspace.current.isExample;
  };
  workspace.listed.listen(fill);
  workspace.opened.listen(fill);
  list.onchange = () => attempt(() => workspace.open(workspace.byId(list.value)!));

  const menu = byId<HTMLDetailsElement>("project-menu");
  addEventListener("click", ({ target }) => (menu.open &&= target === menu.firstElementChild));
  menu.onkeydown = ({ key }) => void (menu.open &&= key !== "Escape");

  const downloadZip = () => saveToDisk(`${workspace.current.name}.zip`, zipOf(workspace.current));
  onClick("new-project", () => askForNewProject(workspace, shell));
  onClick("zip", downloadZip);
  onClick("share", () => showLink(workspace.current));
  onClick("open-zip", () => byId("picker").click());
  onClick("open-folder", () => folders.openFolder());
  onClick("to-folder", () => folders.moveToFolder());
  byId("open-folder").hidden = byId("to-folder").hidden = !FolderWatch.isPossible;
  onClick("rename-project", () => {
    const project = workspace.current;
    askName("Rename the project", project.name, (name) => name === project.name || workspace.rename(project, name));
  });
  onClick("delete-project", async () => {
    const project = workspace.current;
    await workspace.delete(project);
    toast(`${project.name} is in the bin`);
  });
  onClick("open-bin", () => showBin(workspace, drops));

  workspace.storage.failing.listen((count) => (byId("unstored").hidden = count === 0));
  onClick("rescue", downloadZip);
  onClick("retry", () => workspace.storage.retry());
}
