# yaml-language-server: $schema=../../../schemas/character.json
name: Ines
colour: "#ffd45c"
speed: 520
idle: ines
walk: {skin: ines_walk, frames: 10, duration: 0.7}
mouth: {skin: ines_mouth, frames: 4, duration: 0.5}
poses:
  action: {skin: ines_action, frames: 3, duration: 0.15}
