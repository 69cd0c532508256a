settings:
  motd: "§aDuels: all day"
  aliases: [duel, fight]
  shutdown-message:
paper:
  knockback:
    friction: 2.5 # divides
    horizontal: 0.38
    vertical: 0.35
    vertical-limit: 0.4
    extra-horizontal: "0.45"
    extra-vertical: 0.09
world-settings:
  default:
    disable-explosion-knockback: false
