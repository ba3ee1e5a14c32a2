import "./explain.css";
import "./managed/managed.css";

export { ExplainTool } from "./ExplainTool";
export { Faults } from "./Faults";
