import "./simulate.css";
import type { JSX } from "preact";
import type { Subject } from "../../../engine/protocol";
import { RuleTable } from "./RuleTable";
import { Samples } from "./Samples";
import { Tidy } from "./Tidy";

/** What stands below the call box. */
export function Rules({ subject }: { subject: Subject }): JSX.Element {
  return (
    <>
      <Samples subject={subject} />
      <Tidy />
      <RuleTable />
    </>
  );
}
