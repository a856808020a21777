// The controls that show and change specdef.toml.
import type { JSX } from "preact";
import { ask } from "../engine/ask";
import type { Ruleset } from "../engine/protocol";
import { warn } from "../state/notices";
import { download } from "../state/saving";
import { chooseRuleset, type Folder, foldersInUse, setMeaning, setToml, tomlOf, tomls } from "../state/settings";
import { GAMES } from "../words";
import { useAnswer } from "./hooks";
import { LongList, Trouble } from "./parts";

const SEVERAL = "several";

async function chosenGame(): Promise<string> {
  const summaries = await Promise.all(foldersInUse.value.map((folder) => ask("settings", { toml: tomlOf(folder) })));
  const [first = "", ...others] = new Set(summaries.map(({ ruleset }) => ruleset ?? ""));
  return others.length > 0 ? SEVERAL : first;
}

export function GameMenu(): JSX.Element {
  const { value = "" } = useAnswer(chosenGame, [tomls.value, foldersInUse.value]);
  return (
    <label class="field inline">
      Game
      {/* It is set only when the answer changes, so that it does not jump back while the books are read. */}
      <select
        ref={(menu) => {
          if (menu && menu.dataset.answer !== value) Object.assign(menu, { value }).dataset.answer = value;
        }}
        onChange={(event) => chooseRuleset((event.currentTarget.value as Ruleset) || null).catch(warn)}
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
