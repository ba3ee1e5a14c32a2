export { useOperation, useWorkbench, WorkbenchContext } from "./hooks";
export { errorMessage, type Outcome } from "./runner";
export { type Draft, isBlank, type Work } from "./work";
export { type Notice, Workbench } from "./workbench";
