import "./pins.css";

export { NewGuarantee, PinGuarantee } from "./Guarantees";
export { PinAlert } from "./PinAlert";
export { PinButton, PinWitness } from "./PinButton";
export { PinsHeadline } from "./PinsHeadline";
export { PinsPanel } from "./PinsPanel";
