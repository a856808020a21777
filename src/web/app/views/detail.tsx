// One creature, in a sheet over the page.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Stats } from "../engine/protocol";
import { armorClass, hitDice, level } from "../words";
import { Explained } from "./explanation";
import { type Opened, opened, showInText } from "./navigation";
import { Message } from "./parts";

function statLine(stats: Stats): string {
  const figures = { AC: armorClass(stats), HD: hitDice(stats), hp: stats.hit_points, "Level or CR": level(stats) };
  const given = Object.entries(figures).flatMap(([label, figure]) => (figure ? `${label} ${figure}` : []));
  return [[stats.size, stats.type].join(" ").trim(), ...given].filter(Boolean).join(" · ");
}

export function Detail({ creature, verdicts }: Opened): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same
    <dialog
      ref={dialog}
      aria-labelledby="detail-name"
      onClick={(event) => event.target === dialog.current && close()}
      onClose={() => {
        opened.value = null;
      }}
    >
      <article>
        <div class="bar">
          <h2 id="detail-name" class="grows">
            {creature.name}
          </h2>
          <button type="button" onClick={close}>
            Close
          </button>
        </div>
        <p class="quiet">{statLine(creature.stats)}</p>
        <p>
          <button type="button" class="link" onClick={() => showInText(creature.book, creature.line)}>
            {creature.book.path}, {creature.place}
          </button>
        </p>
        {verdicts.length > 0 && <h3>Against your party</h3>}
        <dl class="verdicts">
          {verdicts.map(([attack, { brief, result, because, doubts }]) => (
            <div key={attack}>
              <dt>
                {attack}: <span class={`impact-${result}`}>{brief}</span>
              </dt>
              {because
                .filter((reason) => !doubts.includes(reason))
                .map((reason) => (
                  <dd key={reason}>
                    <Message text={reason} />
                  </dd>
                ))}
              {doubts.map((doubt) => (
                <dd key={doubt}>
                  <span class="tag warning">Not sure</span> <Message text={doubt} />
                </dd>
              ))}
            </div>
          ))}
        </dl>
        <h3>Its defenses</h3>
        <Explained creature={creature} />
      </article>
    </dialog>
  );
}
