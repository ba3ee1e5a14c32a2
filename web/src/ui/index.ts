import "./tokens.css";
import "./ui.css";

export { Button, Checkbox, IconButton, Select } from "./controls";
export { Dialog } from "./Dialog";
export { Icon, type IconName } from "./Icon";
export { PlaceLink } from "./PlaceLink";
export { Badge, Callout, Headline, SeverityBadge, TONE_ICONS, type Tone, toneOf, VerdictBadge } from "./status";
export { byteSize, count, HIDDEN_CHARACTER, Message, quote, spellOut, UserText, visible } from "./text";
export { CopyButton, download, payloadText } from "./transfer";
export { VirtualList } from "./VirtualList";
