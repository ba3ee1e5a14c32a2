export { ShareDialog } from "./ShareDialog";
export { UnlockDialog, unlock } from "./UnlockDialog";
