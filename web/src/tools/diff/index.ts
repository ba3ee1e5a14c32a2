export { DiffTool } from "./DiffTool";
export { SecondFileQuestion } from "./versions";
