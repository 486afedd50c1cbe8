# The defence of two-against-two, against one attacker with the match team's whole brain.
time_limit: 300
ball: OP1
players:
  OP1: {side: attack, number: 10, at: [7, 9], facing: -3, jitter: 1, behaviour: team}
  DF: {side: defence, number: 4, at: [36, 9], jitter: 2, behaviour: chase}
  GK: {side: defence, number: 1, at: [49, 0], behaviour: team}
outcomes:
  - {name: success, ending: goal}
  - {name: failure}
