upper: !millimeters 300
fore: 0.25
turn: &turn {min: !degrees -170, max: !degrees 170}
lift:
  <<: *turn
  min: !degrees -120
