import "./ui";
import { render } from "preact";
import { EXAMPLES } from "../examples";
import { isFrame, showFrame } from "./embed/frame";
import { startEngine } from "./engine/client";
import type { Engine } from "./engine/protocol";
import { App } from "./shell/App";
import { watchAddress, watchTransfers } from "./shell/listeners";
import { Session } from "./shell/session";
import { Workbench, WorkbenchContext } from "./state";
import { followAdditions, followNames } from "./state/naming";

function showTool(engine: Engine, container: HTMLElement): void {
  const [opening] = EXAMPLES;
  const workbench = new Workbench(engine, opening, opening.question);
  const session = new Session(workbench);
  followNames(workbench);
  followAdditions(workbench);
  render(
    <WorkbenchContext.Provider value={workbench}>
      <App session={session} openingLink={watchAddress(workbench)} dragging={watchTransfers(workbench)} />
    </WorkbenchContext.Provider>,
    container,
  );
}

const engine = startEngine();
const show = (): void => (isFrame() ? showFrame : showTool)(engine, document.getElementById("app") as HTMLElement);
// A link has nothing to show without the engine, so drawing the page must not hold up the engine's start.
if (location.hash && document.readyState === "loading") {
  document.addEventListener("DOMContentLoaded", () => setTimeout(show));
} else {
  show();
}
