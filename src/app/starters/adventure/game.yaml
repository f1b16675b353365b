# yaml-language-server: $schema=.tickyard/adventure.json
# An adventure. Save any of its files while it runs, and it changes at once.
kind: adventure
name: My adventure
id: NEW_GAME_ID   # saves go by this, so never change it
load_room: [yard, start]        # rooms/yard.yaml, at its origin 'start'

actions:                        # what the player says when nothing else matches, in turn
  take: [It is fine where it is., I have no use for that.]
