import "./ui";
import { render } from "preact";
import { EXAMPLES } from "../examples";
import { startEngine } from "./engine/client";
import { App } from "./shell/App";
import { watchAddress, watchTransfers } from "./shell/listeners";
import { Session } from "./shell/session";
import { Workbench, WorkbenchContext } from "./state";
import { followNames, followSchemas } from "./state/naming";

const [opening] = EXAMPLES;
const workbench = new Workbench(startEngine(), opening, opening.question);
const session = new Session(workbench);
followNames(workbench);
followSchemas(workbench);

render(
  <WorkbenchContext.Provider value={workbench}>
    <App session={session} openingLink={watchAddress(workbench)} dragging={watchTransfers(workbench)} />
  </WorkbenchContext.Provider>,
  document.getElementById("app") as HTMLElement,
);
