import "./decision.css";

export { DecisionView } from "./DecisionView";
export type { Call, Decision, Reason, Verdict } from "./protocol";
export { Reasons, ReasonText } from "./Reasons";
