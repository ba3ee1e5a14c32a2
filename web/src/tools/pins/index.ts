import "./pins.css";

export { PinAlert } from "./PinAlert";
export { PinButton, PinToggle } from "./PinButton";
export { PinsPanel } from "./PinsPanel";
