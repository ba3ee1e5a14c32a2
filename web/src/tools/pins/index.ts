import "./pins.css";

export { PinAlert } from "./PinAlert";
export { PinButton, PinWitness } from "./PinButton";
export { PinsHeadline } from "./PinsHeadline";
export { PinsPanel } from "./PinsPanel";
