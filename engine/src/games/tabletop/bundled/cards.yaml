# A deck of 52 cards, with a private hand for each seat.
role: part
type: card
id: [AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS, QS, KS]
label: [A♠, 2♠, 3♠, 4♠, 5♠, 6♠, 7♠, 8♠, 9♠, 10♠, J♠, Q♠, K♠]
color: "#1a1a1a"
size: [63, 88]
facing: [face, back, tap]
properties: {suit: spades}
---
role: part
type: card
id: [AH, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH]
label: [A♥, 2♥, 3♥, 4♥, 5♥, 6♥, 7♥, 8♥, 9♥, 10♥, J♥, Q♥, K♥]
color: "#c02020"
size: [63, 88]
facing: [face, back, tap]
properties: {suit: hearts}
---
role: part
type: card
id: [AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD, QD, KD]
label: [A♦, 2♦, 3♦, 4♦, 5♦, 6♦, 7♦, 8♦, 9♦, 10♦, J♦, Q♦, K♦]
color: "#c02020"
size: [63, 88]
facing: [face, back, tap]
properties: {suit: diamonds}
---
role: part
type: card
id: [AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC, KC]
label: [A♣, 2♣, 3♣, 4♣, 5♣, 6♣, 7♣, 8♣, 9♣, 10♣, J♣, Q♣, K♣]
color: "#1a1a1a"
size: [63, 88]
facing: [face, back, tap]
properties: {suit: clubs}
---
role: surface
type: board
id: main
layout:
  - {route: /draw, x: 0, y: 0, facing: [back]}
  - {route: /discard, x: 83, y: 0, facing: [face]}
  - {route: /table, x: 166, y: 0, size: [288, 88], free: true}
  - {route: /won/0, x: 474, y: 0, score: true}
  - {route: /won/1, x: 557, y: 0, score: true}
  - {route: /hand/0, x: 0, y: 118, size: [300, 88], owner: 0, facing: [face]}
  - {route: /hand/1, x: 320, y: 118, size: [300, 88], owner: 1, facing: [face]}
  - {route: /hand/2, x: 0, y: 236, size: [300, 88], owner: 2, facing: [face]}
  - {route: /hand/3, x: 320, y: 236, size: [300, 88], owner: 3, facing: [face]}
  - {route: /hand/4, x: 0, y: 354, size: [300, 88], owner: 4, facing: [face]}
  - {route: /hand/5, x: 320, y: 354, size: [300, 88], owner: 5, facing: [face]}
---
role: setup
id: standard
surfaces: [main]
place:
  - {path: /draw, part: card, shuffle: true}
