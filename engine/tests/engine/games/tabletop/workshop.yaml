role: part
type: card
id: [1, 2, 3, 4, 5, 6]
facing: [face, back, standing]
properties: {points: 1}
---
role: part
type: token
id: coin
facing: [tap, standing]
---
role: surface
id: main
layout:
  - {route: /draw, facing: [back]}
  - {route: /discard, facing: [face]}
  - {route: /play, facing: [face, tap]}
  - {route: /heap, free: true}
  - {route: /store/:col, grid: {cols: 2}}
  - {route: /won/a, score: true}
  - {route: /won/b, score: true}
  - {route: /hand/0, owner: 0, facing: [face]}
  - {route: /hand/1, owner: 1, facing: [face]}
  - {route: /hand/2, owner: 2}
  - {route: /hand/3, owner: 3}
---
role: setup
id: standard
zones:
  - {path: /hand/*, accepts: [card]}
  - {path: /store/*, max: 3}
  - {path: /*/1, max: 2}
  - {path: /heap, min: 1}
place:
  - {path: /draw, part: card}
  - {path: /heap, part: coin, count: 2}
  - {path: /hand/3, part: 1}
