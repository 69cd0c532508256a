# Profiles are chosen by name.
knockback:
  current: Duel
  profiles:
    vanilla:
      friction-horizontal: 0.5
    duel:
      stop-sprint: true
      friction-horizontal: 0.4
      friction-vertical: 0.4
      horizontal: 0.38
      vertical: 0.35
      vertical-max: 0.4
      vertical-min: -1.0
      extra-horizontal: 0.45
      extra-vertical: 0.09
      projectiles:
        rod:
          horizontal: 0.45
          vertical: 0.35
