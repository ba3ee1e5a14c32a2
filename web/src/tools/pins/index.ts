import "./pins.css";

export { PinAlert } from "./PinAlert";
export { PinButton, PinWitness } from "./PinButton";
export { PinsPanel } from "./PinsPanel";
