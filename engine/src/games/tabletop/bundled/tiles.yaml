# Road tiles to lay on a grid, and five meeples of each of four colours.
role: part
type: tile
id: [road, bend-ne, bend-sw, fork-n, fork-s, crossing, cloister]
label: ["│", "└", "┐", "┴", "┬", "┼", "⌂"]
color: "#5a4020"
size: [45, 45]
facing: [face, back, tap]
---
role: part
type: meeple
id: red
label: R
color: "#c02020"
size: [20, 20]
facing: [standing, face]
---
role: part
type: meeple
id: blue
label: B
color: "#2050c0"
size: [20, 20]
facing: [standing, face]
---
role: part
type: meeple
id: green
label: G
color: "#187030"
size: [20, 20]
facing: [standing, face]
---
role: part
type: meeple
id: purple
label: P
color: "#8030a0"
size: [20, 20]
facing: [standing, face]
---
role: surface
type: board
id: main
layout:
  - {route: /draw, x: 0, y: 0, facing: [back]}
  - {route: /meeples, x: 65, y: 0, size: [430, 45], free: true, facing: [standing]}
  - route: /grid/:col/:row
    grid: {cols: 11, rows: 11, cell: [45, 45], origin: [0, 70]}
    facing: [face, tap, standing]
---
role: setup
id: standard
surfaces: [main]
zones:
  - {path: /draw, accepts: [tile]}
  - {path: /meeples, accepts: [meeple]}
  - {path: "/grid/*/*", max: 2}
place:
  - {path: /grid/5/5, part: crossing}
  - {path: /draw, part: [road, bend-ne, bend-sw], count: 10}
  - {path: /draw, part: [fork-n, fork-s, crossing, cloister], count: 4, shuffle: true}
  - {path: /meeples, part: meeple, count: 5}
