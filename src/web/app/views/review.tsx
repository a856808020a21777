// Words that were not read, for the user to give a meaning.
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { ask } from "../engine/ask";
import type { Ruleset } from "../engine/protocol";
import { tell, warn } from "../state/notices";
import { foldersInUse, governed, governingFolder, setMeaning } from "../state/settings";
import { type Place, type Unread, unread } from "../state/unread";
import { stored } from "../storage/stored";
import { count } from "../words";
import { useAnswer } from "./hooks";
import { showInText } from "./navigation";
import { LongList, Message } from "./parts";
import { SettingsCard } from "./settings";

const MOST_PLACES = 4;
const drafts: Signal<[words: string, meaning: string][]> = stored("meaning-drafts", []);

function setDraft(words: string, meaning: string): void {
  const others = drafts.value.filter(([other]) => other !== words);
  drafts.value = meaning ? [...others, [words, meaning]] : others;
}

function rulesetAt({ book, fault }: Place): Ruleset {
  return book.reading.value?.creatures.find(({ name }) => name === fault.creature)?.ruleset ?? "house";
}

function understand(meaning: string, place: Place): Promise<string[]> {
  return ask("try_meaning", { meaning, ruleset: rulesetAt(place), settings: governed(place.book.path) });
}

async function settle({ words, places }: Unread, meaning: string): Promise<void> {
  if (meaning) await understand(meaning, places[0]);
  const folders = places.map(({ book }) => governingFolder(book.path));
  await setMeaning(folders, words, meaning);
  setDraft(words, "");
  tell(`Settled in ${count(places.length, "place")}. Save specdef.toml to keep it beside your monsters.`);
}

/** The card is about to go, and a keyboard should not have to start again from the top. */
function focusNeighbour(form: HTMLFormElement | null): void {
  const card = form?.closest("li");
  const next = (card?.nextElementSibling ?? card?.previousElementSibling)?.querySelector("input");
  (next ?? document.getElementById("view"))?.focus({ preventScroll: true });
}

function Preview({ meaning, place }: { meaning: string; place: Place }): JSX.Element {
  const { value, trouble } = useAnswer(() => understand(meaning, place), [meaning]);
  return (
    <p class={trouble ? "trouble" : "understood"}>
      <Message text={trouble ?? (value ? value.join(" ") || "that states no defense" : "reading")} />
    </p>
  );
}

function Card({ item }: { item: Unread }): JSX.Element {
  const { words, places } = item;
  const draft = drafts.value.find(([other]) => other === words)?.[1] ?? "";
  const finish = (form: HTMLFormElement | null, meaning: string): void => {
    settle(item, meaning).then(() => focusNeighbour(form), warn);
  };
  return (
    <li class="card">
      <blockquote>{words}</blockquote>
      <p class="places">
        {places.slice(0, MOST_PLACES).map(({ book, fault }) => (
          <button
            type="button"
            class="link"
            key={`${book.id}:${fault.span.start}`}
            onClick={() => showInText(book, fault.range)}
          >
            {fault.creature ?? book.path}, {fault.place}
          </button>
        ))}
        {places.length > MOST_PLACES && <span class="quiet">and {count(places.length - MOST_PLACES, "other")}</span>}
      </p>
      <form
        class="bar"
        onSubmit={(event) => {
          event.preventDefault();
          finish(event.currentTarget, draft.trim());
        }}
      >
        <label class="field grows">
          What it means
          <input
            required
            autocapitalize="none"
            value={draft}
            onInput={(event) => setDraft(words, event.currentTarget.value)}
          />
        </label>
        <button type="submit">Use this meaning</button>
        <button type="button" onClick={(event) => finish(event.currentTarget.form, "")}>
          Not a defense
        </button>
      </form>
      <div aria-live="polite">{draft.trim() && <Preview meaning={draft} place={places[0]} />}</div>
    </li>
  );
}

export function ReviewView(): JSX.Element {
  return (
    <div class="columns">
      <section aria-labelledby="review-title">
        <h2 id="review-title">{unread.value.length > 0 ? "Words that were not read" : "Nothing is left to review"}</h2>
        <p class="quiet">
          When words may state a defense and specdef cannot read them whole, it does not guess. Say what they mean in
          plain words, such as <code>half damage from fire</code> or <code>immune to sleep and charm</code>. Your book
          is not changed.
        </p>
        <LongList class="stack" items={unread.value} show={(item) => <Card key={item.words} item={item} />} />
      </section>
      <div class="stack settings">
        {foldersInUse.value.map((folder) => (
          <SettingsCard key={folder} folder={folder} />
        ))}
      </div>
    </div>
  );
}
