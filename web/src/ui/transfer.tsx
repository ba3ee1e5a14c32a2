import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./controls";

/** Offers text or bytes as a file to save. */
export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http and sandboxed frames have no clipboard API, but may still answer a copy event.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    };
    document.addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill, true);
    return copied;
  }
}

/** Copies `text`, which may be a function so that a big text is built only when wanted. */
export function CopyButton({
  text,
  children = "Copy",
  ...rest
}: ButtonProps & { text: string | (() => string) }): JSX.Element {
  const [copied, setCopied] = useState<boolean>();
  useEffect(() => {
    const timer = setTimeout(() => setCopied(undefined), 1800);
    return () => clearTimeout(timer);
  }, [copied]);
  const onClick = async (): Promise<void> => setCopied(await copy(typeof text === "string" ? text : text()));
  return (
    <Button icon={copied ? "check" : "copy"} onClick={onClick} {...rest}>
      <span aria-live="polite">{copied === undefined ? children : copied ? "Copied" : "Could not copy"}</span>
    </Button>
  );
}
