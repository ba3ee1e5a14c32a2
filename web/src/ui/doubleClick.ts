/**
 * Keeps the second click of a double click from every button. The first click changes the page, so the
 * second would land on whatever took the button's place: the next fix, say, which may widen the policy.
 * Give it to the root of the page as `onClickCapture`.
 */
export function ignoreSecondClick(event: MouseEvent): void {
  const isOnButton = event.target instanceof Element && event.target.closest("button") !== null;
  if (event.detail > 1 && isOnButton) {
    event.preventDefault();
    event.stopPropagation();
  }
}
