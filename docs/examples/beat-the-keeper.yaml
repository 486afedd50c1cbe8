# A striker runs in on our team's goalie, with a defender in pursuit.
time_limit: 80
ball: ST
players:
  ST: {side: attack, number: 9, at: [22, 0], jitter: 6}
  DF: {side: defence, number: 4, at: [6, 0], jitter: 2, facing: 0, behaviour: chase}
  GK: {side: defence, number: 1, at: [49, 0], behaviour: team}
outcomes:
  - {name: success, ending: goal}
  - {name: failure}
