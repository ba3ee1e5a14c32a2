import "./tokens.css";
import "./base.css";
import "./controls.css";
import "./text.css";
import "./containers.css";

export { payloadText } from "../engine/opened";
export { Button, Checkbox, IconButton, Select } from "./controls";
export { Dialog } from "./Dialog";
export { ignoreSecondClick } from "./doubleClick";
export { FoldedList } from "./FoldedList";
export { FolderButton, NOTHING_IS_UPLOADED } from "./FolderButton";
export { Icon, type IconName } from "./Icon";
export { Menu, type MenuItem } from "./Menu";
export { NoticeBar } from "./NoticeBar";
export { PlaceLink, revealOnClick } from "./PlaceLink";
export {
  Badge,
  Callout,
  Headline,
  Problem,
  SeverityBadge,
  Tally,
  TONE_ICONS,
  type Tone,
  toneOf,
  VERDICT_TONES,
  VerdictBadge,
} from "./status";
export { Tabs } from "./Tabs";
export { byteSize, count, HIDDEN_CHARACTER, Message, plainText, quote, spellOut, UserText, visible } from "./text";
export { CopyButton, download } from "./transfer";
export { VirtualList } from "./VirtualList";
