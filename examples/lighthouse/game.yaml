# yaml-language-server: $schema=../../schemas/adventure.json
kind: adventure
name: The Lighthouse
player: ines
load_room: [shore, jetty]
title: {skin: title, sound: theme}

actions:
  open: [It does not open.]
  close: [There is nothing to close.]
  give: [I had better hold on to it.]
  take: [That is fine where it is., "My pockets are deep, but not that deep."]
  look: [Nothing to write home about.]
  talk: [No answer. I am used to that.]
  use: [That will not help the ferry., I do not see how.]
  move: [It will not budge.]
