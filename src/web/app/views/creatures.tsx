// Every creature, in a table that searches and sorts.
import { computed, type ReadonlySignal, type Signal } from "@preact/signals";
import type { JSX } from "preact";
import { type Creature, creatures } from "../state/books";
import { warn } from "../state/notices";
import { exportAll } from "../state/saving";
import { storedForTab } from "../storage/stored";
import { armorClass, brief, count, fileName, hitDice, level } from "../words";
import { opened } from "./navigation";
import { Search } from "./parts";
import { keyOf, matches, NameCell, Rows } from "./rows";

type SortKey = string | number | undefined;
type Column = "name" | "type" | "ac" | "hd" | "level" | "defenses" | "where";

/** Enough to put "4+3" between "4" and "5". */
const WEIGHT_OF_BONUS = 1e-4;

const COLUMNS: Record<Column, { title: string; key(creature: Creature): SortKey }> = {
  name: { title: "Name", key: ({ name }) => name },
  type: { title: "Type", key: ({ stats }) => stats.type },
  ac: { title: "AC", key: ({ stats }) => stats.armor_class ?? stats.armor_class_ascending },
  hd: {
    title: "Hit Dice",
    key: ({ stats: { hit_dice: dice } }) => dice && dice.count + (dice.bonus ?? 0) * WEIGHT_OF_BONUS,
  },
  level: { title: "Level, CR", key: ({ stats }) => stats.level },
  defenses: { title: "Defenses", key: ({ sentences }) => sentences[0] },
  where: { title: "Where", key: ({ book, index }) => `${book.path} ${index}` },
};

const search: Signal<string> = storedForTab("creature-search", "");
const order: Signal<{ column: Column; isDescending: boolean }> = storedForTab("order", {
  column: "where",
  isDescending: false,
});
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

const sorted: ReadonlySignal<Creature[]> = computed(() => {
  const { column, isDescending } = order.value;
  const { key } = COLUMNS[column];
  const compare = (one: SortKey, other: SortKey): number => {
    if (one === undefined || other === undefined) return Number(one === undefined) - Number(other === undefined);
    const ascending = typeof one === "number" ? one - Number(other) : collator.compare(one, String(other));
    return isDescending ? -ascending : ascending;
  };
  return creatures.value.toSorted((one, other) => compare(key(one), key(other)));
});

/** Those that some creature has a value for. */
const columns: ReadonlySignal<Column[]> = computed(() =>
  (Object.keys(COLUMNS) as Column[]).filter(
    (column) => column === "defenses" || creatures.value.some((one) => COLUMNS[column].key(one) !== undefined),
  ),
);

function Heading({ column }: { column: Column }): JSX.Element {
  const isSorted = order.value.column === column;
  const isDescending = isSorted && order.value.isDescending;
  const sort = (): void => {
    order.value = { column, isDescending: isSorted && !isDescending };
  };
  return (
    <th scope="col" class={column} aria-sort={isSorted ? (isDescending ? "descending" : "ascending") : undefined}>
      <button type="button" onClick={sort}>
        {COLUMNS[column].title}
      </button>
    </th>
  );
}

function row(creature: Creature, isFirst: boolean): JSX.Element {
  const { stats, book, place } = creature;
  const cells: Record<Exclude<Column, "name">, JSX.Element | string | undefined> = {
    type: stats.type,
    ac: armorClass(stats),
    hd: hitDice(stats),
    level: level(stats),
    defenses: (
      <>
        {creature.sentences.map(brief).join(" ")} {creature.has_error && <span class="tag error">Has an error</span>}{" "}
        {creature.has_unread && <span class="tag info">Some not read</span>}
      </>
    ),
    where: `${fileName(book.path)}, ${place}`,
  };
  const open = (): void => {
    opened.value = { creature, verdicts: [] };
  };
  return (
    <tr key={keyOf(creature)}>
      {columns.value.map((column) =>
        column === "name" ? (
          <NameCell key={column} creature={creature} isFirst={isFirst} onOpen={open} />
        ) : (
          <td key={column} class={column}>
            {cells[column]}
          </td>
        ),
      )}
    </tr>
  );
}

export function CreaturesView(): JSX.Element {
  const all = creatures.value.length;
  const shown = sorted.value.filter((creature) => matches(creature, search.value));
  return (
    <>
      <div class="bar">
        <Search
          value={search.value}
          onSearch={(words) => {
            search.value = words;
          }}
        />
        {(["json", "csv"] as const).map((format) => (
          <button type="button" key={format} disabled={all === 0} onClick={() => exportAll(format).catch(warn)}>
            Download {format.toUpperCase()}
          </button>
        ))}
      </div>
      <p class="quiet" role="status">
        {shown.length < all && `${shown.length.toLocaleString("en")} of `}
        {count(all, "creature")}. {shown.length > 0 && "Open one to see what can hurt it. "}
        {shown.length < all && "A download holds them all."}
      </p>
      {shown.length > 0 && (
        <table class="long creatures" aria-label="Creatures">
          <thead>
            <tr>
              {columns.value.map((column) => (
                <Heading key={column} column={column} />
              ))}
            </tr>
          </thead>
          <Rows items={shown} show={row} />
        </table>
      )}
    </>
  );
}
