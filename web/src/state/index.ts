export { EDITABLE_SIZE } from "../engine/opened";
export { markBaseline, type VersionPair } from "./baseline";
export { useOperation, useShareChoices, useWorkbench, WorkbenchContext } from "./hooks";
export { errorMessage, type Outcome } from "./runner";
export {
  type Content,
  contentOf,
  type Draft,
  isBlank,
  isPlaceholder,
  sameContent,
  UNTITLED,
  type Work,
} from "./work";
export { type Notice, Workbench } from "./workbench";
