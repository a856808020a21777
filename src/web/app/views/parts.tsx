// Small pieces that several views use.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { asSentence, count } from "../words";

const FIRST_SHOWN = 50;

/** One of the library's messages, in which backticks mark quoted words. */
export function Message({ text }: { text: string }): JSX.Element {
  const pieces = asSentence(text).split(/`([^`]+)`/);
  return <>{pieces.map((piece, at) => (at % 2 === 1 ? <code key={piece}>{piece}</code> : piece))}</>;
}

export function Trouble({ text }: { text: string | null | undefined }): JSX.Element | null {
  return text ? (
    <p class="trouble" role="alert">
      <Message text={text} />
    </p>
  ) : null;
}

/** A list that shows the first of its items, and more when asked. */
export function LongList<T>(props: { items: T[]; class: string; show(item: T): ComponentChildren }): JSX.Element {
  const [most, setMost] = useState(FIRST_SHOWN);
  const left = props.items.length - most;
  return (
    <ul class={props.class}>
      {props.items.slice(0, most).map(props.show)}
      {left > 0 && (
        <li>
          <button type="button" onClick={() => setMost(most * 3)}>
            Show more ({count(left, "is", "are")} left)
          </button>
        </li>
      )}
    </ul>
  );
}

export function Search(props: { value: string; onSearch(words: string): void }): JSX.Element {
  return (
    <label class="field grows">
      Search
      <input
        type="search"
        placeholder="A name, a type or a defense"
        value={props.value}
        onInput={(event) => props.onSearch(event.currentTarget.value)}
      />
    </label>
  );
}
