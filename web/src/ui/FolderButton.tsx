import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./controls";

/** A browser's own dialog speaks of uploading, so the button says beforehand what happens. */
export const NOTHING_IS_UPLOADED = "Nothing is uploaded, whatever the browser’s dialog calls it.";

/** Asks for a folder, and hands over all its files unread. */
export function FolderButton({ onPick, ...rest }: ButtonProps & { onPick(files: File[]): void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = (): void => {
    const input = picker.current as HTMLInputElement;
    input.webkitdirectory = true;
    input.click();
  };
  const onChange = (): void => {
    const input = picker.current as HTMLInputElement;
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) onPick(files);
  };
  return (
    <>
      <Button icon="folder" title={NOTHING_IS_UPLOADED} onClick={open} {...rest} />
      <input ref={picker} type="file" hidden onChange={onChange} />
    </>
  );
}
