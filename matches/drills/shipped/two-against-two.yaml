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
      - {when: ballDistance < 2.5 and opponentDistance < 8.1, do: kick, to: [51, -34]}
      - {do: wait}
  OP2:
    side: attack
    number: 11
    at: [8, -29]
    jitter: 1
    script:
      - {when: goalDistance < 13.4, do: shoot}
      - {when: ballDistance < 14.8, do: auto}
      - {when: ballX > 13, do: dash, to: [22.1, -10.9]}
      - {when: pressure < 11, do: dash, to: [23.9, -13.4]}  # the run, just before the pass
      - {do: dash, to: [9.8, -5.1]}  # across the pitch, to stay onside
  DF: {side: defence, number: 4, at: [36, 9], jitter: 2, behaviour: chase}
  GK: {side: defence, number: 1, at: [49, 0], behaviour: team}
outcomes:
  - {name: failure, ending: offside}
  - {name: success, passed: [OP1, OP2], scorer: OP2}
  - {name: semi-success, passed: [OP1, OP2]}
  - {name: failure}
