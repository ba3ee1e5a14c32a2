export { EDITABLE_SIZE } from "../engine/opened";
export { markBaseline, reviewChange } from "./baseline";
export { type Listing, listDropped, listPicked, readContent, readFolder, readVersions } from "./folders";
export { useEntry, useOperation, useShareChoices, useWorkbench, WorkbenchContext } from "./hooks";
export { errorMessage, type Outcome } from "./runner";
export { chooseCaller, chooseSetup } from "./setups";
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
