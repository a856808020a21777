// The controls that show and change specdef.toml.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine/ask";
import type { Ruleset } from "../engine/protocol";
import { tell, warn } from "../state/notices";
import { download } from "../state/saving";
import {
  chooseGame,
  chooseOwnGame,
  type Folder,
  foldersInUse,
  setMeaning,
  setToml,
  tomlOf,
  tomls,
} from "../state/settings";
import { count, GAMES } from "../words";
import { useAnswer } from "./hooks";
import { LongList, Trouble } from "./parts";

const SEVERAL = "several";

async function gameOf(folders: Folder[]): Promise<string> {
  const summaries = await Promise.all(folders.map((folder) => ask("settings", { toml: tomlOf(folder) })));
  const [first = "", ...others] = new Set(summaries.map(({ ruleset }) => ruleset ?? ""));
  return others.length > 0 ? SEVERAL : first;
}

interface MenuProps {
  label: string;
  folders: Folder[];
  choose(ruleset: Ruleset | null): Promise<void>;
}

function Menu({ label, folders, choose }: MenuProps): JSX.Element {
  const [choices, setChoices] = useState(0);
  const find = async (): Promise<[string, number]> => [await gameOf(folders), choices];
  const { value: [value, choicesAnswered] = ["", 0] } = useAnswer(find, [tomls.value, folders.join("\n"), choices]);
  const answer = `${value} ${choicesAnswered}`;
  return (
    <label class="field inline">
      {label}
      {/* It is set only by a new answer, so that it does not jump back while the books are read. */}
      <select
        ref={(menu) => {
          if (menu && menu.dataset.answer !== answer) Object.assign(menu, { value }).dataset.answer = answer;
        }}
        onChange={(event) =>
          choose((event.currentTarget.value as Ruleset) || null)
            .catch(warn)
            .then(() => setChoices((earlier) => earlier + 1))
        }
      >
        <option value="">Judge by the wording</option>
        {value === SEVERAL && (
          <option value={SEVERAL} disabled>
            As each folder says
          </option>
        )}
        {Object.entries(GAMES).map(([ruleset, name]) => (
          <option key={ruleset} value={ruleset}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

async function chooseForAll(ruleset: Ruleset | null): Promise<void> {
  const [first, ...others] = await chooseGame(ruleset);
  if (first === undefined) return;
  const folders = others.length > 0 ? `${first} and ${count(others.length, "other")}` : first;
  tell(`A folder keeps the game that its own specdef.toml names: ${folders}. You can change that under Review.`);
}

export function GameMenu(): JSX.Element {
  return <Menu label="Game" folders={foldersInUse.value} choose={chooseForAll} />;
}

export function SettingsCard({ folder }: { folder: Folder }): JSX.Element {
  const toml = tomlOf(folder);
  const { value } = useAnswer(() => ask("settings", { toml }), [toml]);
  const line = ([words, meaning]: [string, string]): JSX.Element => (
    <li key={words}>
      <p class="grows">
        <q>{words}</q>{" "}
        {meaning ? (
          <>
            means <code>{meaning}</code>
          </>
        ) : (
          "is not a defense"
        )}
      </p>
      <button
        type="button"
        aria-label={`Forget the meaning of ${words}`}
        onClick={() => setMeaning([folder], words, null).catch(warn)}
      >
        Forget
      </button>
    </li>
  );
  return (
    <section class="card">
      <h2>Your meanings{folder && ` for ${folder}`}</h2>
      <p class="quiet">
        They are kept with your choice of game in a file named specdef.toml. Put it beside your monsters, and open it
        with them next time.
      </p>
      {folder && <Menu label="This folder’s rules" folders={[folder]} choose={(game) => chooseOwnGame(folder, game)} />}
      <p>
        <button
          type="button"
          class="primary"
          disabled={toml.trim() === ""}
          onClick={() => download("specdef.toml", toml)}
        >
          Save specdef.toml
        </button>
      </p>
      <Trouble text={value?.fault && `specdef.toml, ${value.fault}`} />
      <LongList class="lines" items={value?.meanings ?? []} show={line} />
      <details>
        <summary>Edit the file itself</summary>
        <textarea
          aria-label={`Text of ${folder}specdef.toml`}
          rows={8}
          spellcheck={false}
          value={toml}
          onInput={(event) => setToml(folder, event.currentTarget.value)}
        />
      </details>
    </section>
  );
}
