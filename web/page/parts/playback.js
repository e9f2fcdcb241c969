// Plays moves at a steady rate, with the controls to pause it and to change the rate.

import { fill, icon } from "../dom.js";
import { onAbort, sleep } from "../timing.js";
import { iconButton, menu } from "../widgets.js";

const RATES = [0.5, 1, 2, 5, 15, 60, 600];
const DRAWS_A_SECOND = 60;
const LONGEST_ANIMATION_MS = 600;

export class Playback {
  isPlaying = false;
  button = iconButton("play", "Play", () => (this.isPlaying ? this.pause() : this.play()));
  #isLooping = false;
  #options;

  /**
   * @param {object} options
   * @param {(count: number) => Promise<boolean>} options.advance Plays moves, and says whether to go on.
   * @param {number} options.rate Moves a second.
   * @param {AbortSignal} options.signal
   * @param {() => void} [options.onchange] Told of each start and stop.
   */
  constructor(options) {
    this.#options = options;
    onAbort(options.signal, () => this.pause());
  }

  /** How long a move's animation may take, so that it ends before the next move. */
  get animationMs() {
    return Math.min(LONGEST_ANIMATION_MS, 800 / this.#options.rate);
  }

  speedMenu() {
    const rates = [...new Set([...RATES, this.#options.rate])].sort((one, other) => one - other);
    const choices = rates.map((rate) => /** @type {[string, string]} */ ([String(rate), `${rate} a second`]));
    const select = menu(choices, String(this.#options.rate), (rate) => (this.#options.rate = Number(rate)));
    return Object.assign(select, { ariaLabel: "Speed, in moves" });
  }

  pause() {
    this.#setPlaying(false);
  }

  async play() {
    this.#setPlaying(!this.#options.signal.aborted);
    if (this.#isLooping) return;
    this.#isLooping = true;
    try {
      for (let due = performance.now(); this.isPlaying; await sleep(due - performance.now())) {
        const count = Math.ceil(this.#options.rate / DRAWS_A_SECOND);
        if (!(await this.#options.advance(count))) break;
        // Time that a slow move loses is not made up for with a burst.
        due = Math.max(due + (1000 * count) / this.#options.rate, performance.now());
      }
    } finally {
      this.#isLooping = false;
      this.pause();
    }
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    if (isPlaying === this.isPlaying) return;
    this.isPlaying = isPlaying;
    this.button.ariaLabel = this.button.title = isPlaying ? "Pause" : "Play";
    fill(this.button, icon(isPlaying ? "pause" : "play"));
    this.#options.onchange?.();
  }
}
