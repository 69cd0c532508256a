# Profiles are chosen by name.
knockback:
  current: duel
  profiles:
    kohi:
      horizontal: 0.35
      add-horizontal: 0.0
    duel:
      stop-sprint: true
      friction-horizontal: 2.5
      friction-vertical: 2.5
      horizontal: 0.38
      vertical: 0.35
      vertical-max: 0.4
      vertical-min: -1.0
      extra-horizontal: 0.45
      extra-vertical: 0.09
      wtap-extra-horizontal: 0.45
      wtap-extra-vertical: 0.09
      add-horizontal: 0.0
      add-vertical: 0.0
      projectiles:
        rod:
          horizontal: 0.45
          vertical: 0.35
