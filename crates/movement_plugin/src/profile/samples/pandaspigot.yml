# Settings of the whole server.
disablePlayerData: false
worlds:
  # For worlds that have no section of their own.
  default:
    timeUpdateFrequency: 100
    knockback: &duel
      friction: 2.5
      horizontal: 0.38
      vertical: '0.35'
      verticalLimit: 0.4000000059604645
      extraHorizontal: 0.45
      extraVertical: 0.09
  sumo:
    knockback:
      <<: *duel
      horizontal: 0.5
  bridge:
    knockback:
      vertical: 0.3
