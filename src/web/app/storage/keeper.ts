// Writes this tab's changes to the database, and brings in those of other tabs.
import {
  areSameStamp,
  type Change,
  type Content,
  clearDatabase,
  entriesAt,
  keptPaths,
  newTabName,
  type Stamp,
  write,
} from "./database";
import { moveOldBooks } from "./migration";
import { collectChanges, leaveChanges, onChangesLeft, withdrawChanges } from "./parting";
import { cannotKeep, forgetStored } from "./stored";

/** What the tab must do to show what is kept. */
export interface Follower {
  /** A null content is a book that was closed. */
  show(news: Map<string, Content | null>): void;
  /** Two tabs changed a book at once, so this tab's text is now at `copy`. */
  showCopy(path: string, copy: string): void;
  showNothing(): void;
}

type Message = { changed: string[] } | "forgotten";

const TYPING_PAUSE_MS = 300;

export class Keeper {
  private readonly tab = newTabName();
  private readonly otherTabs = new BroadcastChannel("specdef.books");
  private readonly unkept = new Map<string, Omit<Change, "basis">>();
  /** The stamp of each entry as this tab shows it. */
  private readonly seen = new Map<string, Stamp>();
  private count = 0;
  private timer: number | undefined;
  private lastInLine: Promise<void> = Promise.resolve();

  constructor(private readonly follower: Follower) {}

  /** Shows what earlier visits left, and follows the other tabs from now on. */
  start(): Promise<void> {
    const collect = (): Promise<void> => collectChanges((changes) => this.adopt(changes));
    this.otherTabs.onmessage = ({ data }: MessageEvent<Message>): void => {
      if (data === "forgotten") this.startAfresh();
      this.inTurn(() => (data === "forgotten" ? this.pullAll() : this.pull(data.changed)));
    };
    onChangesLeft(() => this.inTurn(collect));
    addEventListener("blur", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("pagehide", () => leaveChanges(this.tab, this.changes()));
    addEventListener("beforeunload", (event) => {
      if (!leaveChanges(this.tab, this.changes())) event.preventDefault();
    });
    this.inTurn(() => moveOldBooks((changes) => this.adopt(changes)));
    this.inTurn(collect);
    return this.inTurn(() => this.pullAll());
  }

  /** A null content closes the book. */
  keep(path: string, content: Content | null, when: "now" | "after-typing" = "now"): void {
    this.unkept.set(path, { path, content, stamp: { tab: this.tab, count: ++this.count } });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), when === "now" ? 0 : TYPING_PAUSE_MS);
  }

  /** Leaves nothing in the storage, or in any tab. */
  forgetEverything(): Promise<void> {
    this.startAfresh();
    forgetStored();
    return this.inTurn(async () => {
      await clearDatabase();
      await moveOldBooks(async () => {});
      await this.pullAll();
    }).then(() => this.announce("forgotten"));
  }

  private startAfresh(): void {
    this.unkept.clear();
    this.seen.clear();
    this.follower.showNothing();
  }

  /** Storage may be full or forbidden, and the page must work without it. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    this.lastInLine = this.lastInLine.then(step).catch(() => {
      cannotKeep.value = true;
    });
    return this.lastInLine;
  }

  private announce(message: Message): void {
    this.otherTabs.postMessage(message);
  }

  private changes(): Change[] {
    return [...this.unkept.values()].map((change) => ({ ...change, basis: this.seen.get(change.path) }));
  }

  private flush(): void {
    this.inTurn(async () => {
      if (this.unkept.size === 0) return;
      // Each is written by itself, so a file that does not fit holds back no other.
      const outcomes = await Promise.allSettled(this.changes().map((change) => this.writeOwn(change)));
      const changed = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
      if (changed.length < outcomes.length) cannotKeep.value = true;
      if (this.unkept.size === 0) withdrawChanges(this.tab);
      this.announce({ changed });
    });
  }

  private async writeOwn(change: Change): Promise<string> {
    const { path, content, stamp } = change;
    const keptAt = await write(change);
    if (this.unkept.get(path)?.stamp === stamp) this.unkept.delete(path);
    if (!content) {
      this.seen.delete(path);
      // It stays open if another tab has just changed it.
      await this.pull([path]);
    } else if (keptAt === path) {
      this.seen.set(path, stamp);
    } else {
      await this.pull([path, keptAt]);
      this.follower.showCopy(path, keptAt);
    }
    return keptAt;
  }

  /** Writes changes that were not made in this tab. */
  private async adopt(changes: Change[]): Promise<void> {
    const changed = await Promise.all(changes.map(write));
    this.announce({ changed });
    await this.pull(changed);
  }

  private async pullAll(): Promise<void> {
    await this.pull([...new Set([...(await keptPaths()), ...this.seen.keys()])]);
  }

  private async pull(paths: string[]): Promise<void> {
    const entries = await entriesAt(paths);
    const news = new Map<string, Content | null>();
    for (const [at, path] of paths.entries()) {
      const entry = entries[at];
      if (this.unkept.has(path) || areSameStamp(entry?.stamp, this.seen.get(path))) continue;
      if (entry) this.seen.set(path, entry.stamp);
      else this.seen.delete(path);
      news.set(path, entry ?? null);
    }
    if (news.size > 0) this.follower.show(news);
  }
}
