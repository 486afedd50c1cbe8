# The task of Thawonmas, Hirayama and Takeda. OP1 draws the defender and passes toward the upper
# corner; OP2 comes from the touchline, keeps onside, and shoots. The paper gives no coordinates.
time_limit: 150
ball: OP1
players:
  OP1:
    side: attack
    number: 10
    at: [7, 9]
    facing: -3
    jitter: 1
    script:
      - {when: ballDistance < 2.5 and opponentDistance < 8.2, do: kick, to: [51, -32]}
      - {do: wait}
  OP2:
    side: attack
    number: 11
    at: [8, -29]
    jitter: 1
    script:
      - {when: goalDistance < 13, do: shoot}
      - {when: goalDistance < 15 and opponentDistance < 4, do: shoot}
      - {when: ballDistance < 14.5, do: auto}
      - {when: ballX > 13, do: dash, to: [26, -10]}
      - {when: pressure < 10, do: dash, to: [26, -10]}  # the run, just before the pass
      - {do: dash, to: [10, -7.5]}  # across the pitch, to stay onside
  DF: {side: defence, number: 4, at: [36, 9], jitter: 2, behaviour: chase}
  GK: {side: defence, number: 1, at: [49, 0], behaviour: team}
outcomes:
  - {name: failure, ending: offside}
  - {name: success, passed: [OP1, OP2], scorer: OP2}
  - {name: semi-success, passed: [OP1, OP2]}
  - {name: failure}
