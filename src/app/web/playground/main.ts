// The playground: projects, an editor, the command line and the manual, round the stage that every page has.
import { attempt, byId, type Pane, showPane, toast } from "./dom";
import { Editor } from "./editor/editor";
import { Languages } from "./editor/languages";
import { endingOf } from "./files";
import { Game } from "./game";
import { ManualPane } from "./manual/manual_pane";
import { Manual } from "./manual/manual";
import { withLocalStorage } from "./projects/drafts";
import { Drops } from "./projects/drops";
import { Storage } from "./projects/storage";
import { Workspace } from "./projects/workspace";
import { projectInLink } from "./projects/zips";
import { CommandsPane } from "./tools/commands_pane";
import { Shell } from "./tools/shell";
import { FilesPane } from "./views/files_pane";
import { setUpProjectBar } from "./views/project_bar";

const lastProjectKey = "tickyard last project";

/** `#game=NAME` opens a project of this browser's, and `#share=ZIP` makes a new one. Returns whether it opened any. */
async function followLink(workspace: Workspace): Promise<boolean> {
  const link = new URLSearchParams(location.hash.slice(1));
  let project = workspace.byName(link.get("game") ?? "");
  if (link.has("share")) {
    const { folder, files } = projectInLink(link.get("share")!);
    project = await workspace.create(folder, files);
    toast(`The link's game is now your project ${project.name}`);
  }
  if (project) {
    await workspace.open(project);
  }
  return project !== undefined;
}

async function startPlayground(archive: PageArchive) {
  const workspace = await Workspace.load(await Storage.open(), archive);
  const manual = new Manual(archive.files);
  const game = new Game(workspace);
  const shell = new Shell(archive.files, workspace, game);
  const editor = new Editor(new Languages(archive.files, manual), () => game.focus());
  const files = new FilesPane(workspace, editor, shell);
  const commands = new CommandsPane(workspace, shell, files);
  const drops = new Drops(workspace);
  new ManualPane(manual, workspace, shell, files);
  setUpProjectBar(workspace, shell, drops);

  game.problems.listen((problems) => files.showProblems(problems));
  game.wrote.listen((path) => (files.show(path), editor.revealChange()));
  drops.added.listen((paths) => {
    return paths.some((path) => endingOf(path) === "replay") ? attempt(() => commands.review()) : files.goTo(paths[0]);
  });
  for (const tab of byId("panes").querySelectorAll("button")) {
    tab.onclick = () => (tab.value === "game" ? game.focus() : showPane(tab.value as Pane));
  }
  workspace.opened.listen(({ name, record }) => {
    withLocalStorage((store) => store.setItem(lastProjectKey, record.id));
    if (!location.hash.includes("join=")) {
      history.replaceState(null, "", `#game=${encodeURIComponent(name)}`);
    }
  });

  // A link to an online game has its own listener, which joins with the game that is open.
  addEventListener("hashchange", () => location.hash.includes("join=") || attempt(() => followLink(workspace)));
  if (!(await followLink(workspace).catch((error: Error) => toast(error.message, true)))) {
    const last = workspace.byId(withLocalStorage((store) => store.getItem(lastProjectKey)) ?? "");
    await workspace.open(last ?? workspace.current);
  }
  document.body.classList.remove("loading");
  return { workspace, editor, game };
}

Object.assign(window, { startPlayground });
