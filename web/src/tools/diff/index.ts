export { DiffTool } from "./DiffTool";
