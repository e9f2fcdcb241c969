// The tabletop's look. `--mm` is the length on screen of a millimetre on the table.

export const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  .tabletop { display: flex; flex-direction: column; gap: 0.5rem; height: 100%; max-height: inherit }
  [hidden] { display: none !important }
  .view {
    --rim: 22px;
    display: grid; flex: auto; min-height: 0; aspect-ratio: var(--wide) / var(--high); container-type: size; overflow: auto;
    border-radius: 14px; background: radial-gradient(light-dark(#2b7556, #1f5a43), light-dark(#1f5c43, #153f30));
  }
  :host([whole]) .view { --rim: 8px; overflow: hidden }
  .felt {
    --fitted: min((100cqw - 2 * var(--rim) - 1px) / var(--wide), (100cqh - 2 * var(--rim) - 1px) / var(--high));
    --mm: max(var(--fitted), 24px / var(--finest));
    position: relative; margin: auto; border: var(--rim) solid transparent; color: #fff;
    width: calc(var(--wide) * var(--mm)); height: calc(var(--high) * var(--mm));
  }
  :host([whole]) .felt { --mm: var(--fitted) }
  :host([whole]) :is(.name, .count, .tag) { display: none }
  .stack, .piece {
    position: absolute; left: calc(var(--x) * var(--mm)); top: calc(var(--y) * var(--mm));
    width: calc(var(--w) * var(--mm)); height: calc(var(--h) * var(--mm));
  }
  .felt button { box-sizing: border-box; margin: 0; padding: 0; font: inherit }
  .felt :focus-visible { outline: 3px solid #fff; outline-offset: 1px }
  .place { position: absolute; inset: 0; border: 1px solid #fff4; border-radius: calc(4 * var(--mm)); background: #0002 }
  .cell > .place { border-color: #ffffff1c; border-radius: 0; background: #0001 }
  .mine > .place { border-color: #fff9; background: #ffffff14 }
  .target > .place { border-color: #ffd76a; outline: 1px solid #ffd76a; background: #ffd76a22; cursor: pointer }
  .target.cell > .place { border-color: #ffd76a55; outline: none; background: #ffd76a14 }
  .target:hover > .place { background: #ffd76a55 }
  .name, .count, .tag { position: absolute; font: 600 11px/14px system-ui, sans-serif; white-space: nowrap; pointer-events: none }
  .name { top: 100%; inset-inline: -4px; padding-top: 1px; overflow: hidden; text-align: center; text-overflow: ellipsis }
  .count { top: -10px; right: -8px; padding: 1px 5px; border-radius: 8px; background: #10241c }

  .piece {
    --side: calc(min(var(--w), var(--h)) * var(--mm));
    display: grid; place-items: center; border: 1px solid #0005; border-radius: calc(var(--side) / 12);
    background: #fdfbf4; color: var(--ink, #1c2126); box-shadow: 0 1px 2px #0006;
  }
  .live .piece { cursor: grab; touch-action: none }
  .piece.unknown {
    border: max(1px, var(--side) / 18) solid #f3efe2;
    background: repeating-linear-gradient(45deg, #fff2 0 1px, #0000 0 6px), repeating-linear-gradient(-45deg, #fff2 0 1px, #0000 0 6px), #2c4a8f;
  }
  .piece.glimpsed { border: max(2px, var(--side) / 14) dashed #2c4a8f; background: #dde5f7 }
  .piece.tap { rotate: 90deg }
  .piece.standing.known { border-color: #fff; background: var(--ink, #1c2126); color: #fff }
  .piece.standing { border-radius: 45% 45% 12% 12%; box-shadow: 0 calc(var(--side) / 8) 2px #0008 }
  .piece[aria-pressed] { outline: 3px solid #ffd76a; outline-offset: 0 }
  .piece.carried { z-index: 3; cursor: grabbing; box-shadow: 0 8px 16px #0007 }
  .label { max-width: 100%; overflow: hidden; font-size: calc(var(--side) * max(0.16, min(0.8, 1.3 / var(--letters)))); line-height: 1.1; overflow-wrap: anywhere }
  .tall .label { font-size: calc(var(--side) * max(0.16, min(0.42, 1.2 / var(--letters)))); font-weight: 600 }
  .label.lines { font: var(--side) / calc(var(--side) - 2px) monospace; scale: 1.6 1 }
  [data-text]::before { content: attr(data-text) }
  .corner {
    position: absolute; top: 2%; left: 5%; max-width: 90%; overflow: hidden; white-space: nowrap;
    font-size: calc(var(--side) / 4.5); font-weight: 700; line-height: 1.1;
  }
  .tag { z-index: 1; left: 50%; translate: -50%; max-width: 180%; overflow: hidden; padding: 0 4px; border-radius: 7px; font-size: 10px; text-overflow: ellipsis }
  .seen { top: -9px; background: #dde5f7; color: #1d3263 }
  .converted { bottom: 18px; background: #e6d9ff; color: #3d1f75 }
  .claim { bottom: 2px; background: #ffd76a; color: #3d2c00 }

  .bar { display: grid; flex: none; gap: 0.3rem; align-content: center; min-height: 6.25rem; font-size: 0.85rem }
  .bar > div, .bar form, .set { display: flex; align-items: center; justify-content: center; gap: 0.15rem }
  .bar > div { flex-wrap: wrap; gap: 0.3rem 0.6rem; text-align: center; overflow-wrap: anywhere }
  .set { gap: 0.3rem; font-weight: 600 }
  .bar :is(button, input, select) {
    box-sizing: border-box; max-width: 11rem; height: 2rem; padding: 0 0.5rem; font: inherit; font-weight: 400; color: inherit;
    border: 1px solid light-dark(#8a877e, #6b7685); border-radius: 8px; background: light-dark(#fff, #191d23);
  }
  .bar input[type="number"] { width: 3.5rem }
  .bar button { max-width: none; background: light-dark(#e2efe9, #24403a); font-weight: 600; cursor: pointer }
  .bar .main { height: 2.75rem; padding: 0 1.25rem; font-size: 1rem }
`);
