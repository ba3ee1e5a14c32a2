export { DiffTool } from "./DiffTool";
export { PooledVersions } from "./versions";
