import "./decision.css";

export { DecisionView } from "./DecisionView";
export { Reasons, ReasonText } from "./Reasons";
