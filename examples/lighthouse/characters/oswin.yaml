# yaml-language-server: $schema=../../../schemas/character.json
name: Oswin the keeper
colour: "#9fd4ff"
idle: oswin
mouth: {skin: oswin_mouth, frames: 4, duration: 0.6}
