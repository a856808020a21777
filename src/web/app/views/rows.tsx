// The body of a long table of creatures. Rows are made as they come near the screen.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Creature } from "../state/books";

const ROWS_IN_CHUNK = 50;
const USUAL_ROW_HEIGHT = 42;
const NEAR = "1500px";
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

interface Props<T> {
  items: T[];
  show(item: T, isFirst: boolean): ComponentChildren;
}

function Chunk<T>({ items, show, isFirst }: Props<T> & { isFirst: boolean }): JSX.Element {
  const body = useRef<HTMLTableSectionElement>(null);
  const [isNear, setNear] = useState(isFirst);
  const height = useRef(items.length * USUAL_ROW_HEIGHT);
  useEffect(() => {
    if (isFirst || !body.current) return;
    const onChange = (entries: IntersectionObserverEntry[]): void => {
      const last = entries.at(-1);
      height.current = last?.boundingClientRect.height ?? height.current;
      setNear(last?.isIntersecting === true || body.current?.contains(document.activeElement) === true);
    };
    const observer = new IntersectionObserver(onChange, { rootMargin: NEAR });
    observer.observe(body.current);
    return () => observer.disconnect();
  }, [isFirst]);
  return (
    <tbody ref={body}>
      {isNear ? (
        items.map((item, at) => show(item, isFirst && at === 0))
      ) : (
        <tr>
          <td style={{ height: `${height.current}px` }} />
        </tr>
      )}
    </tbody>
  );
}

export function Rows<T>({ items, show }: Props<T>): JSX.Element {
  const starts = Array.from({ length: Math.ceil(items.length / ROWS_IN_CHUNK) }, (_, chunk) => chunk * ROWS_IN_CHUNK);
  return (
    <>
      {starts.map((start) => (
        <Chunk key={start} items={items.slice(start, start + ROWS_IN_CHUNK)} show={show} isFirst={start === 0} />
      ))}
    </>
  );
}

function moveByArrows(event: KeyboardEvent): void {
  const [step, from] = [STEPS[event.key], event.currentTarget as HTMLElement];
  if (!step) return;
  event.preventDefault();
  const names = [...(from.closest("table")?.querySelectorAll<HTMLElement>(".opens") ?? [])];
  names[Math.max(0, Math.min(names.length - 1, names.indexOf(from) + step))]?.focus();
}

/** Only the first name is a tab stop. The arrow keys reach the others. */
export function NameCell(props: { creature: Creature; isFirst: boolean; onOpen(): void }): JSX.Element {
  return (
    <th scope="row">
      <button
        type="button"
        class="link opens"
        tabIndex={props.isFirst ? 0 : -1}
        onKeyDown={moveByArrows}
        onClick={props.onOpen}
      >
        {props.creature.name}
      </button>
    </th>
  );
}

/** The words must all be in one defense, apart from those that say who it is. */
export function matches({ name, sentences, canonical, stats, book }: Creature, search: string): boolean {
  const who = [name, stats.type, stats.tags, book.path].join(" ").toLowerCase();
  const wanted = search.toLowerCase().split(/\s+/);
  const isIn = (text: string): boolean => wanted.every((word) => who.includes(word) || text.includes(word));
  const defenses = [...sentences, ...canonical.split(";")];
  return isIn("") || defenses.some((defense) => isIn(defense.toLowerCase()));
}

export function keyOf({ book, index }: Creature): string {
  return `${book.id}:${index}`;
}
