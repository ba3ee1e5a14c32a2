import "./replay.css";

export { ProposalsView } from "./ProposalsView";
export { ReplayLead, ReplayView } from "./ReplayView";
export { TrialBar } from "./trial";
