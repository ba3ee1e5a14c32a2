export { EDITABLE_SIZE } from "../engine/opened";
export { markBaseline, reviewChange } from "./baseline";
export { useEntry, useOperation, useShareChoices, useWorkbench, WorkbenchContext } from "./hooks";
export { errorMessage, type Outcome } from "./runner";
export {
  type Content,
  contentOf,
  type Draft,
  isBlank,
  isPlaceholder,
  sameContent,
  typedInto,
  UNTITLED,
  type Work,
} from "./work";
export { type Notice, type NoticeAction, Workbench } from "./workbench";
