import "./replay.css";

export { ProposalsView } from "./ProposalsView";
export { ReplayView } from "./ReplayView";
export { TrialBar } from "./trial";
