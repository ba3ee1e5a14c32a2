export { AuditTool } from "./AuditTool";
