// Made from schema/tokens.json by `node web/generate.js`.

export const glyphs = {
  "cells": {
    "apple": "●",
    "ball": "●",
    "block_i": "█",
    "block_j": "█",
    "block_l": "█",
    "block_o": "█",
    "block_s": "█",
    "block_t": "█",
    "block_z": "█",
    "brick": "▇",
    "covered": "▒",
    "dark": "∙",
    "empty": "·",
    "flag": "⚑",
    "ghost": "░",
    "king_0": "♚",
    "king_1": "♔",
    "mine": "*",
    "paddle": "═",
    "piece_0": "●",
    "piece_1": "○",
    "piece_2": "▲",
    "piece_3": "◆",
    "piece_4": "■",
    "piece_5": "★",
    "revealed": " ",
    "snake_body": "o",
    "snake_head": "◉",
    "tile": "■",
    "void": " ",
    "wall": "#"
  },
  "overlays": {
    "changed": "~~",
    "chosen": "><",
    "last_move": "[]",
    "rejected": "!!",
    "selected": "{}",
    "target_far": "<>",
    "target_near": "()",
    "winning": "**"
  }
};

export const themes = {
  "dark": {
    "board": "#1c2230",
    "cells": {
      "apple": "#f25f5c",
      "ball": "#e8eaee",
      "block_i": "#53cddb",
      "block_j": "#6c9ef8",
      "block_l": "#f59e4b",
      "block_o": "#f2cc4d",
      "block_s": "#62cf7d",
      "block_t": "#c08bf2",
      "block_z": "#f25f5c",
      "brick": "#f59e4b",
      "covered": "#7d879c",
      "dark": "#7d879c",
      "empty": "#7d879c",
      "flag": "#f59e4b",
      "ghost": "#7d879c",
      "king_0": "#f25f5c",
      "king_1": "#f2cc4d",
      "mine": "#f25f5c",
      "paddle": "#53cddb",
      "piece_0": "#f25f5c",
      "piece_1": "#f2cc4d",
      "piece_2": "#62cf7d",
      "piece_3": "#6c9ef8",
      "piece_4": "#c08bf2",
      "piece_5": "#53cddb",
      "revealed": "#7d879c",
      "snake_body": "#62cf7d",
      "snake_head": "#62cf7d",
      "tile": "#f59e4b",
      "void": "#7d879c",
      "wall": "#7d879c"
    },
    "clues": [
      "#6c9ef8",
      "#62cf7d",
      "#f25f5c",
      "#c08bf2",
      "#f59e4b",
      "#53cddb",
      "#f2cc4d",
      "#e8eaee"
    ],
    "gradients": {
      "brick": [
        "#f25f5c",
        "#f59e4b",
        "#f2cc4d",
        "#62cf7d",
        "#53cddb",
        "#6c9ef8",
        "#c08bf2"
      ],
      "snake_body": [
        "#62cf7d",
        "#53cddb",
        "#6c9ef8"
      ],
      "tile": [
        "#e8eaee",
        "#f59e4b",
        "#f25f5c",
        "#c08bf2",
        "#6c9ef8",
        "#53cddb",
        "#62cf7d",
        "#f2cc4d"
      ]
    },
    "marks": {
      "changed": "#c08bf2",
      "chosen": "#62cf7d",
      "last_move": "#6c9ef8",
      "rejected": "#f25f5c",
      "selected": "#53cddb",
      "target_far": "#f2cc4d",
      "target_near": "#62cf7d",
      "winning": "#f2cc4d"
    },
    "materials": {
      "covered": "#465069",
      "rack": "#1f49b0",
      "revealed": "#232a3a",
      "square_dark": "#8a5d3b",
      "square_light": "#eddcb9",
      "stone_black": "#17191d",
      "stone_white": "#f7f6f1",
      "wood": "#dcb069",
      "wood_line": "#4a3518"
    },
    "overlays": {
      "changed": "#422f58",
      "chosen": "#144a2c",
      "last_move": "#333f5c",
      "rejected": "#5e1a22",
      "selected": "#1c4466",
      "target_far": "#4d4014",
      "target_near": "#144a2c",
      "winning": "#4d4014"
    }
  },
  "light": {
    "board": "#f6f4ef",
    "cells": {
      "apple": "#e65a57",
      "ball": "#8b8c8f",
      "block_i": "#3e9aa4",
      "block_j": "#5c86d3",
      "block_l": "#b87738",
      "block_o": "#9d8532",
      "block_s": "#4a9b5e",
      "block_t": "#a376ce",
      "block_z": "#e65a57",
      "brick": "#b87738",
      "covered": "#7d879c",
      "dark": "#7d879c",
      "empty": "#7d879c",
      "flag": "#b87738",
      "ghost": "#7d879c",
      "king_0": "#e65a57",
      "king_1": "#9d8532",
      "mine": "#e65a57",
      "paddle": "#3e9aa4",
      "piece_0": "#e65a57",
      "piece_1": "#9d8532",
      "piece_2": "#4a9b5e",
      "piece_3": "#5c86d3",
      "piece_4": "#a376ce",
      "piece_5": "#3e9aa4",
      "revealed": "#7d879c",
      "snake_body": "#4a9b5e",
      "snake_head": "#4a9b5e",
      "tile": "#b87738",
      "void": "#7d879c",
      "wall": "#7d879c"
    },
    "clues": [
      "#5c86d3",
      "#4a9b5e",
      "#e65a57",
      "#a376ce",
      "#b87738",
      "#3e9aa4",
      "#9d8532",
      "#8b8c8f"
    ],
    "gradients": {
      "brick": [
        "#e65a57",
        "#b87738",
        "#9d8532",
        "#4a9b5e",
        "#3e9aa4",
        "#5c86d3",
        "#a376ce"
      ],
      "snake_body": [
        "#4a9b5e",
        "#3e9aa4",
        "#5c86d3"
      ],
      "tile": [
        "#8b8c8f",
        "#b87738",
        "#e65a57",
        "#a376ce",
        "#5c86d3",
        "#3e9aa4",
        "#4a9b5e",
        "#9d8532"
      ]
    },
    "marks": {
      "changed": "#a376ce",
      "chosen": "#4a9b5e",
      "last_move": "#5c86d3",
      "rejected": "#e65a57",
      "selected": "#3e9aa4",
      "target_far": "#9d8532",
      "target_near": "#4a9b5e",
      "winning": "#9d8532"
    },
    "materials": {
      "covered": "#b9bbc1",
      "rack": "#1f49b0",
      "revealed": "#d8d7d5",
      "square_dark": "#8a5d3b",
      "square_light": "#eddcb9",
      "stone_black": "#17191d",
      "stone_white": "#f7f6f1",
      "wood": "#dcb069",
      "wood_line": "#4a3518"
    },
    "overlays": {
      "changed": "#cec8ce",
      "chosen": "#b9c6bb",
      "last_move": "#c3c5c8",
      "rejected": "#d9cac7",
      "selected": "#bbc4ca",
      "target_far": "#c8c3b4",
      "target_near": "#b9c6bb",
      "winning": "#c8c3b4"
    }
  }
};
